// Package tools is the six tools that reach any game: each translates its
// arguments into one command of the table's referee, and puts the result into text.
package tools

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Name is that of these tools' folder of schemas.
const Name = "table"

// Instructions tell a model where to begin, and GuestInstructions one that was invited to a table.
const (
	Instructions = "To play a game of turns, call table_create, then follow the next field of each result. " +
		"Seat yourself as me, the person in this chat as user, and bot elsewhere. You relay a user's moves; their url shows them what you must not see. " +
		"To teach or coach, seat the learner as me and send the moves that they choose; table_view with hint advises. " +
		"To carry on with an earlier game, call table_list, then table_join with again."
	GuestInstructions = "For a game of turns, call table_join or table_view, then follow the next field of each result."
)

const tablesPerPage = 20

// Tools are the table tools, for the games that have been added.
type Tools struct {
	// Listed is set, before the server serves, if clients are shown these tools. Prompts may then name them.
	Listed bool

	registry *match.Registry
	games    map[string]game
}

// New returns the tools for the games of a registry, each of which must be added with [Add].
func New(registry *match.Registry) *Tools {
	return &Tools{registry: registry, games: map[string]game{}}
}

// API returns what the server lists.
func (t *Tools) API() *contract.API { return api.API(handler{t}) }

type handler struct{ *Tools }

// gameNamed returns the game with a name, in any case, or INVALID_SETUP.
func (h handler) gameNamed(name string) (game, error) {
	guide, err := h.registry.Guide(name)
	return h.games[guide.Name], err
}

// gameOf returns the game that a table is for, or GAME_NOT_FOUND.
func (h handler) gameOf(ctx context.Context, tableID string) (game, error) {
	kind, err := h.registry.DB.KindOf(ctx, tableID)
	return h.games[kind], err
}

func (h handler) TableCreate(ctx context.Context, in *api.TableCreateInput) (reply contract.Reply[api.HostedTable], _ error) {
	game, err := h.gameNamed(in.Game)
	if err != nil {
		return reply, err
	}
	setup := match.Setup{Terms: table.Terms{Seed: in.Seed, TurnSeconds: in.TurnSeconds, Private: in.Private, Help: in.Help}, Options: in.Options}
	for _, seat := range in.Seats {
		occupant, err := occupantFor(seat.Player, seat.Name)
		if err != nil {
			return reply, err
		}
		setup.Seats = append(setup.Seats, occupant)
	}
	markModels(setup.Seats)
	reply.Data, err = game.create(ctx, setup)
	reply.Text = hostedText(&reply.Data)
	return reply, err
}

func (h handler) TableJoin(ctx context.Context, in *api.TableJoinInput) (reply contract.Reply[api.TableJoinOutput], _ error) {
	if in.Again && (in.Name != "" || in.Link != "" || in.User) {
		return reply, contract.InvalidArgument("again", "With again, leave out name, link and user: the seat stays as it is.")
	}
	game, err := h.gameOf(ctx, in.TableID)
	if err != nil {
		return reply, err
	}
	reply.Data, err = game.join(ctx, in)
	var token string
	if reply.Data.Token != "" && !slices.ContainsFunc(reply.Data.Seats, func(s api.Seat) bool { return s.Token != "" }) {
		token = "Your token (keep it to yourself): " + reply.Data.Token
	}
	reply.Text = tableText(&reply.Data.Table, token)
	return reply, err
}

func (h handler) TableView(ctx context.Context, in *api.TableViewInput) (reply contract.Reply[api.Table], _ error) {
	game, err := h.gameOf(ctx, in.TableID)
	if err != nil {
		return reply, err
	}
	reply.Data, err = game.view(ctx, in)
	reply.Text = tableText(&reply.Data)
	return reply, err
}

func (h handler) TableMove(ctx context.Context, in *api.TableMoveInput) (reply contract.Reply[api.Table], _ error) {
	game, err := h.gameOf(ctx, in.TableID)
	if err != nil {
		return reply, err
	}
	reply.Data, err = game.move(ctx, in)
	reply.Text = tableText(&reply.Data)
	return reply, err
}

func (h handler) TableManage(ctx context.Context, in *api.TableManageInput) (reply contract.Reply[api.HostedTable], _ error) {
	if err := checkArguments(in); err != nil {
		return reply, err
	}
	game, err := h.gameOf(ctx, in.TableID)
	if in.Command == api.CommandDelete && contract.IsError(err, coreapi.ErrNameGameNotFound) {
		game, err = h.games[h.registry.Guides()[0].Name], nil // any game will find the receipt of a repeated request, or else refuse
	}
	if err != nil {
		return reply, err
	}
	reply.Data, err = game.manage(ctx, in)
	reply.Text = hostedText(&reply.Data)
	return reply, err
}

func (h handler) TableList(ctx context.Context, in *api.TableListInput) (reply contract.Reply[api.TableListOutput], _ error) {
	filter := match.Filter{Status: in.Status, Cursor: in.Cursor, Limit: tablesPerPage}
	page, cursor, err := match.UnfinishedFirst(filter, func(part match.Filter) ([]listed, string, error) { return h.list(ctx, in.Game, part) })
	if err != nil {
		return reply, err
	}
	reply.Data = api.TableListOutput{NextCursor: cursor, Next: "table_view shows a table, and with your token your seat's view. " + howToResume}
	for _, t := range page {
		reply.Data.Tables = append(reply.Data.Tables, api.ListedTable{Summary: t.Summary, Updated: t.updated.UTC().Format(time.RFC3339), Group: t.group})
	}
	switch {
	case cursor != "":
		reply.Data.Next += fmt.Sprintf(" For more, list again with the cursor %q.", cursor)
	case len(page) == 0:
		reply.Data.Next = "You have no such table. table_create opens one."
	}
	reply.Text = listText(page, reply.Data.Next)
	return reply, nil
}

// list merges a page of each game, or of the one that is named.
func (h handler) list(ctx context.Context, name string, filter match.Filter) (page []listed, cursor string, _ error) {
	games := slices.Collect(maps.Values(h.games))
	if name != "" {
		named, err := h.gameNamed(name)
		if err != nil {
			return nil, "", err
		}
		games = []game{named}
	}
	more := false
	for _, game := range games {
		tables, gameHasMore, err := game.list(ctx, filter)
		if err != nil {
			return nil, "", err
		}
		page, more = append(page, tables...), more || gameHasMore
	}
	slices.SortStableFunc(page, func(a, b listed) int {
		return cmp.Or(cmp.Compare(b.updated.UnixMicro(), a.updated.UnixMicro()), cmp.Compare(b.TableID, a.TableID))
	})
	if len(page) > filter.Limit || more && len(page) > 0 {
		page = page[:min(len(page), filter.Limit)]
		cursor = page[len(page)-1].cursor
	}
	return page, cursor, nil
}
