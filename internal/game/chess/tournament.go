package chess

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

const (
	tournamentKind = "chess/tournament"
	// labelKind records the id of an agent's latest tournament with a label.
	labelKind = "chess/tournament-label"

	listedTournaments = 10
)

// A tournament is stored apart from its games, which hold the results.
type tournament struct {
	Label      string      `json:"label"`
	Color      rules.Color `json:"color"`
	Difficulty int         `json:"difficulty"`
	Pairings   []pairing   `json:"pairings"`
	Unfinished int         `json:"unfinished"`
}

// A pairing has a game, or the reason why its opponent was unavailable.
type pairing struct {
	Opponent    api.Opponent `json:"opponent"`
	Game        string       `json:"game,omitempty"`
	Unavailable string       `json:"unavailable,omitempty"`
}

func tournamentKey(id string) store.Key { return store.Key{Kind: tournamentKind, ID: id} }

func labelKey(agent, label string) store.Key {
	return store.Key{Kind: labelKind, ID: strconv.Quote(agent) + strconv.Quote(label)}
}

// countFinished notes that one of a tournament's games is over.
func countFinished(tx *table.Tx, s *session) error {
	var t tournament
	if found, err := tx.Get(tournamentKey(s.State.Tournament), &t); !found || err != nil {
		return err
	}
	t.Unfinished--
	return tx.Put(tournamentKey(s.State.Tournament), table.Labels{Owner: s.Owner}, t)
}

func (h *handler) CreateTournament(ctx context.Context, in *api.CreateTournamentInput) (none contract.Reply[api.Tournament], _ error) {
	c, err := h.begin(ctx)
	if err != nil {
		return none, err
	}
	if c.Made == "" {
		if c.Made, err = table.Transact(ctx, h.DB, table.NewGameLock(agentOf(ctx)), func(tx *table.Tx) (string, error) {
			return h.startTournament(ctx, tx, in)
		}); err != nil {
			return none, err
		}
	}
	t, err := h.loadTournament(ctx, in.AgentID, c.Made)
	if err != nil {
		return none, err
	}
	for _, p := range t.Pairings {
		if p.Game != "" && t.Color == rules.Black {
			if _, err := h.opening(ctx, c, p.Game); err != nil {
				return none, err
			}
		}
	}
	return h.standings(ctx, c.Made, t, "Tournament created! ")
}

func (h *handler) startTournament(ctx context.Context, tx *table.Tx, in *api.CreateTournamentInput) (string, error) {
	id, agent := "tournament-"+strings.ToLower(rand.Text()[:16]), agentOf(ctx)
	t := tournament{Label: in.AgentID, Color: colorOf(in.PlayerColor), Difficulty: in.Difficulty}
	var states []State
	for _, name := range computers() {
		p := pairing{Opponent: name, Unavailable: h.whyUnavailable(ctx, name)}
		if t.Pairings = append(t.Pairings, p); p.Unavailable == "" {
			terms := Terms{Opponent: name, Difficulty: t.Difficulty, Color: t.Color, Seed: in.Seed, NoFallback: in.Fallback == api.FallbackNone}
			states = append(states, State{Terms: terms, Tournament: id, Turn: rules.White})
		}
	}
	if err := h.games.Stored().Admit(ctx, id); err != nil {
		return "", err
	}
	for i := range t.Pairings {
		if p := &t.Pairings[i]; p.Unavailable == "" {
			g, err := h.games.Stored().Add(tx, agent, func(c *table.Change[State, event]) error {
				c.Group, c.State = id, states[t.Unfinished]
				return nil
			})
			if err != nil {
				return "", err
			}
			p.Game = g.ID
			t.Unfinished++
		}
	}
	if err := tx.Put(tournamentKey(id), table.Labels{Owner: agent}, t); err != nil {
		return "", err
	}
	return id, tx.Put(labelKey(agent, t.Label), table.Labels{Owner: agent}, id)
}

func (h *handler) GetTournamentStatus(ctx context.Context, in *api.GetTournamentStatusInput) (none contract.Reply[api.Tournament], _ error) {
	id := in.TournamentID
	if id == "" {
		if _, err := h.readOwn(ctx, labelKey(agentOf(ctx), in.AgentID), &id); err != nil {
			return none, err
		}
	}
	t, err := h.loadTournament(ctx, in.AgentID, id)
	if err != nil {
		return none, err
	}
	return h.standings(ctx, id, t, "")
}

func (h *handler) ReadTournamentStandings(ctx context.Context, p api.TournamentStandingsParams) (*api.TournamentStandingsResource, error) {
	var t tournament
	found, err := h.readOwn(ctx, tournamentKey(p.TournamentID), &t)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, errNotFound(p.TournamentID, "You have no tournament with this id. table_list gives each tournament game's as its group.")
	}
	reply, err := h.standings(ctx, p.TournamentID, &t, "")
	return &api.TournamentStandingsResource{Tournament: reply.Data}, err
}

func (h *handler) CompleteTournamentStandings(ctx context.Context, c contract.Completion) (ids []string, _ error) {
	mine, err := h.myTournaments(ctx)
	for _, t := range mine {
		if strings.HasPrefix(t.TournamentID, c.Prefix) {
			ids = append(ids, t.TournamentID)
		}
	}
	return ids, err
}

// readOwn decodes a record, if it exists and is the calling agent's.
func (h *handler) readOwn(ctx context.Context, key store.Key, into any) (found bool, err error) {
	r, err := h.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) || err == nil && r.Owner != agentOf(ctx) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, json.Unmarshal(r.Data, into)
}

// loadTournament returns one of the calling agent's tournaments with this label, or RESOURCE_NOT_FOUND.
func (h *handler) loadTournament(ctx context.Context, label, id string) (*tournament, error) {
	var t tournament
	if found, err := h.readOwn(ctx, tournamentKey(id), &t); err != nil || found && t.Label == label {
		return &t, err
	}
	mine, err := h.myTournaments(ctx)
	if err != nil {
		return nil, err
	}
	detail := fmt.Sprintf("You have no such tournament with the agentId %q. create_tournament starts one.", label)
	for _, other := range mine {
		detail += fmt.Sprintf("\n%s has the agentId %q.", other.TournamentID, other.AgentID)
	}
	return nil, errNotFound(label, detail)
}

func (h *handler) myTournaments(ctx context.Context) (mine []api.TournamentBrief, _ error) {
	records, err := h.Store.List(ctx, store.Query{Kind: tournamentKind, Owner: agentOf(ctx), Newest: true, Limit: listedTournaments})
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		var t tournament
		if err := json.Unmarshal(r.Data, &t); err != nil {
			return nil, fmt.Errorf("decode %s: %w", r.ID, err)
		}
		mine = append(mine, api.TournamentBrief{AgentID: t.Label, TournamentID: r.ID, Complete: t.Unfinished == 0})
	}
	return mine, nil
}
