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

// mostRecordedBytes bounds the tags and comments that are kept with a game.
const mostRecordedBytes = 100_000

// Recorded is what a PGN says of a game beside its moves and its result.
type Recorded struct {
	// Tags are names and values, in the order read.
	Tags     [][2]string    `json:"tags,omitempty"`
	Comments map[int]string `json:"comments,omitempty"`
	// Side is the one that the game is seen from. Own is set if the agent played it, so that the game counts in its profile.
	Side rules.Color `json:"side,omitzero"`
	Own  bool        `json:"own,omitempty"`
}

func (r *Recorded) with(board *rules.Game, result rules.Result) *rules.Record {
	game := &rules.Record{Game: board, Result: result, Comments: map[int]string{}}
	maps.Copy(game.Comments, r.Comments)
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
	record, notices, err := chosenGame(ctx, in.PGN, in.PGNGame)
	if err != nil {
		return state, nil, err
	}
	if record.Game.Plies() == 0 {
		err := api.ErrInvalidPGN("That game has no moves, so there is nothing to review.", api.InvalidPGNData{})
		return state, nil, contract.Advise(err, "analyze_position takes a fen.")
	}
	recorded, size := &Recorded{Comments: record.Comments}, 0
	for _, tag := range record.Tags {
		recorded.Tags = append(recorded.Tags, [2]string{tag.Name, tag.Value})
		size += len(tag.Name) + len(tag.Value)
	}
	for _, comment := range record.Comments {
		size += len(comment)
	}
	if size > mostRecordedBytes {
		detail := fmt.Sprintf("That game's tags and comments take %d bytes, and at most %d are kept. Shorten them.", size, mostRecordedBytes)
		return state, nil, api.ErrInvalidPGN(detail, api.InvalidPGNData{})
	}
	state = stateAfter(record.Game)
	state.Recorded = recorded
	if given := cmp.Or(record.Result, rules.Undecided); state.Result == "" || given != rules.Undecided && given != state.Result {
		state.Result, state.Reason = given, recordedReason(record)
	}
	recorded.Side, recorded.Own, err = ownSide(record, in)
	return state, notices, err
}

// recordedReason says how a game ended whose board doesn't show it. PGN has no word for a resignation or an agreed draw.
func recordedReason(record *rules.Record) string {
	termination := strings.ToLower(record.Tag("Termination"))
	switch {
	case record.Result == "" || record.Result == rules.Undecided:
		return abandonment
	case record.Result == rules.Draw:
		return agreement
	case strings.Contains(termination, "time"):
		return timeout
	}
	return resignation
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
