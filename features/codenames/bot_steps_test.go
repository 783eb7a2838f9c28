package codenames_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/cucumber/godog"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/store"
)

func (w *world) botSteps(sc *godog.ScenarioContext) {
	sc.Step(`^the host has the bot play for (\w+)$`, func(who string) error {
		return w.call("the creator", "codenames_play_turn", args{"player_tokens": []string{w.game.tokens[who]}, "use_bot": true})
	})
	sc.Step(`^the server dies just as a bot in (\w+)'s seat is due, and then (\w+) calls (\w+)$`, func(seat, who, tool string) error {
		if err := w.strand(seat); err != nil {
			return err
		}
		// Not by w.call, whose own look at the game would move the bot.
		r, err := w.client.Call(w.ctx, tool, args{"game_id": w.game.id, "player_token": w.game.tokens[who]})
		if err == nil {
			w.last = answer{text: r.Text, data: r.Data}
		}
		return err
	})
	sc.Step(`^only the (\w+) team is easy$`, func(team string) error {
		g, err := w.public()
		if err != nil {
			return err
		}
		errs := []error{same("the players", len(g.Players), 4)}
		for _, p := range g.Players {
			errs = append(errs, same("whether "+p.Name+" is easy", strings.HasSuffix(p.Name, "(easy)"), string(p.Team) == team))
		}
		return errors.Join(errs...)
	})
	sc.Step(`^every clue in the history names as many of its team's cards as its number$`, w.cluesExplained)
	sc.Step(`^(\w+) can give the first clue of the hint$`, func(who string) error {
		var hint api.CodenamesHintOutput
		if err := json.Unmarshal(w.last.data, &hint); err != nil {
			return err
		}
		return errors.Join(w.giveClue(who, hint.Clues[0].Word, hint.Clues[0].Number), w.noSurprise())
	})
}

// strand leaves in the store what a crash would: a bot that is due and has not
// moved. No call can, so it makes a bot of the player behind the server's back.
func (w *world) strand(who string) error {
	s := w.server.Services.Store
	record, err := s.Get(w.ctx, store.Key{Kind: "codenames", ID: w.game.id})
	if err != nil {
		return err
	}
	name := `"name":"` + who + `"`
	record.Data = bytes.Replace(record.Data, []byte(`"player":"person",`+name), []byte(`"player":"bot",`+name), 1)
	return s.Commit(w.ctx, store.Commit{Puts: []store.Record{record}})
}

func (w *world) cluesExplained() error {
	g, err := w.public()
	if err != nil {
		return err
	}
	colors := map[string]api.Color{}
	for _, card := range g.Board {
		colors[card.Word] = card.Color
	}
	var errs []error
	for _, e := range g.History {
		if e.Type == api.EventTypeClue {
			errs = append(errs, same("the cards meant by "+e.Word, len(e.Meant), *e.Number))
		}
		for _, word := range e.Meant {
			errs = append(errs, same("the colour of "+word, colors[word], e.Team))
		}
	}
	return errors.Join(append(errs, check(len(errs) > 0, "no clue was given"))...)
}
