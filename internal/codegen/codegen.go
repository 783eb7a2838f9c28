// Package codegen turns the schemas into everything that is generated from
// them: Go packages, constants, Python and TypeScript clients, and reference pages.
// It reads the file system that it is given and writes nothing.
package codegen

import (
	"io/fs"
	"path"

	"github.com/gametable-mcp/gametable/internal/codegen/check"
	"github.com/gametable-mcp/gametable/internal/codegen/constants"
	"github.com/gametable-mcp/gametable/internal/codegen/golang"
	"github.com/gametable-mcp/gametable/internal/codegen/model"
	"github.com/gametable-mcp/gametable/internal/codegen/python"
	"github.com/gametable-mcp/gametable/internal/codegen/reference"
	"github.com/gametable-mcp/gametable/internal/codegen/typescript"
)

// The folders that hold generated files and nothing else.
const (
	CodeFolder      = "gen"
	ReferenceFolder = "docs/reference"
	ScriptFolder    = "internal/ui/web/assets/constants"
)

// clients write the packages for other languages, each into its folder.
var clients = map[string]func([]*model.Game) (map[string][]byte, error){"python": python.Files, "typescript": typescript.Files}

// Generate returns every generated file by its path from the module's root.
func Generate(schemas fs.FS) (map[string][]byte, error) {
	games, err := model.Load(schemas)
	if err != nil {
		return nil, err
	}
	if err := check.Sources(schemas, games); err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	if files[path.Join(CodeFolder, "digest", "digest.go")], err = digestFile(schemas); err != nil {
		return nil, err
	}
	for _, game := range games {
		sources, err := golang.Files(game)
		if err != nil {
			return nil, err
		}
		sources["types.d.ts"] = typescript.Declarations(game)
		for name, source := range sources {
			files[path.Join(CodeFolder, golang.Package(game), name)] = source
		}
		files[path.Join(ReferenceFolder, game.Name+".md")] = reference.Page(game)
		if files[path.Join(CodeFolder, "constants", constants.Package(game), "constants.go")], err = constants.Go(game); err != nil {
			return nil, err
		}
		if files[path.Join(ScriptFolder, game.Name+".js")], err = constants.JavaScript(game); err != nil {
			return nil, err
		}
	}
	for language, client := range clients {
		sources, err := client(games)
		if err != nil {
			return nil, err
		}
		for name, source := range sources {
			files[path.Join(CodeFolder, language, name)] = source
		}
	}
	return files, nil
}
