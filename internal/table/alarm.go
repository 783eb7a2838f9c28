package table

import (
	"context"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/store"
)

// alarmKind has an empty record for each game with a [Progress.Wake], stamped
// with that time, so that any server finds the games that need it in one query.
const alarmKind = "alarm"

// An Alarm says when a game needs the server's attention.
type Alarm struct {
	Kind, GameID string
	At           time.Time
}

func (r *Repository[S, E]) indexAlarm(tx *Tx, id string, before, now time.Time) error {
	key := store.Key{Kind: alarmKind, ID: r.kind + "/" + id}
	switch {
	case now.Equal(before):
		return nil
	case now.IsZero():
		return tx.Delete(key)
	}
	if err := tx.write(key, Labels{}, []byte("{}")); err != nil {
		return err
	}
	tx.slots[key].Updated = now
	return nil
}

// Alarms returns those that are set for before a time.
func (db *DB) Alarms(ctx context.Context, before time.Time) (alarms []Alarm, _ error) {
	if !db.HasAlarms(ctx) { // which is far cheaper, and the usual case
		return nil, nil
	}
	records, err := db.store.List(ctx, store.Query{Kind: alarmKind, Before: before})
	for _, record := range records {
		kind, id, _ := strings.Cut(record.ID, "/")
		alarms = append(alarms, Alarm{Kind: kind, GameID: id, At: record.Updated})
	}
	return alarms, err
}

// HasAlarms reports whether any table has one, or may have: a store that fails does not say.
func (db *DB) HasAlarms(ctx context.Context) bool {
	records, err := db.store.List(ctx, store.Query{Kind: alarmKind, Limit: 1, Bare: true})
	return err != nil || len(records) > 0
}
