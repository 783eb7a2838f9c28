// Package chess_test runs the chess scenarios against the generated server, over MCP.
package chess_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/cucumber/godog"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func TestFeatures(t *testing.T) {
	gametest.RunFeatures(t, "chess", func(sc *godog.ScenarioContext) {
		w := &world{clients: map[string]*gametest.Client{}, names: map[string]string{}}
		w.callSteps(sc)
		w.checkSteps(sc)
		w.playSteps(sc)
		w.protocolSteps(sc)
		w.modelSteps(sc)
		w.learningSteps(sc)
		w.puzzleSteps(sc)
		w.wireSteps(sc)
		w.crowdSteps(sc)
		sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) { return ctx, w.close() })
	}, specification())
}

// me is the agent that scenarios call "I".
const me = "alice"

// patience is how long a step waits for what must come; only a failing one takes that long.
const patience = 30 * time.Second

type arguments = map[string]any

// A world is one scenario's server, clients and latest answer.
type world struct {
	flags   []string
	options gametest.Options
	server  *gametest.Server
	clients map[string]*gametest.Client
	// names are what $session, $white and the like stand for in steps.
	names map[string]string

	// An answer is data, a refusal or a protocol error; the first two have a text.
	data    any
	text    string
	refusal *contract.Error
	failure error
	raw     *mcp.CallToolResult

	model    model
	progress []*mcp.ProgressNotificationParams
	pending  chan *gametest.Result
	cleanups []func()
}

func (w *world) client(agent string) (_ *gametest.Client, err error) {
	if w.server == nil {
		if w.server, err = gametest.Start(append([]string{"--games", "chess"}, w.flags...)...); err != nil {
			return nil, err
		}
	}
	if w.clients[agent] == nil {
		options := w.options
		options.Agent = agent
		w.clients[agent], err = w.server.Connect(context.Background(), options)
	}
	return w.clients[agent], err
}

func (w *world) close() error {
	for _, cleanup := range w.cleanups {
		cleanup()
	}
	if w.server == nil {
		return nil
	}
	return w.server.Close()
}

// fill replaces each $name in a step's text.
func (w *world) fill(text string) string {
	for name, value := range w.names {
		text = strings.ReplaceAll(text, "$"+name, value)
	}
	return text
}

// eventually retries a check on something that arrives by itself.
func eventually(check func() error) error {
	deadline := time.Now().Add(patience)
	for {
		err := check()
		if err == nil || time.Now().After(deadline) || errors.Is(err, gametest.ErrOutsideSchema) {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}
