package table

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/store"
)

// An Action is what made one version of a table.
type Action[E any] struct {
	Format  int       `json:"format"`
	Version int       `json:"-"`
	Tool    string    `json:"tool,omitempty"`
	At      time.Time `json:"at"`
	Notices []Notice  `json:"notices,omitempty"`
	Events  []E       `json:"events,omitempty"`
	// Moves are kept at rated tables alone.
	Moves []Move `json:"moves,omitempty"`
}

// A Move is a seat's, as the game writes it. It is as secret as the seat.
type Move struct {
	Seat    int    `json:"seat"`
	Written string `json:"move"`
}

// A NoticeKind is what a [Notice] tells of.
type NoticeKind string

// The kinds of notice.
const (
	NoticeJoined   NoticeKind = "joined"
	NoticeLeft     NoticeKind = "left"
	NoticeReturned NoticeKind = "returned"
	// NoticeArrived is for a rematch, and NoticeHandedOver for an absent seat that a player gave to a bot.
	NoticeArrived    NoticeKind = "arrived"
	NoticeHandedOver NoticeKind = "handed_over"
	NoticeNewToken   NoticeKind = "new_token"
	NoticeExpelled   NoticeKind = "expelled"
	// NoticeResigned is for a game that goes on.
	NoticeResigned NoticeKind = "resigned"
	NoticeHint     NoticeKind = "hint"

	// The host's orders.
	NoticeRemoved         NoticeKind = "removed"
	NoticeReplaced        NoticeKind = "replaced"
	NoticeLinked          NoticeKind = "linked"
	NoticeInviteWithdrawn NoticeKind = "invite_withdrawn"

	// NoticeStandIn and NoticeStalled have the cause as their Detail.
	NoticeStandIn NoticeKind = "stand_in"
	NoticeStalled NoticeKind = "stalled"

	// NoticeOffered has what is offered as its Detail.
	NoticeOffered  NoticeKind = "offered"
	NoticeAccepted NoticeKind = "accepted"
	NoticeDeclined NoticeKind = "declined"

	// NoticeRematch has the new table's id as its Detail.
	NoticeRematch NoticeKind = "rematch"
	// NoticeWorded is one that was stored as a sentence, which is its Detail.
	NoticeWorded NoticeKind = "worded"
)

// A Notice is news for the whole table, about its seats and not about play.
type Notice struct {
	Kind NoticeKind `json:"kind"`
	// Seat is the number of the one concerned, if any. ID, Name and Player are its occupant's at the time.
	Seat   int         `json:"seat,omitempty"`
	ID     string      `json:"id,omitempty"`
	Name   string      `json:"name,omitempty"`
	Player player.Spec `json:"player,omitempty"`
	// Successor is who replaced them.
	Successor player.Spec `json:"successor,omitempty"`
	Detail    string      `json:"detail,omitempty"`
}

// NoticeOf returns a notice about a seat.
func NoticeOf(kind NoticeKind, seat Seat, detail string) Notice {
	return Notice{Kind: kind, Seat: seat.Number, ID: seat.ID, Name: seat.Name, Player: seat.Player, Detail: detail}
}

// Actions returns what made a table's versions past after, up to and with through.
// The caller must not change their notices and events.
func (r *Repository[S, E]) Actions(ctx context.Context, t *Table[S], after, through int) ([]Action[E], error) {
	if after >= through {
		return nil, nil
	}
	known := r.cache.actions(t.ID, after, through)
	after += len(known)
	if after == through {
		return known, nil
	}
	entries, err := r.db.store.Log(ctx, store.LogQuery{Stream: r.actions(t.ID), After: int64(after), Before: int64(through) + 1})
	if err != nil {
		return nil, err
	}
	actions, size := make([]Action[E], len(entries)), 0
	for i, entry := range entries {
		if bytes.HasPrefix(entry.Data, formatMark) {
			err = unmarshal(entry.Data, &actions[i])
		} else {
			err = r.migrateAction(entry.Data, t, &actions[i])
		}
		if err != nil {
			return nil, fmt.Errorf("decode %s %d: %w", entry.Stream, entry.Seq, err)
		}
		actions[i].Version = int(entry.Seq)
		size += len(entry.Data)
	}
	r.cache.keepActions(t.ID, actions, size)
	return append(known, actions...), nil
}
