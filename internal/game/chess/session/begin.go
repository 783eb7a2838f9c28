package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/game/chess/words"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/table"
)

// Begin returns the state that options start from, and what the caller should be told of them. It refuses in the words of chess's own tools.
func Begin(ctx context.Context, options *api.Options) (state State, notices []string, _ error) {
	if options.ClockSeconds == 0 && options.IncrementSeconds > 0 {
		err := contract.InvalidArgument("incrementSeconds", "An increment needs a clock: give clockSeconds too.")
		return state, nil, contract.WithFact(err, "An increment needs a clock.")
	}
	given, notices, err := givenGame(ctx, options)
	if err != nil {
		return state, nil, err
	}
	state = stateAfter(given.Game)
	state.OpenAIDifficulty, state.Tags = options.OpenaiDifficulty, map[string]string{}
	for _, name := range keptTags {
		if value := given.Tag(name); value != "" {
			state.Tags[name] = fmt.Sprintf("%.255s", value) // PGN's own limit
		}
	}
	return state, notices, nil
}

func stateAfter(given *rules.Game) State {
	state := State{Given: given.Plies()}
	state.follow(given)
	if fen := given.PositionAt(0).FEN(); fen != rules.StartFEN {
		state.Start = fen
	}
	return state
}

// ClockOf returns the clock that options ask for.
func ClockOf(options *api.Options) table.Clock {
	return table.Clock{Initial: time.Duration(options.ClockSeconds) * time.Second, Increment: time.Duration(options.IncrementSeconds) * time.Second}
}

// Options returns those that deal the same game again: the position and the moves that it was given.
func (s *State) Options(clock table.Clock) (json.RawMessage, error) {
	options := api.Options{FEN: s.Start}
	if s.Given > 0 {
		board, err := s.replay()
		if err != nil {
			return nil, err
		}
		options = api.Options{PGN: (&rules.Record{Game: board.Until(s.Given)}).PGN()}
	}
	options.ClockSeconds, options.IncrementSeconds = int(clock.Initial.Seconds()), int(clock.Increment.Seconds())
	options.OpenaiDifficulty = s.OpenAIDifficulty
	return json.Marshal(options)
}

// BoardAt returns a game that starts from a FEN, or refuses with INVALID_FEN. With none it is the usual position.
func BoardAt(fen string) (*rules.Game, error) {
	if fen == "" || fen == "startpos" {
		return rules.NewGame(rules.Start()), nil
	}
	start, err := rules.ParseFEN(fen)
	if err != nil {
		return nil, api.ErrInvalidFEN(words.Sentence(err.Error()))
	}
	return rules.NewGame(start), nil
}

func givenGame(ctx context.Context, in *api.Options) (_ *rules.Record, notices []string, _ error) {
	if in.PGN == "" {
		board, err := BoardAt(in.FEN)
		return &rules.Record{Game: board}, nil, err
	}
	if in.FEN != "" {
		return nil, nil, contract.InvalidArgument("pgn", `Give fen or pgn, not both. A PGN can name its first position in a [FEN "..."] tag.`)
	}
	given, _, notices, err := chosenGame(ctx, in.PGN, in.PGNGame)
	if err != nil {
		return nil, nil, err
	}
	if scoresOf(given.Result) != nil && given.Game.Ending() == rules.NotEnded {
		notice := fmt.Sprintf("The PGN gives the result %s, but its last position can be played on, so the game is active.", given.Result)
		notices = append(notices, notice+contract.Advice(ctx, " To keep it as it ended, give review true."))
	}
	return given, notices, nil
}

// GamesIn reads a PGN, or refuses with INVALID_PGN.
func GamesIn(pgn string) ([]*rules.PGNDraft, error) {
	games, err := rules.ReadPGN(pgn)
	if bad, ok := errors.AsType[*rules.PGNError](err); ok {
		return nil, api.ErrInvalidPGN(words.Sentence(bad.Error()), api.InvalidPGNData{Line: bad.Line})
	}
	return games, err
}

// chosenGame returns the game of a number, from 1, or for 0 the first of standard chess, and its part of the text.
func chosenGame(ctx context.Context, pgn string, number int) (_ *rules.Record, source string, notices []string, _ error) {
	games, err := GamesIn(pgn)
	if err != nil {
		return nil, "", nil, err
	}
	if number > len(games) {
		return nil, "", nil, contract.InvalidArgument("pgnGame", fmt.Sprintf("Invalid value for pgnGame: the PGN holds %s.", words.Counted(len(games), "game")))
	}
	chosen := number - 1
	if chosen < 0 {
		chosen = max(0, slices.IndexFunc(games, func(g *rules.PGNDraft) bool { return !g.IsVariant() }))
	}
	game := games[chosen].Play()
	switch bad := game.Err; {
	case bad != nil && len(games) > 1:
		fact := fmt.Sprintf("%s That is game %d of %d", words.Sentence(bad.Error()), chosen+1, len(games))
		return nil, "", nil, contract.WithFact(api.ErrInvalidPGN(fact+"; pgnGame picks another.", api.InvalidPGNData{Line: bad.Line}), fact+".")
	case bad != nil:
		return nil, "", nil, api.ErrInvalidPGN(words.Sentence(bad.Error()), api.InvalidPGNData{Line: bad.Line})
	case number == 0 && chosen > 0:
		advice := contract.Advice(ctx, "; pgnGame picks another")
		notices = append(notices, fmt.Sprintf("The PGN holds %d games, and this is game %d, the first of standard chess%s.", len(games), chosen+1, advice))
	case number == 0 && len(games) > 1:
		advice := contract.Advice(ctx, "; pgnGame picks another, and list_pgn_games lists them")
		notices = append(notices, fmt.Sprintf("The PGN holds %d games, and this is the first%s.", len(games), advice))
	}
	return game.Record, games[chosen].Source(pgn), append(notices, game.Notices...), nil
}
