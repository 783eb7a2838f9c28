package table

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// Two processes change one table at random, and often refuse after they have changed their copy.
func TestTheCacheServesWhatAFreshReadWould(t *testing.T) {
	ctx, s, first := listTable(t)
	open := func() *Repository[moveList, string] {
		return NewRepository(NewDB(s), "list", Migration[moveList, string]{})
	}
	processes, chance := []*Repository[moveList, string]{first, open()}, rand.New(rand.NewPCG(1, 2))
	created, err := first.Create(ctx, addMove)
	succeed(t, err)
	id, errRefused := created.Table.ID, errors.New("refused")
	for i := range 500 {
		refuse := chance.IntN(3) == 0
		out, err := processes[chance.IntN(2)].Update(ctx, id, func(c *Change[moveList, string]) error {
			c.State[chance.IntN(len(c.State))] = fmt.Sprint("changed by ", i)
			c.Seats = append(c.Seats[:min(len(c.Seats), 2)], Seat{ID: fmt.Sprint(i)})
			c.Renumber()
			c.Emit(fmt.Sprint("event ", i))
			if refuse {
				return errRefused
			}
			return addMove(c)
		})
		if !refuse {
			succeed(t, err)
			out.Table.State[0] = "scribbled on the outcome"
		}
		reader, fresh := processes[chance.IntN(2)], open()
		got, gotErr := reader.Load(ctx, id)
		want, wantErr := fresh.Load(ctx, id)
		succeed(t, gotErr, wantErr)
		after := chance.IntN(want.Version + 1)
		through := after + chance.IntN(want.Version-after+1)
		gotActions, gotErr := reader.Actions(ctx, got, after, through)
		wantActions, wantErr := fresh.Actions(ctx, want, after, through)
		succeed(t, gotErr, wantErr)
		if fmt.Sprint(got) != fmt.Sprint(want) || !reflect.DeepEqual(gotActions, wantActions) {
			t.Fatalf("after change %d:\ngot  %v %v\nwant %v %v", i, got, gotActions, want, wantActions)
		}
		got.State[0] = "scribbled on a read"
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	ctx, _, games := listTable(t)
	for range 100 {
		_, err := games.Create(ctx, func(c *Change[moveList, string]) error {
			c.State = moveList{strings.Repeat("x", 100<<10)}
			return nil
		})
		succeed(t, err)
	}
	if kept := games.cache.entries.Len(); games.cache.bytes > cachedBytes || kept < 30 || kept > 41 {
		t.Errorf("it has %d tables in %d bytes", kept, games.cache.bytes)
	}
}
