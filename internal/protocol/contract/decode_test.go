package contract_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

var shape = &contract.Shape{Source: `{"type":"object","additionalProperties":false,"required":["player_name"],"properties":{
	"player_name":{"type":"string","minLength":1,"maxLength":8,"x-messages":{"minLength":"Player name cannot be empty"}},
	"game_id":{"type":"string","minLength":1,"maxLength":8,"x-aliases":["session"]},
	"note":{"type":"string","maxLength":20},
	"raw":{"type":"string","maxLength":20,"x-verbatim":true},
	"seed":{"type":"string","minLength":1,"maxLength":30,"x-accepts-number":true},
	"type":{"type":"string","enum":["USER","LLM","big_money"],"x-value-aliases":{"human":"USER"}},
	"number":{"type":"integer","minimum":0,"maximum":9},
	"count":{"type":"integer"},
	"strict":{"type":"boolean"},
	"words":{"type":"array","maxItems":2,"items":{"type":"string","maxLength":5}},
	"dots":{"type":"object","maxProperties":2,"additionalProperties":{"type":"integer"}},
	"data":{"type":"object","x-free-form":true},
	"inner":{"type":"object","additionalProperties":false,"properties":{"depth":{"type":"integer","default":3}}}}}`}

func decode(arguments string) (string, error) {
	_, tidied, err := contract.Decode[map[string]json.RawMessage](shape, []byte(arguments))
	return string(tidied), err
}

func TestWhatModelsSendIsTidied(t *testing.T) {
	for sent, want := range map[string]string{
		`"number":"3"`:                   `"number":3`,
		`"number":3.0`:                   `"number":3`,
		`"number":" +3.0 "`:              `"number":3`,
		`"number":-0.0`:                  `"number":0`,
		`"strict":"True"`:                `"strict":true`,
		`"words":"[\" a \",\"b\"]"`:      `"words":["a","b"]`,
		`"dots":"{\" Auspex\":\"2\"}"`:   `"dots":{"Auspex":2}`,
		`"data":"{\"a\":[1.50,null]}"`:   `"data":{"a":[1.50,null]}`,
		`"type":" user"`:                 `"type":"USER"`,
		`"type":"Human"`:                 `"type":"USER"`,
		`"type":"Big Money"`:             `"type":"big_money"`,
		`"gameId":" g1 "`:                `"game_id":"g1"`,
		`"session":"g1","game_id":"g1"`:  `"game_id":"g1"`,
		`"seed":42.0`:                    `"seed":"42"`,
		`"seed":12345678901234567890123`: `"seed":"12345678901234567890123"`,
		`"raw":" a "`:                    `"raw":" a "`,
		`"inner":{}`:                     `"inner":{"depth":3}`,
		`"note":""`:                      `"note":""`,
		`"note":"null","game_id":"None","words":["null"],"type":"undefined"`: ``,
		`"note":null,"game_id":"","number":"","type":" ","words":""`:         ``,
	} {
		got, err := decode(`{"player_name":"Ann",` + sent + `}`)
		if rest := strings.Trim(strings.Replace(got, `"player_name":"Ann"`, "", 1), ","); err != nil ||
			strings.NewReplacer("{,", "{", ",}", "}").Replace(rest) != "{"+want+"}" {
			t.Errorf("%s: got %s, %v; want %s", sent, got, err, want)
		}
	}
}

