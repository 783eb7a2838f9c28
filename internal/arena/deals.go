package arena

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
)

// A deal is how a game begins.
type deal struct {
	// number counts from 1, and is 0 for a deal that no other game has.
	number  int
	seed    string
	options json.RawMessage
}

// dealsOf returns the first few that follow from a seed. More of them never change the earlier ones.
func dealsOf(rules rated, options json.RawMessage, seed string, count int) []deal {
	openings := rules.openings(options, seed, count)
	deals := make([]deal, count)
	for i := range deals {
		deals[i] = deal{i + 1, fmt.Sprint(seed, "/", i), options}
		if openings != nil {
			deals[i].options = openings[i]
		}
	}
	return deals
}

// dealFor returns a game's: its round's, which every matchup plays from both sides. An agent
// remembers, and may know the seed, so each of its games has one that nobody can foresee.
func (s *Session) dealFor(ctx context.Context, at slot, twin game) (deal, error) {
	r := s.run
	if r.hasAgent(at) {
		secret := dealsOf(s.rules, r.Options, rand.Text(), 1)[0]
		secret.number = 0
		return secret, nil
	}
	if twin.Table == "" {
		return s.deals()[at.Round], nil
	}
	setup, err := s.rules.SetupOf(ctx, twin.Table)
	return deal{twin.Deal, setup.Seed, setup.Options}, err
}
