package pool_test

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gametable-mcp/gametable/internal/player/pool"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

func TestAgentsTakeTurnsHoweverManyGamesTheyHave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lane := pool.New(1).Quick
		var served []string
		var all sync.WaitGroup
		for agent := range strings.FieldsSeq("a a a a b b c") {
			all.Go(func() {
				_ = lane.Do(caller.With(t.Context(), caller.Caller{Agent: agent}), func() error {
					served = append(served, agent)
					time.Sleep(time.Second)
					return nil
				})
			})
			synctest.Wait()
		}
		all.Wait()
		if got := strings.Join(served, " "); got != "a a b c a b a" {
			t.Errorf("served %s", got)
		}
	})
}
