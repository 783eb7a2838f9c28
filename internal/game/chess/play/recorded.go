package play

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/constants/chessconst"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/session"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

const listedPGNGames = 50

// keepRecorded is create_chess_game for a game that is only to be reviewed.
func (h *Tools) keepRecorded(ctx context.Context, in *api.CreateChessGameInput) (none contract.Reply[api.Seated], _ error) {
	if err := checkRecorded(in); err != nil {
		return none, err
	}
	state, notices, err := session.FromRecord(ctx, in)
	if err != nil {
		return none, err
	}
	if !state.Recorded.Own {
		notice := contract.Advice(ctx, "It does not count in your chess_profile; for that, give the playerColor that you had.")
		notices = append(notices, cmp.Or(notice, "It does not count in your profile, since you named no side as yours."))
	}
	setup := match.Setup{Terms: table.Terms{Private: isPrivate(in)}, Seats: seating(rules.White, player.Person), NoTokens: true}
	result, err := h.Referee.Create(ctx, setup, func(_ context.Context, setup *match.Setup) (_ session.State, _ []session.Event, err error) {
		for i := range setup.Seats { // the names stay as the PGN has them
			setup.Seats[i].Name = state.Recorded.NameOf(rules.Color(i))
		}
		setup.Options, err = state.Options(setup.Clock)
		return state, nil, err
	}, nil)
	if err != nil {
		return none, h.explain(ctx, "", err)
	}
	headline := fmt.Sprintf("The game between %s is kept as it was played, with %s.", bothSides(result.Table), words.Counted(len(state.Moves), "half-move"))
	return h.seated(ctx, result, api.Seated{}, headline, notices)
}

// fileNotes returns what a loaded game's PGN remarks, in order.
func fileNotes(recorded *session.Recorded) (notes []api.FileNote) {
	for _, ply := range slices.Sorted(maps.Keys(recorded.Notes)) {
		for _, note := range recorded.Notes[ply] {
			notes = append(notes, api.FileNote{Ply: ply, Kind: api.FileNoteKind(note.Kind), Text: note.Readable()})
		}
	}
	return notes
}

func checkRecorded(in *api.CreateChessGameInput) error {
	if in.PGN == "" {
		return contract.InvalidArgument("pgn", "Missing required field: pgn. With review true, give the game to keep.")
	}
	for _, argument := range []struct {
		name  string
		given bool
	}{
		{"aiOpponent", in.AIOpponent != "" && in.AIOpponent != api.OpponentOpen},
		{"difficulty", in.Difficulty != chessconst.CreateChessGameInputDifficultyDefault},
		{"clockSeconds", in.ClockSeconds > 0}, {"incrementSeconds", in.IncrementSeconds > 0},
		{"adaptive", in.Adaptive}, {"fen", in.FEN != ""}, {"seed", in.Seed != ""}, {"fallback", in.Fallback == api.FallbackNone},
	} {
		if argument.given {
			return contract.InvalidArgument(argument.name, fmt.Sprintf("With review true nobody plays on, so leave out %s; or leave out review to play.", argument.name))
		}
	}
	return nil
}

// ListPGNGames lists the games of a PGN, and stores nothing.
func (h *Tools) ListPGNGames(_ context.Context, in *api.ListPGNGamesInput) (none contract.Reply[api.ListPGNGamesOutput], _ error) {
	games, err := session.GamesIn(in.PGN)
	if err != nil {
		return none, err
	}
	if in.From > len(games) {
		return none, contract.InvalidArgument("from", fmt.Sprintf("Invalid value for from: the PGN holds %s.", words.Counted(len(games), "game")))
	}
	out := api.ListPGNGamesOutput{Total: len(games)}
	lines := []string{fmt.Sprintf("The PGN holds %s. Give one's number to create_chess_game as pgnGame.", words.Counted(len(games), "game"))}
	last := min(in.From-1+listedPGNGames, len(games))
	for i, draft := range games[in.From-1 : last] {
		entry, line := pgnEntry(in.From+i, draft.Play())
		out.Games, lines = append(out.Games, entry), append(lines, line)
	}
	if last < len(games) {
		out.NextFrom = last + 1
		lines = append(lines, fmt.Sprintf("For more, give from %d.", out.NextFrom))
	}
	return contract.Reply[api.ListPGNGamesOutput]{Data: out, Text: words.Paragraph(lines...)}, nil
}

func pgnEntry(number int, read rules.PGNGame) (_ api.PGNEntry, line string) {
	if read.Err != nil {
		fault := words.Sentence(read.Err.Error())
		return api.PGNEntry{PGNGame: number, Result: string(rules.Undecided), Fault: fault}, fmt.Sprintf("%d: %s", number, fault)
	}
	r := read.Record
	entry := api.PGNEntry{
		PGNGame: number, White: session.KnownTag(r, "White"), Black: session.KnownTag(r, "Black"), Event: session.KnownTag(r, "Event"), Date: session.KnownTag(r, "Date"),
		Result: string(cmp.Or(r.Result, r.Game.Result())), MovesPlayed: r.Game.Plies(),
	}
	details := slices.DeleteFunc([]string{entry.Result, words.Counted(entry.MovesPlayed, "half-move"), entry.Event, entry.Date}, func(s string) bool { return s == "" })
	return entry, fmt.Sprintf("%d: %q against %q, %s", number, cmp.Or(entry.White, "?"), cmp.Or(entry.Black, "?"), strings.Join(details, ", "))
}
