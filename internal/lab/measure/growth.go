package measure

import (
	"errors"
	"fmt"

	"github.com/gametable-mcp/gametable/internal/lab/measure/drill"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
)

const (
	// fewGames and fewMoves are each compared with ten times as many.
	fewGames, fewMoves = 100, 15
	growthSamples      = 600
)

func (b *bench) compareRecords(what string, large, small record) {
	b.compare("A read "+what, median(large.reads), median(small.reads))
	b.compare("A move "+what, median(large.moves), median(small.moves))
}

func (b *bench) growthOfTheStore() error {
	var (
		servers [2]*wire.Process
		matches [2][]*drill.Match
		records [2]record
		times   [2]Times
	)
	start := func(i int) (*wire.Process, error) { return b.serve(b.path(fmt.Sprint("growth", i, ".db"))) }
	for i, size := range []int{fewGames, 10 * fewGames} {
		p, err := start(i)
		if err != nil {
			return err
		}
		defer p.Close()
		for n := range size {
			m, err := drill.Start(b.ctx, p.Call, drill.Games[n%len(drill.Games)], b.chance)
			if err != nil {
				return err
			}
			matches[i] = append(matches[i], m)
		}
		servers[i] = p
	}
	for n := range growthSamples {
		for i, p := range servers { // as many games of each, so that they are equally far on
			err := b.step(p, matches[i][n%fewGames], &records[i])
			if n < starts {
				_, startErr := b.firstList(func() (*wire.Process, error) { return start(i) }, &times[i])
				err = errors.Join(err, startErr)
			}
			if err != nil {
				return err
			}
		}
	}
	what := fmt.Sprintf("with %d games stored, against %d", 10*fewGames, fewGames)
	b.compare("Start "+what, times[1].Median(), times[0].Median())
	b.compareRecords(what, records[1], records[0])
	return nil
}

// growthOfAGame compares moves only, since the games' reads return their histories.
func (b *bench) growthOfAGame() error {
	p, err := b.serve(b.path("long.db"))
	if err != nil {
		return err
	}
	defer p.Close()
	advanced := func(game string, moves int) (m *drill.Match, err error) {
		if m, err = drill.Start(b.ctx, p.Call, game, b.chance); err != nil {
			return nil, err
		}
		m.Patient = true
		for i := 0; i < moves && err == nil; i++ {
			err = m.Step(b.ctx, p.Call, b.chance)
		}
		return m, err
	}
	for _, game := range drill.Games {
		var early, late record
		for range 10 {
			young, youngErr := advanced(game, fewMoves-5)
			old, oldErr := advanced(game, 10*fewMoves-5)
			err := errors.Join(youngErr, oldErr)
			for i := 0; i < 10 && err == nil; i++ {
				err = errors.Join(b.step(p, young, &early), b.step(p, old, &late))
			}
			if err != nil {
				return err
			}
		}
		b.compare(fmt.Sprintf("Move %d of %s, against move %d", 10*fewMoves, game, fewMoves), median(late.moves), median(early.moves))
	}
	return nil
}
