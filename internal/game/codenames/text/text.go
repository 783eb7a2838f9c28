// Package text puts Codenames into words: the drawn board, the history, what to
// do next, and what models and people are asked. It reads views, never a game,
// so it cannot tell a reader more than that reader's view holds.
package text

import (
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// Lines joins the parts that are not empty, a line each.
func Lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), "\n")
}

// A Table is one version of a game as one caller is shown it, with those who sit at it.
type Table struct {
	ID      string
	Version int
	View    rules.View
	// Players are in the order of joining. Any one of Due may move.
	Players, Due []api.Player
	// Me is nil for an onlooker.
	Me *api.Player
	// Pointing holds the cards that operatives point at, by player id.
	Pointing map[string][]string
	// Result says how the game ended, if it has.
	Result string
	// KeyWithheld is set if Me is a spymaster, and View is the public one.
	KeyWithheld bool
}

// CanStart reports whether the lobby has enough players.
func (t Table) CanStart() bool {
	return t.View.Public().Status == rules.Waiting && len(t.Players) >= rules.MinPlayers
}

// IsDue reports whether the viewer may move.
func (t Table) IsDue() bool { return t.Me != nil && slices.Contains(t.Due, *t.Me) }

// Heading names the game and says where it stands, and who is looking.
func (t Table) Heading() string {
	v := t.View.Public()
	heading := fmt.Sprintf("Codenames game %s, version %d: %s.", t.ID, t.Version, v.Status)
	if v.Status == rules.InProgress {
		heading += " " + score(v)
	}
	if v.Strict {
		heading += " Strict rules."
	}
	if v.Seeded {
		heading += " The creator chose the seed."
	}
	if t.Me != nil {
		heading += " You are " + Player(*t.Me) + "."
	}
	return heading
}

func score(v rules.PublicView) string {
	return fmt.Sprintf("Words left: red %d, blue %d.", v.RedLeft, v.BlueLeft)
}

// Player describes a player. The name is quoted, as it is a user's text.
func Player(p api.Player) string {
	kind := string(p.PlayerType)
	if p.Bot {
		kind = "bot"
	}
	seat := rules.Seat{Team: rules.Team(p.Team), Role: rules.Role(p.Role)}
	return fmt.Sprintf("%s %q (%s)", p.PlayerID, p.Name, strings.TrimSuffix(kind+", "+seat.String(), ", "))
}

// Players lists who is at the table.
func Players(players []api.Player) string {
	if len(players) == 0 {
		return "Players: none."
	}
	return "Players: " + join(players, "; ", Player) + "."
}

// Next says what the viewer should do now.
func (t Table) Next() string {
	v := t.View.Public()
	wait := ""
	if t.Me != nil {
		wait = " codenames_wait returns when you are due."
	}
	switch {
	case v.Status == rules.Finished:
		return t.Result + " create_game opens a new game."
	case t.CanStart():
		return fmt.Sprintf("The creator may call start_game; up to %d may join before that.", rules.MaxPlayers) + wait
	case v.Status == rules.Waiting:
		missing := count(rules.MinPlayers-len(t.Players), "more player", "more players")
		return missing + " must join with join_game; then the creator calls start_game. Its fill_with_bots seats bots instead." + wait
	case len(t.Due) == 0:
		return fmt.Sprintf("The %s is due, but the seat is vacant: fill it with join_game (bot: true seats a bot), or resign or end the game with codenames_manage.", v.Turn.Seat())
	case t.Due[0].Bot:
		return t.whoIsDue() + ", a bot: it moves when the game is next read." + wait
	case t.IsDue() && t.KeyWithheld && !t.Me.Private:
		return "Your turn: give_clue with one word and a number. The key is not in this reply: codenames_play_turn shows it to the person in a form, " +
			"and get_board_view to whoever reads its result."
	case t.IsDue() && t.KeyWithheld:
		return "This seat is due, and its key is private. Ask the person for a word and a number and pass them to give_clue, " +
			"or call codenames_play_turn, which shows them the key in a form."
	case t.IsDue():
		return "Your turn: " + move(v) + "."
	case t.Me != nil:
		return t.whoIsDue() + forClue(v) + "." + wait
	}
	return t.WhatIsDue() + " codenames_play_turn asks for the move, given that seat's token."
}

// WhatIsDue says who is to move in a game in progress, and by which calls.
func (t Table) WhatIsDue() string { return t.whoIsDue() + ": " + move(t.View.Public()) + "." }

func (t Table) whoIsDue() string {
	ids := join(t.Due, " or ", func(p api.Player) string { return p.PlayerID })
	return fmt.Sprintf("The %s (%s) is due", t.View.Public().Turn.Seat(), ids)
}

