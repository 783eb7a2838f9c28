package reply_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/player/reply"
)

var errIllegal = errors.New("illegal")

// parse stands for a game's.
func parse(written string) (string, error) {
	if written = strings.TrimPrefix(strings.TrimPrefix(written, "1. "), "e2"); !slices.Contains([]string{"e4", "d4", "f3", "g4", "bxc5", "Bxc5"}, written) {
		return "", errIllegal
	}
	return written, nil
}

var choosesE4 = []string{
	`{"move":"e4"}`, `{"Move": "e4",}`, `{'move': 'e4'}`, `{“move”: “e4”}`, `{move: e4}`, `{"move": ["e4"]}`,
	"```json\n{\n \"move\": \"e4\" // the centre\n}\n```", `{"answer": {"move": "e4"}}`,
	"{\"why\": \"two\nlines, and \"quotes\" too\", \"move\": \"e4\"}", `{'why': 'it's best', 'move': 'e4'}`,
	`{"move":"e4"} Once more: {"move":"e4"}`, `First {"move":"f3"}. Too weak. Final: {"move":"e4"}`,
	"{\"move\":\"f3\"}\nFinal answer: e4",
	"e4", "**e4**", "`e4`.", "I will play **e4**.", "Not f3. I'll play e4 because it takes the centre.",
	"Best move: e4\nAlternative: d4", "Move: d4\nThat is dull.\n**Final answer:** e4", "My move is e4.", "Final answer:\ne4",
	"Both f3 and g4 are bad.\n\ne4", `So $\boxed{e4}$`, "<answer>e4</answer>",
	"[THINK]g4 is tempting[/THINK]e4", `<think>{"move":"g4"}</think>e4`, "g4?</think>\n\ne4", "<Thinking>g4</Thinking>e4",
	"◁think▷g4◁/think▷e4", "<|begin_of_thought|>g4<|end_of_thought|><|begin_of_solution|>e4<|end_of_solution|>",
	"<|channel|>analysis<|message|>g4<|end|><|start|>assistant<|channel|>final<|message|>e4<|return|>",
	"```thinking\ng4\n```\ne4", `{"move":"e4"}<reasoning>not {"move":"g4"}</reasoning>`,
	"<|channel>thought\nI could send {\"move\": \"d4\"}.\n<channel|>e4", "<|channel>thought\n<channel|>{\"move\": \"e4\"}<turn|>",
	`analysisWe could send {"move":"d4"}.assistantfinal{"move":"e4"}`, `analysisWe could send {"move":"d4"}.assistantfinale4`,
	`<|channel|>analysis<|message|>The centre matters.<|end|>{"move":"e4"}`, `{'ChessMove': {'move': 'e4'}}`,
	"The pawn belongs there.\n\n**Final Move:**\nFinal Answer: e4", "Draft: {\"move\":\"d4\"}\nToo slow.\n\\boxed{e4}",
	"I play e4.\n{\"move\":\"e2e4\"}", "My move is a classical one.\n{\"move\":\"e4\"}\nGood luck!", "Move: 1. e4. It takes the centre.",
	"Let's pick a move.\n```json\n{\"move\":\"e4\"}\n```\nThis prepares d4.", "Move: d4\n## Final answer\n```json\n{\"move\":\"e4\"}\n```",
	"I will play e4.\nIt takes the centre.", `<answer>{"move":"e4"}</answer>`, `I can't castle, so I play {"move":"e4"}`,
}

func TestAClearChoiceIsRead(t *testing.T) {
	for _, text := range choosesE4 {
		if move, err := reply.Move(text, parse); move != "e4" || err != nil {
			t.Errorf("%q: got %q, %v", text, move, err)
		}
	}
}

var refused = map[string]error{
	"": reply.ErrEmpty, "<think>e4</think>": reply.ErrEmpty,
	"[THINK]g4 is tempting but it loses to": reply.ErrCutOff, `<think>{"move":"g4"}`: reply.ErrCutOff,
	"<|channel|>analysis<|message|>g4": reply.ErrCutOff, `{"move":"f3"} No: {"move":"e`: reply.ErrCutOff,
	`{"move":"e4"} or {"move":"d4"}`: reply.ErrSeveral, `[{"move":"e4"},{"move":"d4"}]`: reply.ErrSeveral,
	`{"move":["e4","d4"]}`: reply.ErrSeveral, `{"move":"f3"} Wait, that loses.`: reply.ErrSeveral,
	`{"move":"f3"} would lose.`: reply.ErrSeveral,
	"Candidates:\n- e4\n- d4":   reply.ErrSeveral, "e4\nd4": reply.ErrSeveral, "I must avoid:\nf3": reply.ErrSeveral,
	"Move: e4\nMove: d4": reply.ErrSeveral, "Move: f3\nActually, d4 is better": reply.ErrSeveral,
	`{"move":"e4","Move":"d4"}`:      reply.ErrNone,
	`I would not play {"move":"f3"}`: reply.ErrSeveral, `{"move":null}`: reply.ErrNone,
	`{"move":"e4"} and not {"move":"f3"}`: reply.ErrSeveral, `I choose {"move":"e4"} instead of {"move":"f3"}.`: reply.ErrSeveral,
	"{\"move\":\"e4\"}\n\nThis is better than {\"move\":\"f3\"}, which is weak.": reply.ErrSeveral,
	"Draft: {\"move\":\"d4\"}\nToo slow.\nI play e4.":                            reply.ErrSeveral, "{\"move\":\"d4\"}\nToo slow.\ne4": reply.ErrSeveral,
	"Draft: {\"move\":\"d4\"}\nBut the king's pawn it is.": reply.ErrSeveral, `e4 is much better than {"move":"f3"}`: reply.ErrSeveral,
	`{"move":"bxc5"} {"move":"Bxc5"}`: reply.ErrSeveral, `\boxed{e4} \boxed{d4}`: reply.ErrSeveral, "{\"move\":\"f3\"}\nI play Qh5.": reply.ErrSeveral,
	"<|channel>thought\nOne idea is {\"move\": \"g4\"} and then": reply.ErrCutOff, `analysisWe could send {"move":"d4"}`: reply.ErrCutOff,
	"Chess is a game for two players.": reply.ErrNone, `{"move":"Qh5"}`: errIllegal, "Qh5": errIllegal, "I play Qh5.": errIllegal,
}

func TestWithoutAClearChoiceTheModelIsAskedAgain(t *testing.T) {
	for text, want := range refused {
		if move, err := reply.Move(text, parse); !errors.Is(err, want) || reply.IsUnreadable(err) == errors.Is(want, errIllegal) {
			t.Errorf("%q: got %q, %v; want %v", text, move, err, want)
		}
	}
}

func TestAMoveIsNeverPickedOutOfASentence(t *testing.T) {
	for _, text := range []string{"I would not play f3 here.", "I must certainly avoid f3 because", "If he takes, I play f3.", "I play e4 or f3.", "Worst move: f3"} {
		if move, _ := reply.Move(text, parse); move == "f3" || move == "e4" {
			t.Errorf("%q: got %q", text, move)
		}
	}
}

func FuzzThinkingNeverChangesTheAnswer(f *testing.F) {
	for _, text := range choosesE4 {
		f.Add(text)
	}
	f.Add("{'a\xff")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = reply.Move(text, parse) // which must not panic
		if move, err := reply.Move("<think>"+text+`</think>{"move":"e4"}`, parse); move != "e4" {
			t.Errorf("got %q, %v", move, err)
		}
	})
}
