package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// MaxPGNPlies is the longest game that ReadPGN reads, far beyond any that was played.
const MaxPGNPlies = 4000

// A PGNError says where and why a text is not PGN.
type PGNError struct {
	Line int
	Err  error // a [*MoveError] or a [*FENError], if that is the cause
}

func (e *PGNError) Error() string { return fmt.Sprintf("invalid PGN at line %d: %v", e.Line, e.Err) }

func (e *PGNError) Unwrap() error { return e.Err }

// ErrVariant is the cause of a game's error if it is of another kind of chess.
var ErrVariant = errors.New("not standard chess")

// A PGNGame is one game of a file: its record, or why it has none.
type PGNGame struct {
	Record *Record
	// Notices are sentences for the user on how the game was read.
	Notices []string
	Err     *PGNError
}

// ReadPGN tells the games of a text apart, in time linear in its length, and plays
// none: one bad game spoils no other. It takes any line ends, bare moves without
// tags, moves as [Position.ParseMove] does, and other languages' piece letters; it
// skips titles, and keeps comments, glyphs and variations as notes. Its own error, a [*PGNError],
// says that the text has no game, or that its games cannot be told apart.
func ReadPGN(text string) ([]*PGNDraft, error) {
	r := pgnReader{line: 1, nextTag: -1, text: pgnTokens().tidy.Replace(text)}
	for r.skipSpace(); r.at < len(r.text); r.skipSpace() {
		if err := r.readToken(); err != nil {
			return nil, &PGNError{r.line, err}
		}
	}
	var afterResult []Note
	if r.current == nil {
		afterResult = r.remarks
	}
	r.finish()
	if len(r.games) == 0 {
		return nil, &PGNError{1, errors.New("there is no game; write moves such as 1. e4 e5 2. Nf3")}
	}
	last := r.games[len(r.games)-1]
	last.lastRemarks, last.to = append(last.lastRemarks, afterResult...), math.MaxInt
	return r.games, nil
}

// ParsePGN is [ReadPGN] for a text whose games of standard chess must all be
// sound. It leaves out variants, unless there is nothing else.
func ParsePGN(text string) (records []*Record, _ error) {
	drafts, err := ReadPGN(text)
	if err != nil {
		return nil, err
	}
	for _, draft := range drafts {
		if draft.IsVariant() {
			continue
		}
		game := draft.Play()
		if game.Err != nil {
			return nil, game.Err
		}
		records = append(records, game.Record)
	}
	if len(records) == 0 {
		return nil, drafts[0].err
	}
	return records, nil
}

type pgnReader struct {
	text string
	at   int
	// line is that of the token that starts at counted.
	line, counted int
	// nextTag is where the first tag from some earlier place on starts, or the text's end.
	nextTag int
	// ownTagsEnd is the end of the tags that are known to belong to the current game.
	ownTagsEnd  int
	afterGap    bool // an empty line stands before the token
	afterNumber bool
	pastTitle   bool // the next game has none, or it has been skipped
	games       []*PGNDraft
	current     *PGNDraft // nil between games
	remarks     []Note
}

// A PGNDraft is a game whose moves have yet to be played.
type PGNDraft struct {
	record   Record
	start    *Position // nil for the usual one
	tagNames []string
	// resultTag is as it was written, and may be no result that we know.
	resultTag   string
	words       []moveWord
	lastRemarks []Note
	err         *PGNError
	// from and to are its bounds in the tidied text.
	from, to int
}

// IsVariant reports whether the game is of another kind of chess.
func (d *PGNDraft) IsVariant() bool { return d.err != nil && errors.Is(d.err, ErrVariant) }

type pgnGrammar struct {
	tag, looseTag, tagName, opening, firstMove, promotion, spacedResult *regexp.Regexp
	tidy, unescape, plainResult                                         *strings.Replacer
}

// tokenWindow is as much text as a pattern for one short token is shown, which keeps reading linear.
const tokenWindow = 32

func window(text string, size int) string { return text[:min(len(text), size)] }

