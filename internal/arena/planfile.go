package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/textfile"
)

const maxPlanBytes = 1 << 20

// ReadStudy reads a plan file, which is TOML.
func ReadStudy(path string) (*arenaapi.Study, error) {
	text, err := textfile.Reader{}.ReadFile(path, maxPlanBytes)
	if err != nil {
		return nil, fmt.Errorf("the plan file %s: %w", path, err)
	}
	study, err := parseStudy(text)
	if err != nil {
		return nil, fmt.Errorf("the plan file %s: %w", path, err)
	}
	return study, nil
}

func parseStudy(text string) (*arenaapi.Study, error) {
	var document map[string]any // the schema has yet to check it
	err := toml.Unmarshal([]byte(text), &document)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		return nil, fmt.Errorf(`line %d is not TOML (%s). A line is [[game]], or like name = "first", in straight quotation marks`, line, strings.TrimPrefix(fault.Error(), "toml: "))
	}
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(document)
	if err != nil {
		return nil, errors.New("a number must be finite")
	}
	return arenaapi.DecodeStudy(encoded)
}
