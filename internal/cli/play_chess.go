package cli

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/constants/chessconst"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/game/chess"
	"github.com/gametable-mcp/gametable/internal/game/chess/opponents/roster"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/textfile"
	terminal "github.com/gametable-mcp/gametable/internal/ui/terminal/chess"
)

// maxPGNFile is the most that create_chess_game takes.
const maxPGNFile = chessconst.CreateChessGameInputPGNMaxLength

func newPlayChessCommand() *cobra.Command {
	config := server.NewConfig()
	config.Games = []string{chess.Name}
	var (
		start                   terminal.Start
		opponent, color, source string
		files                   textfile.Reader
	)
	cmd := &cobra.Command{
		Use:   "chess",
		Short: "Play chess against the computer, a person or a model",
		Example: `  gametable play chess
  gametable play chess --opponent MCTS --color black --difficulty 2
  gametable play chess --pgn game.pgn
  gametable play chess --opponent open`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if start.New.Difficulty == 0 { // which the client would take for none
				return fmt.Errorf("--difficulty: give a number from %d to %d", chessconst.DifficultyMin, chessconst.DifficultyMax)
			}
			start.New.AIOpponent, start.New.PlayerColor = chessapi.Opponent(opponent), chessapi.Color(color)
			if strings.EqualFold(color, "random") {
				start.New.PlayerColor = start.Side.Values()[rand.IntN(2)]
			} else if cmd.Flags().Changed("color") {
				start.Side = start.New.PlayerColor
			}
			if source != "" {
				files.Notes = cmd.ErrOrStderr()
				if start.New.PGN, err = readPGNFile(files, source); err != nil {
					return fmt.Errorf("--pgn: %w", err)
				}
			}
			return withSession(cmd.Context(), config, func(_ *server.Server, session *mcp.ClientSession) error {
				if namesModel(opponent) && start.Resume == "" && start.Join == "" {
					seats := []tableapi.SeatRequest{{Player: "me"}, {Player: opponent}}
					if strings.EqualFold(string(start.New.PlayerColor), string(chessapi.ColorBlack)) {
						slices.Reverse(seats)
					}
					options := chessapi.Options{FEN: start.New.FEN, PGN: start.New.PGN, PGNGame: start.New.PGNGame}
					id, err := openTable(cmd.Context(), session, chess.Name, start.New.Seed, options, seats...)
					if err != nil {
						return err
					}
					start.Resume = id
				}
				return terminal.Play(cmd.Context(), chessapi.NewClient(session), start, cmd.InOrStdin(), cmd.OutOrStdout())
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opponent, "opponent", "Negamax", "open, for another player; model:NAME; or one of "+strings.Join(roster.Names(), ", "))
	flags.StringVar(&color, "color", "white", "your side: white, black or random")
	flags.IntVar(&start.New.Difficulty, "difficulty", chessconst.CreateChessGameInputDifficultyDefault,
		fmt.Sprintf("from %d, for beginners, to %d", chessconst.DifficultyMin, chessconst.DifficultyMax))
	flags.StringVar(&start.New.Seed, "seed", "", "make the opponent's play repeatable")
	flags.StringVar(&start.New.FEN, "fen", "", "start from this `position`")
	flags.StringVar(&source, "pgn", "", "go on from the end of the game in this `file`")
	flags.IntVar(&start.New.PGNGame, "pgn-game", 0, "which game, if the file holds several")
	flags.StringVar(&start.Resume, "resume", "", "go on with the game of this `id`")
	flags.StringVar(&start.Join, "join", "", "take the free side in the game of this `id`")
	files.BindFlag(flags)
	cmd.MarkFlagsMutuallyExclusive("resume", "join", "fen", "pgn")
	config.BindStore(flags)
	config.BindModels(flags)
	config.BindWorkers(flags)
	for _, definition := range config.Definitions {
		if definition.Name == chess.Name {
			definition.Flags(flags)
		}
	}
	_ = flags.MarkHidden("jsonrpc-errors") // it is there: the game has just added it
	return cmd
}

func readPGNFile(files textfile.Reader, path string) (string, error) {
	text, err := files.ReadFile(path, maxPGNFile)
	if err != nil {
		return "", err
	}
	text = strings.TrimRight(text, "\x1a \t\r\n") // DOS ends a file with a control character
	if text == "" {
		return "", fmt.Errorf("%s is empty", path)
	}
	return text, nil
}
