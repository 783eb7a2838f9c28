package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gametable-mcp/gametable/internal/game/codenames/lexicon"
	"github.com/gametable-mcp/gametable/internal/game/codenames/words"
)

// Whether a move is legal is decided on the public view. So no refusal can
// give away a colour, and a player can check a move before making it.

// CheckClue returns the clue as it would be recorded, or why it is not legal.
func (v PublicView) CheckClue(clue Clue) (Clue, error) {
	typed, l := strings.TrimSpace(clue.Word), v.Language
	clue.Word = l.Canonical(typed)
	unrevealed := v.Unrevealed()
	if i := slices.IndexFunc(unrevealed, func(w string) bool { return l.spells(typed, w) }); i >= 0 {
		return Clue{}, refuse(ClueOnBoard, "%s is on the board. Choose another word.", unrevealed[i]).about(unrevealed[i])
	}
	if !oneWord(clue.Word) || utf8.RuneCountInString(clue.Word) > MaxWordLength {
		return Clue{}, refuse(ClueNotOneWord, "Use 1 to %d letters, with no spaces, hyphens, underscores or digits.", MaxWordLength)
	}
	if clue.Number < 0 || clue.Number > MaxClueNumber {
		return Clue{}, refuse(ClueNumber, "A clue is for 0 to %d cards.", MaxClueNumber)
	}
	plain := l.unaccented(clue.Word)
	parsed := words.Parse(plain)
	for _, word := range unrevealed {
		card := l.unaccented(word)
		if undotted(card) == undotted(plain) {
			continue // DIŞ and DİŞ, which English would take for one word
		}
		if parsed.Related(words.Parse(card)) {
			return Clue{}, refuse(ClueOnBoard, "%s and %s are forms of one word, or one is part of the other. Choose another word.", clue.Word, word).about(word)
		}
	}
	if pieces := v.runTogether(clue.Word); pieces != nil && (len(pieces) > 2 || !writtenAsName(typed)) {
		return Clue{}, refuse(ClueNotOneWord, "%s is %s run together. Choose a word that a dictionary has, or write a name as one, like Whitechapel.", clue.Word, strings.Join(pieces, " and "))
	}
	for _, past := range v.Turns {
		if l.spells(typed, past.Clue.Word) {
			return Clue{}, refuse(ClueRepeated, "The %s team has used %s. Choose another word.", past.Team, past.Clue.Word).about(past.Clue.Word)
		}
	}
	return clue, nil
}

// writtenAsName reports whether only the first letter is a capital. No list has
// every name, so the spymaster is believed.
func writtenAsName(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && word[size:] == strings.ToLower(word[size:])
}

// runTogether returns the English words that a clue is strung together from. On
// a board in another language that would be chance: CARTABLE is one French word.
func (v PublicView) runTogether(clue string) []string {
	if v.Language != "" && v.Language != "en" || words.RunTogether(clue) == nil {
		return nil // as for most clues, which so never wait for the lexicon to load
	}
	english := 0
	for _, card := range v.Cards {
		if first, _, _ := strings.Cut(card.Word, " "); words.IsEnglish(first) {
			english++
		}
	}
	if 4*english < 3*len(v.Cards) {
		return nil
	}
	return lexicon.English().RunTogether(clue)
}

// CheckGuess returns the position of the card that word would reveal: the one that
// it spells exactly, or else the only one that it fits.
func (v PublicView) CheckGuess(word string) (position int, err error) {
	l, exact := v.Language, v.Language.exact(word)
	position = slices.IndexFunc(v.Cards, func(c Card) bool { return l.exact(c.Word) == exact })
	var fitting []string
	if position < 0 {
		for i, card := range v.Cards {
			if l.fits(word, card.Word) {
				position, fitting = i, append(fitting, card.Word)
			}
		}
	}
	switch {
	case position < 0:
		return 0, refuse(WordNotOnBoard, "No card says %q. Choose from %s.", l.Canonical(word), strings.Join(v.Unrevealed(), ", "))
	case len(fitting) > 1:
		return 0, refuse(WordNotOnBoard, "%q could be %s. Write the card exactly.", word, strings.Join(fitting, " or "))
	case v.Cards[position].Revealed:
		card := v.Cards[position]
		return 0, refuse(WordRevealed, "%s was %s. Choose from %s.", card.Word, card.Color, strings.Join(v.Unrevealed(), ", ")).about(card.Word)
	}
	return position, nil
}

// CheckPass returns why the guessing team may not stop now, if it may not.
func (v PublicView) CheckPass() error {
	if v.Strict && v.Turn.Guesses == 0 {
		return refuse(MustGuess, "Under strict rules a team makes at least one guess before it ends its turn.")
	}
	return nil
}
