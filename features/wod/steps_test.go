// Package wod_test runs the World of Darkness scenarios against the generated server, over MCP.
package wod_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

const specRows = 83

func TestFeatures(t *testing.T) {
	var rows []string
	for row := 1; row <= specRows; row++ {
		rows = append(rows, fmt.Sprintf("WOD-%02d", row))
	}
	gametest.RunFeatures(t, "wod", initializeScenario, gametest.Specification{Requirements: gametest.Tags(rows...), Departures: departures})
}

var departures = []gametest.Departure{{
	Specified: "Two servers, game-state-server and combat-engine-server.",
	Instead:   "One server has the tools of both.",
	Reason:    "A roll can then read and change the sheet that it is made for.",
}}

// A table is one scenario's servers and its latest result. The first server
// starts at the first call, so that earlier steps can set its flags.
type table struct {
	flags   []string
	onDisk  bool
	servers []*gametest.Server
	client  *gametest.Client
	clients map[string]*gametest.Client
	last    *gametest.Result
	// tokens are the players' own, by character_id.
	tokens map[int]string
}

func initializeScenario(sc *godog.ScenarioContext) {
	t := &table{flags: []string{"--games", "wod"}, clients: map[string]*gametest.Client{}, tokens: map[int]string{}}
	sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (_ context.Context, err error) {
		for _, server := range slices.Backward(t.servers) {
			err = errors.Join(err, server.Close())
		}
		return ctx, err
	})

	sc.Step(`^the server runs with (--\S+) "([^"]*)"$`, t.setFlag)
	sc.Step(`^the dice are seeded with "([^"]*)"$`, func(seed string) error { return t.setFlag("--dice-seed", seed) })
	sc.Step(`^the (house|v20) rules$`, func(set string) error { return t.setFlag("--wod-rules", set) })
	sc.Step(`^the store is a file$`, func() { t.onDisk = true })
	sc.Step(`^the server restarts$`, t.restart)
	sc.Step(`^I turn to the (wod-state|wod-combat) server$`, t.turnTo)
	sc.Step(`^I am the agent "([^"]*)"$`, t.become)
	sc.Step(`^I invite the player of character (\d+)$`, t.invite)
	sc.Step(`^I am the player of character (\d+)$`, t.becomePlayer)
	sc.Step(`^I am the storyteller$`, func(ctx context.Context) error { return t.become(ctx, "") })

	sc.Step(`^a (vampire|werewolf|mage|changeling|mortal) named "([^"]*)"(?: with (\{.*\}))?$`, t.createCharacter)
	sc.Step(`^an antagonist named "([^"]*)" from the template "([^"]*)"$`, func(ctx context.Context, name, template string) error {
		return t.succeed(ctx, "create_antagonist", fmt.Sprintf(`{"name": %q, "template": %q}`, name, template))
	})
	sc.Step(`^I call (\w+) with (\{.*\})$`, t.succeed)
	sc.Step(`^I call (\w+) (\d+) times with (\{.*\})$`, t.repeat)
	sc.Step(`^I try (\w+) with (\{.*\})$`, t.call)

	sc.Step(`^the result has (\{.*\})$`, func(want string) error { return has(t.last.Data, want) })
	sc.Step(`^the result has a (\w+) that matches "(.*)"$`, t.fieldMatches)
	sc.Step(`^the text says "(.*)"$`, func(words string) error { return says(t.last.Text, words) })
	sc.Step(`^the text is:$`, t.textIs)
	sc.Step(`^it is refused as (\w+) with "(.*)"$`, t.refused)
	sc.Step(`^(\w+) with (\{.*?\}) shows (\{.*\})$`, func(ctx context.Context, tool, arguments, want string) error {
		if err := t.succeed(ctx, tool, arguments); err != nil {
			return err
		}
		return has(t.last.Data, want)
	})
	sc.Step(`^the resource (\S+) has (\{.*\})$`, t.resource(func(text, want string) error { return has([]byte(text), want) }))
	sc.Step(`^the resource (\S+) says "(.*)"$`, t.resource(says))
	sc.Step(`^the prompt (\w+) with (\{.*\}) says "(.*)"$`, t.promptSays)
}

func (t *table) setFlag(name, value string) error {
	if t.client != nil {
		return errors.New("the server has started already")
	}
	t.flags = append(t.flags, name, value)
	return nil
}

func (t *table) start(ctx context.Context, flags ...string) error {
	switch {
	case !t.onDisk:
		flags = append(flags, "--store", "memory")
	case len(t.servers) > 0:
		flags = append(flags, "--store", t.servers[0].Store)
	}
	server, err := gametest.Start(flags...)
	if err != nil {
		return err
	}
	t.servers = append(t.servers, server)
	t.client, err = server.Connect(ctx, gametest.Options{})
	return err
}

