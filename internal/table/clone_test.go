package table_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/table"
)

type heldBack struct{ cards []string }

type tree struct {
	heldBack
	At       time.Time
	Piles    [2][]int
	Children []*tree
	ByName   map[string][]int
	Anything any
	hidden   *int
	None     []int
	Empty    []int
}

func newTree() *tree {
	return &tree{
		heldBack: heldBack{[]string{"ace"}},
		At:       time.Unix(1, 0),
		Piles:    [2][]int{{1}, {2}},
		Children: []*tree{nil, {Piles: [2][]int{{3}}}},
		ByName:   map[string][]int{"a": {4}},
		Anything: map[string]any{"list": []any{5}},
		hidden:   new(6),
		Empty:    []int{},
	}
}

func TestACloneIsEqualAndSharesNothing(t *testing.T) {
	original := newTree()
	clone := table.Clone(original)
	if !reflect.DeepEqual(clone, original) || clone.At != original.At {
		t.Fatalf("%+v is no copy of %+v", clone, original)
	}
	clone.cards[0] = "two"
	clone.Piles[1][0]++
	clone.Children[1].Piles[0][0]++
	clone.ByName["a"][0]++
	clone.ByName["b"] = nil
	clone.Anything.(map[string]any)["list"].([]any)[0] = 0
	*clone.hidden++
	if !reflect.DeepEqual(original, newTree()) {
		t.Errorf("changing the clone made the original %+v", original)
	}
}
