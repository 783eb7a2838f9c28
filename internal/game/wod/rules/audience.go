package rules

// An Audience is who reads what the rules say.
type Audience int

// The audiences.
const (
	// ForModel is told of the tools, arguments and ids with which to go on.
	ForModel Audience = iota
	// ForPerson has a screen for those.
	ForPerson
)

// Pick returns the wording that suits the audience.
func (a Audience) Pick(forModel, forPerson string) string {
	if a == ForPerson {
		return forPerson
	}
	return forModel
}

// Advice returns words that only a model is to read.
func (a Audience) Advice(words string) string { return a.Pick(words, "") }
