package chess_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cucumber/godog"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

func (w *world) protocolSteps(sc *godog.ScenarioContext) {
	sc.Step(`^(\w+) (?:am|is) connected$`, func(who string) error {
		_, err := w.client(agentNamed(who))
		return err
	})
	sc.Step(`^I hold a key$`, func() error { return w.connectAs(me, caller.Caller{Agent: me, Limited: true}) })
	sc.Step(`^(\w+) comes as a guest with "([^"]*)"$`, w.connectGuest)
	sc.Step(`^the answer is the JSON-RPC error (-\d+) "([^"]*)" with chessError (\w+)$`, w.checkJSONRPC)
	sc.Step(`^I am sent (\w+) with:$`, w.checkNotified)
	sc.Step(`^(\w+) has been sent no chess notification$`, w.checkSilence)
	sc.Step(`^the server declares (\S+)$`, func(method string) error {
		if _, ok := w.clients[me].Session.InitializeResult().Capabilities.Experimental[method]; !ok {
			return errors.New("it is not among the experimental capabilities")
		}
		return nil
	})
	sc.Step(`^(\w+) subscribes? to (\S+)$`, w.subscribe)
	sc.Step(`^(\w+) (?:am|is) told that (\S+) has changed$`, w.awaitUpdate)
	sc.Step(`^(\w+) completes? a game's id$`, w.complete)
	sc.Step(`^Bob waits for his turn$`, w.startWaiting)
	sc.Step(`^his wait ends$`, func() error { return w.note(<-w.pending, nil) })
	sc.Step(`^I call (\w+) with (\{.*\}), asking for progress$`, w.callForProgress)
	sc.Step(`^progress has risen to (\d+)$`, w.checkProgress)
	sc.Step(`^the game's record is damaged$`, w.damage)
	sc.Step(`^I move "([^"]*)" and the computer has to wait for a worker$`, w.moveWhileBusy)
	sc.Step(`^I cancel the call$`, func() {
		for _, cleanup := range slices.Backward(w.cleanups) {
			cleanup()
		}
	})
	sc.Step(`^the tools for (play|study) take at most (\d+) bytes, and are at most (\d+)$`, w.checkBudget)
}

func (w *world) connectAs(name string, who caller.Caller) error {
	if _, err := w.client(name); err != nil {
		return err
	}
	c, err := w.server.ConnectAs(context.Background(), who, w.options)
	if err == nil {
		w.clients[name] = c
	}
	return err
}

func (w *world) connectGuest(who, credential string) error {
	find := w.server.Services.DB.PlaceOf
	if credential == "$invite" {
		find = w.server.Services.DB.InvitedTo
	}
	place, err := find(context.Background(), w.fill(credential))
	if err != nil {
		return err
	}
	return w.connectAs(agentNamed(who), caller.GuestAt(place))
}

// checkJSONRPC looks at the wire, since the Go client takes some of these codes for its own.
func (w *world) checkJSONRPC(code int, message, name string) error {
	lines := strings.Split(strings.TrimSpace(w.clients[me].Received()), "\n")
	last := decoded([]byte(lines[len(lines)-1]))
	return errors.Join(
		w.compare(last, "error.code", fmt.Sprint(code)), w.compare(last, "error.message", "has "+message),
		w.compare(last, "error.data.chessError", name),
	)
}

func (w *world) checkNotified(name string, rows *godog.Table) error {
	return eventually(func() error {
		notifications, err := w.clients[me].Notifications()
		err = errors.Join(err, errors.New("none fits"))
		for _, n := range notifications {
			if n.Method != "notifications/chess/"+name {
				continue
			}
			if err = w.compareRows(decoded(n.Params), rows); err == nil {
				return nil
			}
		}
		return err
	})
}

func (w *world) checkSilence(who string) error {
	c := w.clients[agentNamed(who)]
	if _, err := c.Session.ListPrompts(context.Background(), nil); err != nil { // all that was sent before has arrived by now
		return err
	}
	if notifications, err := c.Notifications(); err != nil || len(notifications) > 0 {
		return errors.Join(err, fmt.Errorf("sent %s", notifications))
	}
	return nil
}

func (w *world) subscribe(who, uri string) error {
	c, err := w.client(agentNamed(who))
	if err != nil {
		return err
	}
	err = c.Session.Subscribe(context.Background(), &mcp.SubscribeParams{URI: w.fill(uri)})
	if w.forget(err); err != nil {
		return w.noteProtocolError(err)
	}
	return nil
}

func (w *world) awaitUpdate(who, uri string) error {
	for timeUp := time.After(patience); ; {
		select {
		case changed := <-w.clients[agentNamed(who)].Updates:
			if changed == w.fill(uri) {
				return nil
			}
		case <-timeUp:
			return errors.New("no update came")
		}
	}
}

