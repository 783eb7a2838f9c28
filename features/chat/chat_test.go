// Package chat_test has the requests that people make in a chat, served as its model would serve them.
package chat_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func TestFeatures(t *testing.T) {
	gametest.RunFeatures(t, "chat", func(sc *godog.ScenarioContext) { initialize(t, sc) }, gametest.Specification{})
}

// A chat is one conversation with the real binary, over stdio.
type chat struct {
	t      *testing.T
	flags  []string
	server *gametest.Process
	// known holds what $table, $me, $user and $hint stand for.
	known map[string]string
	url   string
	last  *gametest.Result
}

func initialize(t *testing.T, sc *godog.ScenarioContext) {
	c := &chat{t: t, flags: []string{"--store", t.TempDir() + "/games.db", "--tablebase", "off"}}
	sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) {
		return ctx, c.server.Close()
	})
	sc.Step(`^a chat$`, func() error { return c.open() })
	sc.Step(`^a chat with (--.*)$`, func(flags string) error { return c.open(strings.Fields(flags)...) })
	sc.Step(`^it is the next day$`, func() error { return errors.Join(c.server.Close(), c.open()) })
	sc.Step(`^the model calls (\w+) (\{.*\})$`, c.call)
	sc.Step(`^(\w+) (\{.*\}) is refused with "(.*)"$`, c.isRefused)
	sc.Step(`^the model takes the hint of (\$\w+) until the game ends$`, c.playOut)
	sc.Step(`^text and data (say|do not say) "(.*)"$`, func(verb, want string) error {
		return errors.Join(says(c.last.Text, verb, want), says(string(c.last.Data), verb, want))
	})
	sc.Step(`^the text (says|does not say) "(.*)"$`, func(verb, want string) error { return says(c.last.Text, verb, want) })
	sc.Step(`^the data (say|do not say) '(.*)'$`, func(verb, want string) error { return says(string(c.last.Data), verb, want) })
	sc.Step(`^the instructions (say|do not say) "(.*)"$`, func(verb, want string) error {
		return says(c.server.Session.InitializeResult().Instructions, verb, want)
	})
	sc.Step(`^the prompt (\w+) (\{.*\}) (says|does not say) "(.*)"$`, c.promptSays)
	sc.Step(`^the model has never been told "(.*)"$`, func(secret string) error { return says(c.server.Received(), "not", secret) })
	sc.Step(`^the user's link shows "(.*)"$`, c.linkShows)
	sc.Step(`^the client has had (no|some) notifications of chess$`, c.wasNotified)
}

func says(text, verb, want string) error {
	if strings.Contains(text, want) == strings.Contains(verb, "not") {
		return fmt.Errorf("this is not what %s %q:\n%s", verb, want, text)
	}
	return nil
}

func (c *chat) open(flags ...string) (err error) {
	c.flags, c.known = append(c.flags, flags...), map[string]string{}
	c.server, err = gametest.Spawn(c.t.Context(), gametest.Options{Revision: "2025-11-25"}, c.flags...)
	return err
}

func (c *chat) try(tool, arguments string) (err error) {
	arguments = regexp.MustCompile(`\$[a-z]+`).ReplaceAllStringFunc(arguments, func(name string) string { return fmt.Sprintf("%q", c.known[name]) })
	c.last, err = c.server.Call(c.t.Context(), tool, json.RawMessage(arguments))
	return err
}

func (c *chat) call(tool, arguments string) error {
	if err := c.try(tool, arguments); err != nil {
		return err
	}
	if c.last.Refusal != nil {
		return errors.New(c.last.Text)
	}
	var told struct {
		tableapi.Table
		Tables      []tableapi.Summary
		GameID      string `json:"game_id"`
		PlayerToken string `json:"player_token"`
	}
	_ = json.Unmarshal(c.last.Data, &told) // another tool's fields may have other types
	learn := func(name, value string) { c.known[name] = cmp.Or(value, c.known[name]) }
	learn("$table", cmp.Or(told.TableID, told.GameID))
	learn("$joined", told.PlayerToken)
	if len(told.Tables) > 0 {
		learn("$table", told.Tables[0].TableID)
	}
	if told.Hint != nil {
		learn("$hint", told.Hint.Move)
	}
	for _, seat := range told.Seats {
		learn("$"+seat.Player, seat.Token)
		c.url = cmp.Or(seat.URL, c.url)
	}
	return nil
}

func (c *chat) isRefused(tool, arguments, want string) error {
	if err := c.try(tool, arguments); err != nil {
		return err
	}
	if c.last.Refusal == nil {
		return fmt.Errorf("it was not refused: %s", c.last.Text)
	}
	return says(c.last.Text, "says", want)
}

func (c *chat) playOut(token string) error {
	for !strings.Contains(string(c.last.Data), `"status":"finished"`) {
		if err := c.call("table_view", `{"table_id": $table, "token": `+token+`, "hint": true}`); err != nil {
			return err
		}
		if err := c.call("table_move", `{"table_id": $table, "token": `+token+`, "move": $hint}`); err != nil {
			return err
		}
	}
	return nil
}

func (c *chat) promptSays(name, arguments, verb, want string) error {
	params := &mcp.GetPromptParams{Name: name}
	if err := json.Unmarshal([]byte(arguments), &params.Arguments); err != nil {
		return err
	}
	prompt, err := c.server.Session.GetPrompt(c.t.Context(), params)
	if err != nil {
		return err
	}
	return says(prompt.Messages[0].Content.(*mcp.TextContent).Text, verb, want)
}

// linkShows connects as the page at the link does.
func (c *chat) linkShows(want string) error {
	base, _, _ := strings.Cut(c.url, "/#/")
	_, token, _ := strings.Cut(c.url, "?seat=")
	page, err := gametest.Over(c.t.Context(), gametest.WebSocket(base, token), gametest.Options{Apps: true})
	if err != nil {
		return err
	}
	defer page.Close()
	seen, err := tableapi.NewClient(page.Session).TableView(c.t.Context(), &tableapi.TableViewInput{TableID: c.known["$table"], Token: token}, contract.ForPerson())
	if err != nil {
		return err
	}
	return says(seen.View, "says", want)
}

func (c *chat) wasNotified(amount string) error {
	if strings.Contains(c.server.Received(), `"method":"notifications/chess/`) != (amount == "some") {
		return fmt.Errorf("the client did not get %s of them", amount)
	}
	return nil
}
