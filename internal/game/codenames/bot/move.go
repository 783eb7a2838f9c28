package bot

import (
	"fmt"
	"hash/crc32"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// A Player is a built-in player for either role.
type Player struct {
	Spymaster Spymaster
	// Slips is the percentage of its guesses at which it overlooks the likeliest card.
	Slips uint32
}

// Usual returns the player that does its best.
func Usual(l *lexicon.Lexicon) Player { return Player{Spymaster: NewSpymaster(l)} }

// Easy returns a player of which a newcomer beats a team about two times in three.
// Its clues are sound but modest, and it misreads some.
func Easy(l *lexicon.Lexicon) Player {
	s := NewSpymaster(l)
	s.Most, s.MissCost = 2, 6
	return Player{Spymaster: s, Slips: 38}
}

// Move returns what the player does in the view of a seat that is due: a clue, one guess, or a pass.
func (p Player) Move(view rules.View) rules.Move {
	if view, hasKey := view.(rules.SpymasterView); hasKey {
		best := p.Spymaster.Suggest(view, 1)[0]
		return rules.Move{Clue: best.Clue, Meant: best.MeantWords(), Gamble: best.Gamble, ByBot: true}
	}
	public, operative := view.Public(), Operative{p.Spymaster.Lexicon}
	move := rules.Move{ByBot: true, UnknownClue: !operative.Lexicon.Clue(public.Turn.Clue.Word).Known()}
	best, ok := operative.Guess(public)
	if !ok {
		move.Pass = true
		return move
	}
	if p.slips(public) {
		// The next card after those that the clue is likely to mean.
		ranked := operative.Rank(public)
		best = ranked[min(max(public.Turn.Clue.Number-public.Turn.Guesses, 1), len(ranked)-1)]
	}
	move.Guesses = []string{best.Word}
	return move
}

// slips draws its chance from the view, so that a game repeats.
func (p Player) slips(view rules.PublicView) bool {
	return crc32.ChecksumIEEE(fmt.Append(nil, view.Turn.Clue, view.Unrevealed()))%100 < p.Slips
}
