package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

var gameName = lazyPattern(`^[a-z][a-z0-9]*$`)

// Load reads every game under the root of files, the core first. Its errors
// name a file and a pointer into it.
func Load(files fs.FS) ([]*Game, error) {
	folders, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, folder := range folders {
		if folder.Name() == Core {
			names = slices.Insert(names, 0, Core)
		} else if folder.IsDir() {
			names = append(names, folder.Name())
		}
	}
	var games []*Game
	owners := map[string]string{}
	for _, name := range names {
		if !gameName().MatchString(name) {
			return nil, fmt.Errorf("%s: a game's folder must match %s", name, gameName())
		}
		l := &loader{
			game:        &Game{Name: name},
			core:        cmp.Or(Find(games, Core), &Game{}),
			definitions: map[place]json.RawMessage{},
			resolved:    map[place]*schema.Node{},
			owners:      owners,
		}
		if err := l.load(files); err != nil {
			return nil, err
		}
		games = append(games, l.game)
	}
	return games, nil
}

// A loader reads one game.
type loader struct {
	game, core  *Game
	definitions map[place]json.RawMessage
	resolved    map[place]*schema.Node // nil while a definition is being resolved
	owners      map[string]string      // the file behind each public name, across games
}

func (l *loader) load(files fs.FS) error {
	documents, err := l.readAll(files)
	if err != nil {
		return err
	}
	main := documents[l.game.Name+"/game.json"]
	if main == nil {
		return fmt.Errorf("%s: game.json is missing", l.game.Name)
	}
	delete(documents, main.at.file)
	item, err := l.item(main)
	if err = cmp.Or(err, main.done("in game.json")); err != nil {
		return err
	}
	l.game.Title, l.game.Description = item.Title, item.Description

	var faults []error
	for _, file := range slices.Sorted(maps.Keys(documents)) { // errors.json sorts before tools/
		faults = append(faults, l.readDocument(documents[file]))
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	for _, at := range slices.SortedFunc(maps.Keys(l.definitions), func(a, b place) int { return cmp.Compare(a.String(), b.String()) }) {
		if _, err := l.definition(at, path.Base(at.pointer)); err != nil {
			return err
		}
	}
	return cmp.Or(l.sortTypes(), l.sortConstants())
}

// readAll parses the game's files and sets their $defs aside.
func (l *loader) readAll(files fs.FS) (map[string]*object, error) {
	documents := map[string]*object{}
	return documents, fs.WalkDir(files, l.game.Name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(file) != ".json" {
			return err
		}
		data, err := fs.ReadFile(files, file)
		if err != nil {
			return err
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
			return fmt.Errorf("%s:%d: %w", file, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), syntax)
		}
		document, err := parse(place{file: file}, data)
		if err != nil {
			return err
		}
		documents[file] = document
		document.take("$schema")
		document.take("$comment")
		if file == l.game.Name+"/errors.json" {
			return nil
		}
		definitions, err := takeDefinitions(document)
		for _, m := range definitions {
			l.definitions[place{file, "/$defs/" + m.Key}] = m.Value
		}
		return err
	})
}

func takeDefinitions(document *object) ([]schema.Member, error) {
	raw := document.take("$defs")
	if raw == nil {
		return nil, nil
	}
	definitions, err := parse(document.at.into("$defs"), raw)
	if err != nil {
		return nil, err
	}
	return definitions.members, nil
}

func (l *loader) readDocument(o *object) error {
	within := strings.TrimPrefix(o.at.file, l.game.Name+"/")
	if within == "errors.json" {
		return l.readErrors(o)
	}
	read := map[string]func(*object, Item) error{
		"tools": l.readTool, "resources": l.readResource, "prompts": l.readPrompt,
		"sampling": l.readSampling, "elicitation": l.readForm, "notifications": l.readNotification,
		"documents": l.readStandalone,
	}[path.Dir(within)]
	if read == nil {
		return fmt.Errorf("%s: a schema belongs under tools, resources, prompts, sampling, elicitation, notifications or documents", o.at.file)
	}
	item, err := l.item(o)
	if err != nil {
		return err
	}
	return read(o, item)
}

func (l *loader) item(o *object) (Item, error) {
	item := Item{Name: strings.TrimSuffix(path.Base(o.at.file), ".json")}
	if err := o.takeInto(&item, "title", "description", "x-sets"); err != nil {
		return item, err
	}
	if !propertyName().MatchString(item.Name) {
		return item, o.at.errorf("the file's name must match %s", propertyName())
	}
	if item.Title == "" || item.Description == "" {
		return item, o.at.errorf("it needs a title and a description")
	}
	return item, nil
}

// claim reserves a name that callers see, of which a server has only one.
func (l *loader) claim(at place, name string) error {
	if owner, taken := l.owners[name]; taken {
		return at.errorf("%s is already defined by %s", name, owner)
	}
	l.owners[name] = at.file
	return nil
}

func (l *loader) sortTypes() error {
	types := l.game.Types
	slices.SortStableFunc(types, func(a, b *schema.Node) int { return cmp.Compare(a.Name, b.Name) })
	for i := 1; i < len(types); i++ {
		if types[i].Name == types[i-1].Name {
			return fmt.Errorf("%s: the type name %s is taken by %s", types[i].Origin, types[i].Name, types[i-1].Origin)
		}
	}
	return nil
}
