package wordlist

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestListsAreReadInTheirManyForms(t *testing.T) {
	want := append([]string{"Café", "ice cream", "no"}, strings.Fields("b c d e f g h i j k l m n o p q r s t u v w")...)
	between := func(separator string) string { return strings.Join(want, separator) }
	// each writes a line for every word, in which W is the word, N its number and K one of two kinds.
	each := func(line string) (lines string) {
		for i, word := range want {
			lines += strings.NewReplacer("W", word, "N", fmt.Sprint(i+1), "K", []string{"easy", "hard"}[i%2]).Replace(line) + "\n"
		}
		return lines
	}
	for name, file := range map[string]string{
		"a sheet":                "word,category,level\n" + each("W,thing,K"),
		"a sheet, ids first":     "id,word\n" + each("N,W"),
		"a sheet, # first":       "#,Word\n" + each("N,W"),
		"a sheet, translated":    "Deutsch;Word\n" + each("xN;W"),
		"a sheet with a title":   "Our pack;;\n;;\nnote;WORD;n\n" + each("big, blue;W;N") + "Total;25;\n",
		"a sheet with notes":     "word\tnote\n" + each("W\t\"two\nlines\""),
		"a sheet, no header":     each("N,W,K"),
		"a sheet, other names":   "Nr,Begriff\n" + each("N,W"),
		"a sheet of cards":       "card,level\n" + each("W,K"),
		"a data frame":           ",0\n" + each("N,W"),
		"a Markdown table":       "| Word | Level |\n|---|---|\n" + each("| **W** | K |"),
		"a title, an empty cell": "Friday words\n\"\"\nword\n" + each("W"),
		"a title on a heading":   "Our pack\nWord\n" + each("W"),
		"a title alone":          "Our pack\n\n" + each("W"),
		"marks":                  each("-W"),
		"formulas":               each(`="W"`),
		"glued numbers":          each("N.W"),
		"checkboxes":             each("- [ ] W"),
		"bold":                   each("N. **W**"),
		"HTML":                   each("<li><b>W</b>&nbsp;</li>"),
		"italics":                each("* _W_"),
		"code":                   each("`W`"),
		"a chat's answer":        "Sure, here they are:\n\n" + each("- **W**") + "\nHave a good game!",
		"a glossary":             "Here you go!\n" + each("N. **W** – big, blue and rare"),
		"a glossary with colons": each("**W:** meaning N"),
		"named groups":           "**Food:** Café, ice cream\n**Rest:** " + strings.Join(want[2:], ", "),
		"lines":                  between("\n"),
		"BOM and CRLF":           "\ufeff" + between("\r\n\r\n"),
		"CR":                     between("\r"),
		"commas":                 between(" , ") + ",\n",
		"quoted, semicolons":     "sep=;\n\"" + between(`";"`) + `"`,
		"tabs and a heading":     "Words\n" + between("\t"),
		"a title, a heading":     "Our list\n\nword\n" + between("\n"),
		"a group's heading":      "Things:\n" + between("\n"),
		"bullets, a comment":     "# mine, all mine\n1. " + between("\n- "),
		"a Markdown fence":       "```csv\n" + between("\n") + "\n```",
		"JSON on a line":         `["` + between(`","`) + `"]`,
		"JSON with tabs":         "[\n\t\"" + between("\",\n\t\"") + "\"\n]",
		"JSON, a last comma":     `["` + between(`", "`) + `",]`,
		"Python":                 `['` + between(`', '`) + `']`,
		"a JSON object":          `{"name": "Home", "tags": ["x"], "cards": ["` + between(`","`) + `"]}`,
		"JSON objects":           `[{"id": 1, "word": "` + between(`"}, {"word": "`) + `"}]`,
		"YAML":                   "---\nname: Home set\nwords:\n  - " + between(" # good\n  - "),
		"YAML on a line":         "words: [" + between(", ") + "]",
		"a YAML block":           "name: Home set\nwords: |\n  " + between("\n  "),
		"YAML in two groups":     "food:\n- Café\n- ice cream\nrest:\n- " + strings.Join(want[2:], "\n- "),
		"YAML, only the list":    "---\n- " + between("\n- "),
	} {
		if got, err := Read(file); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if got, err := Read(between(" ")); err != nil || len(got) != 26 {
		t.Errorf("spaces: got %q, %v", got, err)
	}
	if got, err := Read(strings.Repeat("whale\n", 10000)); err != nil || len(got) != 10000 {
		t.Errorf("the longest list: got %d words, %v", len(got), err)
	}
}

func TestARefusalSaysWhatIsWrong(t *testing.T) {
	var pairs []string
	for i := range 25 {
		pairs = append(pairs, fmt.Sprintf("a%d,b%[1]d", i))
	}
	long := strings.Repeat(`"a",`, 25) + `"b"`
	for file, want := range map[string]string{
		"": "has 0",
		"english,german\n" + strings.Join(pairs, "\n"):      `head the column to play with "word"`,
		"id" + strings.Repeat("\n7", 25):                    "are numbers",
		"one, two":                                          "has 2",
		`["one", "two"`:                                     "looks like JSON",
		`{"name": "x"}`:                                     "JSON without a list",
		"words:\n - a\n- b: [":                              "looks like YAML",
		strings.Repeat("whale\n", 10001):                    "10000 are the most",
		fmt.Sprintf(`{"de": [%s], "en": [%s]}`, long, long): `several lists, such as "de" and "en"`,
	} {
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", file, err, want)
		}
	}
}

func TestAGridIsDealtWholeThoughOneOfItsWordsIsWord(t *testing.T) {
	for _, rows := range []int{5, 30} {
		text := "a,word,b,c,d\n"
		for i := range rows - 1 {
			text += fmt.Sprintf("a%d,b%[1]d,c%[1]d,d%[1]d,e%[1]d\n", i)
		}
		if got, err := Read(text); err != nil || len(got) != 5*rows {
			t.Errorf("%d rows: got %q, %v", rows, got, err)
		}
	}
}

func TestWordsInTheWrongEncodingAreFound(t *testing.T) {
	for _, word := range strings.Fields("€блоко pi³ka stó³ ksi¹¿ka ÊÎØÊÀ CafÃ© diþ") {
		if Garbled([]string{"whale", word}) != word {
			t.Errorf("%s passes", word)
		}
	}
	if word := Garbled(strings.Fields("Café piłka яблоко Þór fjörður L·L O’Neil R&B C++ H₂O m² Pokémon™ ¿Qué? 🐋whale créée 苹果 €")); word != "" {
		t.Errorf("%s is refused", word)
	}
}
