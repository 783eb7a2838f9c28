// Package tournament is one game against each computer opponent, and the standings.
package tournament

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game"
	"github.com/gametable-mcp/gametable/internal/game/chess/computer"
	"github.com/gametable-mcp/gametable/internal/game/chess/play"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Tools are the handlers for tournaments.
type Tools struct {
	game.Services
	Games *play.Tools
}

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

// CountFinished runs in the commit that ends a game, and notes it in the game's tournament, if it has one.
func CountFinished(tx *table.Tx, ended *session.Table) error {
	if ended.Group == "" {
		return nil
	}
	var t tournament
	if found, err := tx.Get(tournamentKey(ended.Group), &t); !found || err != nil {
		return err
	}
	t.Unfinished--
	return tx.Put(tournamentKey(ended.Group), table.Labels{Owner: ended.Owner}, t)
}

// CreateTournament starts a game against each opponent that can play.
func (h *Tools) CreateTournament(ctx context.Context, in *api.CreateTournamentInput) (none contract.Reply[api.Tournament], _ error) {
	client, err := h.Registry.Client(ctx)
	if err != nil {
		return none, err
	}
	id, err := h.Games.Referee.CreateBatch(ctx, h.batchFor(ctx, in), client)
	if err != nil {
		return none, err
	}
	t, err := h.loadTournament(ctx, in.AgentID, id)
	if err != nil {
		return none, err
	}
	return h.standings(ctx, id, t, "Tournament created! ", client)
}

// batchFor returns a game against each opponent that is available, and the tournament's record.
func (h *Tools) batchFor(ctx context.Context, in *api.CreateTournamentInput) match.Batch[session.State, session.Event] {
	id, agent := "tournament-"+strings.ToLower(rand.Text()[:16]), caller.From(ctx).Agent
	t := tournament{Label: in.AgentID, Color: session.ColorOf(in.PlayerColor), Difficulty: in.Difficulty}
	var setups []match.Setup
	for _, name := range computer.Names() {
		reason := h.Games.Opponents.WhyUnavailable(ctx, name)
		t.Pairings = append(t.Pairings, pairing{Opponent: name, Unavailable: reason})
		if reason == "" {
			setups = append(setups, play.Against(name, t.Difficulty, t.Color, in.Seed, in.Fallback))
		}
	}
	t.Unfinished = len(setups)
	record := func(tx *table.Tx, games []string) (string, error) {
		for i := range t.Pairings {
			if p := &t.Pairings[i]; p.Unavailable == "" {
				p.Game, games = games[0], games[1:]
			}
		}
		if err := tx.Put(tournamentKey(id), table.Labels{Owner: agent}, t); err != nil {
			return "", err
		}
		return id, tx.Put(labelKey(agent, t.Label), table.Labels{Owner: agent}, id)
	}
	return match.Batch[session.State, session.Event]{Group: id, Setups: setups, Record: record}
}

// GetTournamentStatus reports a tournament's games and score.
func (h *Tools) GetTournamentStatus(ctx context.Context, in *api.GetTournamentStatusInput) (none contract.Reply[api.Tournament], _ error) {
	id := in.TournamentID
	if id == "" {
		if _, err := h.readOwn(ctx, labelKey(caller.From(ctx).Agent, in.AgentID), &id); err != nil {
			return none, err
		}
	}
	t, err := h.loadTournament(ctx, in.AgentID, id)
	if err != nil {
		return none, err
	}
	return h.standings(ctx, id, t, "", nil)
}

// ReadTournamentStandings shows a tournament to its owner.
func (h *Tools) ReadTournamentStandings(ctx context.Context, p api.TournamentStandingsParams) (*api.TournamentStandingsResource, error) {
	var t tournament
	found, err := h.readOwn(ctx, tournamentKey(p.TournamentID), &t)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, play.ErrNotFound(p.TournamentID, "You have no tournament with this id. table_list gives each tournament game's as its group.")
	}
	shown, err := h.standings(ctx, p.TournamentID, &t, "", nil)
	return &api.TournamentStandingsResource{Tournament: shown.Data}, err
}

// CompleteTournamentStandings suggests the ids of the caller's tournaments.
func (h *Tools) CompleteTournamentStandings(ctx context.Context, c contract.Completion) (ids []string, _ error) {
	mine, err := h.Latest(ctx)
	for _, t := range mine {
		if strings.HasPrefix(t.TournamentID, c.Prefix) {
			ids = append(ids, t.TournamentID)
		}
	}
	return ids, err
}

// readOwn decodes a record, if it exists and is the calling agent's.
func (h *Tools) readOwn(ctx context.Context, key store.Key, into any) (found bool, err error) {
	r, err := h.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) || err == nil && r.Owner != caller.From(ctx).Agent {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, json.Unmarshal(r.Data, into)
}

// loadTournament returns one of the calling agent's tournaments with this label, or RESOURCE_NOT_FOUND.
func (h *Tools) loadTournament(ctx context.Context, label, id string) (*tournament, error) {
	var t tournament
	if found, err := h.readOwn(ctx, tournamentKey(id), &t); err != nil || found && t.Label == label {
		return &t, err
	}
	mine, err := h.Latest(ctx)
	if err != nil {
		return nil, err
	}
	detail := fmt.Sprintf("You have no such tournament with the agentId %q. create_tournament starts one.", label)
	for _, other := range mine {
		detail += fmt.Sprintf("\n%s has the agentId %q.", other.TournamentID, other.AgentID)
	}
	return nil, play.ErrNotFound(label, detail)
}

// Latest returns the calling agent's latest tournaments.
func (h *Tools) Latest(ctx context.Context) (mine []api.TournamentBrief, _ error) {
	records, err := h.Store.List(ctx, store.Query{Kind: tournamentKind, Owner: caller.From(ctx).Agent, Newest: true, Limit: listedTournaments})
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

// Collection has tournaments kept, weighed and deleted together with their games.
var Collection = table.Collection{Name: "tournament", Kind: tournamentKind, PointerKind: labelKind, Points: labelPoints, Read: func(_ context.Context, h *table.Holding) error {
	var t tournament
	if err := json.Unmarshal(h.Root.Data, &t); err != nil {
		return err
	}
	h.Name, h.Status = t.Label, table.Active
	if t.Unfinished == 0 {
		h.Status = table.Finished
	}
	for _, p := range t.Pairings {
		if p.Game != "" {
			h.Parts = append(h.Parts, p.Game)
		}
	}
	return nil
}}

func labelPoints(data []byte, to table.Holding) bool { return string(data) == strconv.Quote(to.ID) }