func TestRefusalsNameTheCauseAndTheWayOut(t *testing.T) {
	ann := func(rest string) string { return `{"player_name":"Ann",` + rest + `}` }
	for _, c := range []struct{ sent, field, want string }{
		{``, "player_name", "Missing required field: player_name. Give a string of 1 to 8 characters."},
		{`null`, "player_name", "Missing required field: player_name"},
		{`{"player_name":"  "}`, "player_name", "Player name cannot be empty. For player_name, give"},
		{`{"player_name":7}`, "player_name", "got 7, but it must be a string"},
		{`[1]`, "", "Invalid value for the arguments: got a list of 1, but it must be an object."},
		{ann(`"numbre":1`), "numbre", "Invalid field 'numbre'. The nearest known name is 'number'."},
		{ann(`"inner":{"dept":1}`), "inner.dept", "Invalid field 'dept' in inner. The nearest known name is 'depth'."},
		{ann(`"number":10`), "number", "got 10, but it must be a whole number from 0 to 9."},
		{ann(`"number":2.5`), "number", "got 2.5"},
		{ann(`"number":"two"`), "number", `got "two"`},
		{ann(`"count":1e999999999`), "count", "too large"},
		{ann(`"type":"usr"`), "type", "one of USER, LLM, big_money. Did you mean 'USER'?"},
		{ann(`"words":["a","b","c"]`), "words", "a list of at most 2 items"},
		{ann(`"words":["a",null]`), "words.1", "got null"},
		{ann(`"dots":{"a":1," a":2}`), "dots", "each name must be different"},
		{ann(`"gameId":"a","game_id":"b"`), "game_id", "given twice"},
		{ann(`"note":"a\u001b[2Jb"`), "note", "control character U+001B"},
		{ann(`"data":{"a":["\u009b"]}`), "data", "control character U+009B"},
		{ann(`"data":{"a":` + strings.Repeat("[", 16) + strings.Repeat("]", 16) + `}`), "data", "more than 16 levels"},
		{ann(`"data":{"a":"` + strings.Repeat("x", 70000) + `"}`), "data", "at most 65536 fit"},
		{`{"strict":2,"number":-1}`, "player_name", "characters.\nInvalid value for number: got -1, but it must be a whole number from 0 to 9.\nInvalid value for strict"},
	} {
		_, err := decode(c.sent)
		refusal, _ := errors.AsType[*contract.Error](err)
		var data struct{ Field string }
		if refusal == nil || json.Unmarshal(refusal.Data, &data) != nil || refusal.Name != contract.InvalidArguments ||
			data.Field != c.field || !strings.Contains(refusal.Message, c.want) {
			t.Errorf("%.80s: got %v about %q; want %q about %q", c.sent, err, data.Field, c.want, c.field)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{"playerName":"A","number":"3","words":"[\"a\"]","type":"llm","seed":1e3}`,
		`"{\"player_name\":\"A\",\"dots\":{\"a\":\"1\"},\"data\":{\"x\":[{}]},\"inner\":\"{}\"}"`,
		`{"player_name":"A","strict":"null","count":"-0e-999"}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		tidied, err := decode(arguments)
		if err != nil {
			if !contract.IsError(err, contract.InvalidArguments) || !contract.IsPlainText(err.Error()) || len(err.Error()) > 4000 {
				t.Fatalf("not a fit refusal: %q", err)
			}
			return
		}
		if again, err := decode(tidied); again != tidied {
			t.Fatalf("tidying %s again gave %s, %v", tidied, again, err)
		}
	})
}

func TestEncodeNeverWritesNull(t *testing.T) {
	type item struct {
		Tags []string `json:"tags"`
	}
	got, err := contract.Encode(&struct {
		Items    []item          `json:"items"`
		ByName   map[string]item `json:"by_name"`
		Pointer  *item           `json:"pointer,omitzero"`
		Absent   []item          `json:"absent,omitzero"`
		Counts   map[string]int  `json:"counts"`
		FreeForm json.RawMessage `json:"free"`
	}{Items: []item{{}}, ByName: map[string]item{"<a>": {}}, Pointer: &item{}})
	if want := `{"items":[{"tags":[]}],"by_name":{"<a>":{"tags":[]}},"pointer":{"tags":[]},"counts":{},"free":{}}`; string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRefuseFillsTheFixedMessage(t *testing.T) {
	err := contract.Refuse(contract.Error{Name: "GONE", Code: 7, Message: "No {name} at {id}"}, "Try another.", struct {
		Name string `json:"name"`
		ID   int    `json:"id"`
	}{"{id}", 3})
	if want := "No {id} at 3. Try another."; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
}
