package match

import (
	"errors"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/tableapi"
)

// A Cause is the kind of a [Refusal].
type Cause int

// The causes.
const (
	CauseBadSetup Cause = iota + 1
	CauseModelUnavailable

	CauseNotStarted
	CauseOver
	CauseNotDue
	CauseIllegal
	CauseNoToken
	CauseNotHost

	// Of seats.
	CauseWrongSeat
	CauseSeatTaken
	CauseNoOpenSeat
	CauseFull
	CauseNotHolder
	CauseSeveralHeld
	CauseResigned
	CausePrivate

	// Of a table's stage or terms.
	CauseStarted
	CauseNotOver
	CauseTooFew
	CauseTooManyChanges
	CauseRated
	CauseFixed
	CauseNoFallback
	CauseRematchGone
	CauseNoHints
)

// A Refusal says why a command changed nothing. It names no tool: each family of
// tools gives it its own name and way out. Returned as it is, it is the table tools' error.
type Refusal struct {
	Cause Cause
	// Fact is a sentence or two, fit for a model or a person, that holds only what the caller may know.
	Fact string
	// Err is what lies behind it, if anything: the rules' own refusal, or a [*Trouble].
	Err error
}

func refuse(cause Cause, format string, args ...any) *Refusal {
	return &Refusal{Cause: cause, Fact: fmt.Sprintf(format, args...)}
}

// Illegal refuses a move. The reason may hold only what the mover knows, and lists no legal moves.
// Own is the rules' own error, for the game's own tools, and may be nil.
func Illegal(own error, format string, args ...any) error {
	return &Refusal{Cause: CauseIllegal, Fact: fmt.Sprintf(format, args...), Err: own}
}

// IsIllegal reports whether an error is the refusal of a move.
func IsIllegal(err error) bool { return hasCause(err, CauseIllegal) }

// BadSetup refuses a table's seats, players or options.
func BadSetup(format string, args ...any) error { return refuse(CauseBadSetup, format, args...) }

func (r *Refusal) Error() string { return r.Fact }

// Unwrap returns the table tools' error, and Err.
func (r *Refusal) Unwrap() []error {
	if r.Err == nil {
		return []error{r.AtTable(r.Fact, nil, nil)}
	}
	return []error{r.AtTable(r.Fact, nil, nil), r.Err}
}

// AtTable returns the refusal under the name that the table tools have for it.
func (r *Refusal) AtTable(text string, due []int, legalMoves []string) error {
	switch r.Cause {
	case CauseBadSetup, CauseModelUnavailable:
		return tableapi.ErrInvalidSetup(text)
	case CauseNotStarted:
		return tableapi.ErrNotStarted(text)
	case CauseOver:
		return tableapi.ErrGameOver(text)
	case CauseNotDue:
		return tableapi.ErrNotYourTurn(text, tableapi.NotYourTurnData{Due: due})
	case CauseIllegal:
		return tableapi.ErrIllegalMove(text, tableapi.IllegalMoveData{LegalMoves: legalMoves})
	case CauseNoToken:
		return tableapi.ErrTokenRequired(text)
	case CauseNotHost:
		return tableapi.ErrNotHost(text)
	case CauseWrongSeat, CauseSeatTaken, CauseNoOpenSeat, CauseFull, CauseNotHolder, CauseSeveralHeld, CauseResigned:
		return tableapi.ErrSeatUnavailable(text)
	}
	return tableapi.ErrNotAllowed(text)
}

// refusedAt is an error together with the table, as the caller sees it, at which it arose.
type refusedAt[S any] struct {
	error
	table *Table[S]
}

func (r refusedAt[S]) Unwrap() error { return r.error }

func (t *Table[S]) attachTo(err error) error {
	if err == nil {
		return nil
	}
	return refusedAt[S]{err, t}
}

// RefusalIn returns the refusal that a command's error is, or nil. The table is nil if there was none yet.
func RefusalIn[S any](err error) (*Refusal, *Table[S]) {
	refusal, _ := errors.AsType[*Refusal](err)
	at, _ := errors.AsType[refusedAt[S]](err)
	return refusal, at.table
}

func hasCause(err error, cause Cause) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Cause == cause
}
