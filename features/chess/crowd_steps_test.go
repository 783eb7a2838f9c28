package chess_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/cucumber/godog"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// A rival is one of many agents that play at once.
type rival struct {
	client *gametest.Client
	// seen holds, by game, the moves that it sent and the replies that it got.
	seen map[string][]any
}

func (w *world) crowdSteps(sc *godog.ScenarioContext) {
	var rivals []*rival
	sc.Step(`^(\d+) agents at once play (\d+) games? of (\d+) moves against "([^"]*)"$`, func(agents, games, moves int, names string) error {
		for i := range agents {
			client, err := w.client(fmt.Sprint("agent", i))
			if err != nil {
				return err
			}
			rivals = append(rivals, &rival{client: client, seen: map[string][]any{}})
		}
		opponents := strings.Split(names, ", ")
		failures := make([]error, agents)
		var playing sync.WaitGroup
		for i, r := range rivals {
			playing.Go(func() {
				for game := range games {
					failures[i] = errors.Join(failures[i], r.play(opponents[i%len(opponents)], moves, i*games+game))
				}
			})
		}
		playing.Wait()
		return errors.Join(failures...)
	})
	sc.Step(`^each of those agents finds its own games alone, with the moves that it saw$`, func() error {
		for _, r := range rivals {
			if err := r.checkGames(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *rival) call(tool string, args arguments) (*gametest.Result, error) {
	result, err := r.client.Call(context.Background(), tool, args)
	if err == nil && result.Refusal != nil {
		return nil, fmt.Errorf("%s: %s", tool, result.Text)
	}
	return result, err
}

// play picks its moves by variation, so that games differ.
func (r *rival) play(opponent string, moves, variation int) error {
	result, err := r.call("create_chess_game", arguments{"aiOpponent": opponent, "playerColor": "white", "difficulty": 1, "seed": fmt.Sprint(variation)})
	if err != nil {
		return err
	}
	id := result.Field("sessionId").(string)
	for range moves {
		legal := result.Field("legalMoves").([]any)
		move := legal[variation%len(legal)]
		if result, err = r.call("make_chess_move", arguments{"sessionId": id, "move": move}); err != nil {
			return err
		}
		r.seen[id] = append(r.seen[id], move)
		reply := result.Field("aiResponse")
		if reply != nil {
			r.seen[id] = append(r.seen[id], reply)
		}
		if result.Field("gameStatus") != "active" {
			break
		}
		if reply == nil {
			return fmt.Errorf("%s did not answer %v", opponent, move)
		}
	}
	return nil
}

func (r *rival) checkGames() error {
	listed, err := r.call("list_chess_games", arguments{})
	if err != nil {
		return err
	}
	games := listed.Field("games").([]any)
	if len(games) != len(r.seen) {
		return fmt.Errorf("an agent with %d games lists %d", len(r.seen), len(games))
	}
	for _, game := range games {
		id := at(game, "sessionId").(string)
		board, err := r.call("get_board_state", arguments{"sessionId": id})
		if err != nil {
			return err
		}
		if stored := board.Field("moveHistory"); !reflect.DeepEqual(stored, r.seen[id]) {
			return fmt.Errorf("game %s holds %v, and its agent saw %v", id, stored, r.seen[id])
		}
	}
	return nil
}
