package chess_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	"github.com/coder/websocket"
	"github.com/cucumber/godog"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// A wire carries messages to the real binary as they are written, with no SDK to mend them.
type wire struct {
	write  func(message string) error
	read   func() ([]byte, error)
	hangUp func() error
	// released fails unless the server has ended its side in good order.
	released func() error
}

func (w *world) wireSteps(sc *godog.ScenarioContext) {
	// Ending ctx kills the scenario's processes.
	ctx, stop := context.WithTimeout(context.Background(), 4*patience)
	w.cleanups = append(w.cleanups, stop)
	var bare *wire
	sc.Step(`^a bare connection over (stdio|WebSocket)$`, func(kind string) (err error) {
		if kind == "stdio" {
			bare, err = stdioWire(ctx)
		} else {
			bare, err = socketWire(ctx)
		}
		return err
	})
	sc.Step(`^I notify (.+)$`, func(message string) error { return bare.write(message) })
	sc.Step(`^I write (.+)$`, func(message string) (err error) {
		w.forget(nil)
		w.data, err = bare.exchange(message)
		return err
	})
	sc.Step(`^I hang up$`, func() error { return bare.hangUp() })
	sc.Step(`^the server has let go of the connection$`, func() error { return bare.released() })
	w.keySteps(ctx, sc)
}

// exchange returns the answer to a message, and passes over notifications.
func (c *wire) exchange(message string) (any, error) {
	if err := c.write(message); err != nil {
		return nil, err
	}
	for {
		line, err := c.read()
		if answer := decoded(line); err != nil || at(answer, "method") == nil {
			return answer, err
		}
	}
}

func stdioWire(ctx context.Context) (*wire, error) {
	cmd, err := gametest.Command(ctx, "--games", "chess")
	if err != nil {
		return nil, err
	}
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	lines := bufio.NewReader(out)
	return &wire{
		write: func(message string) error {
			_, err := fmt.Fprintln(in, message)
			return err
		},
		read:     func() ([]byte, error) { return lines.ReadBytes('\n') },
		hangUp:   in.Close,
		released: cmd.Wait,
	}, errors.Join(inErr, outErr, cmd.Start())
}

func socketWire(ctx context.Context) (*wire, error) {
	daemon, err := gametest.Listen(ctx, "--games", "chess")
	if err != nil {
		return nil, err
	}
	conn, _, err := websocket.Dial(ctx, daemon.URL+"/mcp", &websocket.DialOptions{Subprotocols: []string{"mcp"}}) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	var handshake error
	return &wire{
		write: func(message string) error { return conn.Write(ctx, websocket.MessageText, []byte(message)) },
		read: func() ([]byte, error) {
			_, frame, err := conn.Read(ctx)
			return frame, err
		},
		hangUp: func() error {
			handshake = conn.Close(websocket.StatusNormalClosure, "")
			return nil
		},
		released: func() error { return handshake },
	}, nil
}

// A cuttable transport remembers its connection, to cut it without a goodbye.
type cuttable struct {
	mcp.Transport
	conn mcp.Connection
}

func (c *cuttable) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	c.conn, err = c.Transport.Connect(ctx)
	return c.conn, err
}

var printedKey = regexp.MustCompile(`gt_[\w-]+`)

func (w *world) keySteps(ctx context.Context, sc *godog.ScenarioContext) {
	var (
		daemon *gametest.Daemon
		key    string
		socket *cuttable
	)
	sc.Step(`^the real binary listens, and Alice alone has a key$`, func() error {
		printed, err := w.command(ctx, "keys", "add", me)
		if err != nil {
			return err
		}
		key = printedKey.FindString(printed)
		daemon, err = gametest.Listen(ctx, "--games", "chess", "--store", w.server.Store)
		return err
	})
	sc.Step(`^a WebSocket without that key is refused with 401$`, func() error {
		_, answer, err := websocket.Dial(ctx, daemon.URL+"/mcp", &websocket.DialOptions{Subprotocols: []string{"mcp"}}) //nolint:bodyclose // Dial owns the body
		if answer == nil || answer.StatusCode != http.StatusUnauthorized {
			return errors.Join(err, fmt.Errorf("the answer is %v", answer))
		}
		return nil
	})
	sc.Step(`^I connect over WebSocket with the key$`, func() (err error) {
		socket = &cuttable{Transport: gametest.WebSocket(daemon.URL, key)}
		w.clients[me], err = gametest.Over(ctx, socket, w.options)
		return err
	})
	sc.Step(`^my connection is cut$`, func() error { return socket.conn.Close() })
	sc.Step(`^I export the training records$`, func() error {
		printed, err := w.command(ctx, "train", "--export")
		w.forget(nil)
		w.data, w.text = decoded([]byte(printed)), printed
		return err
	})
}

// command runs the real binary on the scenario's store, and returns its output.
func (w *world) command(ctx context.Context, args ...string) (string, error) {
	if _, err := w.client(me); err != nil {
		return "", err
	}
	cmd, err := gametest.Command(ctx, append(args, "--store", w.server.Store)...)
	if err != nil {
		return "", err
	}
	printed, err := cmd.Output()
	return string(printed), err
}