func (w *world) complete(who string) error {
	c, err := w.client(agentNamed(who))
	if err != nil {
		return err
	}
	result, err := c.Session.Complete(context.Background(), &mcp.CompleteParams{
		Ref:      &mcp.CompleteReference{Type: "ref/resource", URI: "chess://game-sessions/{sessionId}"},
		Argument: mcp.CompleteParamsArgument{Name: "sessionId", Value: w.names["session"][:3]},
	})
	if w.forget(err); err != nil {
		return err
	}
	data, err := json.Marshal(result.Completion)
	w.data = decoded(data)
	return err
}

func (w *world) startWaiting() error {
	w.pending = make(chan *gametest.Result, 1)
	bob, args := w.clients["bob"], arguments{"sessionId": w.names["session"], "playerToken": w.names["black"], "waitSeconds": patience.Seconds()}
	go func() {
		r, _ := bob.Call(context.Background(), "get_board_state", args)
		w.pending <- r
	}()
	select {
	case r := <-w.pending:
		return fmt.Errorf("he did not wait: %+v", r)
	case <-time.After(50 * time.Millisecond):
		return nil
	}
}

var progressLock sync.Mutex

func (w *world) callForProgress(tool, text string) error {
	delete(w.clients, me)
	w.options.Progress = func(p *mcp.ProgressNotificationParams) {
		progressLock.Lock()
		defer progressLock.Unlock()
		w.progress = append(w.progress, p)
	}
	return w.send(me, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(w.fill(text)), Meta: mcp.Meta{"progressToken": "p"}})
}

func (w *world) checkProgress(last float64) error {
	return eventually(func() error {
		progressLock.Lock()
		defer progressLock.Unlock()
		var done []float64
		for _, p := range w.progress {
			done = append(done, p.Progress)
		}
		if len(done) < 2 || !slices.IsSorted(done) || done[len(done)-1] != last {
			return fmt.Errorf("progress went %v", done)
		}
		return nil
	})
}

func (w *world) damage() error {
	ctx, stored := context.Background(), w.server.Services.Store
	record, err := stored.Get(ctx, store.Key{Kind: "chess", ID: w.names["session"]})
	if err != nil {
		return err
	}
	record.Data = []byte(`{"version": "none"}`)
	return stored.Commit(ctx, store.Commit{Puts: []store.Record{record}})
}

// moveWhileBusy leaves the move's call open behind other games' thinking. Those are
// seeded, so they think for a number of nodes, and last longer on a slower machine.
func (w *world) moveWhileBusy(move string) error {
	const outOfBook = "r3k2r/ppp2ppp/2n5/8/8/2N5/PPP2PPP/R3K2R w KQkq - 0 1"
	id := w.names["session"]
	for range 4 {
		err := w.must(me, "create_chess_game", arguments{"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 10, "seed": "1", "fen": outOfBook})
		if err = errors.Join(err, w.startMove(w.names["session"], "a3")); err != nil {
			return err
		}
	}
	w.names["session"] = id
	return w.startMove(id, move)
}

// startMove returns once the move is saved. Cleaning up cancels its call.
func (w *world) startMove(id, move string) error {
	ctx, cancel := context.WithCancel(context.Background())
	c, ended := w.clients[me], make(chan error, 1)
	go func() {
		_, err := c.Call(ctx, "make_chess_move", arguments{"sessionId": id, "move": move})
		ended <- err
	}()
	logged := func() int { return strings.Count(w.server.Log(), "tool=make_chess_move") }
	w.cleanups = append(w.cleanups, sync.OnceFunc(func() {
		before := logged()
		if cancel(); <-ended == nil {
			return
		}
		_ = eventually(func() error { // the server logs a call when it has let go of it
			if logged() == before {
				return errors.New("it is still running")
			}
			return nil
		})
	}))
	return eventually(func() error {
		return errors.Join(w.read("I", "chess://game-sessions/"+id), w.compare(w.data, "movesPlayed", "1"))
	})
}

// studyTools are those that no game needs.
var studyTools = []string{"chess_explore", "chess_profile", "chess_puzzle", "list_pgn_games"}

func (w *world) checkBudget(purpose string, mostBytes, mostTools int) error {
	c, err := w.client(me)
	if err != nil {
		return err
	}
	listed, err := c.Session.ListTools(context.Background(), nil)
	if err != nil {
		return err
	}
	listed.Tools = slices.DeleteFunc(listed.Tools, func(tool *mcp.Tool) bool { return slices.Contains(studyTools, tool.Name) != (purpose == "study") })
	size := 0
	for _, tool := range listed.Tools {
		input, err := json.Marshal(tool.InputSchema)
		if err != nil {
			return err
		}
		size += len(tool.Name) + len(tool.Description) + len(input)
	}
	if size > mostBytes || len(listed.Tools) > mostTools {
		return fmt.Errorf("%d tools take %d bytes", len(listed.Tools), size)
	}
	return nil
}
