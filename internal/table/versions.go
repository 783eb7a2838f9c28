package table

import (
	"context"
	"fmt"
	"slices"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/patch"
)

// The log of states holds each version's bytes, as a patch from the version
// before, and now and then whole. No rule is replayed to read it.

// rewindPage is how many entries are read at a time, on the way back to a whole state.
const rewindPage = 64

// A chain is where a game's record stands in its log of states. It is zero in format 1.
type chain struct {
	// Whole is the last version that was logged whole.
	Whole int `json:"whole"`
	// Rewrites is how many writes of the record had made no version. If there has
	// been another since, the record's bytes are not those of the log's last entry.
	Rewrites int64 `json:"rewrites,omitempty"`
}

// extend notes that the record is about to be written as the next version, and
// returns the bytes from which that may be logged as a patch, or nil.
func (c *chain) extend(record *slot, next int) (base []byte) {
	rewrites := record.Version + 1 - int64(next)
	if c.Whole > 0 && c.Rewrites == rewrites && !record.written && next-c.Whole <= patch.RunLength(len(record.Data)) {
		return record.Data
	}
	*c = chain{Whole: next, Rewrites: rewrites}
	return nil
}

func stateEntry(base, state []byte) []byte {
	if base != nil {
		if shorter := patch.Shorter(base, state); shorter != nil {
			return shorter
		}
	}
	return state
}

// loggedState returns the bytes of a version that the game has had.
func (r *Repository[S, E]) loggedState(ctx context.Context, id string, version int) ([]byte, error) {
	var patches [][]byte
	query := store.LogQuery{Stream: r.states(id), Before: int64(version) + 1, Newest: true, Limit: rewindPage}
	for {
		entries, err := r.db.store.Log(ctx, query)
		if err != nil {
			return nil, err
		}
		if len(entries) == 0 {
			return nil, ErrGameNotFound(id) // it has just been deleted
		}
		for _, entry := range entries {
			if query.Before--; entry.Seq != query.Before {
				return nil, fmt.Errorf("%s lacks version %d", query.Stream, query.Before)
			}
			if !patch.Is(entry.Data) {
				return applyBackward(entry.Data, patches)
			}
			patches = append(patches, entry.Data)
		}
	}
}

func applyBackward(state []byte, patches [][]byte) (_ []byte, err error) {
	for _, next := range slices.Backward(patches) {
		if state, err = patch.Apply(state, next); err != nil {
			return nil, err
		}
	}
	return state, nil
}
