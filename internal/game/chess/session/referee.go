package session

import (
	"context"

	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// Referee is the commands of [match.Referee] that chess's own tools give.
// Every package that names that generic type compiles all of it again, which takes seconds.
type Referee interface {
	Create(context.Context, match.Setup, match.Dealer[State, Event], *match.Client) (*Result, error)
	CreateBatch(context.Context, match.Batch[State, Event], *match.Client) (id string, _ error)
	Repeated(context.Context) (*Result, error)

	Invite(context.Context, *Table) (invite, url string, _ error)
	Join(ctx context.Context, tableID string, joining match.Joining) (*Result, error)
	Reissue(ctx context.Context, call match.Call, wanted func(match.Seat) bool) (*Result, error)
	CheckUnseated(context.Context) error

	Move(context.Context, match.Call, match.Moving[State, View, Move]) (*Result, error)
	Resign(context.Context, match.Call) (*Result, error)

	Look(context.Context, match.Call, match.Looking[State]) (*Result, error)
	History(ctx context.Context, t *Table, after, through int) (match.History[Event], error)
	Watch(ctx context.Context, tableID string) (contract.Watch, error)
	List(context.Context, match.Filter) (tables []*Table, next string, _ error)
	ListUnfinishedFirst(context.Context, match.Filter) (tables []*Table, next string, _ error)
}
