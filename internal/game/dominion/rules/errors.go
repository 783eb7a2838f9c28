package rules

import (
	"fmt"
	"strings"
)

// A Reason names a kind of refusal. Callers see these names.
type Reason string

// The reasons for which a setup or a move is refused.
const (
	InvalidSetup   Reason = "InvalidSetup"
	UnknownCard    Reason = "UnknownCard"
	UnknownCommand Reason = "UnknownCommand"
	GameOver       Reason = "GameOver"
	NotYourTurn    Reason = "NotYourTurn"
	ChoicePending  Reason = "ChoicePending"
	InvalidChoice  Reason = "InvalidChoice"
	IllegalMove    Reason = "IllegalMove"
)

// An Error is a refusal. It changed nothing, and its message holds only what
// the refused seat may know.
type Error struct {
	Reason  Reason
	Message string
	// Allowed, if set, says what the seat may send instead.
	Allowed string
}

func (e *Error) Error() string { return strings.TrimSpace(e.Message + " " + e.Allowed) }

// Refuse returns an [*Error] with a formatted message.
func Refuse(reason Reason, format string, args ...any) error {
	return &Error{Reason: reason, Message: fmt.Sprintf(format, args...)}
}
