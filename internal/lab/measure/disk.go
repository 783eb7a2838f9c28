package measure

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/wodapi"
	chess "github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/lab/measure/drill"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
)

// sizeOnDisk returns the kilobytes by which play makes a new store's file grow,
// free pages and indexes included, for each of some times that it is done.
func (b *bench) sizeOnDisk(times int, play func(*wire.Process) error) (float64, error) {
	path := b.path(fmt.Sprint("disk", b.chance.Uint64(), ".db"))
	var sizes [2]int64
	for i, rounds := range []int{0, times} {
		p, err := b.serve(path)
		if err != nil {
			return 0, err
		}
		err = p.ListTools(b.ctx)
		for ; rounds > 0 && err == nil; rounds-- {
			err = play(p)
		}
		if err := errors.Join(err, p.Close()); err != nil {
			return 0, err
		}
		info, err := os.Stat(path)
		if err != nil {
			return 0, err
		}
		sizes[i] = info.Size()
	}
	return float64(sizes[1]-sizes[0]) / 1000 / float64(times), nil
}

func (b *bench) disk() error {
	var slowest, latest time.Duration
	short, shortErr := b.sizeOnDisk(2, func(p *wire.Process) error {
		_, err := b.playChess(p, 300)
		return err
	})
	long, longErr := b.sizeOnDisk(2, func(p *wire.Process) error {
		m, err := b.playChess(p, 600)
		if err == nil && latest == 0 {
			slowest, latest, err = b.readVersions(p, m)
		}
		return err
	})
	codenames, codenamesErr := b.sizeOnDisk(benchGames, func(p *wire.Process) error { return b.playOut(p, "codenames", &record{}) })
	inventory, inventoryErr := b.sizeOnDisk(1, b.fillInventory)
	if err := errors.Join(shortErr, longErr, codenamesErr, inventoryErr); err != nil {
		return err
	}
	kilobytes := func(size float64) string { return fmt.Sprintf("%.0f KB", size) }
	b.row("A chess game of 600 plies on disk, against one of 300", kilobytes(long), kilobytes(short), fmt.Sprintf("%.2f", long/short))
	b.compare("Reading the dearest of every 20th version of it, against the last", slowest, latest)
	b.row("A game of Codenames on disk", kilobytes(codenames), "", "")
	b.row("100 items of 2 KB in one inventory on disk", kilobytes(inventory), "", "")
	return nil
}

// longGame returns random legal moves that do not end the game. It saves its
// captures and pawn moves for when the fifty-move rule is near.
func longGame(plies int, chance *rand.Rand) []chess.Move {
	for {
		game, _ := chess.Replay("", nil) // the usual position is valid
		for tries := 0; game.Plies() < plies && tries < 100; tries++ {
			legal, next := game.Position().LegalMoves(), game.Clone()
			next.Play(legal[chance.IntN(len(legal))])
			resets, due := next.Position().HalfmoveClock() == 0, game.Position().HalfmoveClock() > 20
			if next.Ending() == chess.NotEnded && (resets == due || tries > 30) {
				game, tries = next, 0
			}
		}
		if game.Plies() == plies {
			return game.Moves()
		}
	}
}

func (b *bench) playChess(p *wire.Process, plies int) (*drill.Match, error) {
	m, err := drill.Start(b.ctx, p.Call, "chess", b.chance)
	if err != nil {
		return nil, err
	}
	for ply, move := range longGame(plies, b.chance) {
		in := chessapi.MakeChessMoveInput{SessionID: m.ID, PlayerToken: m.Tokens[ply%2], Move: move.String()}
		if err := p.Call(b.ctx, "make_chess_move", in, &struct{}{}); err != nil {
			return nil, err
		}
		m.Version++
	}
	return m, nil
}

func (b *bench) readVersions(p *wire.Process, m *drill.Match) (slowest, latest time.Duration, _ error) {
	for version := m.Version; version > 0; version -= 20 {
		var times Times
		for range 9 {
			in := chessapi.GetLegalMovesInput{SessionID: m.ID, PlayerToken: m.Tokens[0], AtVersion: version}
			if err := p.Call(b.ctx, "get_legal_moves", in, &struct{}{}); err != nil {
				return 0, 0, err
			}
			times = append(times, p.Last.Took())
		}
		if slowest = max(slowest, times.Median()); version == m.Version {
			latest = times.Median()
		}
	}
	return slowest, latest, nil
}

func (b *bench) fillInventory(p *wire.Process) error {
	m, err := drill.Start(b.ctx, p.Call, "wod", b.chance)
	for i := 0; i < 100 && err == nil; i++ {
		var text strings.Builder
		for range 2000 {
			text.WriteByte(byte('a' + b.chance.IntN(26)))
		}
		in := wodapi.AddItemInput{Chronicle: m.ID, CharacterID: 1}
		in.Item.Name, in.Item.Description = fmt.Sprint("Letter ", i), text.String()
		err = p.Call(b.ctx, "add_item", in, &struct{}{})
	}
	return err
}
