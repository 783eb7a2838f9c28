package chronicle

import (
	"cmp"
	"context"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A choice is the chronicle that an agent has made its current one.
type choice struct {
	Name string `json:"name"`
}

// choiceKey includes the shelf's default, so that servers started for different chronicles stay apart.
func (s Shelf) choiceKey() store.Key { return store.Key{Kind: "wod/current", ID: s.headKey("").ID} }

// Current returns the name of the chronicle of calls that name none.
func (s Shelf) Current(ctx context.Context) (string, error) {
	var chosen choice
	_, err := s.direct(ctx)(s.choiceKey(), &chosen)
	return cmp.Or(chosen.Name, s.Default), err
}

// Use makes a chronicle the current one.
func (s Shelf) Use(ctx context.Context, name string) (Head, error) {
	return table.Transact(ctx, s.DB, s.choiceKey().ID, func(tx *table.Tx) (Head, error) {
		book, err := s.open(ctx, tx.Get, name)
		if err != nil {
			return Head{}, err
		}
		return book.Head, s.choose(tx, book.Name)
	})
}

func (s Shelf) choose(tx *table.Tx, name string) error {
	return tx.Put(s.choiceKey(), table.Labels{Owner: s.Agent}, choice{name})
}

// SameName reports whether two names are those of one chronicle.
func SameName(a, b string) bool { return rules.Key(a) == rules.Key(b) }

// followRename keeps what points at a chronicle by name pointing at it.
func (s Shelf) followRename(tx *table.Tx, head Head, newName string) error {
	var chosen choice
	if _, err := tx.Get(s.choiceKey(), &chosen); err != nil {
		return err
	}
	if SameName(chosen.Name, head.Name) {
		if err := s.choose(tx, newName); err != nil {
			return err
		}
	}
	var r roster
	if found, err := tx.Get(rosterKey(head.ID), &r); !found || err != nil {
		return err
	}
	r.Chronicle = newName
	return tx.Put(rosterKey(head.ID), table.Labels{Owner: head.ID}, r)
}
