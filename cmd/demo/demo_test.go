package main

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestTheDemoTellsAWholeGame(t *testing.T) {
	p, err := gametest.Spawn(t.Context(), gametest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Kill()
	var told strings.Builder
	if err := play(t.Context(), api.NewClient(p.Session), "demo", &told); err != nil {
		t.Fatal(err)
	}
	story := regexp.MustCompile(`(?s)starts\.\n\n(\| [^(\n]+\n){5}.*\(meant for [A-Z]+.* \+ [A-Z]+.*\(X\).*team wins`)
	if !story.MatchString(told.String()) {
		t.Errorf("want a bare board, clues, guesses, the key and a winner, in that order:\n%s", &told)
	}
}

func TestARefusedReadIsTyped(t *testing.T) {
	p, err := gametest.Spawn(t.Context(), gametest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Kill()
	_, err = api.NewClient(p.Session).ReadGame(t.Context(), api.GameParams{GameID: "nope"})
	if refusal, ok := errors.AsType[*api.Error](err); !ok || refusal.Name != "GAME_NOT_FOUND" {
		t.Errorf("got %#v", err)
	}
}
