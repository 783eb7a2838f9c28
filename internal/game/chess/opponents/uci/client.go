package uci

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
)

// patience is how long an engine may take beyond the time that it was given, whatever it prints meanwhile.
var patience = time.Minute

// maxKeptBytes bounds what is kept of an engine's lines before its answer. The oldest go first.
const maxKeptBytes = 1 << 20

// An Engine is another program that speaks UCI. One goroutine uses it at a time.
type Engine struct {
	Name string // as the engine gives it
	// CPUTimed counts a move's time on the engine's CPU clock, where the system
	// shows it, so that other work on the machine takes none of it away.
	CPUTimed bool

	process *exec.Cmd
	cancel  context.CancelFunc
	in      io.WriteCloser
	lines   <-chan string
	options []option
}

// Start runs an engine until ctx ends or it is closed.
func Start(ctx context.Context, program string, args ...string) (*Engine, error) {
	ctx, cancel := context.WithCancel(ctx)
	e := &Engine{Name: program, process: exec.CommandContext(ctx, program, args...), cancel: cancel}
	out, err := e.process.StdoutPipe()
	if err == nil {
		e.in, err = e.process.StdinPipe()
	}
	if err == nil {
		err = e.process.Start()
	}
	if err != nil {
		cancel()
		return nil, fmt.Errorf("start the engine: %w", err)
	}
	e.lines = readLines(ctx, bufio.NewScanner(out))
	said, err := e.ask("uci", "uciok", 0)
	if err != nil {
		e.Close()
		return nil, err
	}
	for _, line := range said {
		if name, ok := strings.CutPrefix(line, "id name "); ok {
			e.Name = name
		} else if declared, ok := strings.CutPrefix(line, "option name "); ok {
			name, terms, _ := strings.Cut(declared, " type ")
			e.options = append(e.options, option{name, terms})
		}
	}
	return e, nil
}

// Close ends the engine, and returns the processor time that it used.
func (e *Engine) Close() time.Duration {
	_ = e.in.Close() // an engine quits at the end of its input
	impatient := time.AfterFunc(2*time.Second, e.cancel)
	_ = e.process.Wait() // how it ended no longer matters
	impatient.Stop()
	e.cancel()
	return e.process.ProcessState.UserTime() + e.process.ProcessState.SystemTime()
}

// ask sends commands and returns the engine's lines up to one that starts with answer.
func (e *Engine) ask(commands, answer string, thinking time.Duration) ([]string, error) {
	if _, err := fmt.Fprintln(e.in, commands); err != nil {
		return nil, fmt.Errorf("write to %s: %w", e.Name, err)
	}
	return e.await(answer, thinking)
}

func (e *Engine) await(answer string, thinking time.Duration) (said []string, _ error) {
	late := time.After(thinking + patience)
	for kept := 0; ; {
		select {
		case <-late:
			e.cancel() // or its answer would be taken for the next one
			return nil, fmt.Errorf("%s did not say %q within %s", e.Name, strings.TrimSpace(answer), thinking+patience)
		case line, open := <-e.lines:
			if !open {
				return nil, fmt.Errorf("%s ended before it said %q", e.Name, answer)
			}
			if said = append(said, line); strings.HasPrefix(line, answer) {
				return said, nil
			}
			for kept += len(line) + 1; kept > maxKeptBytes; said = said[1:] {
				kept -= len(said[0]) + 1
			}
		}
	}
}

// NewGame makes the engine forget earlier games.
func (e *Engine) NewGame() error {
	_, err := e.ask("ucinewgame\nisready", "readyok", 0)
	return err
}

// Limits bound a search. A zero sets no limit, but one must be set.
type Limits struct {
	MoveTime time.Duration
	Nodes    int64
	Depth    int
}

// BestMove asks for a move.
func (e *Engine) BestMove(game *rules.Game, limits Limits) (rules.Move, error) {
	commands := fmt.Sprintf("position fen %s moves %s\ngo", game.PositionAt(0).FEN(), strings.Join(rules.UCIs(game.Moves()), " "))
	if limits.Nodes > 0 {
		commands += fmt.Sprintf(" nodes %d", limits.Nodes)
	}
	if limits.Depth > 0 {
		commands += fmt.Sprintf(" depth %d", limits.Depth)
	}
	said, err := e.search(commands, limits.MoveTime)
	if err != nil {
		return rules.NoMove, err
	}
	written, _, _ := strings.Cut(strings.TrimPrefix(said[len(said)-1], "bestmove "), " ")
	m, err := game.Position().ParseUCI(written)
	if err != nil {
		return rules.NoMove, fmt.Errorf("%s: %w", e.Name, err)
	}
	return m, nil
}

// search sends commands that end in "go" and lack only the time, and waits for the best move.
func (e *Engine) search(commands string, moveTime time.Duration) ([]string, error) {
	started, shown := cpuTime(e.process.Process.Pid)
	if moveTime > 0 && e.CPUTimed && shown {
		// The engine is given far more than its time, and stopped from here.
		deadline := started + moveTime
		moveTime += patience
		if _, err := fmt.Fprintf(e.in, "%s movetime %d\n", commands, moveTime.Milliseconds()); err != nil {
			return nil, fmt.Errorf("write to %s: %w", e.Name, err)
		}
		var watcher sync.WaitGroup
		answered := make(chan struct{})
		watcher.Go(func() { e.stopAt(deadline, answered) })
		defer watcher.Wait()
		defer close(answered)
		return e.await("bestmove ", moveTime)
	}
	if moveTime > 0 {
		commands += fmt.Sprintf(" movetime %d", max(moveTime.Milliseconds(), 1))
	}
	return e.ask(commands, "bestmove ", moveTime)
}

// stopAt stops the engine's search when its CPU clock reaches deadline.
func (e *Engine) stopAt(deadline time.Duration, answered <-chan struct{}) {
	for {
		used, alive := cpuTime(e.process.Process.Pid)
		if !alive || used >= deadline {
			fmt.Fprintln(e.in, "stop")
			return
		}
		select {
		case <-answered:
			return
		case <-time.After(max(deadline-used, time.Millisecond)):
		}
	}
}

// Perft has the engine count the sequences of depth moves from p.
func (e *Engine) Perft(p *rules.Position, depth int) (uint64, error) {
	const answer = "Nodes searched: "
	said, err := e.ask(fmt.Sprintf("position fen %s\ngo perft %d", p.FEN(), depth), answer, 0)
	if err != nil {
		return 0, err
	}
	return strconv.ParseUint(strings.TrimPrefix(said[len(said)-1], answer), 10, 64)
}
