package lexicon

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gametable-mcp/gametable/internal/game/codenames/words"
)

func spelled(term Term) string {
	var parts []string
	for _, entry := range term {
		parts = append(parts, entry.Word)
	}
	return strings.Join(parts, " ")
}

func TestTheFileStaysUnderThirteenMegabytes(t *testing.T) {
	if len(embedded) > 13_000_000 {
		t.Errorf("the lexicon has %d bytes", len(embedded))
	}
}

func TestEveryCardOfTheDeckIsKnownAndHasAssociations(t *testing.T) {
	for _, word := range words.Deck() {
		term := English().Card(word)
		if spelled(term) != word || !slices.ContainsFunc(term[0].Ties, func(t Tie) bool { return t.Kind >= FirstThought }) {
			t.Errorf("%s is %q, or has no associations", word, spelled(term))
		}
	}
}

func TestLookUp(t *testing.T) {
	for _, c := range []struct{ text, asCard, asClue string }{
		{"whale", "WHALE", "WHALE"},
		{"Whales", "WHALE", "WHALE"},
		{"geese", "GOOSE", "GOOSE"},
		{"café", "CAFE", "CAFE"},
		{"space station", "SPACE STATION", "SPACE STATION"},
		{"light-house", "LIGHTHOUSE", "LIGHTHOUSE"},
		{"dectective", "", "DETECTIVE"},
		{"wizardlike", "", "WIZARD"},
		{"fishtank", "", "FISH TANK"},
		{"кот", "", ""},
		{"", "", ""},
	} {
		if card, clue := spelled(English().Card(c.text)), spelled(English().Clue(c.text)); card != c.asCard || clue != c.asClue {
			t.Errorf("%q is %q as a card and %q as a clue; want %q and %q", c.text, card, clue, c.asCard, c.asClue)
		}
	}
}

func TestAnyTextHasAnAffinity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-z -]{0,14}`))
		a, b := English().Clue(text.Draw(t, "a")), English().Clue(text.Draw(t, "b"))
		if affinity := Affinity(a, b); !(math.Abs(affinity) < 20) {
			t.Errorf("the affinity is %v", affinity)
		}
	})
}

func TestEachSenseOfAWordCounts(t *testing.T) {
	for _, row := range []string{"bank river piano", "bank loan piano", "bat vampire spoon", "bat baseball spoon", "mercury planet sofa", "mercury thermometer sofa"} {
		w := strings.Fields(row)
		card := English().Card(w[0])
		if near, far := Affinity(English().Clue(w[1]), card), Affinity(English().Clue(w[2]), card); near < far+2 {
			t.Errorf("%s has %.1f with %s and %.1f with %s", w[0], near, w[1], far, w[2])
		}
	}
}

func TestRunTogether(t *testing.T) {
	for clue, want := range map[string]string{
		"redfruit": "RED FRUIT", "BigBlueSea": "BIG BLUE SEA", "seaanimals": "SEA ANIMALS",
		"greenhouse": "", "carpet": "", "facebook": "", "hogwarts": "", "smartphone": "", "batman": "", "spiderman": "",
		"minecraft": "", "wizardlike": "", "zeitgeistlos": "", "кошка": "",
	} {
		if got := strings.Join(English().RunTogether(clue), " "); got != want {
			t.Errorf("%s is run together from %q, want %q", clue, got, want)
		}
	}
}

func TestCluesAreInoffensiveWordsWithSubstance(t *testing.T) {
	for word, want := range map[string]bool{
		"ocean": true, "egypt": true, "shit": false, "nazi": false, "rape": false, "idiot": false, "the": false, "very": false, "obama": false,
	} {
		if got := English().Card(word)[0].Clue; got != want {
			t.Errorf("%s: Clue is %v", word, got)
		}
	}
}

func TestAnEntrySurvivesTheFile(t *testing.T) {
	want := English().Card("bank")[0]
	got := Open(AppendEntry(nil, want)).records[0].entry(want.ID)
	if !got.Clue || got.Hubness != want.Hubness || len(got.Senses) != len(want.Senses) || !slices.Equal(got.Ties, want.Ties) ||
		got.Vector.Dot(&want.Vector) < 0.99 || got.Usage.Dot(want.Usage) < 0.99 || got.Profile.Dot(want.Profile) < 0.99 {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestASurveyGivesEachTermsCosines(t *testing.T) {
	l := English()
	var terms []Term
	for word := range strings.FieldsSeq("whale piano bank tulip nurse кот") {
		terms = append(terms, l.Card(word))
	}
	clues := l.Clues()[:300]
	for i, cosines := range Survey(clues, terms) {
		for j, got := range cosines {
			if want := terms[i].usage().Dot(l.Entry(clues[j].ID).Usage); math.Abs(float64(got-want)) > 0.07 {
				t.Errorf("%s and %s: got %.3f, want %.3f", spelled(terms[i]), clues[j].Word, got, want)
			}
		}
	}
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		Open(embedded).Clues()
	}
}
