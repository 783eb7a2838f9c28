package school

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/learn/course"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/opponent"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
)

func newSchool(t *testing.T) *School {
	s := memory.New()
	t.Cleanup(func() { s.Close() })
	return reopen(s)
}

func reopen(s store.Store) *School { return New(s, table.NewDB(s), slog.New(slog.DiscardHandler)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scholarsMate is a game in which the agent ada, as White, mates QLearning.
func scholarsMate() Finished {
	game := must(rules.Replay(rules.StartFEN, strings.Fields("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7")))
	return Finished{SessionID: rand.Text(), Game: game, Result: rules.WhiteWins, Opponent: "QLearning", Difficulty: 5, Agent: "ada"}
}

func keep(t *testing.T, s *School, f Finished) {
	must(table.Transact(t.Context(), s.db, "test", func(tx *table.Tx) (bool, error) { return true, Keep(tx, f) }))
}

var quick = Options{Seed: "1", Effort: 0.002, MatchGames: 2}

func TestARecordHoldsTheGameAndNoAgent(t *testing.T) {
	s := newSchool(t)
	keep(t, s, scholarsMate())
	if data := must(s.store.List(t.Context(), store.Query{Kind: gameKind}))[0].Data; bytes.Contains(data, []byte("ada")) {
		t.Errorf("the record names its agent: %s", data)
	}
	got := must(s.latestGames(t.Context(), 1))[0]
	if got.GameResult != "1-0" || got.Moves[6] != "Qxf7#" || got.Positions[0] != rules.StartFEN || got.GameLength != 7 ||
		got.EndReason != "checkmate" || got.AIOpponent != "QLearning" || got.game.Ending() != rules.Checkmate {
		t.Errorf("got %+v", got.Record)
	}
}

func TestDifficultyFollowsEachAgentsResults(t *testing.T) {
	s, f := newSchool(t), scholarsMate()
	profile, _ := roster.Find(f.Opponent)
	for _, c := range []struct {
		result       rules.Result
		played, want int
	}{{rules.WhiteWins, 5, 6}, {rules.Draw, 6, 6}, {rules.BlackWins, 6, 5}, {rules.WhiteWins, 10, 10}, {rules.BlackWins, 1, 1}} {
		f.Result, f.Difficulty = c.result, c.played
		keep(t, s, f)
		if got := must(s.Difficulty(t.Context(), "ada", profile, 5)); got != c.want {
			t.Errorf("after %s at %d the difficulty is %d, want %d", c.result, c.played, got, c.want)
		}
	}
	if got := must(s.Difficulty(t.Context(), "bob", profile, 3)); got != 3 {
		t.Errorf("an agent without results gets %d, want the 3 that it asked for", got)
	}
}

func TestANewOpponentStartsNearTheAgentsRating(t *testing.T) {
	s := newSchool(t)
	must(table.Transact(t.Context(), s.db, "test", func(tx *table.Tx) (bool, error) {
		return true, tx.Put(strengthKey("ada"), table.Labels{}, strength{Rating: 1720, Games: 4})
	}))
	profile := opponent.Profile{Name: "MCTS", Ratings: []opponent.Rating{{Difficulty: 1, Elo: 1000}, {Difficulty: 10, Elo: 1900}}}
	if got := must(s.Difficulty(t.Context(), "ada", profile, 5)); got != 8 {
		t.Errorf("got %d, want 8", got)
	}
}

func forget(t *testing.T, s *School, id string) {
	must(table.Transact(t.Context(), s.db, "test", func(tx *table.Tx) (bool, error) { return true, s.Forget(t.Context(), tx, id) }))
}

func TestAGameSteersTheBooksOfThoseWhoMaySeeItUntilItIsDeleted(t *testing.T) {
	start := rules.Start()
	standard := newSchool(t).Book(t.Context(), "ada").Continuations(&start)
	for _, private := range []bool{false, true} {
		s, f := newSchool(t), scholarsMate()
		f.Game, f.Private = must(rules.Replay(rules.StartFEN, strings.Fields("e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 f3g5 h7h6 g5f7"))), private
		keep(t, s, f)
		for agent, sees := range map[string]bool{"ada": true, "bob": !private} {
			d := must(reopen(s.store).Digest(t.Context(), agent))
			if d.Games != 1 || d.Results["QLearning"] != (Results{Losses: 1}) || d.Motifs[tactics.KnightFork] != 1 || (len(d.Openings) == 1) != sees {
				t.Errorf("private %t: %s gets %+v", private, agent, d)
			}
			if reflect.DeepEqual(s.Book(t.Context(), agent).Continuations(&start), standard) == sees {
				t.Errorf("private %t: %s has the wrong book", private, agent)
			}
		}
		forget(t, s, f.SessionID)
		if d := must(s.Digest(t.Context(), "ada")); !reflect.DeepEqual(d, newDigest()) || len(must(s.latestGames(t.Context(), 1))) > 0 {
			t.Errorf("after the deletion: %+v", d)
		}
	}
}

func TestTheOldLogBecomesRecordsOfTheGamesThatStillExist(t *testing.T) {
	s := newSchool(t)
	commit := store.Commit{Puts: []store.Record{{Key: oldDigestKey, Data: []byte("{}")}}}
	for _, id := range []string{"kept", "deleted", "doomed"} {
		data := `{"sessionId":"` + id + `","gameResult":"1-0","moves":["e4"],"positions":["` + rules.StartFEN + `"],"gameLength":1}`
		commit.Appends = append(commit.Appends, store.Entry{Stream: oldStream, Data: []byte(data)})
		if id != "deleted" {
			commit.Puts = append(commit.Puts, store.Record{Key: store.Key{Kind: tableKind, ID: id}, Owner: "ada", Data: []byte("{}")})
		}
	}
	if err := s.store.Commit(t.Context(), commit); err != nil {
		t.Fatal(err)
	}
	forget(t, s, "doomed")
	games := must(s.latestGames(t.Context(), 9))
	if len(games) != 1 || games[0].SessionID != "kept" || must(s.Digest(t.Context(), "ada")).Games != 1 || must(store.TakeCensus(t.Context(), s.store)).Entries > 0 {
		t.Errorf("got %+v", games)
	}
}

// sit puts a candidate through the matches of a run.
func sit(t *testing.T, s *School, l *learn.Learner, candidate course.Model, rivals ...rival) Run {
	ctx, abort := context.WithCancelCause(t.Context())
	defer abort(nil)
	term := &term{School: s, Options: Options{Seed: "1", MatchGames: 6}, learner: l, abort: abort}
	if err := errors.Join(term.begin(ctx, 1), term.judge(ctx, candidate, rivals)); err != nil {
		t.Fatal(err)
	}
	return term.run
}

func TestOnlyWeightsThatHoldUpArePromoted(t *testing.T) {
	s, l := newSchool(t), must(learn.Find("QLearning"))
	profile, _ := roster.Find(l.Name)
	ignorant := l.New(nil)

	if run := sit(t, s, l, ignorant, rival{Current, l}); run.Stage != Rejected || s.Opponent(t.Context(), profile) != l {
		t.Errorf("weights that lose: %s", run)
	}
	if run := sit(t, s, l, ignorant, rival{Current, ignorant}, rival{Shipped, l}); run.Stage != Rejected || len(run.Matches) != 2 {
		t.Errorf("weights that equal the current ones and lose to the shipped ones: %s", run)
	}

	able := must(l.Shipped())
	if run := sit(t, s, l, able, rival{Current, ignorant}); run.Stage != Promoted {
		t.Fatalf("weights that win: %s", run)
	}
	other := reopen(s.store)
	playing, promoted := other.Opponent(t.Context(), profile).(course.Model)
	if !promoted || !bytes.Equal(playing.Params().Encode(l.Name), able.Params().Encode(l.Name)) {
		t.Error("another process doesn't play with the promoted weights")
	}
	if err := s.Reset(t.Context(), l); err != nil || other.Opponent(t.Context(), profile) != l {
		t.Errorf("after a reset (%v) it doesn't play with the shipped weights", err)
	}
}

func TestDamagedWeightsGiveWayToTheShippedOnes(t *testing.T) {
	s, l := newSchool(t), must(learn.Find("QLearning"))
	profile, _ := roster.Find(l.Name)
	must(s.amend(t.Context(), l, func(tx *table.Tx, standing *Standing) error {
		standing.PromotedRun = 1
		return tx.Put(weightsKey(l), table.Labels{}, storedWeights{1, []byte("rubbish")})
	}))
	if s.Opponent(t.Context(), profile) != l {
		t.Error("it doesn't play with the shipped weights")
	}
	keep(t, s, scholarsMate())
	if _, err := s.Train(t.Context(), l, quick); err == nil || !strings.Contains(err.Error(), "--reset") {
		t.Errorf("training gave %v, want the way out", err)
	}
}

func TestEveryLearnerStudiesFinishedGames(t *testing.T) {
	s := newSchool(t)
	if _, err := s.Train(t.Context(), learn.Strongest(), quick); !errors.Is(err, ErrNoGames) {
		t.Errorf("with no games: %v", err)
	}
	keep(t, s, scholarsMate())
	games := must(s.latestGames(t.Context(), studiedGames))
	for _, l := range learn.All() {
		if testing.Short() && l.Name != "CNN" && l.Name != "A3C" {
			continue
		}
		term, candidate := s.newTerm(l, quick), must(l.Shipped())
		term.abort = func(err error) { t.Error(err) }
		if err := errors.Join(term.begin(t.Context(), 1), term.study(t.Context(), candidate, games)); err != nil {
			t.Fatal(err)
		}
		if bytes.Equal(candidate.Params().Encode(l.Name), must(l.Shipped()).Params().Encode(l.Name)) {
			t.Errorf("%s learnt nothing", l.Name)
		}
	}
}

func TestOneRunAtATime(t *testing.T) {
	s, l := newSchool(t), must(learn.Find("QLearning"))
	keep(t, s, scholarsMate())
	options := quick
	options.Report = func(Run) {
		if _, err := reopen(s.store).Train(t.Context(), l, quick); !errors.Is(err, ErrBusy) {
			t.Errorf("a second run gave %v", err)
		}
		if err := s.Reset(t.Context(), l); err != nil {
			t.Error(err)
		}
	}
	if _, err := s.Train(t.Context(), l, options); !errors.Is(err, ErrOvertaken) {
		t.Errorf("a run that was reset gave %v", err)
	}

	must(s.amend(t.Context(), l, func(tx *table.Tx, standing *Standing) error {
		standing.Runs = append(standing.Runs, Run{Number: 2, Stage: Training, Updated: tx.Now})
		return nil
	}))
	if run, err := s.Train(t.Context(), l, quick); err != nil || run.Number != 3 {
		t.Errorf("after a run whose process died: %s, %v", run, err)
	}
}

func TestBackgroundTrainingWaitsForNewGames(t *testing.T) {
	s, l := newSchool(t), must(learn.Find("QLearning"))
	var runs []int
	for range 4 {
		keep(t, s, scholarsMate())
		if err := s.trainIfDue(t.Context(), l, Timetable{NewGames: 2, Options: quick}); err != nil {
			t.Fatal(err)
		}
		runs = append(runs, len(must(s.Standing(t.Context(), l)).Runs))
	}
	if want := []int{0, 1, 1, 2}; !slices.Equal(runs, want) {
		t.Errorf("runs after each game: %v, want %v", runs, want)
	}
}
