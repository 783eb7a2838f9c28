package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// A Level is how much a hint explains. The move is the same at every level.
type Level string

// The levels. Each says what the one before does, and more.
const (
	Beginner     Level = "beginner"     // the move in plain words, its reason, and any piece that it offers
	Intermediate Level = "intermediate" // checks, pins and other threats, the expected reply, and the motifs by name
	Advanced     Level = "advanced"     // the score and the main line
	Master       Level = "master"       // the alternatives, the lasting features and the opening
)

var levels = []Level{Beginner, Intermediate, Advanced, Master}

const (
	hintNodes = 100_000
	// surePlies is as much of a line as a verdict may be given at the end of.
	surePlies = 6
)

// ErrGameOver is the answer when a hint is asked for in a game that has ended.
var ErrGameOver = errors.New("the game has ended, so there is no move to suggest")

// A Hint is a move to play, and why.
type Hint struct {
	Move   rules.Move
	SAN    string
	Motifs []tactics.Motif // those by which the move wins or draws
	Claims []Claim
	Text   string // the claims' sentences
	Nudge  string // the threat and the piece, without the move
}

// Suggest finds the best move in the game's current position and explains it.
func Suggest(ctx context.Context, w *opponent.Worker, game *rules.Game, level Level) (Hint, error) {
	detail := slices.Index(levels, level)
	if detail < 0 {
		return Hint{}, fmt.Errorf("the level %.24q is none of beginner, intermediate, advanced and master", level)
	}
	if game.Ending() != rules.NotEnded {
		return Hint{}, ErrGameOver
	}
	p, s, budget := game.Position(), newStudy(ctx, w), w.Within(analysisTime)
	budget.Nodes = hintNodes
	result := BestLines(ctx, w, game, search.Options{Budget: budget})
	best, m := result.Lines[0], result.Best()
	if best.Score <= lost && !best.Score.IsMate() { // a mate is better named than met by surprise
		best = s.deepen(game, best)
	}
	why := s.reason(game, best)
	h := Hint{Move: m, SAN: p.SAN(m), Motifs: why.motifs, Nudge: nudge(p, m, why)}
	h.Claims = append([]Claim{newClaim(Best, p, best.Moves[:1], "Play %s: %s.", h.SAN, deed(p, m))}, why.claims...)
	if best.Score > lost {
		h.Claims = append(h.Claims, s.offer(game, m)...)
	}
	for _, more := range []func() []Claim{
		func() []Claim { return surroundings(p, best, why) },
		func() []Claim { return []Claim{assessment(p, best, result.Depth)} },
		func() []Claim { return slices.Concat(s.alternatives(game, best), structure(p), opening(game, m)) },
	}[:detail] {
		h.Claims = append(h.Claims, more()...)
	}
	h.Text = prose(h.Claims)
	return h, nil
}

// nudge points a learner to a move: what is threatened, what there is to gain, and which piece does it.
func nudge(p *rules.Position, m rules.Move, why reason) string {
	var says []string
	if p.InCheck() {
		says = append(says, "You are in check.")
	}
	if threat := cmp.Or(why.met, why.threat); threat != nil {
		says = append(says, fmt.Sprintf("%s threatens %s, which %s.", p.Turn().Other().Title(), threat.san(), threat.does))
	}
	switch has := func(kind Kind) bool { return len(why.claims) > 0 && why.claims[0].Kind == kind }; {
	case why.met != nil: // the first claim is the threat
	case has(Mates):
		says = append(says, "You can force mate.")
	case has(Wins):
		says = append(says, "You can win material.")
	}
	return strings.Join(append(says, fmt.Sprintf("Look at your %s on %s.", p.At(m.From()).Role(), m.From())), " ")
}

// deepen returns a lost line with the mate at its end, if a search of the replies alone finds one.
func (s *study) deepen(game *rules.Game, line search.Line) search.Line {
	next := after(game, line.Moves[0])
	if next.Ending() != rules.NotEnded {
		return line
	}
	if reply := s.best(next, hintNodes); reply.Score.MateIn() > 0 {
		return search.Line{Moves: append(line.Moves[:1:1], reply.Moves...), Score: ForMover(reply.Score)}
	}
	return line
}

func surroundings(p *rules.Position, best search.Line, why reason) []Claim {
	claims := constraints(p)
	if why.threat != nil {
		claims = append(claims, why.threat.said("Given a free move, %s would play %s, which", p.Turn().Other().Title(), why.threat.san()))
	}
	if len(best.Moves) > 1 {
		claims = append(claims, newClaim(Fact, p, best.Moves[:2], "The engine expects %s in reply.", p.LineSAN(best.Moves[:2])[1]))
	}
	if len(why.motifs) > 0 {
		claims = append(claims, fact(p, "Motifs: %s.", motifNames(why.motifs)))
	}
	return claims
}

func assessment(p *rules.Position, best search.Line, depth int) Claim {
	return standing(p, best, surePlies, fmt.Sprintf("The main line is %%s, and %%s (%s for White, depth %d).", ForWhite(p, best.Score), depth))
}

// alternatives are the next two moves, with their scores.
func (s *study) alternatives(game *rules.Game, best search.Line) (claims []Claim) {
	p := game.Position()
	others := slices.DeleteFunc(p.LegalMoves(), func(m rules.Move) bool { return m == best.Moves[0] })
	if len(others) == 0 {
		return nil
	}
	for _, line := range BestLines(s.ctx, s.w, game, search.Options{Budget: s.w.Counting(hintNodes), Lines: 2, Only: others}).Lines {
		claims = append(claims, standing(p, line, surePlies, fmt.Sprintf("%s gives %s: after %%s, %%s.", p.SAN(line.Moves[0]), ForWhite(p, line.Score))))
	}
	return claims
}

func opening(game *rules.Game, m rules.Move) []Claim {
	p := game.Position()
	if name, named := book.Standard().Opening(after(game, m)); named && isBookMove(p, m) {
		return []Claim{fact(p, "%s is a book move: %s.", p.SAN(m), name)}
	}
	return nil
}

func isBookMove(p *rules.Position, m rules.Move) bool {
	return slices.ContainsFunc(book.Standard().Continuations(p), func(c book.Continuation) bool { return c.Move == m })
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
