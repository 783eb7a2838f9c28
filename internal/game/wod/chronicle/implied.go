package chronicle

import (
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// onlyScene returns the scene that a call means if it names none.
func (b *Book) onlyScene() (*Scene, error) {
	open, _, err := b.Scenes(suggestedAmong)
	switch {
	case err != nil:
		return nil, err
	case len(open) == 1:
		return open[0], nil
	case len(open) == 0:
		return nil, rules.NotFound.Errorf("Scene not found. Chronicle '%s' has no open scene; set_initiative opens one.", b.Name).Stating("There is no open scene.")
	}
	ids := make([]string, len(open))
	for i, scene := range open {
		ids[i] = scene.ID
	}
	return nil, rules.NotFound.Errorf("Several scenes are open, so give scene_id: %s.", strings.Join(ids, ", ")).Stating("Several scenes are open.")
}

// AntagonistNamed returns the antagonist of a name, whatever its case, or nil. A player finds none.
func (b *Book) AntagonistNamed(name string) (*Character, error) {
	if b.ForPlayer() {
		return nil, nil
	}
	return claimed[Character](b, nameClaim(antagonistKind, name))
}
