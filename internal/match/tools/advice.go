package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const (
	howToWait   = "Call table_view with wait_seconds 45 to wait."
	howToResume = "If you no longer have the token, table_join with again: true brings your seat back, and a user's with a new link."
)

// next says what a caller who is not due can do.
func next[S any](ctx context.Context, t *match.Table[S]) string {
	switch {
	case t.Over():
		return afterTheGame(t)
	case t.Viewer == match.Onlooker && len(t.Seats.HeldBy(caller.From(ctx).Agent)) > 0:
		return sentences(t.Awaited(), howToGoOn(t), "With its token, table_view shows a seat's own view.", howToResume)
	case t.Viewer == match.Onlooker:
		return sentences(t.Awaited(), howToGoOn(t), "With its token, table_view shows a seat's own view; without, wait_seconds waits for the end.")
	}
	return sentences(t.Awaited(), howToGoOn(t), cmp.Or(partnerDue(t), sentences(howToWait, howToHandOver(t))))
}

// howToGoOn says what would end a table's wait, where that takes more than a move.
func howToGoOn[S any](t *match.Table[S]) string {
	due := t.DueSeats()
	switch {
	case t.Waiting && len(t.Expected()) > 0:
		return "Each comes by looking at it with their token."
	case t.Waiting && t.Seats.Has(player.Open):
		return "table_join takes one."
	case t.Waiting:
		return "The host does that with the game's own tools."
	case due.Has(player.Sampling):
		return "It moves when the host calls table_view from a client that offers sampling."
	case due.Has(player.Open):
		return "table_join takes it, or the host can replace it by a bot."
	}
	return ""
}

// howToHandOver tells a player, once it is so, that the others need not be waited for.
func howToHandOver[S any](t *match.Table[S]) string {
	if at := t.MayHandOverAt(); at.IsZero() || time.Now().Before(at) {
		return ""
	}
	return fmt.Sprintf("Seat %d has been away for %.0f minutes, so table_manage replace lets you hand it to a bot.", t.HeldUpBy()[0].Number, match.AbsentAfter.Minutes())
}

func afterTheGame[S any](t *match.Table[S]) string {
	switch {
	case t.Rated:
		return "If the run has another game for you, table_list with the status waiting shows it in a moment."
	case t.Rematch != "":
		return fmt.Sprintf("The rematch is at table %s, where the same tokens hold.", t.Rematch)
	}
	return "table_manage rematch seats the same players again, and table_create opens a new table."
}

func wordTrouble(trouble *match.Trouble) string {
	if trouble == nil {
		return ""
	}
	return trouble.Error()
}

var waysOut = map[match.Cause]string{
	match.CauseModelUnavailable: "table://games lists the models that you may use.",
	match.CauseNoToken:          "Give your seat's token. " + howToResume,
	match.CausePrivate:          "With their token, table_view gives the url of that page. Without it, table_join with again: true does.",
	match.CauseNotHost:          "The host needs no token.",
	match.CauseNoOpenSeat:       "You can watch it, or get back a seat that was yours: with again, or by a seat_link from the host.",
	match.CauseSeveralHeld:      "Pass seat to say which.",
	match.CauseStarted:          "Use replace, with the player bot or open.",
	match.CauseRematchGone:      "table_create opens a new table.",
}

// explain adds to a refusal the way out that these tools have. Any other error, and nil, comes back as it is.
func (g translator[S, V, M, E]) explain(err error) error {
	refusal, t := match.RefusalIn[S](err)
	if refusal == nil {
		return err
	}
	wayOut := waysOut[refusal.Cause]
	var due []int
	var legal []string
	switch refusal.Cause {
	case match.CauseOver:
		wayOut = afterTheGame(t)
	case match.CauseNotStarted:
		wayOut = howToGoOn(t)
	case match.CauseNotDue:
		due, wayOut = t.Due, sentences(howToGoOn(t), cmp.Or(partnerDue(t), howToWait))
	case match.CauseIllegal:
		screen, err := g.screen(t)
		if err != nil {
			return err
		}
		if t.IsDue(t.Viewer) && len(screen.LegalMoves) > 0 {
			legal, wayOut = screen.LegalMoves, legalLine(screen.LegalMoves)
		}
	}
	err = contract.Advise(refusal.AtTable(refusal.Fact, due, legal), wayOut)
	if refusal.Cause == match.CauseModelUnavailable { // the reason may name the server's settings
		return contract.WithFact(err, "That model can't play here now. Choose another player, or ask whoever runs the server.")
	}
	return err
}

func legalLine(moves []string) string { return "Legal moves: " + strings.Join(moves, " | ") }
