package table_test

import (
	"slices"
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
	"github.com/gametable-mcp/gametable/internal/game/dominion"
	dominionrules "github.com/gametable-mcp/gametable/internal/game/dominion/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

func TestACallerPlaysAWholeGameFromTheRepliesAlone(t *testing.T) {
	forEachGame(t, func(w *world) {
		for seat := 1; seat <= w.seats; seat++ {
			in := w.setup(w.bot)
			in.Seats[seat-1] = api.SeatRequest{Player: "me", Name: "Ada"}
			s := w.open(in)
			view := s.view(seat)
			for view.Status == api.StatusActive {
				w.equal(view.Due, []int{seat})
				view = must(s.move(seat, w.choose(view), view.Version))
			}
			if len(scores(view)) != w.seats || view.Result == "" || len(view.Due)+len(view.LegalMoves) > 0 {
				w.Errorf("the game ended as %+v", view)
			}
			w.equal(view.Seats[seat-1].Name, "Ada")
			w.refused(second(s.move(seat, "pass", 0)), api.ErrNameGameOver)
		}
	})
}

func TestRandomPlayersFinishUnattendedAndASeedRepeatsTheirGame(t *testing.T) {
	forEachGame(t, func(w *world) {
		first, again := w.open(w.setup("random")), w.open(w.setup("random"))
		w.restart() // in mid-game, on all but the fastest machine
		a, b := first.wait(0), again.wait(0)
		w.equal(a.Status, api.StatusFinished)
		w.equal([]any{a.View, a.Result, a.Version, scores(a)}, []any{b.View, b.Result, b.Version, scores(b)})
	})
}

func TestARestartAtEveryMoveChangesNothing(t *testing.T) {
	forEachGame(t, func(w *world) {
		steady := newWorld(w.T, w.game).open(w.setup("me"))
		s := w.open(w.setup("me"))
		for range 20 {
			w.restart()
			for seat := range w.seats + 1 {
				got, want := s.view(seat), steady.view(seat)
				got.TableID = want.TableID
				w.equal(got, want)
			}
			s.step()
			steady.step()
		}
	})
}

func TestAMoveIsCheckedInOneOrder(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me"))
		s.step()
		before := s.view(0)
		due := before.Due[0]
		idle, stale := due%w.seats+1, before.Version-1
		s.tokens[99] = "seat_wrong"
		w.refused(second(s.move(99, "nonsense", stale)), "INVALID_TOKEN")
		w.refused(second(s.move(idle, "nonsense", stale)), api.ErrNameNotYourTurn)
		w.refused(second(s.move(due, "nonsense", stale)), "VERSION_CONFLICT")
		w.refused(second(s.move(due, "nonsense", before.Version)), api.ErrNameIllegalMove)
		w.equal(s.view(0), before)
	})
}

func TestARetriedMoveIsMadeOnce(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me", w.bot))
		in := &api.TableMoveInput{TableID: s.id, Token: s.tokens[1], Move: w.choose(s.view(1))}
		first := must(w.host.TableMove(w.Context(), in, contract.WithRequestID("once")))
		w.equal(must(w.host.TableMove(w.Context(), in, contract.WithRequestID("once"))), first)
		w.equal(s.view(1).Version, first.Version)
	})
}

func TestASeatIsToldEachEventOnce(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me", w.bot))
		moved := must(s.move(1, w.choose(s.view(1)), 0))
		if len(moved.Events) == 0 || len(s.view(1).Events) > 0 {
			w.Errorf("the move told %q, and the next look %q", moved.Events, s.view(1).Events)
		}

		s = w.open(w.setup("me"))
		s.playUntilDue(2)
		must(s.move(2, w.choose(s.view(2)), 0))
		s.playUntilDue(1)
		looked := s.view(1)
		moved = must(s.move(1, w.choose(looked), 0))
		if len(looked.Events) == 0 || len(moved.Events) == 0 || slices.Contains(moved.Events, looked.Events[0]) {
			w.Errorf("the look told %q, and the move %q", looked.Events, moved.Events)
		}
	})
}

func TestTheTextSaysAllThatTheDataDoes(t *testing.T) {
	forEachGame(t, func(w *world) {
		var text string
		created := must(w.host.TableCreate(w.Context(), w.setup("me", w.bot), contract.WithText(&text)))
		for _, part := range slices.Concat([]string{created.TableID, created.Seats[0].Token, created.View, created.Next}, created.LegalMoves, created.Events) {
			w.contains(text, part)
		}
		guides := must(w.host.ReadGames(w.Context())).Games
		w.contains(created.View, guides[slices.IndexFunc(guides, func(g api.GameGuide) bool { return g.Game == w.name })].HowToPlay)
		if strings.Contains(strings.ToLower(text), "evaluation") {
			w.Errorf("there is an evaluation in:\n%s", text)
		}
	})
}

