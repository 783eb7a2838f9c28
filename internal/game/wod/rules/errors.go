package rules

import (
	"fmt"
	"strings"
)

// A Fault is a kind of refusal. It is the error that errors.Is finds in an [*Error].
type Fault string

// The faults.
const (
	InvalidField    Fault = "InvalidField"
	InvalidValue    Fault = "InvalidValue"
	InvalidResource Fault = "InvalidResource"
	NotEnough       Fault = "NotEnough"
	NotFound        Fault = "NotFound"
	Duplicate       Fault = "Duplicate"
	WrongGameLine   Fault = "WrongGameLine"
	CannotAct       Fault = "CannotAct"
	CannotImprove   Fault = "CannotImprove"
	Forbidden       Fault = "Forbidden"
	LimitReached    Fault = "LimitReached"
)

func (f Fault) Error() string { return string(f) }

// Errorf returns a refusal of this kind. Its words must be fit for anybody, unless [Error.Stating] follows.
func (f Fault) Errorf(format string, args ...any) *Error {
	fact := fmt.Sprintf(format, args...)
	return &Error{Fault: f, Message: fact, Fact: fact}
}

// An Error is a refusal: a sentence that names the cause and the way out, and
// the same facts for programs.
type Error struct {
	Fault Fault
	// Message is for a model, and Fact for a person: it names no tool, argument or id.
	Message, Fact string
	Field         string
	// Unknown is a name that is not among the Allowed ones.
	Unknown    string
	Allowed    []string
	Has, Needs int
}

func (e *Error) Error() string { return e.Message }
func (e *Error) Unwrap() error { return e.Fault }

// Advising adds a sentence that only a model reads.
func (e *Error) Advising(format string, args ...any) *Error {
	e.Message += " " + fmt.Sprintf(format, args...)
	return e
}

// Stating gives a person other words than the model's.
func (e *Error) Stating(format string, args ...any) *Error {
	e.Fact = fmt.Sprintf(format, args...)
	return e
}

// Suggesting adds the names among which the nearest to an unknown one may be offered.
func (e *Error) Suggesting(unknown string, known []string) *Error {
	e.Unknown, e.Allowed = unknown, known
	return e
}

// Invalid refuses the value of a field; why completes the sentence, in words fit for anybody.
func Invalid(field, why string, args ...any) *Error {
	return Misused(field, why, args...).Stating("That can't be used: %s.", fmt.Sprintf(why, args...))
}

// Misused is [Invalid] for a mistake that only a program makes, so why may name tools and arguments.
func Misused(field, why string, args ...any) *Error {
	return &Error{Fault: InvalidValue, Field: field, Message: fmt.Sprintf("Invalid value for %s: %s.", field, fmt.Sprintf(why, args...))}
}

func notOneOf(field, got string, allowed []string) *Error {
	err := Invalid(field, "'%s' is not one of %s", Clip(got, MaxName), strings.Join(allowed, ", "))
	return err.Stating("'%s' is not one of the choices.", Clip(got, MaxName)).Suggesting(got, allowed)
}

func notEnough(what string, has, needs int) *Error {
	err := NotEnough.Errorf("Not enough %s. Has %d, needs %d.", what, has, needs)
	err.Has, err.Needs = has, needs
	return err
}

// InRange refuses a field whose value n is outside [low, high].
func InRange(field string, n, low, high int) error {
	if n < low || n > high {
		return Invalid(field, "%d is not from %d to %d", n, low, high)
	}
	return nil
}