func (t *table) ready(ctx context.Context) error {
	if t.client != nil {
		return nil
	}
	return t.start(ctx, t.flags...)
}

func (t *table) restart(ctx context.Context) (err error) {
	if err := t.servers[0].Restart(); err != nil {
		return err
	}
	t.client, err = t.servers[0].Connect(ctx, gametest.Options{})
	return err
}

func (t *table) turnTo(ctx context.Context, set string) error {
	if t.client = t.clients[set]; t.client != nil {
		return nil
	}
	err := t.start(ctx, append([]string{"--games", set}, t.flags[2:]...)...)
	t.clients[set] = t.client
	return err
}

func (t *table) become(ctx context.Context, agent string) (err error) {
	t.client, err = t.servers[0].Connect(ctx, gametest.Options{Agent: agent})
	return err
}

func (t *table) invite(ctx context.Context, characterID int) error {
	if err := t.succeed(ctx, "wod_players", fmt.Sprintf(`{"action": "invite", "character_id": %d}`, characterID)); err != nil {
		return err
	}
	t.tokens[characterID], _ = t.last.Field("token").(string)
	return nil
}

func (t *table) becomePlayer(ctx context.Context, characterID int) error {
	place, err := t.servers[0].Services.DB.PlaceOf(ctx, t.tokens[characterID])
	if err != nil {
		return err
	}
	t.client, err = t.servers[0].ConnectAs(ctx, caller.GuestAt(place), gametest.Options{})
	return err
}

func (t *table) call(ctx context.Context, tool, arguments string) (err error) {
	if err := t.ready(ctx); err != nil {
		return err
	}
	t.last, err = t.client.Call(ctx, tool, json.RawMessage(arguments))
	return err
}

func (t *table) succeed(ctx context.Context, tool, arguments string) error {
	if err := t.call(ctx, tool, arguments); err != nil {
		return err
	}
	if t.last.Refusal != nil {
		return fmt.Errorf("%s was refused: %s", tool, t.last.Text)
	}
	return nil
}

func (t *table) repeat(ctx context.Context, tool string, times int, arguments string) error {
	for range times {
		if err := t.succeed(ctx, tool, arguments); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) createCharacter(ctx context.Context, line, name, traits string) error {
	if traits == "" {
		traits = "{}"
	}
	return t.succeed(ctx, "create_character", fmt.Sprintf(`{"name": %q, "game_line": %q, "traits": %s}`, name, line, traits))
}

func (t *table) refused(name, words string) error {
	if t.last.Refusal == nil || t.last.Refusal.Name != name {
		return fmt.Errorf("want %s, got: %s", name, t.last.Text)
	}
	return says(t.last.Text, words)
}

func (t *table) textIs(want *godog.DocString) error {
	if t.last.Text != want.Content {
		return fmt.Errorf("the text is:\n%s", t.last.Text)
	}
	return nil
}

func (t *table) fieldMatches(field, pattern string) error {
	text, _ := t.last.Field(field).(string)
	if !regexp.MustCompile(pattern).MatchString(text) {
		return fmt.Errorf("%s is %q", field, text)
	}
	return nil
}

func (t *table) resource(check func(text, want string) error) func(context.Context, string, string) error {
	return func(ctx context.Context, uri, want string) error {
		if err := t.ready(ctx); err != nil {
			return err
		}
		result, err := t.client.Session.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})
		if err != nil {
			return err
		}
		return check(result.Contents[0].Text, want)
	}
}

func (t *table) promptSays(ctx context.Context, name, arguments, words string) error {
	params := &mcp.GetPromptParams{Name: name}
	if err := errors.Join(t.ready(ctx), json.Unmarshal([]byte(arguments), &params.Arguments)); err != nil {
		return err
	}
	result, err := t.client.Session.GetPrompt(ctx, params)
	if err != nil {
		return err
	}
	return says(result.Messages[0].Content.(*mcp.TextContent).Text, words)
}

func says(text, words string) error {
	if !strings.Contains(text, words) {
		return fmt.Errorf("%q is not in:\n%s", words, text)
	}
	return nil
}

// has checks data against a pattern. An object may have more fields than its
// pattern, a list must have just its pattern's items, and null means absent.
func has(data []byte, pattern string) error {
	var got, want any
	if err := errors.Join(json.Unmarshal(data, &got), json.Unmarshal([]byte(pattern), &want)); err != nil {
		return err
	}
	if !fits(got, want) {
		return fmt.Errorf("got %s", data)
	}
	return nil
}

func fits(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for key, value := range want {
			ok = ok && fits(object[key], value)
		}
		return ok
	case []any:
		list, ok := got.([]any)
		return ok && slices.EqualFunc(list, want, fits)
	}
	return got == want
}
