package codegen_test

import (
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gametable-mcp/gametable/internal/codegen"
)

var update = flag.Bool("update", false, "write the golden files instead of comparing with them")

func golden(t *testing.T, file string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(file); string(got) != string(want) {
		t.Errorf("%s differs (%v); if that is meant, run with -update. Got:\n%s", file, err, got)
	}
}

func TestGoodSchemasGiveTheGoldenFiles(t *testing.T) {
	files, err := codegen.Generate(os.DirFS("testdata/good/schemas"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"python/gametable/nim.py", "typescript/nim.d.ts", "typescript/nim.js"} {
		files["client_"+path.Base(name)] = files["gen/"+name]
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return strings.HasPrefix(name, "gen/python/") || strings.HasPrefix(name, "gen/typescript/")
	})
	for name, content := range files {
		golden(t, "testdata/good/"+path.Base(name)+".golden", content)
	}
	if goldens, _ := filepath.Glob("testdata/good/*.golden"); len(goldens) != len(files) {
		t.Errorf("%d files were generated, and there are %d golden ones", len(files), len(goldens))
	}
}

func TestBadSchemasGiveTheGoldenErrors(t *testing.T) {
	cases, err := fs.Glob(os.DirFS("."), "testdata/bad/*")
	if len(cases) == 0 {
		t.Fatal("no cases", err)
	}
	for _, folder := range cases {
		if _, err := codegen.Generate(os.DirFS(folder + "/schemas")); err == nil {
			t.Errorf("%s was accepted", folder)
		} else {
			golden(t, folder+"/error.golden", []byte(err.Error()+"\n"))
		}
	}
}

func TestAGameNeedsNoToolsAndNoErrors(t *testing.T) {
	files, err := codegen.Generate(fstest.MapFS{
		"nim/game.json":              {Data: []byte(`{"title": "Nim", "description": "Stones."}`)},
		"nim/documents/options.json": {Data: []byte(`{"title": "Options", "description": "None yet.", "type": "object", "properties": {}}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	if files["gen/nimapi/server.go"] != nil || !bytes.Contains(files["gen/nimapi/documents.go"], []byte("func DecodeOptions(")) {
		t.Errorf("want a decoder and no server, got %s", files)
	}
}
