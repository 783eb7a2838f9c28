package match

import (
	"context"
	"errors"

	"github.com/gametable-mcp/gametable/internal/match/lease"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/table"
)

// askingModel is the step that asks one of the server's models, unless another process is paying for the move.
func (d *driver[S, V, M, E]) askingModel(t *Table[S], seat Seat) step[S] {
	fallback := t.Fallback
	if fallback == table.FallbackNone && seat.Player.Kind() == player.Model {
		fallback = table.FallbackForfeit // no call will come to ask again
	}
	asking := d.asking(t, seat, fallback, func(ctx context.Context) (answer[M], error) {
		if d.run != nil {
			return d.inText(ctx, t, seat, d.run.Ask(seat.Player))
		}
		payer := caller.Caller{Agent: t.Owner, Limited: seat.Metered}
		return d.inText(ctx, t, seat, func(ctx context.Context, request model.Request) (model.Completion, error) {
			if seat.Player.Kind() == player.Model {
				var stop func()
				ctx, request.Delayed, stop = d.followQuestion(ctx, t, seat)
				defer stop()
			}
			return d.registry.Models.Ask(ctx, payer, seat.Player.Name(), request)
		})
	})
	if d.run != nil || !asking.asks { // a run has a lease of its own
		return asking
	}
	return step[S]{asks: true, take: func(ctx context.Context) (*Table[S], error) {
		ctx, release, err := lease.Take(ctx, d.registry.Store, d.game.Name+"/"+t.ID)
		if errors.Is(err, lease.ErrHeld) {
			return nil, errBusy
		}
		if err != nil {
			return nil, err
		}
		defer release()
		now, err := d.reload(ctx, t.ID)
		if err != nil || now.Version != t.Version || !stillAsked(t, now, seat) { // the lease's last holder has asked
			return now, err
		}
		return asking.take(ctx)
	}}
}
