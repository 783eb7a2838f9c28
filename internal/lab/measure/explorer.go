package measure

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/engine/book"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

const (
	collectionGames = 100_000
	lookUps         = 500
	// lookUpPlies is how deep into a game a look-up goes, at most.
	lookUpPlies = 24
)

// explorer imports a large collection, and looks up positions of its games.
func (b *bench) explorer() error {
	positions, err := b.writeCollection(b.path("collection.pgn"))
	if err != nil {
		return err
	}
	if err := b.importCollection(b.path("collection.pgn"), b.path("explorer.db")); err != nil {
		return err
	}
	p, err := b.serve(b.path("explorer.db"))
	if err != nil {
		return err
	}
	defer p.Close()
	var times Times
	for _, fen := range positions {
		var found chessapi.ChessExploreOutput
		if err := p.Call(b.ctx, "chess_explore", chessapi.ChessExploreInput{FEN: fen}, &found); err != nil {
			return err
		}
		if found.Games == 0 {
			return fmt.Errorf("no game was found for %s", fen)
		}
		times = append(times, p.Last.Took())
	}
	b.row("A look-up in them: median, p99", show(times.Median())+", "+show(times.Quantile(0.99)), "", "")
	return nil
}

// writeCollection writes games that follow the book and then go on at random, and returns some of their positions.
func (b *bench) writeCollection(path string) (positions []string, _ error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	out := bufio.NewWriter(file)
	for n := range collectionGames {
		game := rules.NewGame(rules.Start())
		for game.Plies() < chessPlies && game.Ending() == rules.NotEnded {
			m := book.Standard().Pick(game.Position(), b.chance)
			if m == rules.NoMove {
				moves := game.Position().LegalMoves()
				m = moves[b.chance.IntN(len(moves))]
			}
			game.Play(m)
		}
		record := rules.Record{Game: game, Result: game.Result()}
		if record.Result == rules.Undecided {
			record.Result = []rules.Result{rules.WhiteWins, rules.Draw, rules.BlackWins}[n%3]
		}
		fmt.Fprintln(out, record.PGN())
		if n%(collectionGames/lookUps) == 0 {
			positions = append(positions, game.PositionAt(b.chance.IntN(min(lookUpPlies, game.Plies()))).FEN())
		}
	}
	return positions, errors.Join(out.Flush(), file.Close())
}

func (b *bench) importCollection(path, store string) error {
	cmd, err := gametest.Command(b.ctx, "explorer", "import", path, "--store", store)
	if err != nil {
		return err
	}
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	ended, peak := make(chan error), 0
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			b.row(fmt.Sprintf("Importing %d games: time, peak memory", collectionGames), fmt.Sprintf("%.1f s, %.0f MB", time.Since(started).Seconds(), float64(peak)/1e6), "", "")
			return err
		case <-time.After(20 * time.Millisecond):
			peak = max(peak, memoryBytes(cmd.Process.Pid, "VmHWM"))
		}
	}
}
