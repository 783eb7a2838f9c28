package puzzle

import (
	"strings"
	"testing"
)

func TestRowsAreReadAsSpreadsheetsAndDataFramesWriteThem(t *testing.T) {
	const head, start = "PuzzleId,FEN,Moves,Rating,Themes,Game\n", "a,6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1,a7a6 d1d8,"
	for name, c := range map[string]struct{ above, rest, end string }{
		"a line break in a cell": {"", "1500,mateIn1,\"[Event \"\"x\"\"]\n\n1. e4\"", "\n"},
		"a lone quote":           {"", `1500,mateIn1,a 5" board`, "\r\n"},
		"a point":                {"", "1500.0,mateIn1,", "\r"},
		"an exponent":            {"", "1.500E+03,mateIn1,", "\n"},
		"thousands":              {"", `"1,500",mateIn1,`, "\n"},
		"a decimal comma":        {"", `"1.500,00",mateIn1,`, "\n"},
		"a list of themes":       {"", `1500,"['mateIn1', 'new']",`, "\n"},
		"a title":                {"Our puzzles,,,\nby me,2030\n", "1500,mateIn1,", "\n"},
	} {
		count := 0
		for p, err := range Read(strings.NewReader(c.above + head + strings.Repeat(start+c.rest+c.end, 2))) {
			if count++; err != nil || p.Rating != 1500 || len(p.Themes) != 1 {
				t.Errorf("%s: got %+v, %v", name, p, err)
			}
		}
		if count != 2 {
			t.Errorf("%s: got %d puzzles", name, count)
		}
	}
	for rest, want := range map[string]string{
		"600.5,mate,\n": `line 2: the rating "600.5"`,
		"600,mate,\"open\n" + start + "600,mate,": "line 2: a quotation mark opens",
		"600,mate,\"a\nb\"\n" + start + "x,mate,": "line 4: the rating",
	} {
		var last error
		for _, err := range Read(strings.NewReader(head + start + rest)) {
			last = err
		}
		if last == nil || !strings.Contains(last.Error(), want) {
			t.Errorf("got %v, want %q", last, want)
		}
	}
}
