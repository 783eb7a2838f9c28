// Package bundle builds what client authors work from: every schema standing
// alone, each game as one schema, TypeScript declarations, and an index. It
// reads the embedded schemas, and touches the disk only in WriteInto.
package bundle

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gametable-mcp/gametable/gen/coreapi"
	"github.com/gametable-mcp/gametable/gen/digest"
	"github.com/gametable-mcp/gametable/internal/codegen/model"
	"github.com/gametable-mcp/gametable/internal/codegen/typescript"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
	"github.com/gametable-mcp/gametable/internal/protocol/schema"
	"github.com/gametable-mcp/gametable/schemas"
)

// IndexFile is the path of the index within the bundle.
const IndexFile = "index.json"

const compatibility = "Later releases keep every tool, argument, result field, error and URI. They may add any of these, and values to enums: ignore what you do not know."

// A Bundle is a set of files, and the index that is one of them.
type Bundle struct {
	Index coreapi.Bundle
	Files map[string][]byte

	core *model.Game
}

// Build returns the bundle of all games, marked as written by a release.
func Build(version string) (*Bundle, error) {
	games, err := model.Load(schemas.Files)
	if err != nil {
		return nil, err
	}
	b := &Bundle{Files: map[string][]byte{}, core: model.Find(games, model.Core)}
	b.Index = coreapi.Bundle{Format: 1, Version: version, Digest: digest.Schemas, ProtocolRevisions: contract.Revisions, Compatibility: compatibility}
	for _, game := range games {
		if err := addRecorded(game); err != nil {
			return nil, err
		}
		entry := b.addGame(game)
		whole, err := schema.Marshal(wholeOf(game, b.core))
		if err != nil {
			return nil, err
		}
		b.file(entry.Schema, whole)
		b.Index.Games = append(b.Index.Games, entry)
	}
	index, err := contract.Encode(&b.Index)
	if err != nil {
		return nil, err
	}
	b.Files[IndexFile] = indent(index)
	return b, nil
}

// Paths lists the files in order.
func (b *Bundle) Paths() []string { return slices.Sorted(maps.Keys(b.Files)) }

// WriteInto writes the files into a folder, which it creates if need be.
func (b *Bundle) WriteInto(folder string) error {
	for name, content := range b.Files {
		file := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func indent(compact []byte) []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, compact, "", "  ") // it was just encoded
	return append(out.Bytes(), '\n')
}

// file gives a schema its $id, which is the URI of its resource, and keeps it under a path.
func (b *Bundle) file(name string, document []byte) {
	opening := `{"$id":"` + coreapi.SchemasURI() + "/" + name + `",`
	b.Files[name] = indent(append([]byte(opening), document[1:]...))
}

// add files a schema under a path made of parts, and returns that path.
func (b *Bundle) add(n *schema.Node, examples []json.RawMessage, parts ...string) string {
	name, document := path.Join(parts...)+".json", model.ForAuthors(n)
	document.Examples = slices.Concat(document.Examples, examples)
	b.file(name, []byte(document.String()))
	return name
}

func listing(item model.Item) coreapi.BundleItem {
	return coreapi.BundleItem{Name: item.Name, Title: item.Title, Description: item.Description}
}

func (b *Bundle) addGame(game *model.Game) coreapi.BundleGame {
	entry := coreapi.BundleGame{
		BundleItem: coreapi.BundleItem{Name: game.Name, Title: game.Title, Description: game.Description},
		Schema:     game.Name + "/schema.json",
		Typescript: game.Name + "/types.d.ts",
		Types:      map[string]string{},
		Errors:     b.addErrors(game, game.Errors),
	}
	b.Files[entry.Typescript] = typescript.Declarations(game)
	single := func(folder string, item model.Item, n *schema.Node) coreapi.BundleSchema {
		return coreapi.BundleSchema{BundleItem: listing(item), Schema: b.add(n, nil, game.Name, folder, item.Name)}
	}
	for _, n := range game.Types {
		entry.Types[n.Name] = b.add(n, nil, game.Name, "types", n.Name)
	}
	for _, t := range game.Tools {
		entry.Tools = append(entry.Tools, b.addTool(game, t))
	}
	for _, r := range game.Resources {
		s := single("resources", r.Item, r.Content)
		s.URI, s.MimeType = r.URI, r.MIMEType
		entry.Resources = append(entry.Resources, s)
	}
	for _, p := range game.Prompts {
		entry.Prompts = append(entry.Prompts, single("prompts", p.Item, p.Input))
	}
	for _, s := range game.Samplings {
		entry.Sampling = append(entry.Sampling, coreapi.BundleSampling{
			BundleItem: listing(s.Item),
			Context:    b.add(s.Context, nil, game.Name, "sampling", s.Name+".context"),
			Reply:      b.add(s.Reply, nil, game.Name, "sampling", s.Name+".reply"),
		})
	}
	for _, f := range game.Forms {
		entry.Elicitation = append(entry.Elicitation, single("elicitation", f.Item, f.Answer))
	}
	for _, n := range game.Notifications {
		s := single("notifications", n.Item, n.Payload)
		s.Method = n.Method
		entry.Notifications = append(entry.Notifications, s)
	}
	for _, d := range game.Documents {
		s := single("documents", d.Item, d.Content)
		s.Written = d.Written
		entry.Documents = append(entry.Documents, s)
	}
	return entry
}

func (b *Bundle) addTool(game *model.Game, t *model.Tool) coreapi.BundleTool {
	entry := coreapi.BundleTool{BundleItem: listing(t.Item), ReadOnly: t.Effect == string(contract.Read), Sets: t.Sets, Errors: b.addErrors(game, t.Errors)}
	var inputs, outputs []json.RawMessage
	for _, example := range t.Examples {
		entry.Examples = append(entry.Examples, coreapi.BundleExample(example))
		if inputs = append(inputs, example.Input); example.Output != nil {
			outputs = append(outputs, example.Output)
		}
	}
	entry.Input = b.add(t.Input, inputs, game.Name, "tools", t.Name+".input")
	entry.Output = b.add(t.Output, outputs, game.Name, "tools", t.Name+".output")
	return entry
}

func (b *Bundle) addErrors(game *model.Game, refusals []*model.Error) (entries []coreapi.BundleError) {
	for _, e := range refusals {
		owner, data := game, *e.Data
		if slices.Contains(b.core.Errors, e) {
			owner = b.core
		}
		data.Description = e.Description
		entries = append(entries, coreapi.BundleError{Name: e.Name, Code: e.Code, Data: b.add(&data, nil, owner.Name, "errors", e.Name)})
	}
	return entries
}
