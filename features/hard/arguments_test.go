package hard_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/codegen/model"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
)

// longestRefusal is in bytes. A refusal may quote an argument, but the caller pays for it.
const longestRefusal = 4000

// A rig is a server on a copy of the dealt games, which can be put back.
type rig struct {
	t      *testing.T
	origin store.Store

	server       *gametest.Server
	client       *gametest.Client
	dealt, state store.Census
	calls        int
}

func startInMemory(t *testing.T) (*gametest.Server, *gametest.Client) {
	server, err := gametest.Start("--store", "memory", "--dice-seed", "hard")
	check(t, err)
	return server, must(server.Connect(t.Context(), gametest.Options{}))
}

func newRig(t *testing.T, origin store.Store) *rig {
	r := &rig{t: t, origin: origin}
	r.reset()
	t.Cleanup(func() { check(t, r.server.Close()) })
	return r
}

func (r *rig) reset() {
	if r.server != nil {
		if r.state == r.dealt {
			return
		}
		check(r.t, r.server.Close())
	}
	r.server, r.client = startInMemory(r.t)
	r.dealt = must(store.Copy(r.t.Context(), r.origin, r.server.Services.Store))
	r.state = r.dealt
}

var waits = regexp.MustCompile(`[sS]econds":(null|"?[1-9])`)

// thinkers take seconds on a position picked at random, and change nothing.
var thinkers = []string{"analyze_position", "get_move_hint", "review_chess_game", "chess_profile"}

// try makes a call, holds it to the contract, and returns the name of its refusal,
// if any. The client itself fails on a panic and on a reply outside its schema.
func (r *rig) try(tool *model.Tool, v variant) (refusal string) {
	arguments := json.RawMessage(must(json.Marshal(v.value)))
	fail := func(format string, details ...any) {
		r.t.Errorf("%s %.400s: %.1500s", tool.Name, arguments, fmt.Sprintf(format, details...))
	}
	ctx, mayWait := r.t.Context(), !v.broken && waits.Match(arguments)
	if mayWait {
		var giveUp context.CancelFunc
		ctx, giveUp = context.WithTimeout(ctx, 50*time.Millisecond)
		defer giveUp()
	}
	r.calls++
	result, err := r.client.Call(ctx, tool.Name, arguments)
	before, alarms := r.state, must(r.server.Services.Store.Count(r.t.Context(), store.Query{Kind: "alarm"}))
	r.state = must(store.TakeCensus(r.t.Context(), r.server.Services.Store))
	switch {
	case mayWait && errors.Is(err, context.DeadlineExceeded):
		return "waiting"
	case err != nil:
		fail("%v", err)
		return "failed"
	case strings.ContainsAny(result.Text, "\x1b\x00"):
		fail("control characters came back: %q", result.Text)
	case r.state != before && (result.Refusal != nil || tool.Effect == "read"):
		fail("the store changed, and the answer was: %s", result.Text)
	case result.Refusal == nil && v.broken:
		fail("accepted: %s", result.Text)
	case result.Refusal != nil && len(result.Text) > longestRefusal:
		fail("a refusal of %d bytes: %.200s", len(result.Text), result.Text)
	}
	if result.Refusal == nil && (tool.Name == "arena_run" || alarms > 0) {
		r.reset() // a run, a timer or a table of bots would go on changing the store behind later calls
	}
	if result.Refusal == nil {
		return ""
	}
	return result.Refusal.Name
}

// aim points an example at a scene.
func aim(tool *model.Tool, example model.Example, at scene) object {
	var arguments object
	must(0, json.Unmarshal(example.Input, &arguments))
	maps.DeleteFunc(arguments, func(name string, _ any) bool {
		name = strings.ToLower(name)
		return strings.Contains(name, "token") || strings.HasSuffix(name, "version") || strings.HasSuffix(name, "seconds")
	})
	for name, value := range at.Arguments {
		if tool.Input.Properties.Get(name) != nil {
			arguments[name] = value
		}
	}
	return arguments
}

// workingCalls returns each example that succeeds in some scene, aimed at that scene.
func (r *rig) workingCalls(tool *model.Tool, scenes []scene) (calls []object) {
	for _, example := range tool.Examples {
		for _, scene := range scenes {
			r.reset()
			if call := aim(tool, example, scene); r.try(tool, variant{value: call}) == "" {
				calls = append(calls, call)
				break
			}
		}
	}
	if calls == nil {
		r.t.Fatalf("no example of %s works in any scene, so its rules would go untested: have its dealer leave one", tool.Name)
	}
	return calls
}

// Each tool gets a call that works, and then every variant of it.
func (r *rig) varyEachArgument(tool *model.Tool, scenes []scene) {
	chance := luck(0)
	calls := r.workingCalls(tool, scenes)
	for _, call := range calls[:min(len(calls), effort(1, 1, len(calls)))] {
		for _, v := range variantsOf(tool.Input, call) {
			if chance.IntN(effort(20, 1, 1)) != 0 {
				continue
			}
			// If earlier calls may have spoilt the scene, this one gets a fresh one too.
			if refusal := r.try(tool, v); refusal != "" && refusal != contract.InvalidArguments && r.state != r.dealt {
				r.reset()
				r.try(tool, v)
			}
		}
	}
}

// A game's tools are called at random, each on what the others left behind.
func (r *rig) wander(game *model.Game, scenes []scene, steps int) {
	chance := luck(1)
	for step := range steps {
		if step%150 == 0 {
			r.reset()
		}
		tool := game.Tools[chance.IntN(len(game.Tools))]
		if slices.Contains(thinkers, tool.Name) {
			continue
		}
		call := aim(tool, tool.Examples[chance.IntN(len(tool.Examples))], scenes[chance.IntN(len(scenes))])
		for range min(chance.IntN(4), len(tool.Input.Properties)) {
			p := tool.Input.Properties[chance.IntN(len(tool.Input.Properties))]
			variants := slices.DeleteFunc(variantsOf(p.Node, nil), func(v variant) bool { return v.broken })
			call[p.Name] = variants[chance.IntN(len(variants))].value
		}
		r.try(tool, variant{value: call})
	}
}

func TestEveryToolKeepsItsContractWhateverItIsSent(t *testing.T) {
	t.Parallel()
	for _, game := range gametest.Games() {
		if len(game.Tools) == 0 || game.Name == "env" { // whose games are not in the store, from which a rig is reset
			continue
		}
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			if dealers[game.Name] == nil {
				t.Fatal("add this game to dealers, so that calls reach its rules")
			}
			origin, dealer := startInMemory(t)
			defer origin.Close()
			scenes := dealers[game.Name](client{dealer, t})
			for _, tool := range game.Tools {
				t.Run(tool.Name, func(t *testing.T) {
					r := newRig(t, origin.Services.Store)
					r.varyEachArgument(tool, scenes)
					t.Logf("%d calls", r.calls)
				})
			}
			t.Run("at random", func(t *testing.T) {
				newRig(t, origin.Services.Store).wander(game, scenes, len(game.Tools)*effort(1, 5, 50))
			})
		})
	}
}
