package rules

// Spectator is the seat of someone who has none. It sees what is public.
const Spectator = -1

// A View is all that one seat may know, built up from the state. It shares no
// memory with the game.
type View struct {
	Seat    int // whose view it is, or Spectator
	Edition Edition
	Piles   Set
	Supply  Pile
	Trash   Pile
	Players []PlayerView
	Turn    Turn
	Ending  Ending
	Winners []int

	Decider int
	// Resolving is the played card that is waiting for a choice, if any.
	Resolving Card

	// The seat's own cards.
	Hand, Discard Pile

	// What the seat may do now: answer Choice if it Owes one, or else play and buy.
	Choice    Choice
	Playable  Set
	Buyable   Set
	Spendable int // coins, with the treasures that a buy would play
}

// A PlayerView is what everyone knows of a seat. Owned is public because every
// gain and every trashing is.
type PlayerView struct {
	HandSize, DeckSize, DiscardSize int
	Turns                           int
	InPlay, Shown, Owned            Pile
	Resigned                        bool
}

// View returns what seat, which may be [Spectator], knows.
func (g *Game) View(seat int) *View {
	var v View
	g.Look(seat, &v)
	return &v
}

// Look is [Game.View] into memory that the caller reuses.
func (g *Game) Look(seat int, v *View) {
	v.Seat, v.Edition, v.Piles, v.Supply, v.Trash = seat, g.Edition, g.Piles, g.Supply, g.Trash
	v.Turn, v.Ending, v.Winners, v.Decider = g.Turn, g.Ending, g.Winners(), g.Decider()
	if len(v.Players) != len(g.Players) {
		v.Players = make([]PlayerView, len(g.Players))
	}
	for i := range g.Players {
		p, seen := &g.Players[i], &v.Players[i]
		seen.HandSize, seen.DeckSize, seen.DiscardSize = p.Hand.Len(), len(p.Deck), p.Discard.Len()
		seen.Turns, seen.InPlay, seen.Shown, seen.Owned, seen.Resigned = p.Turns, p.InPlay, p.Shown, p.Owned, p.Resigned
	}

	v.Resolving = NoCard
	if len(g.Stack) > 0 {
		e := g.Stack[len(g.Stack)-1]
		if v.Resolving = e.Card; e.Step == MoatReveal {
			v.Resolving = e.Subject
		}
	}
	if seat == Spectator {
		v.Hand, v.Discard = Pile{}, Pile{}
	} else {
		v.Hand, v.Discard = g.Players[seat].Hand, g.Players[seat].Discard
	}

	v.Choice, v.Playable, v.Buyable, v.Spendable = Choice{}, 0, 0, 0
	switch {
	case v.Owes():
		v.Choice = g.pending()
	case v.ToMove():
		v.Spendable = g.spendable()
		v.Playable, v.Buyable = g.playable(), g.buyable(v.Spendable)
	}
}

// Over reports whether the game has ended.
func (v *View) Over() bool { return v.Ending != "" }

// Stop makes the view that of a game which has ended, though perhaps not by its rules.
func (v *View) Stop() {
	if v.Over() {
		return
	}
	v.Ending, v.Resolving = Stopped, NoCard
	v.Choice, v.Playable, v.Buyable, v.Spendable = Choice{}, 0, 0, 0
}

// ToMove reports whether the game is waiting for this seat.
func (v *View) ToMove() bool { return v.Seat == v.Decider && !v.Over() }

// Owes reports whether the game is waiting for this seat's answer to a card.
func (v *View) Owes() bool { return v.ToMove() && v.Resolving != NoCard }

// Me returns the public side of the seat itself. A spectator has none.
func (v *View) Me() *PlayerView { return &v.Players[v.Seat] }

// Kingdom returns the ten kingdom cards.
func (v *View) Kingdom() Set { return v.Piles &^ BasicCards }

// EmptyPiles returns the supply piles that have run out.
func (v *View) EmptyPiles() Set { return v.Piles &^ v.Supply.Kinds() }
