package packing

import (
	"context"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// Fill inserts all that dump shows into empty tables, packed if their format has blocks.
func Fill(ctx context.Context, layout sqltext.Layout, exec func(sqltext.Statement) error, dump func(context.Context, store.Visitor) error) error {
	packer := Packer{Layout: layout, Exec: exec}
	fill := store.Visitor{Record: func(r store.Record) error { return exec(layout.InsertRecord(r)) }, Entry: packer.Add}
	if layout.Format == 1 {
		fill.Entry = func(e store.Entry) error { return exec(layout.InsertEntry(e)) }
	}
	if err := dump(ctx, fill); err != nil {
		return err
	}
	return packer.Flush()
}
