package rules

import "fmt"

// A Reason is the kind of a [Refusal]. Test for one with errors.Is.
type Reason string

// The reasons for which an action is refused.
const (
	InvalidWords    Reason = "invalid_words"
	SeatTaken       Reason = "seat_taken"
	WrongRole       Reason = "wrong_role"
	NotYourTurn     Reason = "not_your_turn"
	ClueNotOneWord  Reason = "clue_not_one_word"
	ClueOnBoard     Reason = "clue_on_board"
	ClueRepeated    Reason = "clue_repeated"
	ClueNumber      Reason = "clue_number"
	WordNotOnBoard  Reason = "word_not_on_board"
	WordRevealed    Reason = "word_already_revealed"
	Unreadable      Reason = "unreadable"
	PointedTooOften Reason = "pointed_too_often"
	MustGuess       Reason = "must_guess"
)

func (r Reason) Error() string { return string(r) }

// A Refusal says why an action is not allowed, and what is. It is made from
// public facts and the refused action only. The fixed headline of each reason
// lives in the schemas; Detail follows it.
type Refusal struct {
	Reason Reason
	Detail string
	// Word is the card or the earlier clue that stood in the way, if any.
	Word string
}

func (r *Refusal) Error() string { return r.Detail }

// Unwrap returns the Reason.
func (r *Refusal) Unwrap() error { return r.Reason }

func refuse(reason Reason, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}

func (r *Refusal) about(word string) *Refusal {
	r.Word = word
	return r
}
