package contract_test

import (
	"errors"
	"testing"

	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func TestAModelReadsAllOfARefusalAndAPersonItsFact(t *testing.T) {
	type data struct {
		Card string `json:"card"`
	}
	free := contract.Refuse(contract.Error{Message: "Invalid session state"}, "It is over.", data{})
	fixed := contract.Refuse(contract.Error{Message: "No {card}", Fact: "{card} is gone."}, "Call list_cards.", data{"Moat"})
	for _, c := range []struct {
		err           error
		model, person string
	}{
		{free, "Invalid session state. It is over.", "It is over."},
		{contract.Advise(free, "Call new_game."), "Invalid session state. It is over. Call new_game.", "It is over."},
		{contract.Advise(free, "\nMoves: a"), "Invalid session state. It is over.\nMoves: a", "It is over."},
		{fixed, "No Moat. Call list_cards.", "Moat is gone."},
		{contract.WithFact(fixed, "Too late."), "No Moat. Call list_cards.", "Too late."},
		{contract.InvalidArgument("seat", "Give seat."), "Give seat.", "That could not be done."},
	} {
		refusal, _ := errors.AsType[*contract.Error](c.err)
		if refusal.Message != c.model || refusal.ForPerson().Message != c.person {
			t.Errorf("got %q and %q, want %q and %q", refusal.Message, refusal.ForPerson().Message, c.model, c.person)
		}
	}
}

func TestInvalidArgumentsCarryTheirFault(t *testing.T) {
	shape := &contract.Shape{Source: `{"type": "object", "required": ["name"], "additionalProperties": false, "properties": {
		"name": {"type": "string", "minLength": 1, "maxLength": 3},
		"level": {"type": "integer", "minimum": 0, "maximum": 5},
		"side": {"type": "string", "enum": ["red", "blue"]},
		"words": {"type": "array", "maxItems": 2, "uniqueItems": true, "items": {"type": "string", "pattern": "^a"}}}}`}
	for arguments, want := range map[string]string{
		`{}`:                                      `{"field":"name","fault":"missing"}`,
		`{"name": "long"}`:                        `{"field":"name","fault":"length","minimum":1,"maximum":3}`,
		`{"name": "a", "level": 6}`:               `{"field":"level","fault":"range","minimum":0,"maximum":5}`,
		`{"name": "a", "level": "x"}`:             `{"field":"level","fault":"type"}`,
		`{"name": "a", "side": "green"}`:          `{"field":"side","fault":"choice","allowed":["red","blue"]}`,
		`{"name": "a", "words": ["a", "b"]}`:      `{"field":"words.1","fault":"pattern"}`,
		`{"name": "a", "words": ["a", "a"]}`:      `{"field":"words","fault":"repeats"}`,
		`{"name": "a", "words": ["a", "b", "c"]}`: `{"field":"words","fault":"count","maximum":2}`,
		`{"name": "a", "colour": 1}`:              `{"field":"colour","fault":"unknown"}`,
	} {
		_, _, err := contract.Decode[struct{}](shape, []byte(arguments))
		if refusal, ok := errors.AsType[*contract.Error](err); !ok || string(refusal.Data) != want {
			t.Errorf("%s: got %#v, want %s", arguments, err, want)
		}
	}
}
