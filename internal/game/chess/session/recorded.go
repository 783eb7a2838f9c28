package session

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/chessapi"
	"github.com/gametable-mcp/gametable/gen/constants/chessconst"
	"github.com/gametable-mcp/gametable/internal/game/chess/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// mostRecordedBytes bounds the text of a game that is kept.
const mostRecordedBytes = 200_000

// Recorded is what a PGN says of a game beside its moves and its result.
type Recorded struct {
	// Tags are names and values, in the order read.
	Tags  [][2]string          `json:"tags,omitempty"`
	Notes map[int][]rules.Note `json:"notes,omitempty"`
	// Source is the text as it was loaded. Games of formats 1 and 2 have none.
	Source string `json:"source,omitempty"`
	// Side is the one that the game is seen from. Own is set if the agent played it, so that the game counts in its profile.
	Side rules.Color `json:"side,omitzero"`
	Own  bool        `json:"own,omitempty"`
}

func (r *Recorded) with(board *rules.Game, result rules.Result) *rules.Record {
	game := &rules.Record{Game: board, Result: result, Notes: maps.Clone(r.Notes)}
	for _, tag := range r.Tags {
		game.Tags = append(game.Tags, rules.Tag{Name: tag[0], Value: tag[1]})
	}
	return game
}

// NameOf returns the name that the PGN has for a side.
func (r *Recorded) NameOf(side rules.Color) string {
	return cmp.Or(KnownTag(r.with(nil, ""), side.Title()), side.Title())
}

// KnownTag returns a tag's value, short enough to show, or "" if PGN's marks for the unknown are all that it holds.
func KnownTag(game *rules.Record, name string) string {
	value := game.Tag(name)
	if strings.Trim(value, "?.- ") == "" {
		return ""
	}
	return fmt.Sprintf("%.*s", chessconst.PlayerNameMaxLength, value)
}

// FromRecord returns the state of a game that is only to be reviewed. It is over from the start, so nobody can add a move.
func FromRecord(ctx context.Context, in *api.CreateChessGameInput) (state State, notices []string, _ error) {
	record, source, notices, err := chosenGame(ctx, in.PGN, in.PGNGame)
	if err != nil {
		return state, nil, err
	}
	if record.Game.Plies() == 0 {
		err := api.ErrInvalidPGN("That game has no moves, so there is nothing to review.", api.InvalidPGNData{})
		return state, nil, contract.Advise(err, "analyze_position takes a fen.")
	}
	if len(source) > mostRecordedBytes {
		detail := fmt.Sprintf("That game takes %d bytes, and at most %d are kept. Shorten its comments or variations.", len(source), mostRecordedBytes)
		return state, nil, api.ErrInvalidPGN(detail, api.InvalidPGNData{})
	}
	recorded := &Recorded{Notes: record.Notes, Source: source}
	for _, tag := range record.Tags {
		recorded.Tags = append(recorded.Tags, [2]string{tag.Name, tag.Value})
	}
	state = stateAfter(record.Game)
	state.Recorded = recorded
	if given := cmp.Or(record.Result, rules.Undecided); state.Result == "" || given != rules.Undecided && given != state.Result {
		state.Result, state.Reason = given, recordedReason(record)
	}
	recorded.Side, recorded.Own, err = ownSide(record, in)
	return state, notices, err
}

// statedEndings are how the tag Termination ends, in PGN's own words and in those of Chess.com, which start with a name.
var statedEndings = map[string]string{
	" time forfeit": timeout, " on time": timeout, " timeout": timeout, " timeout vs insufficient material": timeout,
	" resignation": resignation, " agreement": agreement, " abandoned": abandonment, " adjudication": adjudicated, " rules infraction": forfeit,
	" repetition": string(rules.ThreefoldRepetition), " 50-move rule": string(rules.FiftyMoves),
}

// recordedReason says how a game ended whose board doesn't show it, or "" if the PGN doesn't say.
func recordedReason(record *rules.Record) string {
	termination := " " + strings.ToLower(strings.TrimRight(record.Tag("Termination"), ". "))
	for ending, reason := range statedEndings {
		if strings.HasSuffix(termination, ending) {
			return reason
		}
	}
	return ""
}

// Heading returns what tells a game from another with the same moves: who played it, where and when.
func (g *Game) Heading() (values []string) {
	record := g.Record()
	for _, name := range []string{"White", "Black", "Site", "Date", "Round", "UTCTime", "EndTime"} {
		values = append(values, KnownTag(record, name))
	}
	return values
}

// ownSide returns the side that the caller had: by playerColor, or by the name in the PGN.
func ownSide(record *rules.Record, in *api.CreateChessGameInput) (_ rules.Color, known bool, _ error) {
	if in.Name == "" {
		return ColorOf(in.PlayerColor), in.PlayerColor != "", nil
	}
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if strings.EqualFold(record.Tag(side.Title()), in.Name) && (in.PlayerColor == "" || ColorOf(in.PlayerColor) == side) {
			return side, true, nil
		}
	}
	names := fmt.Sprintf("White is %.50q and Black is %.50q.", record.Tag("White"), record.Tag("Black"))
	err := contract.InvalidArgument("name", "With review true the names stay as they are, and name says which is yours. "+names)
	return rules.White, false, contract.WithFact(err, "That name did not play that side. "+names)
}
