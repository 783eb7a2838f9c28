package hard_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/standin"
)

// A family is the table tools, or a game's own.
type family string

const (
	tableTools family = "table tools"
	ownTools   family = "own tools"
)

var (
	families   = []family{tableTools, ownTools}
	tableGames = []string{"chess", "codenames", "dominion"}
)

// chooseMove plays for a quick end: the fool's mate, big money, or the first card.
func chooseMove(view tableView) string {
	for _, move := range []string{"Qh4#", "f3", "g4", "e5", "buy Province", "buy Gold", "buy Silver", "end_turn"} {
		if slices.Contains(view.LegalMoves, move) {
			return move
		}
	}
	if len(view.LegalMoves) > 0 {
		return view.LegalMoves[0]
	}
	return "qz" + strings.Map(func(digit rune) rune { return rune("bcdfghjklm"[digit-'0']) }, fmt.Sprint(view.Version)) + " 1"
}

// move moves for the first of the tokens that is due, and reports whether one was.
func (c client) move(tools family, id string, tokens []string) bool {
	c.t.Helper()
	for _, token := range tokens {
		view := c.view(object{"table_id": id, "token": token})
		if !slices.Contains(view.Due, view.Seat) {
			continue
		}
		if view.Game == "codenames" {
			assassin := c.assassin(id, tokens)
			view.LegalMoves = slices.DeleteFunc(view.LegalMoves, func(word string) bool { return word == assassin })
		}
		move := chooseMove(view)
		switch {
		case tools == tableTools:
			c.do("table_move", object{"table_id": id, "token": token, "move": move})
		case view.Game == "chess":
			c.do("make_chess_move", object{"sessionId": id, "playerToken": token, "move": move})
		case view.Game == "dominion":
			c.do("game_execute", object{"gameId": id, "playerToken": token, "move": move})
		case len(view.LegalMoves) == 0:
			c.do("give_clue", object{"game_id": id, "player_token": token, "word": strings.Fields(move)[0], "number": 1})
		default:
			c.do("make_guess", object{"game_id": id, "player_token": token, "word": move})
		}
		return true
	}
	return false
}

// assassin returns that card's word, if one of the tokens is shown the key.
func (c client) assassin(id string, tokens []string) string {
	for _, token := range tokens {
		var view struct {
			Board []struct{ Word, Color string }
		}
		check(c.t, c.do("get_board_view", object{"game_id": id, "player_token": token}).Decode(&view))
		for _, card := range view.Board {
			if card.Color == "assassin" {
				return card.Word
			}
		}
	}
	return ""
}

// await returns the table once it is as wanted.
func (c client) await(id string, wanted func(tableView) bool) tableView {
	c.t.Helper()
	view := c.view(object{"table_id": id})
	for !wanted(view) {
		since := view.Version
		view = c.view(object{"table_id": id, "since_version": since, "wait_seconds": 60})
		if view.Version == since {
			c.t.Fatalf("the table stands still: %+v", view)
		}
	}
	return view
}

func finished(view tableView) bool { return view.Status == "finished" }

// standIns serves four models: small plays, mute never names a move, idle
// passes whenever it may, and slow hangs once it has given its answers.
type standIns struct {
	slowAnswers atomic.Int64
	// Flags give a server the models, and the chess opponent OpenAI.
	Flags []string
}

func startStandIns(t *testing.T, slowAnswers int64) *standIns {
	models := &standIns{}
	models.slowAnswers.Store(slowAnswers)
	endpoint := standin.Start(func(w http.ResponseWriter, call standin.Call) {
		move := standin.Move(call.Prompt())
		switch {
		case call.Model == "slow" && models.slowAnswers.Add(-1) < 0:
			select {
			case <-call.Request.Context().Done():
			case <-t.Context().Done():
			}
			return
		case call.Model == "mute":
			move = "I would rather not say."
		case call.Model == "idle" && strings.Contains(move, "guesses"):
			move = `{"guesses": []}`
		case call.Model == "idle" && strings.Contains(move, "end_turn"):
			move = `{"move": "end_turn"}`
		}
		standin.Say(w, move, "stop")
	})
	t.Cleanup(endpoint.Close)
	path := filepath.Join(t.TempDir(), "models.toml")
	file := endpoint.Table("small") + endpoint.Table("mute") + endpoint.Table("idle") + endpoint.Table("slow")
	check(t, os.WriteFile(path, []byte(file), 0o600))
	models.Flags = []string{"--models", path, "--openai-url", endpoint.URL + "/v1", "--openai-model", "small"}
	return models
}

// sampler is a client whose own model plays.
func sampler(agent string) gametest.Options {
	return gametest.Options{Agent: agent, Sample: func(_ context.Context, _, prompt string) (string, error) { return standin.Move(prompt), nil }}
}
