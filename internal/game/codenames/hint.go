package codenames

import (
	"context"
	"fmt"
	"math"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/bot"
	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/codenames/text"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player/pool"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// suggestions is how many clues or guesses a hint holds.
const suggestions = 3

type hintReply = contract.Reply[api.CodenamesHintOutput]

func (h *handler) CodenamesHint(ctx context.Context, in *api.CodenamesHintInput) (reply hintReply, _ error) {
	due, err := h.referee.AdmitHint(ctx, match.Call{TableID: in.GameID, Token: in.PlayerToken})
	if err != nil {
		return reply, explain(err)
	}
	s := sceneOf(due.Table)
	err = h.Pool.Quick.Do(ctx, func() error {
		if view, hasKey := s.View.(rules.SpymasterView); hasKey {
			reply = clueHint(s, view)
		} else {
			reply = guessHint(s)
		}
		return nil
	})
	return reply, err
}

func clueHint(s scene, view rules.SpymasterView) (reply hintReply) {
	lines := []string{"Clues, best first:"}
	for _, c := range bot.NewSpymaster(lexicon.English()).Suggest(view, suggestions) {
		reply.Data.Clues = append(reply.Data.Clues, api.SuggestedClue{Word: c.Word, Number: c.Number, Meant: c.MeantWords(), Reason: c.Reason()})
		lines = append(lines, fmt.Sprintf("- %s %d. %s", c.Word, c.Number, c.Reason()))
	}
	best := reply.Data.Clues[0]
	reply.Data.Summary, reply.Data.Advice = s.summary(), fmt.Sprintf("The bot would give %s %d.", best.Word, best.Number)
	reply.Text = s.say(text.Lines(lines...), reply.Data.Advice)
	return reply
}

func guessHint(s scene) (reply hintReply) {
	operative := bot.Operative{Lexicon: lexicon.English()}
	lines := []string{"Guesses, best first, with the estimated chance that each is your team's:"}
	ranked := operative.Rank(s.public)
	for _, c := range ranked[:min(suggestions, len(ranked))] {
		reply.Data.Guesses = append(reply.Data.Guesses, api.SuggestedGuess{Word: c.Word, Chance: math.Round(c.Chance*100) / 100, Reason: c.Reason()})
		lines = append(lines, fmt.Sprintf("- %s, %.0f%%. %s", c.Word, c.Chance*100, c.Reason()))
	}
	reply.Data.Summary, reply.Data.Advice = s.summary(), "The bot would end the turn."
	if best, ok := operative.Guess(s.public); ok {
		reply.Data.Advice = fmt.Sprintf("The bot would guess %s.", best.Word)
	}
	if clue := s.public.Turn.Clue.Word; !operative.Lexicon.Clue(clue).Known() {
		reply.Data.Advice = fmt.Sprintf("The lexicon lacks %s. %s", clue, reply.Data.Advice)
	}
	reply.Text = s.say(text.Lines(lines...), reply.Data.Advice)
	return reply
}

// hintIn gives the table tools the bot's first choice.
func hintIn(lane *pool.Lane) func(context.Context, rules.View) (tableapi.Hint, error) {
	return func(ctx context.Context, view rules.View) (hint tableapi.Hint, err error) {
		err = lane.Do(ctx, func() error {
			hint = firstChoice(view)
			return nil
		})
		return hint, err
	}
}

func firstChoice(view rules.View) tableapi.Hint {
	s := scene{Table: text.Table{View: view}, public: view.Public()}
	if key, hasKey := view.(rules.SpymasterView); hasKey {
		best := clueHint(s, key).Data.Clues[0]
		return tableapi.Hint{Move: fmt.Sprint(best.Word, " ", best.Number), Reason: best.Reason}
	}
	advice := guessHint(s).Data
	hint := tableapi.Hint{Move: rules.PassWord, Reason: advice.Advice}
	if best, guesses := (bot.Operative{Lexicon: lexicon.English()}).Guess(s.public); guesses {
		hint.Move = best.Word
	}
	for _, guess := range advice.Guesses {
		hint.Reason += fmt.Sprintf(" %s, %.0f%%: %s", guess.Word, guess.Chance*100, guess.Reason)
	}
	return hint
}
