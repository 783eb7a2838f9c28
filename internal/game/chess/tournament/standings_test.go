package tournament

import (
	"testing"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
)

func TestPerformanceIsTheRatingThatExpectsTheScore(t *testing.T) {
	game := func(outcome api.Outcome, rating int) api.TournamentGame {
		return api.TournamentGame{Outcome: outcome, OpponentRating: &rating}
	}
	win, draw, loss := api.OutcomeWin, api.OutcomeDraw, api.OutcomeLoss
	for name, c := range map[string]struct {
		games []api.TournamentGame
		want  int
	}{
		"a draw":              {[]api.TournamentGame{game(draw, 1500)}, 1500},
		"an even score":       {[]api.TournamentGame{game(win, 1000), game(loss, 2000)}, 1500},
		"three in four":       {[]api.TournamentGame{game(win, 1500), game(draw, 1500)}, 1691}, // 400 log10(3) above
		"nothing but a loss":  {[]api.TournamentGame{game(loss, 1500)}, 1309},
		"unrated, unfinished": {[]api.TournamentGame{game(draw, 900), {Outcome: win}, game(api.OutcomeActive, 2500)}, 900},
	} {
		if got := performance(c.games); got == nil || *got != c.want {
			t.Errorf("%s: got %v, want %d", name, got, c.want)
		}
	}
	if got := performance([]api.TournamentGame{{Outcome: win}}); got != nil {
		t.Errorf("without a rated game it is %d", *got)
	}
}
