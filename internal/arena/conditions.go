package arena

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
)

// noteConditions records those under which the games that are left will be played, unless the last were the same.
func (s *Session) noteConditions() {
	r := s.run
	now := arenaapi.Conditions{
		Run: r.Name, Date: time.Now().UTC().Format(time.DateOnly), Release: s.arena.Release, PromptVersion: match.PromptVersion,
		Models: map[string]string{},
	}
	for spec, m := range s.models {
		now.Models[string(spec)] = describe(m.Settings, s.rules.hasViews())
	}
	_, limit := s.rules.terms()
	switch {
	case !slices.ContainsFunc(slices.Collect(maps.Values(s.games)), game.hasBegun):
		r.Conditions, r.Limit = nil, limit // such as a wrong model name, under which nothing was played
	case !strings.HasSuffix(r.Limit, limit):
		r.Limit += " From " + now.Date + ": " + limit
	}
	if len(r.Conditions) > 0 {
		last := r.Conditions[len(r.Conditions)-1]
		if last.Date == now.Date && last.Release == now.Release && last.PromptVersion == now.PromptVersion && maps.Equal(last.Models, now.Models) {
			return
		}
	}
	r.Conditions = append(r.Conditions, now)
}

// maxServedBytes bounds the names that are kept for one player.
const maxServedBytes = 1000

// noteServed records a name that a provider gives its model, the first time that it does.
func (s *Session) noteServed(ctx context.Context, spec player.Spec, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	conditions := slices.Clone(s.run.Conditions) // reports hold the old ones
	now := &conditions[len(conditions)-1]
	names := now.Served[string(spec)]
	if name == "" || slices.Contains(strings.Split(names, ", "), name) || len(names)+len(name) > maxServedBytes {
		return
	}
	served := map[string]string{}
	maps.Copy(served, now.Served)
	served[string(spec)] = strings.TrimPrefix(names+", "+name, ", ")
	now.Served, s.run.Conditions = served, conditions
	if err := save(ctx, s.arena, s.run.key(), s.run.labels(), s.run); err != nil {
		s.arena.Log.WarnContext(ctx, "a served model's name could not be recorded", "run", s.run.Name, "error", err)
	}
}

// describe words the settings that can change how a model plays. Reports are passed on, so it leaves out the address and the headers.
func describe(s tableapi.ModelSettings, gameHasViews bool) string {
	parts := []string{s.Model, fmt.Sprint("max_tokens ", s.MaxTokens)}
	add := func(isSet bool, part string) {
		if isSet {
			parts = append(parts, part)
		}
	}
	if s.Temperature != nil {
		parts = append(parts, fmt.Sprint("temperature ", *s.Temperature))
	}
	add(s.ReasoningEffort != "", "reasoning_effort "+s.ReasoningEffort)
	add(s.Structured, "structured")
	add(len(s.ExtraBody) > 0, "extra_body "+string(s.ExtraBody))
	add(len(s.View) > 0 && gameHasViews, "view "+strings.Join(s.View, " and "))
	add(s.HideLegalMoves, "hide_legal_moves")
	add(s.Memory == tableapi.MemoryGame, "memory of the game")
	add(s.SystemTemplate != "", fmt.Sprintf("system_template %q", s.SystemTemplate))
	add(s.PromptTemplate != "", fmt.Sprintf("prompt_template %q", s.PromptTemplate))
	return strings.Join(parts, ", ")
}

func conditionsOf(all []results) (conditions []arenaapi.Conditions) {
	for _, r := range all {
		for _, c := range r.Conditions {
			c.Options = r.Options
			if r.finished() == r.total() { // until then, it would give away the deals
				c.Seed = r.Seed
			}
			conditions = append(conditions, c)
		}
	}
	return conditions
}