// move names the calls that are open to the seat that is due.
func move(v rules.PublicView) string {
	switch {
	case v.Turn.Phase == rules.CluePhase:
		return "give_clue with one word and a number"
	case v.CheckPass() != nil:
		return "make_guess" + forClue(v)
	}
	return "make_guess" + forClue(v) + ", or end_turn"
}

func forClue(v rules.PublicView) string {
	if v.Turn.Phase != rules.GuessPhase {
		return ""
	}
	return fmt.Sprintf(" for %s %d (%s)", v.Turn.Clue.Word, v.Turn.Clue.Number, guessesLeft(v.Turn))
}

func guessesLeft(turn rules.TurnView) string {
	if turn.Uncapped {
		return "no cap on guesses"
	}
	return count(turn.GuessesLeft, "guess", "guesses") + " left"
}

// Verdict says how the rules have ended a game.
func Verdict(winner rules.Team, reason rules.EndReason) string {
	switch reason {
	case rules.AllWordsFound:
		return fmt.Sprintf("The %s team wins: all its words are found.", winner)
	case rules.AssassinFound:
		return fmt.Sprintf("The %s team wins: %s revealed the assassin.", winner, winner.Other())
	}
	return fmt.Sprintf("Nobody wins: the game reached its limit of %d turns.", rules.TurnLimit)
}

// Events tells events under a title, a line each; of none it says nothing.
func (t Table) Events(title string, events []api.Event) string {
	if len(events) == 0 {
		return ""
	}
	return title + ":\n- " + join(events, "\n- ", t.Event)
}

// Event tells one event.
func (t Table) Event(e api.Event) string {
	switch {
	case e.Gamble:
		return fmt.Sprintf("%s (by bot, a gamble for %s)", t.happening(e), strings.Join(e.Meant, ", "))
	case len(e.Meant) > 0:
		return fmt.Sprintf("%s (by bot, for %s)", t.happening(e), strings.Join(e.Meant, ", "))
	case e.UnknownClue:
		return t.happening(e) + " (by bot, which does not know the clue)"
	case e.Bot && e.Type != api.EventTypeJoin:
		return t.happening(e) + " (by bot)"
	}
	return t.happening(e)
}

func (t Table) happening(e api.Event) string {
	who := fmt.Sprintf("%s %q", e.PlayerID, e.PlayerName)
	switch e.Type {
	case api.EventTypeStart:
		return fmt.Sprintf("the cards are dealt; %s starts", e.Team)
	case api.EventTypeClue:
		return fmt.Sprintf("%s clue: %s %d", e.Team, e.Word, *e.Number)
	case api.EventTypeGuess:
		verdict := "wrong"
		if e.Color == api.Color(e.Team) {
			verdict = "correct"
		}
		return fmt.Sprintf("%s guessed %s: %s, %s", e.Team, e.Word, e.Color, verdict)
	case api.EventTypePass:
		return fmt.Sprintf("%s passed", e.Team)
	case api.EventTypeHint:
		return who + " took a hint"
	case api.EventTypeJoin:
		return fmt.Sprintf("%s took the vacant %s seat", who, e.Team)
	case api.EventTypeLeave:
		return fmt.Sprintf("%s left the %s team", who, e.Team)
	case api.EventTypeTokenReissued:
		return who + " was given a new token"
	case api.EventTypeNotice:
		return e.Text
	case api.EventTypeResign:
		return fmt.Sprintf("%s resigned for %s", who, e.Team)
	}
	return t.Result
}

// Moved tells the table whose wishes gave way at the deal, if any did.
func Moved(players []api.Player, forPerson bool) string {
	if len(players) == 0 {
		return ""
	}
	label := Player
	if forPerson {
		label = func(p api.Player) string { return fmt.Sprintf("%s is a %s %s", p.Name, p.Team, p.Role) }
	}
	return "Teams must be even, with one spymaster each, so these wishes gave way: " + join(players, "; ", label) + "."
}

// Pointers says which cards operatives point at, if any.
func (t Table) Pointers() string {
	var lines []string
	for _, p := range t.Players {
		if words := t.Pointing[p.PlayerID]; len(words) > 0 {
			lines = append(lines, Player(p)+" points at "+strings.Join(words, ", ")+".")
		}
	}
	return Lines(lines...)
}

// UnknownWords warns of the words that the bots do not know, if there are any.
func UnknownWords(words []string, forPerson bool) string {
	named := 25
	if forPerson { // it lies over the board
		named = 3
	}
	if len(words) == 0 {
		return ""
	}
	names := strings.Join(words[:min(named, len(words))], ", ")
	if len(words) > named {
		names += fmt.Sprintf(" and %d more", len(words)-named)
	}
	return fmt.Sprintf("The bots know only English, and lack %d of the words: %s. They give no clues for such cards, and guess them only by chance.",
		len(words), names)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func join[T any](items []T, separator string, show func(T) string) string {
	shown := make([]string, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return strings.Join(shown, separator)
}
