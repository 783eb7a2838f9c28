package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gametable-mcp/gametable/gen/codenamesapi"
	"github.com/gametable-mcp/gametable/gen/constants/codenamesconst"
	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/textfile"
	terminal "github.com/gametable-mcp/gametable/internal/ui/terminal/codenames"
	"github.com/gametable-mcp/gametable/internal/wordlist"
)

func newPlayCodenamesCommand() *cobra.Command {
	config := server.NewConfig()
	var (
		opts               terminal.Options
		files              textfile.Reader
		role, team, list   string
		partner, opponents string
	)
	cmd := &cobra.Command{
		Use:   "codenames",
		Short: "Play Codenames with bots or models",
		Example: `  gametable play codenames
  gametable play codenames --opponents bot:easy
  gametable play codenames --role spymaster --words my-words.txt
  gametable play codenames --resume`,
		Args: func(cmd *cobra.Command, args []string) error {
			// The id after --resume is optional, so it arrives as an argument.
			if opts.Resume == terminal.Latest && len(args) == 1 {
				opts.Resume = args[0]
				return nil
			}
			return cobra.NoArgs(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			opts.Role, opts.Team = codenamesapi.Role(strings.ToLower(role)), codenamesapi.Team(strings.ToLower(team))
			opts.AskRole = term.IsTerminal(int(os.Stdin.Fd()))
			if list != "" {
				files.Notes = cmd.ErrOrStderr()
				if opts.Create.Words, err = readWordList(files, list); err != nil {
					return err
				}
				words := opts.Create.Words
				fmt.Fprintf(cmd.ErrOrStderr(), "Read %d words: %q, %q, ... %q.\n", len(words), words[0], words[1], words[len(words)-1])
			}
			return withSession(cmd.Context(), config, func(_ *server.Server, session *mcp.ClientSession) error {
				opts.Easy = opponents == "bot:easy" || opponents == "easy"
				if opts.Easy {
					opponents = "bot:easy"
				}
				if partner != "bot" || opponents != "bot" && !opts.Easy {
					seats, err := codenamesSeats(opts, partner, opponents)
					if err != nil {
						return err
					}
					options := codenamesapi.Options{Words: opts.Create.Words, StrictRules: opts.Create.StrictRules}
					if opts.Resume, err = openTable(cmd.Context(), session, "codenames", opts.Create.Seed, options, seats...); err != nil {
						return err
					}
				}
				return terminal.Play(cmd.Context(), codenamesapi.NewClient(session), opts, cmd.InOrStdin(), cmd.OutOrStdout())
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&role, "role", "", "operative or spymaster (default: asked in a terminal, else operative)")
	flags.StringVar(&team, "team", "", "red or blue (default: either)")
	flags.StringVar(&partner, "partner", "bot", "`who` has your team's other seat: bot or model:NAME")
	flags.StringVar(&opponents, "opponents", "bot", "`who` has the other team's seats: bot, bot:easy or model:NAME")
	flags.StringVar(&opts.Name, "name", "You", "your name at the table")
	flags.StringVar(&opts.Create.Seed, "seed", "", "repeat a deal")
	flags.BoolVar(&opts.Create.StrictRules, "strict", false, "one guess before passing, and a clue of 0 lifts the cap")
	flags.StringVar(&list, "words", "", "deal from the 25 or more words in this `file`")
	files.BindFlag(flags)
	flags.StringVar(&opts.Create.Language, "language", "", "the `code` of the words' language, such as tr, which decides their capitals")
	flags.StringVar(&opts.Resume, "resume", "", "go on with the game of this `id`, or with your latest")
	flags.Lookup("resume").NoOptDefVal = terminal.Latest
	for _, forNewGames := range []string{"role", "team", "seed", "strict", "words", "language", "partner", "opponents"} {
		cmd.MarkFlagsMutuallyExclusive("resume", forNewGames)
	}
	config.BindStore(flags)
	config.BindModels(flags)
	return cmd
}

func readWordList(files textfile.Reader, path string) ([]string, error) {
	text, err := files.ReadFile(path, codenamesconst.WordListMaxLength)
	if err != nil {
		return nil, fmt.Errorf("--words: %w", err)
	}
	words, err := wordlist.Read(text)
	if err != nil {
		return nil, fmt.Errorf("--words %s: %w", path, err)
	}
	if card := wordlist.Garbled(words); card != "" && !strings.HasPrefix(strings.ToLower(files.Encoding), "utf") {
		return nil, fmt.Errorf("--words %s: the card %.40q has signs where letters belong, so the file seems to be in another encoding. "+
			"Name it with --encoding, such as windows-1250, windows-1251 or windows-1254. If the card is right, save the file as UTF-8 and give --encoding utf-8", path, card)
	}
	return words, nil
}

// codenamesSeats returns table_create's four seats.
func codenamesSeats(opts terminal.Options, partner, opponents string) ([]tableapi.SeatRequest, error) {
	team := slices.Index([]codenamesapi.Team{codenamesapi.TeamRed, codenamesapi.TeamBlue}, cmp.Or(opts.Team, codenamesapi.TeamRed))
	role := slices.Index([]codenamesapi.Role{codenamesapi.RoleSpymaster, codenamesapi.RoleOperative}, cmp.Or(opts.Role, codenamesapi.RoleOperative))
	if team < 0 || role < 0 {
		return nil, errors.New("--team is red or blue, and --role is operative or spymaster")
	}
	seats := slices.Repeat([]tableapi.SeatRequest{{Player: opponents}}, 4)
	seats[2*team+role] = tableapi.SeatRequest{Player: "me", Name: opts.Name}
	seats[2*team+1-role] = tableapi.SeatRequest{Player: partner}
	return seats, nil
}
