package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
)

// turnsPerBoard is how often the board is drawn again.
const turnsPerBoard = 4

// play plays the game that seed deals, or a new one if seed is empty.
func play(ctx context.Context, client *api.Client, seed string, out io.Writer) error {
	fmt.Fprintf(out, "> create_game {\"seed\": %q}\n", seed)
	created, err := client.CreateGame(ctx, &api.CreateGameInput{Seed: seed})
	if err != nil {
		return fmt.Errorf("create the game: %w", err)
	}
	fmt.Fprintln(out, `> start_game {"fill_with_bots": true}`)
	end, err := client.StartGame(ctx, &api.StartGameInput{GameID: created.GameID, FillWithBots: true})
	if err != nil {
		return fmt.Errorf("start the game: %w", err)
	}
	if end.Status != api.StatusFinished {
		return fmt.Errorf("the bots did not finish the game: %s", end.Next)
	}
	fmt.Fprintln(out, "> get_board_view {\"at_version\": ...}, to step through the game that the four bots played")

	// Only the finished game's events say what each clue meant.
	events, told := end.Events, 0
	for version := created.Version + 1; version <= end.Version; version++ {
		view, err := client.GetBoardView(ctx, &api.GetBoardViewInput{GameID: created.GameID, AtVersion: version})
		if err != nil {
			return fmt.Errorf("read version %d: %w", version, err)
		}
		for ; told < len(view.History); told++ {
			fmt.Fprint(out, tell(events[told]))
		}
		if turn := view.Turn; turn == nil || turn.Phase == api.PhaseClue && turn.Number%turnsPerBoard == 1 {
			fmt.Fprintf(out, "\n%s\n\n", view.Display)
		}
	}
	_, err = fmt.Fprintf(out, "%s\n", verdict(end.Summary))
	return err
}

func tell(e api.Event) string {
	switch e.Type {
	case api.EventTypeStart:
		return fmt.Sprintf("\nThe cards are dealt, and %s starts.\n", e.Team)
	case api.EventTypeClue:
		return fmt.Sprintf("%-4s  %s %d  (meant for %s)\n", e.Team, e.Word, *e.Number, strings.Join(e.Meant, ", "))
	case api.EventTypeGuess:
		if *e.Correct {
			return fmt.Sprintf("        + %s\n", e.Word)
		}
		return fmt.Sprintf("        - %s is %s\n", e.Word, e.Color)
	case api.EventTypePass:
		return "        pass\n"
	}
	return ""
}

func verdict(s api.Summary) string {
	if s.Winner == "" {
		return fmt.Sprintf("Nobody wins (%s).", s.EndReason)
	}
	return fmt.Sprintf("The %s team wins (%s). Words left: red %d, blue %d.", s.Winner, s.EndReason, s.WordsLeft.Red, s.WordsLeft.Blue)
}