var pgnTokens = sync.OnceValue(func() pgnGrammar {
	const move = `([\pL♔-♟]{1,2} ?)?[a-hA-H]?[1-8]?[-x:]?[a-hA-H][1-8]`
	return pgnGrammar{
		tag: regexp.MustCompile(`^\[\s*(\w+)\s*"((?:[^"\\\n]|\\.)*)"\s*\]`),
		// Real files leave quotes and backslashes unescaped, and editors curl the quotes.
		looseTag:     regexp.MustCompile(`^\[\s*(\w+)\s*["“”](.*?)["“”]\s*\]`),
		tagName:      regexp.MustCompile(`\[\s*(\w+)\s*["“”]`),
		opening:      regexp.MustCompile(`^(\d+[.\s]*)?(\*|1-0|0-1|1/2|--|Z0|[O0]-[O0]|` + move + `(\D|$))`),
		firstMove:    regexp.MustCompile(`\b1\.\s*` + move),
		promotion:    regexp.MustCompile(`^\S*[a-h][18] *= *[QRBN]\b`),
		spacedResult: regexp.MustCompile(`^(1/2|[01½]) [-–—:] (1/2|[01½])`),
		tidy:         strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\x1a", "", "…", "..."),
		unescape:     strings.NewReplacer(`\\`, `\`, `\"`, `"`),
		plainResult:  strings.NewReplacer("–", "-", "—", "-", "−", "-", ":", "-", " ", ""),
	}
})

var resultWords = map[string]Result{
	"1-0": WhiteWins, "0-1": BlackWins, "1/2-1/2": Draw, "½-½": Draw, "1/2": Draw, "0.5-0.5": Draw, "0,5-0,5": Draw, "*": Undecided,
}

// plainResult gives the spellings of one result the same text.
func plainResult(word string) string {
	if !strings.ContainsAny(word, "–—−: ") {
		return word
	}
	return pgnTokens().plainResult.Replace(word)
}

func (r *pgnReader) skipSpace() {
	from := r.at
	r.at = len(r.text) - len(strings.TrimLeftFunc(r.text[r.at:], unicode.IsSpace))
	r.afterGap = strings.Count(r.text[from:r.at], "\n") > 1
	r.line, r.counted = r.line+strings.Count(r.text[r.counted:r.at], "\n"), r.at
}

// until moves past the next end, or to the end of the text, and returns what came before it.
func (r *pgnReader) until(end string) (before string, found bool) {
	before, after, found := strings.Cut(r.text[r.at:], end)
	r.at = len(r.text) - len(after)
	return before, found
}

func (r *pgnReader) game() *PGNDraft {
	if r.current == nil {
		r.current = &PGNDraft{}
	}
	return r.current
}

// spoil gives the current game its first error.
func (r *pgnReader) spoil(err error) {
	if g := r.game(); g.err == nil {
		g.err = &PGNError{r.line, err}
	}
}

func (r *pgnReader) finish() {
	if r.current != nil {
		r.current.lastRemarks, r.current.to = r.remarks, r.at
		if len(r.games) > 0 {
			r.current.from = r.games[len(r.games)-1].to
		}
		r.games = append(r.games, r.current)
	}
	r.current, r.remarks, r.pastTitle = nil, nil, false
}

func (r *pgnReader) readToken() error {
	rest := r.text[r.at:]
	switch {
	case rest[0] == ';':
		comment, _ := r.until("\n")
		r.remarks = append(r.remarks, Note{Comment, comment[1:]})
	case rest[0] == '%' && (r.at == 0 || r.text[r.at-1] == '\n'), strings.HasPrefix(rest, "```"):
		r.until("\n")
	case rest[0] == '{':
		comment, closed := r.until("}")
		if !closed {
			return errors.New("a comment opens with { and never closes")
		}
		r.remarks = append(r.remarks, Note{Comment, comment[1:]})
	case rest[0] == '[':
		r.readTag()
	case r.current == nil && !r.pastTitle && r.skipTitle():
	case rest[0] == '(':
		return r.readVariation()
	case rest[0] == ')' || rest[0] == '}':
		r.at++
		r.spoil(fmt.Errorf("%c closes nothing", rest[0]))
	default:
		r.readWord()
	}
	return nil
}

// skipTitle moves past prose that stands above, between or below the games.
func (r *pgnReader) skipTitle() bool {
	if r.nextTag < r.at {
		r.nextTag = len(r.text)
		if tag := pgnTokens().tagName.FindStringIndex(r.text[r.at:]); tag != nil {
			r.nextTag = r.at + tag[0]
		}
	}
	prose, tagFollows := r.text[r.at:r.nextTag], r.nextTag < len(r.text)
	if opensMoves(prose) && (!tagFollows || len(r.games) > 0 || !isHeading(prose)) {
		r.pastTitle = true
		return false
	}
	end := len(prose)
	if !tagFollows {
		move := pgnTokens().firstMove.FindStringIndex(prose)
		if move != nil && strings.Count(prose[:move[0]], "/") < 7 { // a FEN above the moves is no title
			end = move[0]
		} else if len(r.games) == 0 {
			end = 0
		}
	}
	r.at, r.pastTitle = r.at+end, end == 0
	return end > 0
}

func opensMoves(text string) bool {
	return strings.HasPrefix(text, "*") || pgnTokens().opening.MatchString(window(text, tokenWindow))
}

// isHeading tells "1. e4 openings for the club" from a game without tags.
func isHeading(prose string) bool {
	return !strings.ContainsAny(prose, "{;") && slices.ContainsFunc(strings.Fields(prose), func(word string) bool {
		return len(word) > 3 && !strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsLetter(c) })
	})
}

