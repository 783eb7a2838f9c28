package chess

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
)

const width = 80

var (
	bold  = lipgloss.NewStyle().Bold(true)
	faint = lipgloss.NewStyle().Faint(true)
	alarm = lipgloss.NewStyle().Foreground(lipgloss.Red)

	// Both shades are middling, so that white and black pieces show on either.
	darkSquare  = lipgloss.NewStyle().Background(lipgloss.Color("65"))
	lightSquare = lipgloss.NewStyle().Background(lipgloss.Color("144"))
	movedSquare = lipgloss.NewStyle().Background(lipgloss.Color("136"))
)

// A screen prints a game as scrolling text.
type screen struct {
	out io.Writer
	// colored boards have figurines; others have letters, whose case tells the sides apart.
	colored bool
	flipped bool
}

func newScreen(out io.Writer) *screen {
	file, isFile := out.(*os.File)
	return &screen{out: out, colored: isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (s *screen) verbatim(text string) {
	_, _ = lipgloss.Fprintln(s.out, text) // a closed terminal ends the input too
}

func (s *screen) note(text string) {
	if text != "" {
		s.verbatim(lipgloss.Wrap(text, width, ""))
	}
}

func (s *screen) prompt(label string) { fmt.Fprint(s.out, label+"> ") }

func (s *screen) refusal(reason string) {
	s.note(alarm.Render(reason) + " " + faint.Render("Type moves or help."))
}

func title(c api.Color) string { return strings.ToUpper(string(c[:1])) + string(c[1:]) }

func (s *screen) welcome(now *api.GetBoardStateOutput, notice string) {
	rival := fmt.Sprintf("%s at difficulty %d", now.AIOpponent, now.Difficulty)
	if now.AIOpponent == api.OpponentOpen {
		rival = "another player"
	}
	s.note(bold.Render(fmt.Sprintf("You are %s against %s.", title(now.PlayerColor), rival)) + " Type a move, or help.")
	s.note(notice)
	if now.OpenSeat != "" {
		s.note("They join with: gametable play chess --join " + now.SessionID)
		s.note("A model joins with join_chess_game and that id.")
	}
}

func (s *screen) waiting(now *api.GetBoardStateOutput) {
	s.note(faint.Render("Waiting for " + title(now.CurrentTurn) + "..."))
}

func (s *screen) ending(now *api.GetBoardStateOutput) {
	verdict := "Draw"
	if now.Winner != "" {
		verdict = title(now.Winner) + " wins"
	}
	if now.Reason != "" {
		verdict += " by " + now.Reason
	}
	s.note(bold.Render(fmt.Sprintf("%s (%s).", verdict, now.Result)))
}

func (s *screen) saved(now *api.GetBoardStateOutput) {
	command := "gametable play chess --resume " + now.SessionID
	if now.AIOpponent == api.OpponentOpen {
		command += " --color " + string(now.PlayerColor)
	}
	s.verbatim("\nThe game is saved. Go on with: " + command)
}

// board draws the position, with the player's side at the bottom and the latest moves beside it.
func (s *screen) board(now *api.GetBoardStateOutput) {
	placement, _, _ := strings.Cut(now.GameState, " ")
	for run := 1; run <= 8; run++ {
		placement = strings.ReplaceAll(placement, fmt.Sprint(run), strings.Repeat(".", run))
	}
	ranks, order := strings.Split(placement, "/"), []int{0, 1, 2, 3, 4, 5, 6, 7}
	if (now.PlayerColor == api.ColorBlack) != s.flipped {
		slices.Reverse(order)
	}
	var rows []string
	files := "  "
	for _, row := range order {
		line := faint.Render(fmt.Sprintf("%d ", 8-row))
		for _, file := range order {
			name := fmt.Sprintf("%c%d", 'a'+file, 8-row)
			line += s.square(ranks[row][file:file+1], (row+file)%2 == 0, strings.Contains(now.LastMove, name))
		}
		rows, files = append(rows, line), files+fmt.Sprintf(" %c ", 'a'+row)
	}
	rows = append(rows, faint.Render(files))
	for i, line := range sidebar(now) {
		rows[i] += "   " + line
	}
	s.verbatim("\n" + strings.Join(rows, "\n"))
	if now.Fallback != "" {
		s.note("Negamax made that move, because " + now.Fallback + ".")
	}
}

func (s *screen) square(piece string, light, moved bool) string {
	if !s.colored {
		return " " + piece + " "
	}
	style := darkSquare
	if moved {
		style = movedSquare
	} else if light {
		style = lightSquare
	}
	ink := lipgloss.Color("16")
	if piece == strings.ToUpper(piece) {
		ink = lipgloss.Color("231")
	}
	// The pawn is also an emoji, unless a variation selector asks for text.
	figurines := map[string]string{"k": "♚", "q": "♛", "r": "♜", "b": "♝", "n": "♞", "p": "♟\ufe0e", ".": " "}
	return style.Foreground(ink).Render(" " + figurines[strings.ToLower(piece)] + " ")
}

// sidebar returns up to eight lines: the opening, the latest moves and any check.
func sidebar(now *api.GetBoardStateOutput) []string {
	const shownMoves = 6
	fields := strings.Fields(now.GameState)
	var number int
	_, _ = fmt.Sscan(fields[len(fields)-1], &number) // the server wrote it

	var lines []string
	moves, blank := now.MoveHistory, []string{""}
	if now.CurrentTurn == api.ColorBlack {
		moves, number = slices.Concat(moves, blank), number+1
	}
	if len(moves)%2 == 1 {
		moves = slices.Concat([]string{"..."}, moves)
	}
	for end := len(moves); end > 0 && len(lines) < shownMoves && len(now.MoveHistory) > 0; end -= 2 {
		number--
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%3d. %-8s%s", number, moves[end-2], moves[end-1]), " "))
	}
	var opening string
	if now.Opening != nil {
		opening = faint.Render(fmt.Sprintf("%.50s", now.Opening.Name))
	}
	lines = append(lines, opening)
	slices.Reverse(lines)
	if now.InCheck && now.Result == "" {
		lines = append(lines, alarm.Render(title(now.CurrentTurn)+" is in check."))
	}
	return lines
}
