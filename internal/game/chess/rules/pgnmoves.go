package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A moveWord is a word of a game's main line: a move, or a part of one.
type moveWord struct {
	text        string
	line        int
	afterNumber bool
	remarks     []Note // those before it
}

// An alphabet is a language's letters for king, queen, rook, bishop and knight.
type alphabet struct{ language, letters string }

var (
	english   = alphabet{"English", "K Q R B N"}
	alphabets = []alphabet{
		{"German", "K D T L S"}, {"French", "R D T F C"}, {"Spanish or Italian", "R D T A C"}, {"Portuguese", "R D T B C"},
		{"Dutch", "K D T L P"}, {"Polish", "K H W G S"}, {"Czech", "K D V S J"}, {"Hungarian", "K V B F H"},
		{"Romanian", "R D T N C"}, {"Finnish", "K D T L R"}, {"Turkish", "Ş V K F A"}, {"Russian", "Кр Ф Л С К"},
	}
)

// translator turns the alphabet's letters into English ones.
func (a alphabet) translator() *strings.Replacer {
	pairs := []string{"а", "a", "с", "c", "е", "e", "х", "x"} // Cyrillic that passes for Latin
	for i, letter := range strings.Fields(a.letters) {
		pairs = append(pairs, letter, "KQRBN"[i:i+1])
	}
	return strings.NewReplacer(pairs...)
}

type wordGrammar struct{ piece, fragment, target, sign *regexp.Regexp }

var moveWords = sync.OnceValue(func() wordGrammar {
	return wordGrammar{
		piece:    regexp.MustCompile(`^(Кр|\p{Lu})(?:$|[a-hасе]?[1-8]?[-xх:]?[a-hасе][1-8])|[a-h][18]=?(\p{Lu})`),
		fragment: regexp.MustCompile(`^[\p{Lu}kqrn♔-♟]?[a-h]?[x:]?$`),
		target:   regexp.MustCompile(`^(x$|[a-h]?[1-8]?x?[a-h][1-8])`),
		sign:     regexp.MustCompile(`^(\$\d+|TN|RR|Δ|e\.?p\.?[+#]?)$`),
	}
})

func isSymbol(c rune) bool {
	return !unicode.IsLetter(c) && !unicode.IsDigit(c) && (c < '♔' || c > '♟') || c == 'Δ'
}

func isNullMove(word string) bool {
	return slices.Contains([]string{"--", "Z0", "0000", "@@@@", "null", "pass"}, strings.TrimRight(word, "!?+"))
}

// isGlyph reports whether a word only comments on the move before it.
func isGlyph(word string) bool {
	if strings.TrimFunc(word, isSymbol) == "" {
		return !isNullMove(word)
	}
	return strings.ContainsAny(word[:1], "$TRe") && moveWords().sign.MatchString(word)
}

// foreignAlphabets returns those that have all of the game's piece letters, unless
// English does. A whole game decides, since the French R is a king.
func (d *PGNDraft) foreignAlphabets() []alphabet {
	var used []string
	seen := map[string]bool{}
	for _, word := range d.words {
		if !strings.ContainsFunc(word.text, unicode.IsUpper) || seen[word.text] {
			continue
		}
		seen[word.text] = true
		if found := moveWords().piece.FindStringSubmatch(word.text); found != nil && !slices.Contains(used, found[1]+found[2]) {
			used = append(used, found[1]+found[2])
		}
	}
	lacksOne := func(a alphabet) bool {
		return slices.ContainsFunc(used, func(letter string) bool { return !slices.Contains(strings.Fields(a.letters), letter) })
	}
	if !lacksOne(english) {
		return nil
	}
	// Those that read these letters alike would play the same game.
	readings := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(alphabets), func(a alphabet) bool {
		if lacksOne(a) {
			return true
		}
		reading := a.translator().Replace(strings.Join(used, " "))
		repeated := readings[reading]
		readings[reading] = true
		return repeated
	})
}

