package table_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func (w *world) chessGame(options string, players ...string) *sitting {
	w.options = options
	return w.open(w.setup(players...))
}

// play makes moves, each after the number of its seat.
func (s *sitting) play(moves ...string) (last *api.Table) {
	for _, move := range moves {
		last = must(s.move(int(move[0]-'0'), move[2:], 0))
	}
	return last
}

func TestADrawOfferStandsUntilTheOtherSideMoves(t *testing.T) {
	w := worldOf(t, "chess")
	s := w.chessGame("{}", "me")
	w.refused(second(s.move(2, "accept", 0)), api.ErrNameIllegalMove)
	w.contains(s.play("1 Offer a draw", "1 e4").Next, "waits for the answer")
	w.contains(s.view(2).Next, "White offers a draw: send accept or decline")
	w.refused(second(s.move(1, "accept", 0)), api.ErrNameIllegalMove)
	s.play("2 e5")
	w.refused(second(s.move(2, "accept draw", 0)), api.ErrNameIllegalMove)

	s.play("2 draw", "1 decline")
	w.refused(second(s.move(2, "draw", 0)), api.ErrNameIllegalMove)
	drawn := s.play("1 Nf3", "2 draw", "1 draw")
	w.equal([]any{drawn.Result, scores(drawn)}, []any{"Draw by agreement (1/2-1/2).", []float64{0.5, 0.5}})
	w.refused(second(s.move(1, "takeback", 0)), api.ErrNameGameOver)
}

func TestATakeBackUndoesTheAskersLastMoveIfTheOtherSideAgrees(t *testing.T) {
	w := worldOf(t, "chess")
	s := w.chessGame(`{"pgn": "1. e4 e5"}`, "me")
	start := s.view(0).View
	w.refused(second(s.move(1, "takeback", 0)), api.ErrNameIllegalMove)
	w.equal(s.play("1 Ke2", "1 take back", "2 accept").Events, []string{"Black accepts.", "Taken back: 2. Ke2"})
	w.equal(s.view(0).View, start)
	w.equal(s.play("1 Nf3", "2 Nc6", "1 undo", "2 accept").Due, []int{1})
	w.equal(s.view(0).View, start)

	s.play("1 Nf3", "2 Nc6", "1 undo", "1 Bb5")
	w.refused(second(s.move(2, "accept", 0)), api.ErrNameIllegalMove)
}

func TestTheComputerGrantsTakeBacksButNoDrawThatItNeedNot(t *testing.T) {
	w := worldOf(t, "chess")
	say := func(id any, move string) *gametest.Result {
		return w.host.call(w, "make_chess_move", object{"sessionId": id, "move": move})
	}
	against := object{"aiOpponent": "Negamax", "difficulty": 1, "playerColor": "white"}
	id := w.host.do(w, "create_chess_game", against).Field("sessionId")
	say(id, "e4")
	w.equal(strings.Split(say(id, "draw").Text, "\n")[0], "White offers a draw. Black declines.")
	back := say(id, "takeback")
	w.equal([]any{back.Field("movesPlayed"), back.Field("yourTurn")}, []any{0, true})
	w.equal(say(id, "d4").Field("moveHistory.0"), "d4")

	against["fen"] = "4k3/p7/8/8/8/8/8/3QK3 w - - 0 1"
	w.equal(say(w.host.do(w, "create_chess_game", against).Field("sessionId"), "draw").Field("reason"), "agreement")

	id = w.host.do(w, "create_tournament", object{"agentId": "x", "playerColor": "white", "difficulty": 1}).Field("sessions.Negamax")
	say(id, "e4")
	w.contains(say(id, "takeback").Text, "not taken back in a rated game")
}

// inFakeTime runs a test of chess in which only sleeping moves the clock.
func inFakeTime(t *testing.T, test func(*world)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(newWorld(t, games[0], "--store", "memory")) })
}

func TestClocksRunForWhoeverIsDueAndGainTheIncrement(t *testing.T) {
	inFakeTime(t, func(w *world) {
		s := w.chessGame(`{"clockSeconds": 60, "incrementSeconds": 2}`, "me", "open")
		clocks := func() []*float64 { return []*float64{s.view(0).Seats[0].SecondsLeft, s.view(0).Seats[1].SecondsLeft} }
		time.Sleep(time.Hour)
		s.tokens[2] = must(w.host.TableJoin(w.Context(), &api.TableJoinInput{TableID: s.id})).Token
		time.Sleep(10 * time.Second)
		s.play("1 draw", "1 e4")
		time.Sleep(5 * time.Second)
		w.equal(clocks(), []int{52, 55})
		s.play("2 decline", "1 takeback", "2 accept")
		w.equal(clocks(), []int{52, 55})
		board := w.host.do(w, "get_board_state", object{"sessionId": s.id})
		w.equal(board.Field("clock"), object{"white": 52, "black": 55, "running": "white", "increment": 2})
		w.contains(board.Field("pgn").(string), `[TimeControl "60+2"]`)

		time.Sleep(51 * time.Second)
		w.equal(s.view(0).Status, api.StatusActive)
		time.Sleep(time.Second)
		w.refused(second(s.move(1, "e4", 0)), api.ErrNameGameOver)
		w.equal([]any{s.view(0).Result, clocks()}, []any{"White ran out of time. Black wins.", []int{0, 55}})
	})
}

func TestAFlagFallsToADrawAgainstABareKing(t *testing.T) {
	inFakeTime(t, func(w *world) {
		s := w.chessGame(`{"clockSeconds": 10, "fen": "4k3/8/8/8/8/8/8/3QK3 w - - 0 1"}`, "me")
		w.equal(scores(s.wait(0)), []float64{0.5, 0.5})
	})
}

func TestAnOfferEndsTheOtherSidesWait(t *testing.T) {
	inFakeTime(t, func(w *world) {
		s := w.chessGame("{}", "me")
		time.AfterFunc(time.Second, func() { s.play("1 draw") })
		began := time.Now()
		w.contains(s.wait(2).Next, "White offers a draw")
		w.equal(time.Since(began), time.Second)
	})
}
