package server_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// TestEveryToolRefusesAPersonInPlainWords calls each tool with nothing, and with an id that names nothing.
func TestEveryToolRefusesAPersonInPlainWords(t *testing.T) {
	server, err := gametest.Start("--store", "memory")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	c, err := server.Connect(t.Context(), gametest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	send := func(tool, arguments, audience string) *gametest.Result {
		params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments), Meta: mcp.Meta{contract.AudienceKey: audience}}
		result, err := c.Send(t.Context(), params)
		if err != nil {
			t.Fatal(tool, err)
		}
		return result
	}
	advised := 0
	for tool, err := range c.Session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		for _, arguments := range []string{`{}`, `{"game_id": "gone"}`, `{"table_id": "gone"}`, `{"sessionId": "gone"}`, `{"character_id": 9}`} {
			result := send(tool.Name, arguments, contract.AudiencePerson)
			if result.Refusal == nil {
				continue
			}
			if word := gametest.ProgramWord(result.Text + " " + result.Refusal.Fact); word != "" {
				t.Errorf("%s %s tells a person %q: %s", tool.Name, arguments, word, result.Text)
			}
			if gametest.ProgramWord(send(tool.Name, arguments, contract.AudienceModel).Text) != "" {
				advised++
			}
		}
	}
	if advised == 0 {
		t.Error("no refusal names a tool or an argument to a model")
	}
	if result := send("table_list", `{}`, "people"); !contract.IsError(result.Decode(new(any)), contract.InvalidArguments) {
		t.Errorf("an unknown audience gives %q", result.Text)
	}
	_, err = c.Session.ReadResource(t.Context(), &mcp.ReadResourceParams{
		URI: "wod://chronicles/gone/screen/first", Meta: mcp.Meta{contract.AudienceKey: contract.AudiencePerson},
	})
	if err == nil || !strings.HasSuffix(err.Error(), "There is no chronicle 'gone'.") {
		t.Errorf("a person's read gives %v", err)
	}
}

// TestNoFactIsWrittenInAProgramsWords reads the source, so it covers refusals that no test provokes.
func TestNoFactIsWrittenInAProgramsWords(t *testing.T) {
	files := token.NewFileSet()
	constructors := factConstructors(t, files)
	facts := 0
	for _, file := range parseAll(t, files, "..") {
		replaced := map[ast.Node]bool{} // refusals whose fact a wrapper gives
		ast.Inspect(file, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok || replaced[call] {
				return true
			}
			for _, fact := range factsIn(call, file, constructors, replaced) {
				for _, text := range literalsIn(fact) {
					facts++
					if word := gametest.ProgramWord(text); word != "" {
						t.Errorf("%s: a person would read %q in %q. Move it to the advice.", files.Position(call.Pos()), word, text)
					}
				}
			}
			return true
		})
	}
	if facts < 100 {
		t.Errorf("found only %d facts", facts)
	}
}

// factsIn returns the arguments of a call that a person will read, and marks the calls whose fact it replaces.
func factsIn(call *ast.CallExpr, file *ast.File, constructors map[string]bool, replaced map[ast.Node]bool) []ast.Expr {
	receiver, name := calleeOf(call)
	qualifier, _ := receiver.(*ast.Ident)
	switch {
	case name == "WithFact":
		replaced[call.Args[0]] = true
		return call.Args[1:]
	case name == "Stating":
		for inner, ok := receiver.(*ast.CallExpr); ok; inner, ok = receiver.(*ast.CallExpr) {
			replaced[inner] = true
			receiver, _ = calleeOf(inner)
		}
		return call.Args
	case name == "Illegal", name == "ErrState", name == "Invalid", name == "refuse" && file.Name.Name == "match":
		return call.Args[1:]
	case name == "BadSetup":
		return call.Args
	case name == "Errorf" && slices.Contains([]string{"wod", "rules", "chronicle", "bestiary"}, file.Name.Name):
		if qualifier == nil || qualifier.Name != "fmt" {
			return call.Args
		}
	case qualifier != nil && constructors[importedAs(file, qualifier.Name)+"."+name]:
		return call.Args[:1]
	}
	return nil
}

// factConstructors returns the generated functions that take a fact, as in "chessapi.ErrInvalidFEN".
func factConstructors(t *testing.T, files *token.FileSet) map[string]bool {
	found := map[string]bool{}
	for _, file := range parseAll(t, files, "../../gen") {
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if ok && strings.HasPrefix(function.Name.Name, "Err") && function.Type.Params.List[0].Names[0].Name == "fact" {
				found[file.Name.Name+"."+function.Name.Name] = true
			}
		}
	}
	return found
}

func parseAll(t *testing.T, files *token.FileSet, root string) (parsed []*ast.File) {
	err := filepath.WalkDir(root, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		parsed = append(parsed, file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func calleeOf(call *ast.CallExpr) (receiver ast.Expr, name string) {
	switch callee := call.Fun.(type) {
	case *ast.SelectorExpr:
		return callee.X, callee.Sel.Name
	case *ast.Ident:
		return nil, callee.Name
	}
	return nil, ""
}

// importedAs returns the own name of the package that a file knows by local.
func importedAs(file *ast.File, local string) string {
	for _, spec := range file.Imports {
		if spec.Name != nil && spec.Name.Name == local {
			return path.Base(strings.Trim(spec.Path.Value, `"`))
		}
	}
	return local
}

func literalsIn(expression ast.Expr) (texts []string) {
	ast.Inspect(expression, func(node ast.Node) bool {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			texts = append(texts, text)
		}
		return true
	})
	return texts
}
