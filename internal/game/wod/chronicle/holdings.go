package chronicle

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gametable-mcp/gametable/internal/table"
)

// Collection is all agents' chronicles, as the server's operator sees them.
func Collection() table.Collection {
	return table.Collection{Name: "chronicle", Kind: headKind, PointerKind: (Shelf{}).choiceKey().Kind, Points: choicePoints, Read: func(_ context.Context, h *table.Holding) error {
		var head Head
		if err := json.Unmarshal(h.Root.Data, &head); err != nil {
			return fmt.Errorf("decode chronicle: %w", err)
		}
		h.ID, h.Name, h.Status = head.ID, head.Name, ""
		return nil
	}}
}

func choicePoints(data []byte, to table.Holding) bool {
	var chosen choice
	return json.Unmarshal(data, &chosen) == nil && SameName(chosen.Name, to.Name)
}
