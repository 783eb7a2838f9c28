package bundle_test

import (
	"bytes"
	"encoding/json"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gametable-mcp/gametable/internal/codegen/bundle"
	"github.com/gametable-mcp/gametable/internal/codegen/check"
)

func TestEveryFileIsIndexedAndStandsAlone(t *testing.T) {
	b, err := bundle.Build("1.2.3")
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]bool{bundle.IndexFile: true}
	for _, match := range regexp.MustCompile(`"([\w/.-]+/[\w.-]+\.(json|d\.ts))"`).FindAllSubmatch(b.Files[bundle.IndexFile], -1) {
		if named[string(match[1])] = true; b.Files[string(match[1])] == nil {
			t.Errorf("the index names %s, which is missing", match[1])
		}
	}
	for name, content := range b.Files {
		if !named[name] {
			t.Errorf("%s is not in the index", name)
		}
		if name == bundle.IndexFile || !strings.HasSuffix(name, ".json") || path.Base(name) == "schema.json" && strings.Count(name, "/") == 1 {
			continue
		}
		if bytes.Contains(content, []byte(`"$ref"`)) || bytes.Contains(content, []byte(`"x-`)) {
			t.Errorf("%s does not stand alone", name)
		}
		if strings.Contains(name, "/types/") {
			continue // these recur within the others
		}
		validator, err := check.Compile(string(content))
		var document struct {
			ID       string `json:"$id"`
			Examples []json.RawMessage
		}
		if err != nil || json.Unmarshal(content, &document) != nil || document.ID != "gametable://schemas/"+name {
			t.Fatalf("%s: %v, with the $id %q", name, err, document.ID)
		}
		const remedy = "python features/python/record_examples.py schemas records them"
		if strings.Contains(name, "/tools/") && len(document.Examples) == 0 {
			t.Errorf("%s has no example: %s", name, remedy)
		}
		for _, example := range document.Examples {
			value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(example))
			if err := validator.Validate(value); err != nil {
				t.Errorf("%s: %v\n%s", name, err, remedy)
			}
		}
	}
	if !bytes.Contains(b.Files["codenames/tools/give_clue.output.json"], []byte(`"title": "Turn"`)) {
		t.Error("a shared type has no title")
	}
}
