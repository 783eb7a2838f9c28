package codenames

import (
	"context"
	"errors"
	"fmt"
	"slices"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
)

// Latest as [Options.Resume] names the agent's latest unfinished game.
const Latest = "latest"

// Options say which game to play.
type Options struct {
	Create api.CreateGameInput
	Name   string
	Team   api.Team
	// Role may be empty. The player is then asked if AskRole is set, and is
	// otherwise an operative.
	Role    api.Role
	AskRole bool
	// Easy has bot:easy play for the other team.
	Easy bool
	// Resume is the id of a game to go on with instead, or Latest.
	Resume string
}

// sitDown opens a game in which bots have the other seats.
func (s *sitting) sitDown(ctx context.Context, opts Options) (err error) {
	if opts.Role == "" {
		if opts.Role, err = s.chooseRole(ctx, opts.AskRole); err != nil {
			return err
		}
		if opts.AskRole && !opts.Easy {
			s.screen.say("New to the game? --opponents bot:easy gives you a gentler one.")
		}
	}
	created, err := s.client.CreateGame(ctx, &opts.Create)
	if err != nil {
		return err
	}
	s.screen.warn(created.Notice)
	joined, err := s.client.JoinGame(ctx, &api.JoinGameInput{
		GameID: created.GameID, PlayerName: opts.Name, PlayerType: api.PlayerTypeUser, Team: opts.Team, Role: opts.Role,
	})
	if err != nil {
		return err
	}
	s.gameID, s.token = created.GameID, joined.PlayerToken
	_, err = s.client.StartGame(ctx, &api.StartGameInput{GameID: s.gameID, FillWithBots: true, Easy: opts.Easy})
	return err
}

func (s *sitting) chooseRole(ctx context.Context, ask bool) (api.Role, error) {
	for ask {
		s.screen.prompt("Guess the words (1), or give the clues (2)? [1]")
		line, err := s.nextLine(ctx)
		if err != nil {
			return "", err
		}
		switch command(line) {
		case "", "1", "o", "operative", "guess":
			ask = false
		case "2", "s", "spymaster", "give", "clues":
			return api.RoleSpymaster, nil
		case "quit":
			return "", errLeft
		}
	}
	return api.RoleOperative, nil
}

// resume takes the player's seat again. Tokens are not kept, so it has one reissued.
func (s *sitting) resume(ctx context.Context, id string) error {
	list := api.CodenamesManageInput{Command: api.ManageCommandList}
	for {
		page, err := s.client.CodenamesManage(ctx, &list)
		if err != nil {
			return err
		}
		for _, g := range page.Games {
			seat := personsSeat(g)
			if g.GameID == id || id == Latest && seat != "" && g.Status == api.StatusInProgress {
				return s.retake(ctx, g, seat)
			}
		}
		if list.Cursor = page.NextCursor; list.Cursor != "" {
			continue
		}
		if id == Latest {
			return errors.New("you have no unfinished game of Codenames; leave out --resume to start one")
		}
		return fmt.Errorf("you have no game %q in this store; --resume without an id takes your latest unfinished game", id)
	}
}

// personsSeat returns a seat of the agent's in which a person sits, if there is one.
func personsSeat(g api.ListedGame) string {
	for _, p := range g.Players {
		if p.PlayerType == api.PlayerTypeUser && slices.Contains(g.YourPlayerIDs, p.PlayerID) {
			return p.PlayerID
		}
	}
	return ""
}

func (s *sitting) retake(ctx context.Context, g api.ListedGame, seat string) error {
	s.gameID = g.GameID
	if g.Status == api.StatusFinished {
		return nil // its ending is public
	}
	if seat == "" {
		return fmt.Errorf("you hold no person's seat in game %s", g.GameID)
	}
	reissued, err := s.client.CodenamesManage(ctx, &api.CodenamesManageInput{Command: api.ManageCommandReissueToken, GameID: g.GameID, PlayerID: seat})
	if err == nil {
		s.token = reissued.PlayerToken
	}
	return err
}
