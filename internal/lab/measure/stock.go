package measure

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/lab/measure/drill"
	"github.com/gametable-mcp/gametable/internal/lab/measure/wire"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/holdings"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/storetest"
)

const patternAgent = "agent-of-the-pattern"

// A pattern is all that a store holds of one game that the real server began.
// Copies of it fill a store many times faster than calls would.
type pattern struct {
	match   *drill.Match
	records []store.Record
	entries []store.Entry
}

// newStore names an empty store: a file in folder, or a schema in the database that TEST_POSTGRES names.
func newStore(folder string, postgres bool) (location string, remove func() error, err error) {
	if !postgres {
		return filepath.Join(folder, rand.Text()+".db"), func() error { return nil }, nil
	}
	if os.Getenv(storetest.PostgresVariable) == "" {
		return "", nil, errors.New("name a database in which to make schemas with " + storetest.PostgresVariable)
	}
	return storetest.NewPostgres()
}

func withStore(ctx context.Context, location string, use func(store.Store) error) error {
	s, err := (&server.Config{Store: location}).OpenStore(ctx)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}

func newPattern(ctx context.Context, folder, game string) (p pattern, _ error) {
	path := filepath.Join(folder, rand.Text()+".db")
	cmd, err := gametest.Command(ctx, "--store", path, "--agent", patternAgent)
	if err != nil {
		return p, err
	}
	process, err := wire.Start(cmd)
	if err != nil {
		return p, err
	}
	p.match, err = drill.Start(ctx, process.Call, game, mathrand.New(mathrand.NewPCG(1, 2)))
	if err := errors.Join(err, process.Close()); err != nil {
		return p, err
	}
	err = withStore(ctx, path, func(s store.Store) error {
		return s.Dump(ctx, store.Visitor{
			Record: func(r store.Record) error {
				if !slices.Contains([]string{"secret", "storage-use", "storage-counted", "heartbeat", "wod/current"}, r.Kind) { // these are no part of one game
					p.records = append(p.records, r)
				}
				return nil
			},
			Entry: func(e store.Entry) error {
				p.entries = append(p.entries, e)
				return nil
			},
		})
	})
	return p, err
}

func tokenHash(token string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d:%s", len(token), token)))
}

// copyFor shows to a copy of the game that an agent owns, with an id and tokens of its own.
func (p pattern) copyFor(agent string, to store.Visitor) (*drill.Match, error) {
	fresh := func(like string) string { return strings.ToLower(rand.Text() + rand.Text())[:len(like)] }
	m := &drill.Match{Game: p.match.Game, ID: fresh(p.match.ID), Version: p.match.Version}
	// A chronicle's key has its name with an underscore for the hyphen.
	pairs := []string{patternAgent, agent, p.match.ID, m.ID, strings.ReplaceAll(p.match.ID, "-", "_"), m.ID}
	for _, token := range p.match.Tokens {
		copied := "seat_" + fresh(rand.Text())
		m.Tokens, pairs = append(m.Tokens, copied), append(pairs, tokenHash(token), tokenHash(copied))
	}
	for _, r := range p.records {
		if r.Kind == "wod/character" { // its owner is the chronicle's inner id
			pairs = append(pairs, r.Owner, rand.Text())
		}
	}
	rename := func(text string) string {
		for i := 0; i < len(pairs); i += 2 {
			text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
		}
		return text
	}
	var err error
	for _, r := range p.records {
		r.ID, r.Owner, r.Data = rename(r.ID), rename(r.Owner), []byte(rename(string(r.Data)))
		r.Version++ // as for any write that made no version of the game
		err = errors.Join(err, to.Record(r))
	}
	for _, e := range p.entries {
		e.Stream = rename(e.Stream)
		err = errors.Join(err, to.Entry(e))
	}
	return m, err
}

// stock fills an empty store with games of all kinds, in turn for each agent, and returns them by agent.
func stock(ctx context.Context, folder, location string, agents, games int) ([][]*drill.Match, error) {
	patterns := make([]pattern, len(drill.Games))
	for i, game := range drill.Games {
		var err error
		if patterns[i], err = newPattern(ctx, folder, game); err != nil {
			return nil, err
		}
	}
	matches := make([][]*drill.Match, agents)
	return matches, withStore(ctx, location, func(s store.Store) error {
		return s.Restore(ctx, func(_ context.Context, to store.Visitor) error {
			// A store that grew under a server was counted at its first start, while it was empty.
			if err := to.Record(store.Record{Key: holdings.CountedMark(), Version: 1, Updated: time.Now(), Data: []byte("{}")}); err != nil {
				return err
			}
			for n := range games {
				agent := n % agents
				m, err := patterns[(n/agents+agent)%len(patterns)].copyFor(agentName(agent), to)
				if err != nil {
					return err
				}
				matches[agent] = append(matches[agent], m)
			}
			return nil
		})
	})
}

func agentName(n int) string { return fmt.Sprint("agent-", n) }
