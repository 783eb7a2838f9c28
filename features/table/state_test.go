package table_test

import (
	"bytes"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/codegen/check"
	"github.com/gametable-mcp/gametable/internal/server"
)

func (s *sitting) state(seat int) string {
	return string(must(s.host.TableView(s.Context(), &api.TableViewInput{TableID: s.id, Token: s.tokens[seat], State: true})).State)
}

func TestAStateFitsItsGamesSchema(t *testing.T) {
	forEachGame(t, func(w *world) {
		schema := must(check.Compile(string(must(server.Bundle()).Files[w.name+"/documents/seat_view.json"])))
		s := w.open(w.setup("me"))
		if s.view(1).State != nil {
			w.Error("it came unasked")
		}
		for move := 0; move < 20 && s.step(); move++ {
			for seat := range w.seats + 1 {
				must(0, schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewBufferString(s.state(seat))))))
			}
		}
	})
}

func TestAStateIsAnOnlookersWhereASeatsSecretsMayNotBeShown(t *testing.T) {
	forEachGame(t, func(w *world) {
		s := w.open(w.setup("me"))
		if s.state(1) == s.state(0) {
			w.Error("a seat is shown no more than an onlooker")
		}
		w.amend(s.id, func(t *storedTable) { t.Seats[0].Private = true })
		w.equal(s.state(1) == s.state(0), w.name != "chess") // which has no secrets

		waiting := w.open(w.setup("me", "open"))
		w.equal(waiting.state(1), waiting.state(0))
	})
}
