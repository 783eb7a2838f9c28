package rules

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var pgnForms = map[string]string{
	"bare":             "e4 e5 Nf3",
	"tight":            "1.e4 1...e5 2.Nf3*",
	"windows":          "\ufeff[Event \"x\"]\r\n\r\n1. e4 e5\r\n2. Nf3 1-0\r\n\x1a",
	"old mac":          "[Event \"x\"]\r\r1. e4 ; best\re5 2. Nf3",
	"annotated":        "{Intro} 1. e4! $1 {[%clk 0:03:00] (good} e5?! (1... c5 {a ) here} (1... e6 2. d4) 2. Nf3) +/- 2. Nf3$14 +- ½-½ {after}",
	"escaped line":     "% ignore me\n1. e4 e5 2. Nf3",
	"fenced":           "```pgn\n1. e4 e5 2. Nf3\n```",
	"coordinates":      "1. e2-e4 e7e5, 2. ♘f3",
	"a title":          "Club night (round 3), 2026\n\n[Event \"x\"]\n1. e4 e5 2. Nf3 *\nThanks to all",
	"a title, no tags": "My game\n1. e4 e5 2. Nf3",
	"spaced tags":      "[Event \"x\"]\n\n[Site \"y\"]\n\n1. e4 e5 2. Nf3",
	"glued glyphs":     "1. e4± e5⩲ 2. Nf3N+/- →",
	"a spaced piece":   "1. e4 e5 2. N f3",
	"a novelty":        "1. e4 e5 N 2. Nf3",
	"a null move":      "1. e4 e5 2. Nf3 -- 3. d4 *",
	"another null":     "1. e4 e5 2. Nf3 Z0 3. d4 *",
	"German":           "1. e4 e5 2. Sf3",
	"Russian":          "1. е4 е5 2. Кf3",
	"beside a variant": "[Variant \"Crazyhouse\"]\n1. N@e4 *\n[Event \"x\"]\n1. e4 e5 2. Nf3",
}

func TestPGNIsReadInItsManyForms(t *testing.T) {
	for name, text := range pgnForms {
		records, err := ParsePGN(text)
		if err != nil || len(records) != 1 || !slices.Equal(records[0].Game.SANs(), []string{"e4", "e5", "Nf3"}) {
			t.Errorf("%s: %d games, %v", name, len(records), err)
		}
	}
}

func TestMovesAreReadAsTheWholeGameWritesThem(t *testing.T) {
	for text, want := range map[string]string{
		"1. d4 d5 2. N f3 N f6 *":                           "d4 d5 Nf3 Nf6",
		"1. e4 d5 2. e x d5 Q x d5":                         "e4 d5 exd5 Qxd5",
		"1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5":                    "e4 e5 Nf3 Nc6 Bc4 Bc5",
		"1. e4 e5 2. Cf3 Cc6 3. Fc4 Fc5 4. Rf1":             "e4 e5 Nf3 Nc6 Bc4 Bc5 Kf1", // a rook could go there too
		"[FEN \"k7/4P3/8/8/8/8/8/K7 w - - 0 1\"] 1. e8 = N": "e8=N",
	} {
		if records, err := ParsePGN(text); err != nil || strings.Join(records[0].Game.SANs(), " ") != want {
			t.Errorf("%s: got %v, %v", text, records, err)
		}
	}
}

func TestEachGameOfAFileStandsAlone(t *testing.T) {
	const pawn = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
	games, err := ReadPGN("[Event \"a\"]\n[FEN \"" + pawn + "\"]\n\n[Site \"b\"]\n[Event \"b\"]\n\n1. e5 *\n\nRound 2\n[Event \"c\"]\n1. e4 -- *")
	if err != nil || len(games) != 3 {
		t.Fatalf("%d games, %v", len(games), err)
	}
	if first := games[0].Play().Record; first.Game.Position().FEN() != pawn || first.Tag("Site") != "" {
		t.Errorf("the game without moves is\n%s", first.PGN())
	}
	if bad := games[1].Play().Err; bad == nil || bad.Line != 7 {
		t.Errorf("the illegal game gave %v", bad)
	}
	if last := games[2].Play(); last.Record.Game.Plies() != 1 || !strings.Contains(last.Notices[0], "null move") {
		t.Errorf("the last game is %+v", last)
	}
}

func TestPGNKeepsTagsResultsAndComments(t *testing.T) {
	records, err := ParsePGN("[White \"Réti\"]\n[Black \"The \"Rock\"\"]\n[Result \"0-1\"]\n1. Nf3 {a\nquiet start} d5\n" +
		"[FEN \"r3k3/8/8/8/8/8/8/4K3 b q - 0 30\"][Site \"a \\\"b\\\" \\\\\"]\n30... 0-0-0 1/2-1/2")
	if err != nil || len(records) != 2 {
		t.Fatalf("%d games, %v", len(records), err)
	}
	want := `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Réti"]
[Black "The \"Rock\""]
[Result "0-1"]

1. Nf3 {a quiet start} 1... d5 0-1
`
	if got := records[0].PGN(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := records[1].PGN(); records[1].Tag("Site") != `a "b" \` || !strings.HasSuffix(got, "[SetUp \"1\"]\n[FEN \"r3k3/8/8/8/8/8/8/4K3 b q - 0 30\"]\n\n30... O-O-O 1/2-1/2\n") {
		t.Errorf("the second game is\n%s", got)
	}
}

func TestTextCannotBreakOutOfPGN(t *testing.T) {
	record := Record{
		Game:  NewGame(Start()),
		Tags:  []Tag{{"White", "x\"]\n[FEN \"\x1b"}, {"Bad]", "y"}, {"FEN", "nonsense"}},
		Notes: map[int][]Note{0: {{Comment, "} 1. e4 {"}}},
	}
	back, err := ParsePGN(record.PGN())
	if err != nil || len(back) != 1 || back[0].Game.Plies() != 0 || back[0].Tag("White") != `x"] [FEN " ` {
		t.Errorf("%s\nwas read as %+v, %v", record.PGN(), back, err)
	}
}

func TestBadPGNNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" ":                            "there is no game",
		"1. e4 e5\n2. Ke3":             `line 2: White's move 2: "Ke3" is illegal: the king on e1 can't reach e3`,
		"1. e4 {oops":                  "never closes",
		"1. e4 (1. d4":                 "never closes",
		"1. e4 )":                      "closes nothing",
		"1. Nf3 N f6":                  "could be a knight's move, or a pawn's",
		"1. e4 e5 2. Sf3 Sc6 3. Lc5":   "German piece letters",
		"[White Smith]":                "a tag must look like",
		"[FEN \"8/8 w - -\"]":          "8 ranks",
		"[Variant \"Chess960\"] 1. e4": "not standard chess",
	} {
		if _, err := ParsePGN(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func FuzzParsePGN(f *testing.F) {
	for _, text := range pgnForms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		records, err := ParsePGN(text)
		if _, ok := errors.AsType[*PGNError](err); err != nil && !ok {
			t.Fatalf("%v is no PGNError", err)
		}
		for _, record := range records {
			back, err := ParsePGN(record.PGN())
			if err != nil || len(back) != 1 || !reflect.DeepEqual(back[0].Game.SANs(), record.Game.SANs()) || back[0].PGN() != record.PGN() {
				t.Fatalf("%q doesn't read back: %v", record.PGN(), err)
			}
		}
	})
}