func (r *pgnReader) readVariation() error {
	for depth, from := 0, r.at; r.at < len(r.text); {
		c := r.text[r.at]
		r.at++
		switch c {
		case '{':
			r.until("}")
		case ';':
			r.until("\n")
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				r.remarks = append(r.remarks, Note{Variation, r.text[from+1 : r.at-1]})
				return nil
			}
		}
	}
	return errors.New("a variation opens with ( and never closes")
}

// opensNextGame reports whether the tag at hand belongs to another game: it
// follows moves, or the tags that it stands with repeat those of a game that has none.
func (r *pgnReader) opensNextGame(name string) bool {
	g := r.current
	switch {
	case g == nil:
		return false
	case len(g.words) > 0:
		return true
	case !r.afterGap && len(r.remarks) == 0:
		return (name == "event" || name == "fen") && slices.Contains(g.tagNames, name)
	}
	if slices.Contains(g.tagNames, name) {
		return true
	}
	if r.at < r.ownTagsEnd {
		return false
	}
	r.ownTagsEnd = r.at
	for line := range strings.Lines(window(r.text[r.at:], maxTagBlock)) {
		if !strings.HasPrefix(strings.TrimSpace(line), "[") {
			break
		}
		r.ownTagsEnd += len(line)
		for _, tag := range pgnTokens().tagName.FindAllStringSubmatch(line, -1) {
			if slices.Contains(g.tagNames, strings.ToLower(tag[1])) {
				return true
			}
		}
	}
	return false
}

// Bounds on the work that telling two games' tags apart can take.
const maxTagBlock, maxTagNames = 1024, 64

