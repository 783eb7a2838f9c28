package rules

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// A Seat is a role on a team. As a wish, either part may be empty.
type Seat struct {
	Team Team `json:"team"`
	Role Role `json:"role"`
}

// ParseSeat reads what [Seat.String] wrote.
func ParseSeat(written string) (seat Seat) {
	for word := range strings.FieldsSeq(written) {
		switch word {
		case string(Red), string(Blue):
			seat.Team = Team(word)
		case string(Spymaster), string(Operative):
			seat.Role = Role(word)
		}
	}
	return seat
}

func (s Seat) String() string { return strings.TrimSpace(string(s.Team) + " " + string(s.Role)) }

// Grants reports whether s has every part of a wish.
func (s Seat) Grants(wish Seat) bool {
	return (wish.Team == "" || wish.Team == s.Team) && (wish.Role == "" || wish.Role == s.Role)
}

// UsualSeats returns those of a table of n: the four that a game needs, and then operatives by turns.
func UsualSeats(n int) []Seat {
	return []Seat{
		{Red, Spymaster}, {Red, Operative}, {Blue, Spymaster}, {Blue, Operative},
		{Red, Operative}, {Blue, Operative}, {Red, Operative}, {Blue, Operative},
	}[:n]
}

// CheckWish refuses a wish for which even a full table has no room beside the earlier ones.
func CheckWish(earlier []Seat, wish Seat) error {
	const teamSize = MaxPlayers / 2
	for _, room := range []struct {
		seat   Seat
		places int
	}{
		{Seat{Red, Spymaster}, 1}, {Seat{Blue, Spymaster}, 1}, {Seat{Role: Spymaster}, 2},
		{Seat{Team: Red}, teamSize}, {Seat{Team: Blue}, teamSize},
	} {
		if wish.Grants(room.seat) && countGranting(earlier, room.seat) >= room.places {
			return refuse(SeatTaken, "Every %s seat is taken.", room.seat)
		}
	}
	return nil
}

func countGranting(seats []Seat, wish Seat) (count int) {
	for _, seat := range seats {
		if seat.Grants(wish) {
			count++
		}
	}
	return count
}

// SizeFor returns the smallest table that suits the wishes as well as any can: three friends on red need two on blue.
func SizeFor(wishes []Seat) (size int) {
	bestScore, allGranted := -1, suits(wishes, wishes)
	for n := max(MinPlayers, len(wishes)); n <= MaxPlayers && bestScore < allGranted; n++ {
		for seating := range seatings(n) {
			if score := suits(seating, wishes); score > bestScore {
				bestScore, size = score, n
			}
		}
	}
	return size
}

// seatings yields every seating of n players with even teams and one spymaster
// each (1,120 at most), in one slice that it reuses.
func seatings(n int) iter.Seq[[]Seat] {
	return func(yield func([]Seat) bool) {
		seating := make([]Seat, n)
		for reds := range uint(1) << n {
			if size := bits.OnesCount(reds); size != n/2 && size != (n+1)/2 {
				continue
			}
			for pair := range n * n {
				redMaster, blueMaster := pair/n, pair%n
				if reds>>redMaster&1 == 0 || reds>>blueMaster&1 == 1 {
					continue
				}
				for i := range seating {
					seating[i] = Seat{[]Team{Blue, Red}[reds>>i&1], Operative}
				}
				seating[redMaster].Role, seating[blueMaster].Role = Spymaster, Spymaster
				if !yield(seating) {
					return
				}
			}
		}
	}
}

// bestSeating draws one of the seatings that suit the wishes best.
func (g *Game) bestSeating(wishes []Seat) (best []Seat) {
	bestScore, ties := -1, 0
	for seating := range seatings(len(wishes)) {
		score := suits(seating, wishes)
		if score < bestScore {
			continue
		}
		if score > bestScore {
			bestScore, ties = score, 0
		}
		ties++
		if g.Random.IntN(ties) == 0 {
			best = slices.Clone(seating)
		}
	}
	return best
}

// suits scores a seating: first by how many wishes it grants, then by how early they were made.
func suits(seating, wishes []Seat) int {
	var granted uint // two bits a wish, the earliest highest
	for i, wish := range wishes {
		for _, part := range []Seat{{Role: wish.Role}, {Team: wish.Team}} {
			granted <<= 1
			if seating[i].Grants(part) {
				granted |= 1
			}
		}
	}
	return bits.OnesCount(granted)<<(2*MaxPlayers) | int(granted)
}

// usualOrder returns the indexes of a seating in the order of [UsualSeats]. Equal seats keep theirs.
func usualOrder(seating []Seat) (order []int) {
	left := slices.Clone(seating)
	for _, usual := range UsualSeats(MaxPlayers) {
		if i := slices.Index(left, usual); i >= 0 {
			order, left[i] = append(order, i), Seat{}
		}
	}
	return order
}
