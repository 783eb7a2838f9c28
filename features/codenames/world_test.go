// Package codenames_test runs the Codenames scenarios, and the tests that need a
// whole server. All play goes through MCP.
package codenames_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/cucumber/godog"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func TestFeatures(t *testing.T) {
	gametest.RunFeatures(t, "codenames", func(sc *godog.ScenarioContext) {
		w := &world{ctx: t.Context()}
		sc.Before(func(ctx context.Context, _ *godog.Scenario) (context.Context, error) { return ctx, w.open() })
		sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) {
			return ctx, errors.Join(w.server.Close(), w.noSurprise(), w.script.usedUp())
		})
		w.setupSteps(sc)
		w.playSteps(sc)
		w.viewSteps(sc)
		w.questionSteps(sc)
		w.protocolSteps(sc)
		w.serviceSteps(sc)
		w.botSteps(sc)
	}, gametest.Specification{Requirements: gametest.Tags(requirements()...), Departures: departures})
}

var departures = []gametest.Departure{{
	Specified: "There are exactly 9 red cards and 8 blue (SC-003-2).",
	Instead:   "The team that starts has 9, whichever colour it is.",
	Reason:    "FR-004 gives blue 9 cards when blue starts, and both cannot hold.",
}}

// requirements lists every id in the specification. Each digit is how many ids
// of its kind one requirement has: FR-001 to FR-020, then NFR-001 to NFR-004.
func requirements() []string {
	ids := []string{"UAT-001", "UAT-002", "UAT-003"}
	for kind, counts := range map[string]string{
		"TC": "344314435332234443445444", // 84 in all
		"AC": "344444434444344444445444", // 94 in all
		"SC": "447434344344446444445444", // 99 in all
	} {
		for i, count := range counts {
			requirement := fmt.Sprintf("%03d", i+1)
			if i >= 20 {
				requirement = fmt.Sprintf("NF%03d", i-19)
			}
			for n := range count - '0' {
				ids = append(ids, fmt.Sprintf("%s-%s-%d", kind, requirement, n+1))
			}
		}
	}
	slices.Sort(ids)
	return ids
}

type args = map[string]any

// A world is one scenario's server, its clients, and what they last heard.
type world struct {
	ctx     context.Context
	server  *gametest.Server
	options gametest.Options
	client  *gametest.Client
	script  script

	key      map[api.Color][]string // of the next deal
	games    []*game
	game     *game
	meta     mcp.Meta // sent with every call
	reissued string   // the token that codenames_manage last gave

	last answer
	// surprise is a refusal that no step has expected yet. Left so, it fails the scenario.
	surprise *contract.Error
	// before is the public game as it was before the last call, or restart.
	before string
}

// An answer is what a tool, a resource or a prompt gave.
type answer struct {
	tool    string
	text    string
	data    json.RawMessage
	refusal *contract.Error
	raw     *mcp.CallToolResult
	took    time.Duration
}

func (w *world) open(flags ...string) (err error) {
	if w.server, err = gametest.Start(append(flags, "--games", "codenames")...); err != nil {
		return err
	}
	w.options = w.script.options()
	return w.connect()
}

func (w *world) connect() (err error) {
	if w.client != nil {
		_ = w.client.Session.Close()
	}
	w.client, err = w.server.Connect(w.ctx, w.options)
	return err
}

func (w *world) api() *api.Client { return api.NewClient(w.client.Session) }

func (w *world) clientOf(who string) (*gametest.Client, error) {
	if who == "a stranger" {
		return w.server.Connect(w.ctx, gametest.Options{Agent: "stranger"})
	}
	return w.client, nil
}

// call makes a call as a named player, or without a token as anybody else. It
// fills in the present game's id.
func (w *world) call(who, tool string, given args) error {
	client, err := w.clientOf(who)
	if err = errors.Join(err, w.noSurprise()); err != nil {
		return err
	}
	all := args{}
	if w.game != nil && tool != "create_game" && given["command"] != "list" {
		all["game_id"] = w.game.id
		if token, seated := w.game.tokens[who]; seated {
			all["player_token"] = token
		}
	}
	maps.Copy(all, given)
	w.before = w.snapshot()
	began := time.Now()
	r, err := client.Send(w.ctx, &mcp.CallToolParams{Name: tool, Arguments: all, Meta: maps.Clone(w.meta)})
	if err != nil {
		return err
	}
	w.last = answer{tool: tool, text: r.Text, data: r.Data, refusal: r.Refusal, raw: r.Raw, took: time.Since(began)}
	w.surprise = r.Refusal
	if token := field(r.Data, "player_token"); tool == "codenames_manage" && token != absent {
		w.reissued = token
	}
	if tool == "create_game" && r.Refusal == nil {
		w.turnTo(newGame(field(r.Data, "game_id")))
	}
	return nil
}

// read is a call that must succeed; its result is decoded into out.
func (w *world) read(who, tool string, out any) error {
	if err := errors.Join(w.call(who, tool, nil), w.noSurprise()); err != nil {
		return err
	}
	return json.Unmarshal(w.last.data, out)
}

func (w *world) turnTo(g *game) { w.games, w.game = append(w.games, g), g }

func (w *world) noSurprise() error {
	if w.surprise != nil {
		return fmt.Errorf("%s was refused: %w", w.last.tool, w.surprise)
	}
	return nil
}

// snapshot returns the present game's resource, or why it can't be read.
func (w *world) snapshot() string {
	if w.game == nil {
		return ""
	}
	read, err := w.client.Session.ReadResource(w.ctx, &mcp.ReadResourceParams{URI: api.GameURI(api.GameParams{GameID: w.game.id})})
	if err != nil {
		return err.Error()
	}
	return read.Contents[0].Text
}

// public returns the present game as an onlooker sees it.
func (w *world) public() (*api.GameResource, error) {
	return w.api().ReadGame(w.ctx, api.GameParams{GameID: w.game.id})
}

func parseArgs(text string) (parsed args, err error) {
	parsed = args{}
	if text != "" {
		err = json.Unmarshal([]byte(text), &parsed)
	}
	return parsed, err
}
