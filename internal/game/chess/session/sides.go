package session

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
)

// SeatOf returns the number of a side's seat.
func SeatOf(side rules.Color) int { return int(side) + 1 }

// SideAt returns a seat's side. An onlooker sees the board from White's.
func SideAt(seat int) rules.Color { return rules.Color(max(seat, 1) - 1) }

// SeatAt returns a side's seat.
func SeatAt(t *Table, side rules.Color) match.Seat { return t.Seats.At(SeatOf(side)) }

// HostSide returns the side that a table's creator took, or White if it took both or neither.
func HostSide(t *Table) rules.Color {
	if recorded := t.State.Recorded; recorded != nil {
		return recorded.Side
	}
	return SideAt(t.Seats.First(func(s match.Seat) bool { return s.Host }).Number)
}

// BetweenCallers reports whether the server plays neither side.
func BetweenCallers(g *Table) bool {
	return !g.Seats[0].Player.Automatic() && !g.Seats[1].Player.Automatic()
}

// FreeSide returns the side that can be joined, if one can.
func FreeSide(g *Table) (side rules.Color, free bool) {
	open := g.Seats.Of(player.Open)
	return SideAt(open.At(1).Number), len(open) > 0 && !g.Over()
}

// ColorOf reads a side as the tools have it. None is White.
func ColorOf(c api.Color) rules.Color {
	if c == api.ColorBlack {
		return rules.Black
	}
	return rules.White
}

// Shown returns a side as the tools have it.
func Shown(c rules.Color) api.Color { return api.Color(c.String()) }

// PlayerFor returns the player that is one of the twelve opponents. OpenAI's difficulty is kept in the state.
func PlayerFor(name api.Opponent, difficulty int) player.Spec {
	if name == api.OpponentOpenAI {
		return player.Sampling.Named(model.OpenAI)
	}
	return player.Bot.Named(fmt.Sprint(name, ":", difficulty))
}

func isOpenAI(spec player.Spec) bool {
	return spec == player.Model.Named(model.OpenAI) || spec.Kind() == player.Sampling && spec.Name() != ""
}

// OpponentIn returns the one of the twelve opponents that a player is, or open for any other.
func (s *State) OpponentIn(spec player.Spec) (_ api.Opponent, difficulty int) {
	switch {
	case isOpenAI(spec):
		return api.OpponentOpenAI, s.modelDifficulty()
	case spec.Kind() == player.Bot:
		return BotNamed(spec.Name())
	}
	return api.OpponentOpen, 0
}

func (s *State) modelDifficulty() int { return cmp.Or(s.OpenAIDifficulty, opponent.DefaultDifficulty) }

// BotNamed reads a bot's name in its standard form, such as Negamax:4. Either part may be missing.
func BotNamed(spelled string) (_ api.Opponent, difficulty int) {
	name, level, _ := strings.Cut(spelled, ":")
	difficulty, _ = strconv.Atoi(level) // it was checked when the bot was seated
	return cmp.Or(api.Opponent(name), api.OpponentNegamax), cmp.Or(difficulty, opponent.DefaultDifficulty)
}

// OpponentAt is [State.OpponentIn] for whoever plays a side.
func OpponentAt(t *Table, side rules.Color) (_ api.Opponent, difficulty int) {
	return t.State.OpponentIn(SeatAt(t, side).Player)
}

// DescribePlayer says what plays a side, without its name.
func DescribePlayer(t *Table, side rules.Color) string {
	if name, difficulty := OpponentAt(t, side); name != api.OpponentOpen {
		return fmt.Sprintf("%s AI (difficulty %d)", name, difficulty)
	}
	if spec := SeatAt(t, side).Player; spec.Automatic() {
		return string(spec)
	}
	return "another caller"
}

// Mover names the computer that plays a side, or else the side.
func Mover(t *Table, side rules.Color) string {
	if name, _ := OpponentAt(t, side); name != api.OpponentOpen {
		return string(name)
	}
	return side.Title()
}