func (r *pgnReader) readTag() {
	parts := pgnTokens().tag.FindStringSubmatch(r.text[r.at:])
	if parts != nil {
		parts[2] = pgnTokens().unescape.Replace(parts[2])
	} else if parts = pgnTokens().looseTag.FindStringSubmatch(r.text[r.at:]); parts == nil {
		r.until("\n")
		r.spoil(errors.New(`a tag must look like [White "Name"]`))
		return
	}
	tag, name := Tag{parts[1], printable(parts[2])}, strings.ToLower(parts[1])
	if r.opensNextGame(name) {
		r.finish()
	}
	r.at += len(parts[0])
	g := r.game()
	if len(g.tagNames) < maxTagNames {
		g.tagNames = append(g.tagNames, name)
	}
	switch {
	case name == "result":
		g.resultTag = plainResult(tag.Value)
		g.record.Result = resultWords[g.resultTag]
	case name == "fen" && tag.Value != "":
		start, err := ParseFEN(tag.Value)
		if err != nil {
			r.spoil(err)
		}
		g.start = &start
	case name == "variant" && !slices.Contains([]string{"", "standard", "chess", "normal", "from position"}, strings.ToLower(tag.Value)):
		g.err = &PGNError{r.line, fmt.Errorf("the variant %.24q is %w", tag.Value, ErrVariant)} // which explains a strange FEN too
	case name != "setup" && name != "fen":
		g.record.Tags = append(g.record.Tags, tag)
	}
}

func (r *pgnReader) readWord() {
	word := window(r.text[r.at:], longestWord)
	if length := numberLength(word); length > 0 && word[length-1] == '.' && word[0] != '0' { // the usual case, and the quickest
		r.at, r.afterNumber = r.at+length, true
		return
	}
	if end := strings.IndexFunc(word[1:], func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("{}();[$*", c) }); end >= 0 {
		word = word[:1+end]
	}
	if len(word) <= len("1/2") && strings.ContainsAny(word, "01½") && !strings.Contains(word, ".") {
		word = cmp.Or(pgnTokens().spacedResult.FindString(window(r.text[r.at:], tokenWindow)), word)
	}
	result := resultWords[plainResult(word)]
	if length := numberLength(word); length > 0 && result == "" {
		r.at, r.afterNumber = r.at+length, true
		return
	}
	if strings.ContainsAny(word[len(word)-1:], "18=") && strings.Contains(window(r.text[r.at:], tokenWindow), "=") {
		word = cmp.Or(pgnTokens().promotion.FindString(window(r.text[r.at:], tokenWindow)), word)
	}
	r.at += len(word)
	switch g := r.game(); {
	case result != "":
		if result != Undecided || g.record.Result == "" {
			g.record.Result = result
		}
		r.finish()
	case plainResult(word) == g.resultTag && !r.afterNumber && r.atEndOfMoves(): // such as 0-0, when both sides lose
		r.finish()
	case len(g.words) > maxMoveWords:
		r.spoil(errTooLong)
	case !isGlyph(word):
		g.words = append(g.words, moveWord{strings.ReplaceAll(word, " ", ""), r.line, r.afterNumber, r.remarks})
		r.remarks = nil
	default:
		r.remarks = append(r.remarks, glyphsIn(word)...)
	}
	r.afterNumber = false
}

// longestWord is where a run of signs is cut, so that none is scanned again and again.
const longestWord = 64

// maxMoveWords is how many words the longest game may have, written like "e x d5".
const maxMoveWords = 3 * MaxPGNPlies

var errTooLong = fmt.Errorf("the game is longer than %d plies", MaxPGNPlies)

// numberLength returns that of the move number with which a word starts, such as 12... or 12, or else 0.
func numberLength(word string) int {
	afterDigits := strings.TrimLeft(word, "0123456789")
	afterDots := strings.TrimLeft(afterDigits, ".")
	if len(afterDots) < len(afterDigits) || afterDigits == "" && word[0] != '0' {
		return len(word) - len(afterDots)
	}
	return 0
}

// atEndOfMoves reports whether, but for one comment, an empty line, a tag or the text's end comes next.
func (r *pgnReader) atEndOfMoves() bool {
	rest := r.text[r.at:]
	if comment := strings.TrimLeft(rest, " \t\n"); strings.HasPrefix(comment, "{") {
		_, rest, _ = strings.Cut(comment, "}")
	}
	next := strings.TrimLeftFunc(rest, unicode.IsSpace)
	return next == "" || next[0] == '[' || next[0] == '`' || strings.Count(rest[:len(rest)-len(next)], "\n") > 1
}
