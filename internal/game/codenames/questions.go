package codenames

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/reply"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// modelQuestion is put to any model: the server's or the client's, at a table or in the arena.
func modelQuestion(view rules.View, asking match.Asking) (*match.Question[rules.Move], error) {
	objection := strings.Join(asking.Refused, " ")
	switch v := view.(type) {
	case rules.SpymasterView:
		return clueQuestion(v, objection)
	case rules.OperativeView:
		return guessQuestion(v, objection)
	}
	return nil, fmt.Errorf("no question for a %T", view)
}

func clueQuestion(v rules.SpymasterView, objection string) (*match.Question[rules.Move], error) {
	asked := ask.Question[api.ClueContext, api.ClueReply]{
		Instruction: text.Again(objection, text.ClueInstruction(v)),
		Context: api.ClueContext{
			Team: api.Team(v.Me.Team), YourWords: v.Hidden(v.Me.Team.Color()), OpponentWords: v.Hidden(v.Me.Team.Other().Color()),
			NeutralWords: v.Hidden(rules.Neutral), Assassin: v.Hidden(rules.Assassin)[0], History: contract.Each(v.Turns, apiPastTurn),
		},
		Parse: func(written string) (api.ClueReply, error) {
			clue, err := reply.Clue(written)
			return api.ClueReply(clue), err
		},
	}
	prompt, err := api.ClueSampling.Prompt(asked)
	return &match.Question[rules.Move]{
		System: text.SpymasterSystem,
		Prompt: prompt,
		Schema: func() json.RawMessage { return clueSchema(v.PublicView) },
		Read: func(said string) (rules.Move, error) {
			clue, err := api.ClueSampling.Read(asked, said)
			return rules.Move{Clue: rules.Clue(clue)}, err
		},
		Answer: func(written []string) (string, int) {
			word, number, _ := strings.Cut(written[0], " ")
			return fmt.Sprintf(`{"word": %s, "number": %s}`, quoted(word), number), 1
		},
	}, err
}

func clueSchema(v rules.PublicView) json.RawMessage {
	word := fmt.Sprintf(`{"type":"string","pattern":"^[A-Za-z]{2,%d}$"}`, rules.MaxWordLength)
	if slices.ContainsFunc(v.Unrevealed(), func(card string) bool { return len(card) != len([]rune(card)) }) {
		word = match.StringAmong(nil) // the clue may need letters that English lacks
	}
	number := fmt.Sprintf(`{"type":"integer","minimum":1,"maximum":%d}`, rules.MaxClueNumber)
	return match.StrictObject([2]string{"word", word}, [2]string{"number", number})
}

func guessQuestion(v rules.OperativeView, objection string) (*match.Question[rules.Move], error) {
	asked := ask.Question[api.GuessContext, api.GuessReply]{
		Instruction: text.Again(objection, text.GuessInstruction(v)),
		Context: api.GuessContext{
			Team: api.Team(v.Me.Team), Clue: api.Clue(v.Turn.Clue), GuessesRemaining: v.Turn.GuessesLeft,
			WordsLeft: api.WordsLeft{Red: v.RedLeft, Blue: v.BlueLeft}, Unrevealed: v.Unrevealed(), History: contract.Each(v.Turns, apiPastTurn),
		},
		Parse: func(written string) (api.GuessReply, error) {
			guesses, err := reply.Guesses(written)
			return api.GuessReply{Guesses: guesses}, err
		},
	}
	prompt, err := api.GuessSampling.Prompt(asked)
	return &match.Question[rules.Move]{
		System:     text.OperativeSystem,
		LegalMoves: v.LegalGuesses(),
		Prompt:     prompt,
		Schema:     func() json.RawMessage { return guessSchema(v.PublicView) },
		Read: func(said string) (rules.Move, error) {
			answer, err := api.GuessSampling.Read(asked, said)
			return rules.Move{Guesses: answer.Guesses, Pass: true}, err
		},
		Answer: func(written []string) (string, int) { return guessAnswer(v.PublicView, written), len(written) },
	}, err
}

// guessAnswer gathers a turn's guesses into one list, as a model gives them.
func guessAnswer(v rules.PublicView, written []string) string {
	var guesses []string
	for _, one := range written {
		m, _ := v.ParseMove(one) // it was played in this turn, so its cards were hidden at the start
		guesses = append(guesses, m.Guesses...)
	}
	return fmt.Sprintf(`{"guesses": [%s]}`, strings.Join(contract.Each(guesses, quoted), ", "))
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // strings always encode
	return string(encoded)
}

// write is the inverse of [rules.PublicView.ParseMove].
func write(view rules.View, m rules.Move) string {
	canonical := view.Public().Language.Canonical
	if m.Phase() == rules.CluePhase {
		return fmt.Sprint(canonical(strings.TrimSpace(m.Clue.Word)), " ", m.Clue.Number)
	}
	words := contract.Each(m.Guesses, canonical)
	if m.Pass {
		words = append(words, rules.PassWord)
	}
	return strings.Join(words, ", ")
}

// recap tells each past turn in a line.
func recap(view rules.View) []string {
	return contract.Each(view.Public().Turns, func(turn rules.PastTurn) string {
		line := fmt.Sprintf("%s: %s %d", turn.Team, turn.Clue.Word, turn.Clue.Number)
		for _, card := range turn.Revealed {
			line += fmt.Sprintf(", %s (%s)", card.Word, card.Color)
		}
		return line
	})
}

func guessSchema(v rules.PublicView) json.RawMessage {
	fewest := 0
	if v.CheckPass() != nil {
		fewest = 1
	}
	guesses := fmt.Sprintf(`{"type":"array","items":%s,"minItems":%d,"maxItems":%d}`, match.StringAmong(v.Unrevealed()), fewest, v.Turn.GuessesLeft)
	return match.StrictObject([2]string{"guesses", guesses})
}

func apiPastTurn(turn rules.PastTurn) api.PastTurn {
	past := api.PastTurn{Team: api.Team(turn.Team), Clue: api.Clue(turn.Clue)}
	for _, card := range turn.Revealed {
		past.Revealed = append(past.Revealed, api.RevealedCard{Word: card.Word, Color: api.Color(card.Color)})
	}
	return past
}

// askPerson shows a form for a clue, or for one guess.
func askPerson(ctx context.Context, view rules.View, q match.FormQuestion) (rules.Move, error) {
	form, objection := ask.FormQuestion{Binding: q.Binding}, strings.Join(q.Refused, " ")
	switch v := view.(type) {
	case rules.SpymasterView:
		form.Message = text.Again(objection, text.ClueForm(q.Seat.DisplayName(), v))
		clue, err := api.ClueForm.Ask(ctx, q.Conversation, form)
		return rules.Move{Clue: rules.Clue(clue)}, err
	case rules.OperativeView:
		form.Message = text.Again(objection, text.GuessForm(q.Seat.DisplayName(), v))
		form.Choices = map[string][]string{"word": guessChoices(v.PublicView)}
		answer, err := api.GuessForm.Ask(ctx, q.Conversation, form)
		if answer.Word == text.PassChoice {
			return rules.Move{Pass: true}, err
		}
		return rules.Move{Guesses: []string{answer.Word}}, err
	}
	return rules.Move{}, fmt.Errorf("no form for a %T", view)
}

func guessChoices(v rules.PublicView) []string {
	if v.CheckPass() != nil {
		return v.Unrevealed()
	}
	return append(v.Unrevealed(), text.PassChoice)
}
