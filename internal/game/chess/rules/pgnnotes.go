package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A NoteKind is one of the ways in which PGN remarks on a game.
type NoteKind string

// The kinds.
const (
	Comment   NoteKind = "comment"
	Glyph     NoteKind = "glyph"
	Variation NoteKind = "variation"
)

// A Note is a remark on a game. Its text is without the braces or brackets around it; a glyph's is a code such as $1.
type Note struct {
	Kind NoteKind `json:"kind"`
	Text string   `json:"text"`
}

// glyphSigns are the ways to write a glyph, the usual one first.
var glyphSigns = map[string][]string{
	"$1": {"!"}, "$2": {"?"}, "$3": {"!!"}, "$4": {"??"}, "$5": {"!?"}, "$6": {"?!"}, "$7": {"□"},
	"$10": {"="}, "$13": {"∞"}, "$14": {"⩲", "+=", "+/="}, "$15": {"⩱", "=+", "=/+"}, "$16": {"±", "+/-", "+/−"}, "$17": {"∓", "-/+", "−/+"},
	"$18": {"+-", "+−"}, "$19": {"-+", "−+"}, "$140": {"Δ"}, "$145": {"RR"}, "$146": {"N", "TN"},
}

// Readable returns the note's text, with a glyph's sign in place of its code.
func (n Note) Readable() string {
	if signs := glyphSigns[n.Text]; n.Kind == Glyph && signs != nil {
		return signs[0]
	}
	return n.Text
}

// words returns the note as PGN writes it.
func (n Note) words() []string {
	text := strings.TrimSpace(printable(n.Text))
	switch {
	case text == "":
		return nil
	case n.Kind == Glyph:
		return []string{text}
	case n.Kind == Variation:
		return strings.Fields("(" + text + ")")
	}
	return strings.Fields("{" + strings.ReplaceAll(text, "}", ")") + "}")
}

// AddComment gives a number of plies one more comment, ahead of their variations.
func (r *Record) AddComment(ply int, text string) {
	if r.Notes == nil {
		r.Notes = map[int][]Note{}
	}
	notes := r.Notes[ply]
	at := slices.IndexFunc(notes, func(n Note) bool { return n.Kind == Variation })
	if at < 0 {
		at = len(notes)
	}
	r.Notes[ply] = slices.Concat(notes[:at], []Note{{Comment, text}}, notes[at:])
}

// remark files notes, as they were written in an alphabet, under the moves made so far.
func (r *Record) remark(notes []Note, a alphabet) {
	ply := r.Game.Plies()
	for _, note := range notes {
		switch {
		case note.Kind == Variation && ply > 0 && opensVariation(note.Text):
			note.Text = plainVariation(note.Text, a)
		case note.Kind == Variation, ply == 0: // prose in brackets, or a sign with no move to go with
			note = Note{Comment, note.Readable()}
		}
		if note.Text = strings.Join(strings.Fields(printable(note.Text)), " "); note.Text == "" {
			continue
		}
		if r.Notes == nil {
			r.Notes = map[int][]Note{}
		}
		r.Notes[ply] = append(r.Notes[ply], note)
	}
}

func opensVariation(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.ContainsAny(text[:1], "{;$") || opensMoves(text)
}

var variationParts = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^}]*\}|;[^\n]*|[^{;]+`) })

// plainVariation gives a variation English piece letters, and comments that end in a brace and not with their line.
func plainVariation(text string, a alphabet) string {
	translator := a.translator()
	return variationParts().ReplaceAllStringFunc(text, func(part string) string {
		switch {
		case part[0] == ';':
			return strings.Join(Note{Comment, part[1:]}.words(), " ")
		case part[0] == '{', a == english:
			return part
		}
		return translator.Replace(part)
	})
}

// glyphsIn reads the signs that follow a move, such as $1 or !?±. One that has no code becomes a comment.
func glyphsIn(signs string) (notes []Note) {
	assessment := strings.TrimLeft(signs, "!?")
	for _, sign := range []string{signs[:len(signs)-len(assessment)], strings.TrimRight(assessment, ",.")} {
		if strings.Trim(sign, "+#:") != "" && !strings.HasPrefix(sign, "e") { // no check, and no "e.p."
			notes = append(notes, glyphOf(sign))
		}
	}
	return notes
}

func glyphOf(sign string) Note {
	if len(sign) > 1 && sign[0] == '$' && strings.Trim(sign[1:], "0123456789") == "" {
		return Note{Glyph, sign}
	}
	for code, signs := range glyphSigns {
		if slices.Contains(signs, sign) {
			return Note{Glyph, code}
		}
	}
	return Note{Comment, sign}
}

// gluedGlyphs reads the signs at the end of a move's word, other than that of its check.
func gluedGlyphs(word string, checks bool) []Note {
	signs := word[len(strings.TrimRightFunc(word, isSymbol)):]
	if checks {
		signs = strings.TrimPrefix(strings.TrimPrefix(signs, "+"), "#")
	}
	return glyphsIn(signs)
}

// Source returns the game as the text that ReadPGN was given has it, sign for sign.
// What stands between two games goes with the later one, so a lone game's source is the whole text.
func (d *PGNDraft) Source(text string) string {
	return text[untidied(text, d.from):untidied(text, d.to)]
}

// untidied returns the place in a text that an offset into its tidied form stands for.
func untidied(text string, offset int) int {
	for at := 0; at < len(text); {
		if offset <= 0 {
			return at
		}
		width, tidied := 1, 1
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, "\r\n"):
			width = 2
		case strings.HasPrefix(rest, "\ufeff"), strings.HasPrefix(rest, "\u200b"):
			width, tidied = 3, 0
		case rest[0] == '\x1a':
			tidied = 0
		}
		at, offset = at+width, offset-tidied
	}
	return len(text)
}
