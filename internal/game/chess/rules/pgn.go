package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Tag is one of the named facts that head a game in PGN.
type Tag struct{ Name, Value string }

// A Record is a game as PGN holds it.
type Record struct {
	// Tags are in the order read. Result, SetUp and FEN are not among them: they
	// follow from the fields below.
	Tags   []Tag
	Game   *Game
	Result Result // "" stands for the result on the board
	// Notes are those that follow a number of plies, in order; 0 is before the first move.
	Notes map[int][]Note
}

// Tag returns the value of the named tag, or "".
func (r *Record) Tag(name string) string {
	if i := slices.IndexFunc(r.Tags, func(t Tag) bool { return t.Name == name }); i >= 0 {
		return r.Tags[i].Value
	}
	return ""
}

// requiredTags open every exported game, with the values that mean "unknown".
var requiredTags = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}

// derivedTags are written from a record's fields.
var derivedTags = []string{"Result", "SetUp", "FEN"}

// PGN returns the record in PGN's export format. No text in a tag or a comment
// can break out of it.
func (r *Record) PGN() string {
	var text strings.Builder
	result, start := cmp.Or(r.Result, r.Game.Result()), r.Game.PositionAt(0)
	tags := slices.Clone(requiredTags)
	for i, tag := range tags {
		tags[i].Value = cmp.Or(r.Tag(tag.Name), tag.Value)
	}
	tags = append(tags, Tag{"Result", string(result)})
	if fen := start.FEN(); fen != StartFEN {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", fen})
	}
	written := map[string]bool{}
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for i, tag := range append(tags, r.Tags...) {
		if !written[tag.Name] && isTagName(tag.Name) && (i < len(tags) || !slices.Contains(derivedTags, tag.Name)) {
			written[tag.Name] = true
			fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, escape.Replace(printable(tag.Value)))
		}
	}

	const width = 79
	column := width
	for _, word := range append(r.movetext(), string(result)) {
		// A percent sign in the first column would hide its line.
		if column+1+len(word) > width && word[0] != '%' {
			text.WriteByte('\n')
			column = 0
		} else {
			text.WriteByte(' ')
			column++
		}
		text.WriteString(word)
		column += len(word)
	}
	return text.String() + "\n"
}

func (r *Record) movetext() []string {
	words := r.noteWords(0)
	for ply, san := range r.Game.SANs() {
		if p := r.Game.PositionAt(ply); p.Turn() == White {
			words = append(words, fmt.Sprintf("%d.", p.MoveNumber()))
		} else if ply == 0 || slices.ContainsFunc(r.Notes[ply], func(n Note) bool { return n.Kind != Glyph }) {
			words = append(words, fmt.Sprintf("%d...", p.MoveNumber()))
		}
		words = append(append(words, san), r.noteWords(ply+1)...)
	}
	return words
}

func (r *Record) noteWords(ply int) (words []string) {
	for _, note := range r.Notes[ply] {
		words = append(words, note.words()...)
	}
	return words
}

// printable turns line ends, escape codes and other control characters into spaces.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

func isTagName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool {
		return c > unicode.MaxASCII || c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
}
