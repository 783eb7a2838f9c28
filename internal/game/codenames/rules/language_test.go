package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// boardWith deals the given cards, separated by commas, among English ones.
func boardWith(t *testing.T, language, cards string) rules.PublicView {
	others := strings.Fields("WHALE SHIP PIANO TIGER LEMON CASTLE ROBOT DOCTOR MOON TRAIN BOTTLE CAMERA DRAGON EAGLE FOREST GHOST HONEY JUNGLE KNIFE LADDER MIRROR NEEDLE ORANGE PENCIL")
	words := append(strings.Split(cards, ","), others...)[:rules.BoardSize]
	return dealt(t, rules.Options{Words: words, Language: language}, "/ / / /").Public()
}

func TestCardsGetTheirLanguagesCapitals(t *testing.T) {
	for _, c := range []struct{ language, cards, want string }{
		{"", "Fuß", "FUSS"}, {"", "άγγελος", "ΑΓΓΕΛΟΣ"}, {"", "diş,dış", "DİŞ"}, {"", "diş,dış", "DIŞ"},
		{"", "kedi,ışık", "KEDİ"}, {"tr-TR", "kedi", "KEDİ"}, {"de", "Kind,ışık", "KIND"}, {"", "şină", "ŞINĂ"},
	} {
		if got := boardWith(t, c.language, c.cards).Unrevealed(); !slices.Contains(got, c.want) {
			t.Errorf("%v: got %v", c, got)
		}
	}
	if _, err := rules.New(rules.Options{Language: "a language"}); err == nil {
		t.Error("a language that is no code was taken")
	}
}

func TestCluesInAnyLanguage(t *testing.T) {
	for legal, pairs := range map[bool]string{
		false: "ΑΓΓΕΛΟΣ/άγγελος ЁЖ/еж ÉCOLE/ecole ECOLE/écoles Fuß/fuss Łódź/lodz diş/diş diş/DİŞ diş/piano שלום/שָׁלוֹם " +
			"PAN/pancake x/REDFRUIT x/redfruit x/RedFruit x/Bigbluesea x/red·fruit x/red\u200cfruit",
		true: "diş/dış dış/diş МОЙ/мои カラス/ガラス काम/कम x/צ׳יפס x/צה\"ל x/ג'ורג' x/می\u200cروم x/col·legi " +
			"PAN/panache WAR/warrant x/FORTNITE x/deadpool x/Blackrock",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			card, clue, _ := strings.Cut(pair, "/")
			if _, err := boardWith(t, "", card).CheckClue(rules.Clue{Word: clue, Number: 1}); (err == nil) != legal {
				t.Errorf("%s beside %s: got %v", clue, card, err)
			}
		}
	}
}

func TestAGuessFindsTheOnlyCardThatItFits(t *testing.T) {
	for _, c := range []struct{ cards, guess, want string }{
		{"ΑΓΓΕΛΟΣ", "άγγελος", "ΑΓΓΕΛΟΣ"}, {"ÉCOLE", "ecole", "ÉCOLE"}, {"ICE CREAM", "ice-cream", "ICE CREAM"},
		{"ICE CREAM", "icecream", "ICE CREAM"}, {"ST.PATRICK", "St. Patrick", "ST.PATRICK"}, {"AÑO,ANO", "ano", "ANO"},
		{"diş,dış", "dış", "DIŞ"}, {"çiçek,ışık", "ÇIÇEK", "ÇİÇEK"}, {"ışık", "piano", "PIANO"},
		{"PÊCHE,PÉCHÉ", "peche", ""}, {"diş", "dış", ""}, {"C++", "c", ""},
	} {
		v := boardWith(t, "", c.cards)
		if at, err := v.CheckGuess(c.guess); (err != nil) != (c.want == "") || err == nil && v.Cards[at].Word != c.want {
			t.Errorf("%v: got %s, %v", c, v.Cards[at].Word, err)
		}
	}
}