// Play makes the moves, in whichever language they are legal.
func (d *PGNDraft) Play() PGNGame {
	if d.err != nil {
		return PGNGame{Err: d.err}
	}
	var read, furthest PGNGame
	var language string
	for _, a := range d.foreignAlphabets() {
		switch game := d.playIn(a); {
		case game.Err != nil:
			if furthest.Err == nil || game.Record.Game.Plies() > furthest.Record.Game.Plies() {
				game.Err.Err = fmt.Errorf("read with %s piece letters, %w", a.language, game.Err.Err)
				furthest = game
			}
		case read.Record == nil:
			read, language = game, a.language
			read.Notices = append(read.Notices, fmt.Sprintf("The piece letters were read as %s (%s for K Q R B N).", a.language, a.letters))
		case !slices.Equal(game.Record.Game.moves, read.Record.Game.moves):
			return PGNGame{Err: &PGNError{d.words[0].line, fmt.Errorf("the piece letters could be %s or %s; write them in English: K, Q, R, B, N", language, a.language)}}
		}
	}
	if read.Record != nil {
		return read
	}
	if read = d.playIn(english); read.Err == nil {
		return read
	}
	if furthest.Err != nil && furthest.Record.Game.Plies() > read.Record.Game.Plies() {
		return PGNGame{Err: furthest.Err}
	}
	return PGNGame{Err: read.Err}
}

// playIn returns the record as far as it got, even with an error.
func (d *PGNDraft) playIn(a alphabet) PGNGame {
	record, words := d.record, slices.Clone(d.words)
	record.Game = NewGame(Start())
	if d.start != nil {
		record.Game = NewGame(*d.start)
	}
	if a != english {
		translator := a.translator()
		for i := range words {
			words[i].text = translator.Replace(words[i].text)
		}
	}
	for spaced := false; len(words) > 0; {
		p, first := record.Game.Position(), words[0]
		record.remark(first.remarks, a)
		if isNullMove(first.text) {
			return PGNGame{Record: &record, Notices: []string{fmt.Sprintf(
				"%s's move %d is a null move (%s), which chess doesn't allow, so the game stops before it.", p.Turn().Title(), p.MoveNumber(), first.text)}}
		}
		m, taken, err := readMove(p, words, spaced)
		if record.Game.Plies() == MaxPGNPlies {
			err = errTooLong
		}
		if err != nil {
			return PGNGame{Record: &record, Err: &PGNError{first.line, fmt.Errorf("%s's move %d: %w", p.Turn().Title(), p.MoveNumber(), err)}}
		}
		if m == NoMove {
			record.remark(glyphsIn(first.text), a)
		} else {
			record.Game.Play(m)
			record.remark(gluedGlyphs(words[taken-1].text, record.Game.Position().InCheck()), a)
		}
		words, spaced = words[taken:], spaced || taken > 1
	}
	record.remark(d.lastRemarks, a)
	return PGNGame{Record: &record}
}

// readMove reads the move that words start with, even as "N f3" or "e x d5". For
// the N that marks a novelty it returns no move. Spaced says that the game has had such moves.
func readMove(p *Position, words []moveWord, spaced bool) (_ Move, taken int, _ error) {
	text := words[0].text
	for taken = 1; taken < len(words) && !words[taken].afterNumber && isFragment(text) && moveWords().target.MatchString(words[taken].text); taken++ {
		text += words[taken].text
	}
	m, err := parseAnnotated(p, text)
	if words[0].text != "N" || words[0].afterNumber || spaced && taken > 1 {
		return m, taken, err
	}
	if taken == 1 || err != nil {
		return NoMove, 1, nil //nolint:nilerr // an N that starts no move marks a novelty
	}
	if _, err := parseAnnotated(p, words[1].text); err == nil {
		return NoMove, 1, fmt.Errorf("\"N %.8s\" could be a knight's move, or a pawn's after the sign of a novelty; write %.9s, or leave out the N", words[1].text, text)
	}
	return m, taken, nil
}

func isFragment(text string) bool {
	return !strings.ContainsAny(text, "12345678") && moveWords().fragment.MatchString(text)
}

// parseAnnotated reads a move that may have glyphs glued to it.
func parseAnnotated(p *Position, text string) (Move, error) {
	m, err := p.ParseMove(text)
	bare := strings.TrimFunc(text, isSymbol)
	for _, shorter := range []string{bare, strings.TrimRightFunc(strings.TrimSuffix(bare, "N"), isSymbol)} {
		if err != nil && shorter != text {
			if m, again := p.ParseMove(cmp.Or(shorter, text)); again == nil {
				return m, nil
			}
		}
	}
	return m, err
}
