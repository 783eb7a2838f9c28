package chronicle

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Game is the kind of a player's [caller.Place].
const Game = "wod"

const (
	maxPlayers = 200
	// rollSpan is how much of the log one call searches for rolls that a player may see.
	rollSpan, rollBatch = 1000, 50
)

// ErrNotInvited means that a guest's token holds no place in a chronicle, or no longer does.
var ErrNotInvited = errors.New("the token is not a player's")

// A Player holds a token for one character.
type Player struct {
	CharacterID int       `json:"character_id"`
	TokenDigest string    `json:"token_hash"`
	InvitedAt   time.Time `json:"invited_at"`
	// Since is the chronicle's version at the invitation. What came before was written for no player's eyes.
	Since int `json:"since"`
}

// Who is the player's sheet.
func (p Player) Who() Who { return Who{CharacterID: p.CharacterID} }

// A roster leads from a chronicle's id to its players and its head. It is no part
// of the history or of an export, so that no undo or copy brings a token back.
type roster struct {
	Agent     string   `json:"agent"`
	Chronicle string   `json:"chronicle"`
	Players   []Player `json:"players"`
}

func rosterKey(chronicleID string) store.Key { return store.Key{Kind: "wod/players", ID: chronicleID} }

// Admit returns the storyteller's shelf as a guest's token opens it, and the one chronicle that it opens.
func (s Shelf) Admit(ctx context.Context, guest caller.Place) (_ Shelf, name string, _ error) {
	var r roster
	if _, err := s.direct(ctx)(rosterKey(guest.GameID), &r); err != nil {
		return Shelf{}, "", err
	}
	i := slices.IndexFunc(r.Players, func(p Player) bool { return p.TokenDigest == guest.Digest })
	if i < 0 {
		return Shelf{}, "", ErrNotInvited
	}
	s.Agent, s.Default, s.Player = r.Agent, "", r.Players[i]
	return s, r.Chronicle, nil
}

// Players lists who is invited, by character.
func (b *Book) Players() ([]Player, error) {
	var r roster
	_, err := b.get(rosterKey(b.ID), &r)
	return r.Players, err
}

// Invite returns a new token for a character's player. An earlier one dies.
func (e *Edit) Invite(characterID int) (token string, replaced bool, err error) {
	player := Player{CharacterID: characterID, InvitedAt: e.Now, Since: e.Version}
	if replaced, err = e.Dismiss(characterID); err != nil {
		return "", false, err
	}
	players, err := e.Players()
	if err != nil {
		return "", false, err
	}
	if len(players) >= maxPlayers {
		return "", false, rules.LimitReached.Errorf("A chronicle has at most %d players.", maxPlayers).
			Advising("Remove one with wod_players.")
	}
	place := caller.Place{Kind: Game, GameID: e.ID, Seat: strconv.Itoa(characterID)}
	if token, player.TokenDigest, err = table.IssueToken(e.tx, place, e.agent); err != nil {
		return "", false, err
	}
	return token, replaced, e.putPlayers(append(players, player))
}

// Dismiss ends the token of a character's player, and reports whether there was one.
func (e *Edit) Dismiss(characterID int) (found bool, err error) {
	players, err := e.Players()
	i := slices.IndexFunc(players, func(p Player) bool { return p.CharacterID == characterID })
	if err != nil || i < 0 {
		return false, err
	}
	if err := table.RevokeToken(e.tx, players[i].TokenDigest); err != nil {
		return false, err
	}
	return true, e.putPlayers(slices.Delete(players, i, i+1))
}

// putPlayers writes the head as well, which wakes all who watch the chronicle.
func (e *Edit) putPlayers(players []Player) error {
	slices.SortFunc(players, func(a, b Player) int { return a.CharacterID - b.CharacterID })
	if err := e.tx.Put(e.headKey, table.Labels{Owner: e.agent}, e.Head); err != nil {
		return err
	}
	return e.tx.Put(rosterKey(e.ID), table.Labels{Owner: e.ID}, roster{Agent: e.agent, Chronicle: e.Name, Players: players})
}

// ForPlayer reports whether the book is confined to what a player may know.
func (b *Book) ForPlayer() bool { return b.Player.CharacterID != 0 }

// notYourSheet is the same whether or not the sheet exists.
func (b *Book) notYourSheet() error {
	return rules.Forbidden.Errorf("A player reaches only their own sheet, which is %s.", b.Player.Who()).
		Stating("A player reaches only their own sheet.")
}

// shows keeps from players the scenes that are among antagonists alone.
func (b *Book) shows(scene *Scene) bool {
	return !b.ForPlayer() || slices.ContainsFunc(scene.Actors, func(a rules.Actor) bool { return a.NPCID == 0 })
}

// playersRolls returns open rolls and the player's own. Of another's it gives the
// dice and the outcome, but not the traits, wounds and effects that made the pool.
func (b *Book) playersRolls(page Page) (rolls []LoggedRoll, next int, err error) {
	next = page.Cursor
	for range rollSpan / rollBatch {
		batch, err := b.rolls(store.LogQuery{Before: int64(next), Newest: true, Limit: rollBatch})
		if err != nil {
			return nil, 0, err
		}
		for _, roll := range batch {
			own := roll.CharacterID == b.Player.CharacterID
			if roll.Open || own && roll.ByPlayer {
				if len(rolls) == page.Limit {
					return rolls, rolls[len(rolls)-1].ID, nil
				}
				if !own {
					roll = roll.fromAcrossTheTable()
				}
				rolls = append(rolls, roll)
			}
			next = roll.ID
		}
		if len(batch) < rollBatch {
			return rolls, 0, nil
		}
	}
	return rolls, next, nil
}

func (r LoggedRoll) fromAcrossTheTable() LoggedRoll {
	seen := LoggedRoll{
		ID: r.ID, At: r.At, Tool: r.Tool, Actor: r.Actor, Reason: r.Reason, CharacterID: r.CharacterID, Open: true,
		Roll: rules.Roll{Faces: r.Faces, Difficulty: r.Difficulty, Successes: r.Successes, Outcome: r.Outcome, ChanceDie: r.ChanceDie},
	}
	if seen.Text = "initiative"; r.Outcome != "" {
		seen.Text = seen.String()
	}
	return seen
}
