package coach

import (
	"slices"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/search"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// A reason is why a move is the best, and the motifs that have a part in that.
type reason struct {
	claims []Claim
	motifs []tactics.Motif
	// threat is one against the mover that the claims don't name, and met one that they do.
	threat, met *effect
}

// reason tries the causes of a good score from the weightiest down, and gives the
// first that a search confirms: mate, material, a defense, a draw, a threat.
func (s *study) reason(game *rules.Game, best search.Line) reason {
	p, m := game.Position(), best.Moves[0]
	if mateIn := -best.Score.MateIn(); mateIn > 0 {
		e := effect{Mated, p, s.toMate(game, best), mateIn, "mates in " + plural(mateIn, "move")}
		return reason{claims: []Claim{e.said("Nothing saves the game: %s then", p.Turn().Other().Title())}}
	}
	won := s.wins(game, best)
	if won != nil && won.kind == Mates {
		return won.reason()
	}
	if len(p.LegalMoves()) == 1 {
		return reason{claims: []Claim{fact(p, "It is the only legal move.")}}
	}
	if r, draws := drawing(game, best); draws {
		return r
	}
	threat, threatScore := s.threat(p)
	// A threat that costs the mover little of the score is no reason for a move.
	pressing := threat != nil && threatScore+best.Score >= closeScore
	if pressing && (won == nil || threat.kind == Mates || threat.amount > won.amount && won.amount < 2*pawn) {
		if defense := s.defense(game, best, threat); defense != nil {
			r := reason{claims: []Claim{threatened(threat), defense.said("%s", p.SAN(m))}, met: threat}
			if won != nil {
				r.claims, r.motifs = append(r.claims, won.said("It also")), won.reason().motifs
			}
			return r
		}
	}
	r := s.initiative(game, best, won)
	if pressing {
		r.threat = threat
	}
	return r
}

func (e *effect) reason() reason {
	return reason{claims: []Claim{e.said("It")}, motifs: tactics.Motifs(tactics.Decisive(e.from, e.line))}
}

// initiative is the reason for a move that answers no threat.
func (s *study) initiative(game *rules.Game, best search.Line, won *effect) reason {
	p, m := game.Position(), best.Moves[0]
	if won != nil {
		r := won.reason()
		if isRecapture(game, m) {
			r.motifs = slices.DeleteFunc(r.motifs, func(m tactics.Motif) bool { return m == tactics.HangingPiece })
		}
		return r
	}
	if isRecapture(game, m) {
		return reason{claims: []Claim{fact(p, "It takes back on %s.", m.To())}}
	}
	if best.Score <= lost {
		return reason{claims: []Claim{standing(p, best, 4, "The engine finds no good defense: even after %s, %s.")}}
	}
	var claims []Claim
	if next := p.After(m); m.IsQuiet() {
		if threat, _ := s.threat(&next); threat != nil && !s.stoodAlready(game, threat) {
			claims = append(claims, threat.said("It threatens %s, which", threat.san()))
		}
	}
	if does := aims(p, m); len(does) > 0 {
		claims = append(claims, fact(p, "It %s.", rules.JoinWords(does[:min(len(does), 2)], "and")))
	}
	if len(claims) == 0 || max(best.Score, -best.Score) >= 3*pawn {
		claims = append(claims, standing(p, best, 4, "After %s, %s."))
	}
	return reason{claims: claims}
}

// stoodAlready reports whether the threat's move would have done as much without the move that prepares it.
func (s *study) stoodAlready(game *rules.Game, threat *effect) bool {
	return game.Position().IsLegal(threat.line[0]) && s.wins(game, s.follow(game, threat.line[0])[0]) != nil
}

// defense returns how the line's first move meets a threat, or nil if it may not.
func (s *study) defense(game *rules.Game, line search.Line, threat *effect) *effect {
	p, first := game.Position(), line.Moves[:1]
	switch blow := threat.line[0]; {
	case threat.kind == Mates && s.survives(game, line):
		return &effect{Survives, p, first, 0, "stops the mate"}
	case threat.kind == Mates || !s.keeps(game, line, threat.amount):
		return nil
	case blow.IsCapture() && blow.CapturedSquare() == first[0].From() && first[0].IsQuiet():
		return &effect{Keeps, p, first, threat.amount, "saves the " + p.At(first[0].From()).Role().String()}
	}
	return &effect{Keeps, p, first, threat.amount, "meets that threat"}
}

// drawing is the reason for a line in which the side that is behind in material ends the game in a draw.
func drawing(game *rules.Game, best search.Line) (_ reason, draws bool) {
	p := game.Position()
	if Grade(best.Score) != 0 || tactics.Lead(p, p.Turn()) >= 0 {
		return reason{}, false
	}
	if ending := after(game, best.Moves[0]).Ending(); ending != rules.NotEnded {
		return reason{claims: []Claim{fact(p, "It draws the game by %s.", ending)}}, true
	}
	if after(game, best.Moves...).Ending() == rules.Stalemate {
		return reason{claims: []Claim{standing(p, best, len(best.Moves), "It plays for stalemate: after %s, %s.")}, motifs: []tactics.Motif{tactics.StalemateTrick}}, true
	}
	line := rules.NewGame(*p)
	for ply, m := range best.Moves {
		if line.Play(m); ply%2 == 0 && !line.Position().InCheck() {
			break
		}
		if line.Occurrences() > 1 {
			return reason{claims: []Claim{standing(p, best, ply+1, "It holds the draw by checks that repeat: after %s, %s.")}, motifs: []tactics.Motif{tactics.PerpetualCheck}}, true
		}
	}
	return reason{}, false
}

// offer warns that m leaves a piece to be taken, and shows what follows if it is.
// Without that, a learner takes a sacrifice for a slip.
func (s *study) offer(game *rules.Game, m rules.Move) []Claim {
	next := after(game, m)
	p := next.Position()
	captures := slices.DeleteFunc(p.LegalMoves(), func(c rules.Move) bool {
		return !c.IsCapture() || p.Captured(c) == rules.Pawn || p.Exchange(c)-game.Position().Captured(m).Value() < 2*pawn
	})
	if len(captures) == 0 || next.Ending() != rules.NotEnded {
		return nil
	}
	capture := slices.MaxFunc(captures, func(a, b rules.Move) int { return p.Exchange(a) - p.Exchange(b) })
	warning := "It leaves the " + p.Describe(capture.To()) + " to be taken"
	if capture.To() == m.To() {
		warning = "It offers the " + p.At(m.To()).Role().String()
	}
	return []Claim{standing(p, s.follow(next, capture)[0], 4, warning+": after %s, %s.")}
}
