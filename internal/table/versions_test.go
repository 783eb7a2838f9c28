package table

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
)

// A moveList is a state that grows with every version, as that of chess does.
type moveList []string

func listTable(t *testing.T) (context.Context, *memory.Store, *Repository[moveList, string]) {
	s := memory.New()
	return caller.With(t.Context(), caller.Caller{Agent: "ann"}), s, NewRepository(NewDB(s), "list", Migration[moveList, string]{})
}

func addMove(c *Change[moveList, string]) error {
	c.State = append(c.State, fmt.Sprint("é", c.Version))
	return nil
}

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryVersionIsReadFromALogOfLinearSize(t *testing.T) {
	ctx, s, games := listTable(t)
	first, err := games.Create(ctx, addMove)
	succeed(t, err)
	last, logged := first, map[int]int{}
	for last.Table.Version < 800 {
		if last.Table.Version == 50 { // a write that makes no version, as a repeated request's does
			record, _ := s.Get(ctx, games.key(first.Table.ID))
			record.Data = append(slices.Clone(record.Data), "  "...)
			succeed(t, s.Commit(ctx, store.Commit{Puts: []store.Record{record}}))
		}
		last, err = games.Update(ctx, first.Table.ID, addMove)
		succeed(t, err)
	}
	entries, _ := s.Log(ctx, store.LogQuery{Stream: games.states(first.Table.ID)})
	for i, entry := range entries {
		logged[i/400] += len(entry.Data)
		then, err := games.Rewind(ctx, last.Table, i+1)
		if err != nil || then.Version != i+1 || !slices.Equal(then.State, last.Table.State[:i+1]) {
			t.Fatalf("version %d: %v, %v", i+1, then, err)
		}
	}
	if logged[1] > logged[0]*5/4 || logged[1] > 400*150 {
		t.Errorf("the first 400 versions take %d bytes, and the next %d", logged[0], logged[1])
	}
}

func TestGamesStampedInTheFutureDoNotSilenceAList(t *testing.T) {
	ctx, s, games := listTable(t)
	for i := range 2*watchedLatest + 1 {
		ahead := store.Record{Key: games.key(fmt.Sprint(i)), Owner: "ann", Updated: time.Now().Add(time.Hour), Data: []byte("{}")}
		succeed(t, s.Commit(ctx, store.Commit{Puts: []store.Record{ahead}}))
	}
	watch, err := games.db.WatchList(ctx, "list")
	succeed(t, err)
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	game, err := games.Create(ctx, addMove)
	succeed(t, err, watch(ctx))
	_, err = games.Update(ctx, game.Table.ID, addMove)
	succeed(t, err, watch(ctx))
}
