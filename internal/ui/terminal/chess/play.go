// Package chess lets a person play chess in a terminal. It is an MCP client: it
// knows no rules, and touches only the generated client and the streams that it is given.
package chess

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/ui/terminal"
)

const help = `Type a move, such as e4, Nf3, O-O or e7e8q, or:
  moves     the legal moves
  hint      a suggestion; add beginner, intermediate, advanced or master
  analyze   the engine's best lines
  review    the mistakes so far
  board     the board again; flip turns it round
  pgn       the game as PGN
  resign    give up
  quit      leave; the game is saved`

// waitSeconds is the length of one wait for the other side.
const waitSeconds = 60

// A Start says which game to play: the one to Resume or Join if either is set, and else a New one.
type Start struct {
	New          api.CreateChessGameInput
	Resume, Join string
	// Side says which to resume, if the agent holds both.
	Side api.Color
}

// A sitting is one player's time at one game.
type sitting struct {
	client    *api.Client
	id, token string
	now       *api.GetBoardStateOutput
	screen    *screen
	keys      terminal.Keyboard
}

// Play takes a side and plays until the game is over, the player quits or the input ends.
func Play(ctx context.Context, client *api.Client, start Start, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &sitting{client: client, screen: newScreen(out), keys: terminal.Keyboard{Lines: terminal.ReadLines(ctx, in)}}
	if err := s.sit(ctx, start); err != nil {
		return err
	}
	err := s.play(ctx)
	if s.now.Result == "" {
		s.screen.saved(s.now)
	}
	if errors.Is(err, terminal.ErrLeft) || ctx.Err() != nil {
		return nil
	}
	return err
}

func (s *sitting) sit(ctx context.Context, start Start) (err error) {
	seated := &api.Seated{}
	switch {
	case start.Join != "":
		seated, err = s.client.JoinChessGame(ctx, &api.JoinChessGameInput{SessionID: start.Join})
	case start.Resume == "":
		seated, err = s.client.CreateChessGame(ctx, &start.New)
	default:
		seated.SessionID, s.id = start.Resume, start.Resume
		if err = s.look(ctx, 0); err == nil && s.now.AIOpponent == api.OpponentOpen && s.now.Result == "" {
			seated, err = s.client.JoinChessGame(ctx, &api.JoinChessGameInput{SessionID: s.id, PlayerColor: cmp.Or(start.Side, s.now.PlayerColor)})
		}
	}
	if err != nil {
		return err
	}
	s.id, s.token = seated.SessionID, seated.PlayerToken
	if err := s.look(ctx, 0); err != nil {
		return err
	}
	s.screen.welcome(s.now, seated.Notice)
	return nil
}

func (s *sitting) look(ctx context.Context, wait int) error {
	now, err := s.client.GetBoardState(ctx, &api.GetBoardStateInput{SessionID: s.id, PlayerToken: s.token, WaitSeconds: wait})
	if err == nil {
		s.now = now
	}
	return err
}

func (s *sitting) play(ctx context.Context) error {
	for s.screen.board(s.now); s.now.Result == ""; s.screen.board(s.now) {
		step := s.decide
		if !s.now.YourTurn {
			step = s.wait
		}
		if err := step(ctx); err != nil {
			return err
		}
	}
	s.screen.ending(s.now)
	if s.now.MovesPlayed == 0 {
		return nil
	}
	s.screen.prompt("Type review or pgn, or press Enter to leave")
	for {
		line, err := s.keys.Next(ctx)
		if err != nil || line == "" {
			return err
		}
		if err := s.obey(ctx, line); err != nil {
			return err
		}
		s.screen.prompt("")
	}
}

// wait returns when it is the player's turn. Meanwhile the player can quit; any
// other line is kept for the next prompt.
func (s *sitting) wait(ctx context.Context) error {
	s.screen.waiting(s.now)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan error, 1)
	go func() {
		var err error
		for err == nil && !s.now.YourTurn && s.now.Result == "" {
			if err = s.look(ctx, waitSeconds); err == nil && s.now.Notice != "" {
				err = errors.New(s.now.Notice) // the computer can't move, and asking on and on won't help
			}
		}
		done <- err
	}()
	for {
		lines := s.keys.Lines
		if s.keys.Ahead != "" {
			lines = nil
		}
		select {
		case err := <-done:
			return err
		case line, open := <-lines:
			if s.keys.Ahead = line; !open || terminal.IsQuit(line) {
				stop()
				<-done
				return terminal.ErrLeft
			}
		}
	}
}

// decide prompts until the game has changed.
func (s *sitting) decide(ctx context.Context) error {
	for plies := s.now.MovesPlayed; s.now.MovesPlayed == plies && s.now.Result == ""; {
		s.screen.prompt("Your move")
		line, err := s.keys.Next(ctx)
		if err == nil {
			err = s.obey(ctx, line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// obey carries out a line. A refusal is shown, and is no error unless the side is lost.
func (s *sitting) obey(ctx context.Context, line string) error {
	var text string
	err := s.run(ctx, line, api.WithText(&text))
	refused, isRefusal := errors.AsType[*api.Error](err)
	if !isRefusal || refused.Name == "INVALID_TOKEN" {
		s.screen.note(text)
		return err
	}
	s.screen.refusal(cmp.Or(refused.Fact, refused.Message))
	return s.look(ctx, 0)
}

// run passes show to the calls whose own text is the answer.
func (s *sitting) run(ctx context.Context, line string, show api.CallOption) (err error) {
	command, rest, _ := strings.Cut(strings.ToLower(line), " ")
	switch command {
	case "":
	case "help", "?":
		s.screen.note(help)
	case "moves":
		s.screen.note(strings.Join(s.now.LegalMoves, " "))
	case "flip":
		s.screen.flipped = !s.screen.flipped
		fallthrough
	case "board":
		s.screen.board(s.now)
	case "pgn":
		s.screen.verbatim(s.now.PGN)
	case "hint":
		_, err = s.client.GetMoveHint(ctx, &api.GetMoveHintInput{SessionID: s.id, PlayerToken: s.token, HintLevel: api.HintLevel(rest)}, show)
	case "analyze", "analyse":
		_, err = s.client.AnalyzePosition(ctx, &api.AnalyzePositionInput{SessionID: s.id, PlayerToken: s.token}, show)
	case "review":
		_, err = s.client.ReviewChessGame(ctx, &api.ReviewChessGameInput{SessionID: s.id, PlayerToken: s.token}, show)
	case "resign":
		if _, err = s.client.ResignChessGame(ctx, &api.ResignChessGameInput{SessionID: s.id, PlayerToken: s.token}); err == nil {
			err = s.look(ctx, 0)
		}
	default:
		if _, err = s.client.MakeChessMove(ctx, &api.MakeChessMoveInput{SessionID: s.id, PlayerToken: s.token, Move: line}); err == nil {
			err = s.look(ctx, 0)
		}
	}
	return err
}
