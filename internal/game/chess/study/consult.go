package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/coach"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/ask"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// consultTime is shared among the opponents that are consulted.
const consultTime = 700 * time.Millisecond

// A panel is the opponents that were consulted, by what they answered.
type panel struct {
	moves  []rules.Move // each once
	chosen map[rules.Move][]string
	silent map[string]string
}

func consultants(names []string) (profiles []opponent.Profile, _ error) {
	for _, name := range names {
		entry, found := roster.Find(name)
		if !found {
			return nil, contract.InvalidArgument("consult", fmt.Sprintf("Invalid AI opponent: %s. Choose from %s.", name, strings.Join(roster.Names(), ", ")))
		}
		if !slices.ContainsFunc(profiles, func(p opponent.Profile) bool { return p.Name == entry.Name }) {
			profiles = append(profiles, entry)
		}
	}
	return profiles, nil
}

// poll asks each named opponent for its move at full strength, without the book.
func (h *Tools) poll(ctx context.Context, board *rules.Game, names []string) (*panel, error) {
	profiles, err := consultants(names)
	if err != nil {
		return nil, err
	}
	p := &panel{chosen: map[rules.Move][]string{}, silent: map[string]string{}}
	// The model comes first: asking it may enter the handler again, and the others' thinking would be lost.
	if slices.ContainsFunc(profiles, func(p opponent.Profile) bool { return p.Opponent == nil }) {
		m, whyNot, err := h.pollModel(ctx, board)
		if err != nil {
			return nil, err
		}
		p.note(string(api.OpponentOpenAI), m, whyNot)
	}
	profiles = slices.DeleteFunc(profiles, func(p opponent.Profile) bool { return p.Opponent == nil })
	for _, entry := range profiles {
		engine, _ := h.Opponents.Engine(ctx, entry, "")
		request := opponent.Request{Game: board, Difficulty: opponent.MaxDifficulty, MoveTime: consultTime / time.Duration(len(profiles))}
		if err := h.advise(ctx, func(w *opponent.Worker) error {
			choice, err := opponent.Move(ctx, engine, w, request)
			p.note(entry.Name, choice.Move, "")
			return err
		}); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// pollModel asks the client's model if it offers one, and else the server's, at the caller's expense.
// It is asked once: a panel can do without it. WhyNot is a clause that the caller may be shown.
func (h *Tools) pollModel(ctx context.Context, board *rules.Game) (_ rules.Move, whyNot string, _ error) {
	if reason := h.Opponents.WhyUnavailable(ctx, api.OpponentOpenAI); reason != "" {
		return rules.NoMove, reason, nil
	}
	question, err := session.AskOpenAI(board, opponent.MaxDifficulty, nil)
	if err != nil {
		return rules.NoMove, "", err
	}
	said, err := h.askModel(ctx, board, model.Request{System: question.System, Prompt: question.Prompt, Schema: question.Schema})
	if reason, detail := match.Silence(err); reason != "" {
		if detail != "" {
			h.Log.WarnContext(ctx, "a model could not be consulted", "model", model.OpenAI, "error", detail)
		}
		return rules.NoMove, reason, nil
	}
	if err != nil {
		return rules.NoMove, "", err
	}
	if m, unread := question.ReadCompletion(said); unread == nil {
		return m.Move, "", nil
	}
	return rules.NoMove, "the model gave no legal move", nil
}

func (h *Tools) askModel(ctx context.Context, board *rules.Game, request model.Request) (model.Completion, error) {
	if !ask.CanSample(ctx) {
		return h.Registry.Models.Ask(ctx, caller.From(ctx), model.OpenAI, request)
	}
	client, err := h.Registry.Client(ctx)
	if err != nil {
		return model.Completion{}, err
	}
	return client.Sampler("consult/"+board.Position().FEN())(ctx, request)
}

func (p *panel) note(name string, m rules.Move, whyNot string) {
	if m == rules.NoMove {
		p.silent[name] = whyNot
		return
	}
	if p.chosen[m] == nil {
		p.moves = append(p.moves, m)
	}
	p.chosen[m] = append(p.chosen[m], name)
}

// report sets the moves side by side with the scores that an analysis of the position gave them.
func (p *panel) report(at *rules.Position, a coach.Analysis) (_ *api.Consultation, text string) {
	moves := slices.Clone(p.moves)
	slices.SortStableFunc(moves, func(x, y rules.Move) int {
		return cmp.Compare(coach.ForWhite(at, a.Proposed[y].Score), coach.ForWhite(at, a.Proposed[x].Score))
	})
	out, lines := &api.Consultation{Silent: p.silent, Agreement: p.agreement(at, moves)}, []string{"Consulted:"}
	for _, m := range moves {
		line := a.Proposed[m]
		out.Choices = append(out.Choices, api.Choice{Line: shownLine(line), Opponents: p.chosen[m]})
		lines = append(lines, fmt.Sprintf("%s  %s: %s", line.Score, line.SAN[0], strings.Join(p.chosen[m], ", ")))
	}
	for _, name := range slices.Sorted(maps.Keys(p.silent)) {
		lines = append(lines, fmt.Sprintf("%s gave no move: %s.", name, p.silent[name]))
	}
	return out, words.Paragraph(append(lines, out.Agreement)...)
}

func (p *panel) agreement(at *rules.Position, moves []rules.Move) string {
	var answers int
	var shared []string
	for _, m := range moves {
		answers += len(p.chosen[m])
		if len(p.chosen[m]) > 1 {
			shared = append(shared, fmt.Sprintf("%s agree on %s", rules.JoinWords(p.chosen[m], "and"), at.SAN(m)))
		}
	}
	switch {
	case answers < 2:
		return "Fewer than two gave a move, so there is nothing to compare."
	case len(moves) == 1:
		return fmt.Sprintf("All %d that gave a move agree on %s.", answers, at.SAN(moves[0]))
	case len(shared) == 0:
		return "No two agree."
	}
	return strings.Join(shared, "; ") + "."
}