func TestAWaitEndsWhenTheSeatIsDue(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me"))
		waiter := s.view(0).Due[0]%w.seats + 1
		woken := make(chan *api.Table)
		go func() { woken <- s.wait(waiter) }()
		s.playUntilDue(waiter)
		w.equal((<-woken).Due, []int{waiter})
	})
}

func TestEarlierVersionsStayAsTheyWere(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me"))
		s.step()
		then := s.view(0)
		s.step()
		s.step()
		past := must(w.host.TableView(w.Context(), &api.TableViewInput{TableID: s.id, AtVersion: then.Version}))
		w.equal([]any{past.View, past.Summary}, []any{then.View, then.Summary})
	})
}

func TestDealingTheSecretsAgainChangesNoView(t *testing.T) {
	forEachGame(t, func(w *world) {
		if w.redeal == nil {
			return
		}
		s := w.open(w.setup("me"))
		look := func(seat int) []any {
			view := must(w.host.TableView(w.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[seat], SinceVersion: new(0), State: true}))
			return []any{view.View, view.Events, view.LegalMoves, view.Next, view.Seats, view.State}
		}
		noticed := false
		for move := 0; move < 12 && s.view(0).Status == api.StatusActive; move++ {
			ignorant, onlooker, knowing := look(2), look(0), look(1)[0]
			w.redeal(w, s.id, 2)
			w.equal(look(2), ignorant)
			w.equal(look(0), onlooker)
			noticed = noticed || look(1)[0] != knowing
			s.step()
		}
		if !noticed {
			w.Error("seat 1 never saw its secrets change, so nothing was tested")
		}
	})
}

func rig[State, Event any](w *world, id string, edit func(*State)) {
	stored := table.NewRepository(w.server.Services.DB, w.name, table.Migration[State, Event]{})
	must(stored.Update(caller.With(w.Context(), caller.Caller{Agent: "ann"}), id, func(c *table.Change[State, Event]) error {
		edit(&c.State)
		return nil
	}))
}

func redealCodenames(w *world, id string, _ int) {
	rig[rules.Game, rules.Event](w, id, func(g *rules.Game) {
		w.chance.Shuffle(len(g.Board), func(i, j int) {
			if a, b := &g.Board[i], &g.Board[j]; !a.Revealed && !b.Revealed {
				a.Color, b.Color = b.Color, a.Color
			}
		})
	})
}

func redealDominion(w *world, id string, seat int) {
	rig[dominion.State, dominionrules.Event](w, id, func(s *dominion.State) {
		for i := range s.Game.Players {
			p := &s.Game.Players[i]
			cards, held := p.Deck, 0
			if i != seat-1 {
				cards, held = append(p.Hand.Cards(), cards...), p.Hand.Len()
			}
			w.chance.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
			if p.Deck = cards[held:]; i != seat-1 {
				p.Hand = dominionrules.PileOf(cards[:held]...)
			}
		}
	})
}

func TestABadSetupIsRefusedWithTheWayOut(t *testing.T) {
	forEachGame(t, func(w *world) {
		for want, spoil := range map[string]func(*api.TableCreateInput){
			"Choose from codenames, chess, dominion": func(in *api.TableCreateInput) { in.Game = "go" },
			"seats, not 9. Give fewer":               func(in *api.TableCreateInput) { in.Seats = slices.Repeat(in.Seats[:1], 9) },
			"Choose me, user":                        func(in *api.TableCreateInput) { in.Seats[0].Player = "human" },
			"Nobody":                                 func(in *api.TableCreateInput) { in.Seats[0].Player = "bot:Nobody" },
			"colour":                                 func(in *api.TableCreateInput) { in.Options = []byte(`{"colour": 1}`) },
			"one line":                               func(in *api.TableCreateInput) { in.Seats[0].Name = "a\nb" },
		} {
			in := w.setup("me")
			spoil(in)
			if _, err := w.host.TableCreate(w.Context(), in); err == nil {
				w.Errorf("accepted, instead of %q", want)
			} else {
				w.contains(err.Error(), want)
			}
		}
		w.equal(must(w.host.TableList(w.Context(), nil)).Tables, []any{})
	})
}
