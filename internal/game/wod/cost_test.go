package wod_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/wod"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A meter counts the records and bytes that pass to and from a store.
type meter struct {
	store.Store
	records, bytes atomic.Int64
}

func (m *meter) count(records ...store.Record) {
	for _, record := range records {
		m.records.Add(1)
		m.bytes.Add(int64(len(record.Data)))
	}
}

func (m *meter) Get(ctx context.Context, key store.Key) (store.Record, error) {
	record, err := m.Store.Get(ctx, key)
	m.count(record)
	return record, err
}

func (m *meter) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	records, err := m.Store.List(ctx, query)
	m.count(records...)
	return records, err
}

func (m *meter) Log(ctx context.Context, query store.LogQuery) ([]store.Entry, error) {
	entries, err := m.Store.Log(ctx, query)
	for _, entry := range entries {
		m.count(store.Record{Data: entry.Data})
	}
	return entries, err
}

func (m *meter) Commit(ctx context.Context, commit store.Commit) error {
	m.count(commit.Puts...)
	return m.Store.Commit(ctx, commit)
}

func TestACallCostsTheSameInALongChronicle(t *testing.T) {
	m := &meter{Store: memory.New()}
	api := ok(wod.Game().Open(game.Services{Store: m, DB: table.NewDB(m)}))
	do := func(move string) {
		name, arguments, _ := strings.Cut(move, " ")
		tool := api.Tools[slices.IndexFunc(api.Tools, func(tool contract.Tool) bool { return tool.Name == name })]
		ok(tool.Call(caller.With(t.Context(), caller.Caller{Agent: caller.Local}), &mcp.CallToolRequest{Params: &mcp.CallToolParamsRaw{Arguments: []byte(arguments)}}))
	}
	grow := func(from, to int) {
		for i := from; i <= to; i++ {
			for _, move := range []string{
				`create_character {"name": "Kin #", "game_line": "vampire"}`, `create_antagonist {"name": "Foe #", "game_line": "mortal"}`,
				`award_xp {"character_id": 1, "amount": 1}`, `save_story_progress {"summary": "Night"}`, `save_world_state {"location": "Docks"}`,
				`roll_initiative_for_scene {"scene_id": "s#", "actors": [{"npc_id": #}]}`, `add_item {"character_id": #, "item": {"name": "Stake"}}`,
			} {
				do(strings.ReplaceAll(move, "#", fmt.Sprint(i)))
			}
		}
	}
	measure := func() (costs [][2]int64) {
		for _, move := range probes {
			m.records.Store(0)
			m.bytes.Store(0)
			do(move)
			costs = append(costs, [2]int64{m.records.Load(), m.bytes.Load()})
		}
		return costs
	}
	grow(1, 60)
	short := measure()
	grow(61, 300)
	for i, long := range measure() {
		if long[0] > short[i][0] || long[1] > short[i][1]*11/10 { // ids have more digits
			t.Errorf("%s: records and bytes grew from %v to %v", probes[i], short[i], long)
		}
	}
}

var probes = []string{
	`get_character_by_name {"name": "Kin 7"}`, `list_characters {}`, `list_antagonists {}`, `get_world_state {}`,
	`wod_story {"kind": "story"}`, `wod_history {}`, `wod_history {"action": "rolls"}`, `wod_history {"action": "xp", "character_id": 1}`,
	`roll_wod_pool {"character_id": 1, "pool_size": 3}`, `award_xp {"character_id": 1, "amount": 1}`, `advance_turn {"scene_id": "s2"}`,
	`remove_item {"item_id": 3}`, `remove_antagonist {"npc_id": 3}`, `wod_history {"action": "undo", "count": 2}`,
}
