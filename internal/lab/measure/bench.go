package measure

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/drill"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
)

const (
	benchGames = 60 // of Codenames, for reads and moves
	chessPlies = 80 // as long as a usual game
	starts     = 25
)

// A Bench is one table of gametable's speed and size.
type Bench struct {
	// Parts are among [BenchParts].
	Parts []string
	// Binary, if set, is measured instead of this checkout's, in all parts but scale and explorer.
	Binary string
	// Postgres puts the part scale on the database that TEST_POSTGRES names.
	Postgres bool
}

// BenchParts are the parts of a [Bench].
var BenchParts = []string{"calls", "start", "growth", "disk", "scale", "explorer"}

type bench struct {
	Bench
	ctx    context.Context
	folder string
	chance *rand.Rand
	table  *tabwriter.Writer
}

// Run prints the table. Whatever is compared is measured turn about, so that a
// ratio holds on a busy machine too.
func (options Bench) Run(ctx context.Context, out io.Writer) error {
	folder, err := os.MkdirTemp("", "gametable-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b := &bench{Bench: options, ctx: ctx, folder: folder, chance: rand.New(rand.NewPCG(1, 2)), table: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	build := exec.CommandContext(ctx, "go", "build", "-o", b.path("floor.exe"), "github.com/gametable-mcp/gametable/internal/lab/measure/floor")
	if complaints, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build the floor: %w\n%s", err, complaints)
	}
	b.row("", "Measured", "Against", "Ratio")
	parts := map[string][]func() error{
		"calls": {b.calls}, "start": {b.start}, "growth": {b.growthOfTheStore, b.growthOfAGame}, "disk": {b.disk},
		"scale": {b.scale}, "explorer": {b.explorer},
	}
	for _, name := range b.Parts {
		if parts[name] == nil {
			return fmt.Errorf("there is no part %q: choose from %s", name, strings.Join(BenchParts, ", "))
		}
		for _, measure := range parts[name] {
			if err := measure(); err != nil {
				return errors.Join(fmt.Errorf("%s: %w", name, err), b.table.Flush())
			}
		}
	}
	return b.table.Flush()
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) row(what, measured, against, ratio string) {
	fmt.Fprintf(b.table, "%s\t%s\t%s\t%s\n", what, measured, against, ratio)
}

func (b *bench) compare(what string, measured, against time.Duration) {
	b.row(what, show(measured), show(against), fmt.Sprintf("%.2f", float64(measured)/float64(against)))
}

func (b *bench) serve(store string, flags ...string) (*wire.Process, error) {
	flags = append(flags, "--store", store)
	if b.Binary != "" {
		return wire.Start(exec.CommandContext(b.ctx, b.Binary, flags...))
	}
	cmd, err := gametest.Command(b.ctx, flags...)
	if err != nil {
		return nil, err
	}
	return wire.Start(cmd)
}

// floor starts a floor that answers each exchange's request with its result.
func (b *bench) floor(exchanges ...wire.Exchange) (*wire.Process, error) {
	results := map[string]json.RawMessage{}
	for _, e := range exchanges {
		var answer struct{ Result json.RawMessage }
		if err := json.Unmarshal(e.Answer, &answer); err != nil {
			return nil, err
		}
		results[e.Tool] = answer.Result
	}
	data, err := json.Marshal(results)
	if err == nil {
		err = os.WriteFile(b.path("results.json"), data, 0o600)
	}
	if err != nil {
		return nil, err
	}
	return wire.Start(exec.CommandContext(b.ctx, b.path("floor.exe"), b.path("results.json")))
}

// A record is the reads and moves of some play.
type record struct{ reads, moves []wire.Exchange }

// step reads a game and moves in it.
func (b *bench) step(p *wire.Process, m *drill.Match, into *record) error {
	move, err := m.Look(b.ctx, p.Call, b.chance)
	if move == nil {
		return err
	}
	into.reads = append(into.reads, p.Last)
	err = move(b.ctx)
	into.moves = append(into.moves, p.Last)
	return err
}

func (b *bench) playOut(p *wire.Process, game string, into *record) error {
	m, err := drill.Start(b.ctx, p.Call, game, b.chance)
	for err == nil && !m.Over && (game != "chess" || m.Version < chessPlies) {
		err = b.step(p, m, into)
	}
	return err
}

func median(exchanges []wire.Exchange) time.Duration {
	var times Times
	for _, e := range exchanges {
		times = append(times, e.Took())
	}
	return times.Median()
}

// typical returns the exchange whose answer has the median size.
func typical(exchanges []wire.Exchange) wire.Exchange {
	bySize := slices.SortedFunc(slices.Values(exchanges), func(a, b wire.Exchange) int { return len(a.Answer) - len(b.Answer) })
	return bySize[len(bySize)/2]
}

