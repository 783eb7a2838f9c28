package rules

import (
	"strings"
	"testing"
)

func TestNotesAreWrittenAsTheyWereRead(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4! ; best by test\ne5 $6 {One.} {Two.} *":        "1. e4 $1 {best by test} 1... e5 $6 {One.} {Two.} *",
		"1. e4 (1. d4 ; a } here\nd5 (1... f5 {)})) {Or.} e5": "1. e4 (1. d4 {a ) here} d5 (1... f5 {)})) {Or.} 1... e5 *",
		"1. e4+- f5?!± 2. Qh5+!! g6 N →":                      "1. e4 $18 f5 $6 $16 2. Qh5+ $3 g6 $146 {→} *",
		"1. e4 (a fine move), e5 1-0 {He left.}":              "1. e4 {a fine move} 1... e5 {He left.} 1-0",
		"1. Sf3 (1. Sc3 {Selten} d5) d5":                      "1. Nf3 (1. Nc3 {Selten} d5) 1... d5 *",
		"1. e4 a6 2. e5 d5 3. exd6 e.p.":                      "1. e4 a6 2. e5 d5 3. exd6 *",
	} {
		for range 2 { // what was written reads the same again
			records, err := ParsePGN(text)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			text = records[0].PGN()
			if _, moves, _ := strings.Cut(text, "\n\n"); strings.Join(strings.Fields(moves), " ") != want {
				t.Errorf("got %s\nwant %s", moves, want)
			}
		}
	}
}

func TestAGamesSourceIsItsPartOfTheText(t *testing.T) {
	parts := []string{"\ufeffClub night\r\n[White \"A\"]\r\n1. e4 {Hm…} *", "\r\n\r\n[White \"B\"]\r\n1. d4\r\n\r\n", "[White \"C\"] 1. c4 1-0\r\n\x1a"}
	text := strings.Join(parts, "")
	drafts, err := ReadPGN(text)
	if err != nil || len(drafts) != len(parts) {
		t.Fatalf("%d games, %v", len(drafts), err)
	}
	for i, draft := range drafts {
		if got := draft.Source(text); got != parts[i] {
			t.Errorf("game %d is %q, want %q", i+1, got, parts[i])
		}
	}
}
