// Package codenames lets a person play Codenames with bots in a terminal. It is
// an MCP client and knows no rules: it touches only the generated client and the
// streams that it is given.
package codenames

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	api "github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/gen/constants/codenamesconst"
	"github.com/gametable-mcp/gametable/internal/ui/terminal"
)

const help = `As a spymaster, type a word and a number: ocean 2. As an operative, type a card.
  pass    stop guessing
  hint    ask the bot what it would do
  board   show the board again
  history show all clues and guesses
  resign  give the game to the other team
  quit    leave; the game is saved`

var errLeft = errors.New("the player left")

// A sitting is one player's time at one game.
type sitting struct {
	client        *api.Client
	gameID, token string
	view          *api.GetBoardViewOutput
	screen        *screen
	lines         <-chan string
	// told is how much of the history the player has been shown.
	told int
}

// Play plays until the game is over, the player quits or the input ends.
func Play(ctx context.Context, client *api.Client, opts Options, in io.Reader, out io.Writer) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &sitting{client: client, screen: newScreen(out), lines: terminal.ReadLines(ctx, in)}
	if opts.Resume != "" {
		err = s.resume(ctx, opts.Resume)
	} else {
		err = s.sitDown(ctx, opts)
	}
	if err == nil {
		err = s.play(ctx)
	}
	if s.view != nil && s.view.Status != api.StatusFinished {
		s.screen.say("\nThe game is saved. Go on with: gametable play codenames --resume " + s.gameID)
	}
	if errors.Is(err, errLeft) || ctx.Err() != nil {
		return nil
	}
	return err
}

func (s *sitting) play(ctx context.Context) error {
	for {
		view, err := s.client.GetBoardView(ctx, &api.GetBoardViewInput{GameID: s.gameID, PlayerToken: s.token})
		if err != nil {
			return err
		}
		if s.view == nil && view.You != nil {
			s.screen.welcome(*view.You)
		}
		s.screen.events(view.History[s.told:])
		s.view, s.told = view, len(view.History)

		switch {
		case view.Status == api.StatusFinished:
			s.screen.ending(view)
			return nil
		case view.Turn != nil && slices.Contains(view.Turn.PlayerIDs, view.You.PlayerID):
			s.screen.board(view)
			err = s.decide(ctx)
		default: // bots never keep anybody waiting, but people and models do
			s.screen.say("Waiting for the other players; Ctrl-C leaves.")
			_, err = s.client.CodenamesWait(ctx, &api.CodenamesWaitInput{GameID: s.gameID, PlayerToken: s.token, TimeoutSeconds: new(float64(codenamesconst.CodenamesWaitInputTimeoutSecondsMax))})
		}
		if err != nil {
			return err
		}
	}
}

// decide prompts until a move has been made, or the game has moved on.
func (s *sitting) decide(ctx context.Context) error {
	for {
		s.screen.turn(s.view.Turn)
		line, err := s.nextLine(ctx)
		if err != nil {
			return err
		}
		moved, err := s.obey(ctx, line)
		refusal, refused := errors.AsType[*api.Error](err)
		switch {
		case !refused || refusal.Name == "INVALID_TOKEN":
			if moved || err != nil {
				return err
			}
		case slices.Contains([]string{"NOT_YOUR_TURN", "GAME_OVER"}, refusal.Name):
			return nil
		default:
			s.screen.warn(refusal.Message)
		}
	}
}

func (s *sitting) nextLine(ctx context.Context) (string, error) {
	select {
	case line, open := <-s.lines:
		if open {
			return line, nil
		}
	case <-ctx.Done():
	}
	return "", errLeft
}

var aliases = map[string]string{"q": "quit", "exit": "quit", "?": "help", "end": "pass", "done": "pass"}

// command returns a line as the name of a command would be spelled.
func command(line string) string {
	name := strings.ToLower(strings.TrimPrefix(line, "/"))
	if full, ok := aliases[name]; ok {
		return full
	}
	return name
}

// obey does what a line says.
func (s *sitting) obey(ctx context.Context, line string) (moved bool, err error) {
	name := command(line)
	isCommand := slices.Contains([]string{"pass", "hint", "board", "history", "resign", "quit", "help"}, name)
	if isCommand && s.view.Turn.Phase == api.PhaseGuess && s.isCard(line) {
		s.screen.warn(fmt.Sprintf(`%s is also a card. Type "guess %s" for the card, or "/%s" for the command.`, strings.ToUpper(line), line, name))
		return false, nil
	}
	switch name {
	case "":
	case "quit":
		return false, errLeft
	case "help":
		s.screen.say(help)
	case "board":
		s.screen.board(s.view)
	case "history":
		s.screen.events(s.view.History)
	case "hint":
		hint, err := s.client.CodenamesHint(ctx, &api.CodenamesHintInput{GameID: s.gameID, PlayerToken: s.token})
		if err == nil {
			s.screen.hint(hint)
		}
		return false, err
	case "resign":
		_, err = s.client.CodenamesManage(ctx, &api.CodenamesManageInput{Command: api.ManageCommandResign, GameID: s.gameID, PlayerToken: s.token})
		return true, err
	default:
		return s.move(ctx, line)
	}
	return false, nil
}

func (s *sitting) isCard(word string) bool {
	return slices.ContainsFunc(s.view.Board, func(c api.Card) bool { return !c.Revealed && strings.EqualFold(c.Word, word) })
}

var (
	clueLine  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:clue\s+)?(\S.*?)[\s,:]+(-?\d{1,9})$`) })
	guessLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^guess\s+`) })
)

func (s *sitting) move(ctx context.Context, line string) (moved bool, err error) {
	switch {
	case s.view.Turn.Phase == api.PhaseClue:
		match := clueLine().FindStringSubmatch(line)
		if match == nil {
			s.screen.warn("Type one word and a number, such as: ocean 2. Or type help.")
			return false, nil
		}
		number, _ := strconv.Atoi(match[2]) // nine digits fit
		_, err = s.client.GiveClue(ctx, &api.GiveClueInput{GameID: s.gameID, PlayerToken: s.token, Word: match[1], Number: number})
	case command(line) == "pass":
		_, err = s.client.EndTurn(ctx, &api.EndTurnInput{GameID: s.gameID, PlayerToken: s.token})
	default:
		if !s.isCard(line) {
			line = guessLine().ReplaceAllString(line, "")
		}
		_, err = s.client.MakeGuess(ctx, &api.MakeGuessInput{GameID: s.gameID, PlayerToken: s.token, Word: line})
	}
	return true, err
}