// calls plays whole games of Codenames on both stores, with the floor between them.
func (b *bench) calls() error {
	file, fileErr := b.serve(b.path("calls.db"))
	mem, memErr := b.serve("memory")
	scratch, scratchErr := os.Create(b.path("fsync"))
	if err := errors.Join(fileErr, memErr, scratchErr); err != nil {
		return err
	}
	defer file.Close()
	defer mem.Close()
	defer scratch.Close()
	var warmUp, onFile, inMemory, onFloor, chess record
	for range benchGames / 4 {
		if err := errors.Join(b.playOut(file, "codenames", &warmUp), b.playOut(mem, "codenames", &warmUp)); err != nil {
			return err
		}
	}
	read, move := typical(warmUp.reads), typical(warmUp.moves)
	floor, err := b.floor(read, move)
	if err != nil {
		return err
	}
	defer floor.Close()
	repeat := func(e wire.Exchange, into *[]wire.Exchange) error {
		err := floor.Send(b.ctx, "", e.Tool, e.Request)
		*into = append(*into, floor.Last)
		return err
	}
	var syncs Times
	for n := range benchGames {
		if n%4 == 0 {
			err = b.playOut(mem, "chess", &chess)
		}
		if err := errors.Join(b.playOut(file, "codenames", &onFile), b.playOut(mem, "codenames", &inMemory)); err != nil {
			return err
		}
		for range 20 {
			err = errors.Join(err, repeat(read, &onFloor.reads), repeat(move, &onFloor.moves))
		}
		for range 5 {
			_, writeErr := scratch.Write(make([]byte, 4096))
			started := time.Now()
			err = errors.Join(err, writeErr, scratch.Sync())
			syncs = append(syncs, time.Since(started))
		}
		if err != nil {
			return err
		}
	}
	b.compare("A read on the default store, against the floor", median(onFile.reads), median(onFloor.reads))
	b.compare("A move on the memory store, against the floor", median(inMemory.moves), median(onFloor.moves))
	b.compare("A chess move between two callers, against a Codenames move", median(chess.moves), median(inMemory.moves))
	b.compare("A durable move, against 3 floors and an fsync of "+show(syncs.Median()), median(onFile.moves), 3*median(onFloor.moves)+syncs.Median())
	return nil
}

// firstList times a server from its start to its answer to tools/list.
func (b *bench) firstList(start func() (*wire.Process, error), into *Times) (cpu time.Duration, _ error) {
	started := time.Now()
	p, err := start()
	if err != nil {
		return 0, err
	}
	err = p.ListTools(b.ctx)
	*into = append(*into, time.Since(started))
	if err := errors.Join(err, p.Close()); err != nil {
		return 0, err
	}
	return p.Cmd.ProcessState.UserTime() + p.Cmd.ProcessState.SystemTime(), nil
}

func (b *bench) start() error {
	ours := func() (*wire.Process, error) { return b.serve(b.path("calls.db")) }
	compact := func() (*wire.Process, error) { return b.serve(b.path("calls.db"), "--tools", "compact") }
	if err := os.WriteFile(b.path("two.json"), []byte(`{"a": {}, "b": {}}`), 0o600); err != nil {
		return err
	}
	floor := func() (*wire.Process, error) {
		return wire.Start(exec.CommandContext(b.ctx, b.path("floor.exe"), b.path("two.json")))
	}
	var wall, cpu [3]Times
	for range starts {
		for i, start := range []func() (*wire.Process, error){floor, ours, compact} {
			used, err := b.firstList(start, &wall[i])
			if err != nil {
				return err
			}
			cpu[i] = append(cpu[i], used)
		}
	}
	b.compare("Start to first tools/list, against the floor", wall[1].Median(), wall[0].Median())
	b.compare("  CPU time, to its exit", cpu[1].Median(), cpu[0].Median())
	b.compare("The same with --tools compact", wall[2].Median(), wall[0].Median())
	b.compare("  CPU time, to its exit", cpu[2].Median(), cpu[0].Median())

	p, err := ours()
	if err != nil {
		return err
	}
	defer p.Close()
	var list struct {
		Result struct {
			Tools []struct {
				Name, Description string
				InputSchema       json.RawMessage
			}
		}
	}
	if err := errors.Join(p.ListTools(b.ctx), json.Unmarshal(p.Last.Answer, &list)); err != nil {
		return err
	}
	size := 0
	for _, tool := range list.Result.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.InputSchema)
	}
	time.Sleep(time.Second)
	b.row("Memory when idle", memory(p.Cmd.Process.Pid, "VmRSS"), "", "")
	b.row("  Its own, without the binary's pages that processes share", memory(p.Cmd.Process.Pid, "RssAnon"), "", "")
	b.row("Names, descriptions and input schemas", fmt.Sprintf("%d tools, %.1f KB", len(list.Result.Tools), float64(size)/1000), "", "")
	return nil
}
