package codenames

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
	"github.com/charmbracelet/colorprofile"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
)

const columns = 5

var (
	bold  = lipgloss.NewStyle().Bold(true)
	faint = lipgloss.NewStyle().Faint(true)

	// Colour never stands alone: whatever has one also names it.
	inks = map[api.Color]lipgloss.Style{
		api.ColorRed:      bold.Foreground(lipgloss.Color("203")),
		api.ColorBlue:     bold.Foreground(lipgloss.Color("33")),
		api.ColorNeutral:  lipgloss.NewStyle().Foreground(lipgloss.Color("137")),
		api.ColorAssassin: bold.Foreground(lipgloss.Color("165")),
	}
	covers = map[api.Color]lipgloss.Style{
		api.ColorRed:      cover("124", "231"),
		api.ColorBlue:     cover("25", "231"),
		api.ColorNeutral:  cover("180", "16"),
		api.ColorAssassin: cover("53", "231"),
	}
)

func cover(paper, ink string) lipgloss.Style {
	return lipgloss.NewStyle().Background(lipgloss.Color(paper)).Foreground(lipgloss.Color(ink))
}

func inTeamColor(team api.Team, text string) string { return inks[api.Color(team)].Render(text) }

// A screen draws a game, with no more colour than its writer and NO_COLOR allow.
type screen struct{ out io.Writer }

func newScreen(out io.Writer) *screen {
	w := colorprofile.NewWriter(out, os.Environ())
	if os.Getenv("NO_COLOR") != "" {
		w.Profile = colorprofile.NoTTY
	}
	return &screen{w}
}

func (s *screen) say(text string) { fmt.Fprintln(s.out, text) }

func (s *screen) warn(text string) {
	if text != "" {
		s.say(lipgloss.Wrap(text, 78, ""))
	}
}

func (s *screen) prompt(text string) { fmt.Fprint(s.out, text, "\n> ") }

func (s *screen) welcome(me api.Player) {
	s.say(fmt.Sprintf("%s You are the %s. Type help for the commands.\n", bold.Render("Codenames."), inTeamColor(me.Team, fmt.Sprintf("%s %s", me.Team, me.Role))))
}

func (s *screen) board(view *api.GetBoardViewOutput) {
	if len(view.Board) == 0 {
		return
	}
	width := len("[assassin]")
	for _, card := range view.Board {
		width = max(width, lipgloss.Width(card.Word))
	}
	grid := table.New().Border(lipgloss.RoundedBorder()).BorderStyle(faint).BorderRow(true)
	for row := range slices.Chunk(view.Board, columns) {
		var cells []string
		for _, card := range row {
			style, label := inks[card.Color], string(card.Color)
			if card.Revealed {
				style, label = covers[card.Color], "["+label+"]"
			}
			cells = append(cells, style.Width(width+2).Align(lipgloss.Center).Render(card.Word+"\n"+label))
		}
		grid.Row(cells...)
	}
	s.say("\n" + grid.String())
	s.say(fmt.Sprintf("Left to find: %s, %s. A [colour] in brackets is revealed.",
		inTeamColor(api.TeamRed, fmt.Sprint("red ", view.WordsLeft.Red)), inTeamColor(api.TeamBlue, fmt.Sprint("blue ", view.WordsLeft.Blue))))
}

func (s *screen) turn(turn *api.Turn) {
	if turn.Phase == api.PhaseClue {
		s.prompt("Your clue, as a word and a number:")
		return
	}
	left := fmt.Sprintf("%d left", turn.GuessesRemaining)
	if turn.Unlimited {
		left = "no limit"
	}
	s.prompt(fmt.Sprintf("The clue is %s. Your guess (%s), or pass:", inTeamColor(turn.Team, fmt.Sprint(turn.Clue.Word, " ", turn.Clue.Number)), left))
}

func (s *screen) events(events []api.Event) {
	for _, e := range events {
		team := inTeamColor(e.Team, string(e.Team))
		switch e.Type {
		case api.EventTypeStart:
			s.say(team + " starts.")
		case api.EventTypeClue:
			s.say(fmt.Sprintf("%s clue: %s", team, bold.Render(fmt.Sprint(e.Word, " ", *e.Number))))
		case api.EventTypeGuess:
			verdict := "wrong"
			if *e.Correct {
				verdict = "right"
			}
			s.say(fmt.Sprintf("  %s guesses %s: %s, %s", team, e.Word, inks[e.Color].Render(string(e.Color)), verdict))
		case api.EventTypePass:
			s.say(fmt.Sprintf("  %s passes", team))
		}
	}
}

func (s *screen) hint(hint *api.CodenamesHintOutput) {
	for _, clue := range hint.Clues {
		s.warn(fmt.Sprintf("%s  %s", bold.Render(fmt.Sprint(clue.Word, " ", clue.Number)), clue.Reason))
	}
	for _, guess := range hint.Guesses {
		s.warn(fmt.Sprintf("%s %.0f%%  %s", bold.Render(guess.Word), 100*guess.Chance, guess.Reason))
	}
	s.say(hint.Advice)
}

var endings = map[api.EndReason]string{
	api.EndReasonAllWordsFound: "all its words are found",
	api.EndReasonAssassin:      "the other team revealed the assassin",
	api.EndReasonResigned:      "the other team resigned",
	api.EndReasonForfeit:       "the other team forfeited",
	api.EndReasonAbandoned:     "the game was ended",
	api.EndReasonTurnLimit:     "the game reached its limit of turns",
}

func (s *screen) ending(view *api.GetBoardViewOutput) {
	s.board(view)
	heading := "\nWhat the bots meant:\n"
	for _, e := range view.History {
		if len(e.Meant) > 0 {
			meant := strings.Join(e.Meant, ", ")
			if e.Gamble {
				meant += " (a gamble)"
			}
			s.say(fmt.Sprintf("%s  %s %s %d: %s", heading, inTeamColor(e.Team, fmt.Sprintf("%-4s", e.Team)), e.Word, *e.Number, meant))
			heading = ""
		}
	}
	result := "Nobody wins"
	if view.Winner != "" {
		result = inTeamColor(view.Winner, "The "+string(view.Winner)+" team wins")
	}
	yours := ""
	if view.You != nil && view.Winner != "" {
		if yours = " You lose."; view.You.Team == view.Winner {
			yours = " You win!"
		}
	}
	s.say(fmt.Sprintf("\n%s: %s.%s", result, endings[view.EndReason], bold.Render(yours)))
}
