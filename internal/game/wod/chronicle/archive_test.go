package chronicle

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/table"
	"github.com/gametable-mcp/gametable/internal/textfile"
)

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// paris is a file of format 1, which every later release must read whole.
var paris = string(ok(os.ReadFile("testdata/paris.json")))

func emptyShelf() Shelf {
	s := memory.New()
	return Shelf{Store: s, DB: table.NewDB(s), Agent: "local"}
}

func load(t *testing.T, s Shelf, file string) (Head, error) {
	archive, err := ReadArchive(strings.NewReader(ok(textfile.Reader{}.Read(strings.NewReader(file), "file", MaxFileSize))))
	if err != nil {
		return Head{}, err
	}
	return s.Import(t.Context(), archive, "")
}

func written(a *Archive) string {
	var file bytes.Buffer
	ok(0, a.Write(&file))
	return file.String()
}

func encoded(e encoding.Encoding) string { return ok(e.NewEncoder().String(paris)) }

func TestAFileComesBackWholeAfterAnEditorHasSavedIt(t *testing.T) {
	for name, file := range map[string]string{
		"as written":        paris,
		"byte order mark":   "\ufeff" + paris,
		"Windows line ends": strings.ReplaceAll(paris, "\n", "\r\n"),
		"tabs":              strings.ReplaceAll(paris, "  ", "\t"),
		"one line":          strings.ReplaceAll(paris, "\n", ""),
		"UTF-16":            encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 big-endian": encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16 unmarked":   encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"Windows-1252":      encoded(charmap.Windows1252),
		"escaped letters":   strings.ReplaceAll(paris, "ë", `\u00eb`),
	} {
		shelf := emptyShelf()
		if _, err := load(t, shelf, file); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if written(ok(shelf.Export(t.Context(), "Paris"))) != paris {
			t.Errorf("%s: the chronicle changed", name)
		}
	}
}

func TestABrokenFileIsRefusedWithItsCause(t *testing.T) {
	edit := func(old, next string) string { return strings.Replace(paris, old, next, 1) }
	for want, file := range map[string]string{
		"the file is empty":    "\ufeff\n",
		"not valid JSON":       paris[:len(paris)/2],
		"not a chronicle":      `{"name": "package.json"}`,
		"has format_version 2": edit(`"format_version": 1`, `"format_version": 2, "new": 1`),
		`line 6, column 15: "last night" is not a time`:       edit(`"created": "`, `"created": "last night", "created": "`),
		`unknown field "blod"`:                                edit(`"pools": {`, `"blod": 3, "pools": {`),
		"expected a whole number":                             edit(`"xp": 3`, `"xp": "three"`),
		"characters[0]: Invalid value for blood_current":      edit(`"blood": 10`, `"blood": 11`),
		"characters[0]: Invalid value for health":             edit(`"lethal": 0`, `"lethal": 8`),
		"write 'Auspex' as 'auspex'":                          edit(`"auspex"`, `"Auspex"`),
		"control character":                                   edit(`"moon": "full"`, `"moon": "\u009b"`),
		"scenes[0]: the file has no sheet with npc_id 1":      edit(`"npc_id": 1`, `"npc_id": 2`),
		"characters[0]: it is null":                           edit(`"characters": [`, `"characters": [null,`),
		"history[0]: expected version 2, got 3":               edit(`"version": 2`, `"version": 3`),
		"Invalid value for undid":                             edit(`"undid": 1`, `"undid": 99`),
		"rolls[1]: Invalid value for roll_id":                 edit(`"roll_id": 2`, `"roll_id": 1`),
		"Invalid value for rules: 'v5' is not one of house, ": edit(`"v20"`, `"v5"`),
	} {
		shelf := emptyShelf()
		if _, err := load(t, shelf, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if heads, _, _ := shelf.List(t.Context(), "", "", 1); len(heads) > 0 {
			t.Errorf("%q left a chronicle behind", want)
		}
	}
}

func TestImportNeverReplaces(t *testing.T) {
	shelf := emptyShelf()
	ok(load(t, shelf, paris))
	if _, err := load(t, shelf, paris); !errors.Is(err, ErrNameTaken) {
		t.Errorf("got %v", err)
	}
}

func TestIDsInAFileAreNeverGivenOutAgain(t *testing.T) {
	archive := ok(ReadArchive(strings.NewReader(paris)))
	want := archive.Last
	archive.Last = LastIDs{}
	if head := ok(emptyShelf().Import(t.Context(), archive, "")); head.Last != want {
		t.Errorf("got %+v, want %+v", head.Last, want)
	}
}

func TestAnExportIsOfOneMoment(t *testing.T) {
	shelf := emptyShelf()
	ok(load(t, shelf, paris))
	opened := ok(shelf.Open(t.Context(), "Paris"))
	ok(Update(t.Context(), shelf, Request{Chronicle: "Paris", Tool: "test"}, func(e *Edit) (int, error) {
		ok(e.Undo(8))
		ok(0, e.AddEntry(&Entry{Summary: "Meanwhile"}))
		return e.LogRoll(LoggedRoll{})
	}))
	if written(ok(opened.archive())) != paris {
		t.Error("the export holds part of a later change")
	}
}

// FuzzImport requires that whatever is accepted exports, imports again
// unchanged, and can be undone to the start with nothing worse than a refusal.
func FuzzImport(f *testing.F) {
	f.Add(strings.Join(strings.Fields(paris), ""))
	f.Add(`{"format":"gametable-wod-chronicle","format_version":1,"name":"a","rules":"house","scenes":[{"scene_id":"s","round":1}],` +
		`"world":{"data":{"a":1}},"history":[{"version":2,"tool":"t","before":[{"kind":"world","value":{}},{"kind":"scene","scene":"s"}]}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		first, second := emptyShelf(), emptyShelf()
		head, err := load(t, first, file)
		if err != nil {
			return
		}
		exported := written(ok(first.Export(t.Context(), head.Name)))
		ok(load(t, second, exported))
		if again := written(ok(second.Export(t.Context(), head.Name))); again != exported {
			t.Fatalf("%s\nbecame\n%s", exported, again)
		}
		for err == nil {
			_, err = Update(t.Context(), second, Request{Chronicle: head.Name}, func(e *Edit) ([]Revised, error) { return e.Undo(1) })
		}
		if _, refusal := errors.AsType[*rules.Error](err); !refusal {
			t.Fatal(err)
		}
	})
}
