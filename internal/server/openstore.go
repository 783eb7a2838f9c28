package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/memory"
	"github.com/gametable-mcp/gametable/internal/store/postgres"
	"github.com/gametable-mcp/gametable/internal/store/sqlite"
)

// OpenStore opens the store that the configuration names.
func (c *Config) OpenStore(ctx context.Context) (store.Store, error) {
	if !c.ReadOnly {
		return c.openUpTo(ctx, c.StoreFormat)
	}
	if !c.MustExist && c.storeIsAbsent(ctx) {
		return memory.New(), nil
	}
	s, err := c.openUpTo(ctx, 1)
	if err != nil || store.FormatOf(s) == store.Format {
		return s, err
	}
	defer s.Close()
	return upgradedCopy(ctx, s)
}

// IsPostgres reports whether the store is a PostgreSQL database.
func (c *Config) IsPostgres() bool {
	return strings.HasPrefix(c.Store, "postgres://") || strings.HasPrefix(c.Store, "postgresql://")
}

func (c *Config) storeIsAbsent(ctx context.Context) bool {
	if c.IsPostgres() {
		return postgres.Absent(ctx, c.Store)
	}
	path, pathErr := c.StorePath()
	_, err := os.Stat(path)
	return pathErr == nil && errors.Is(err, os.ErrNotExist)
}

func (c *Config) openUpTo(ctx context.Context, format int) (store.Store, error) {
	if c.Store == "memory" || c.Store == "" && c.OnlyTrains() {
		return memory.New(), nil
	}
	options := store.Options{Format: format, Patience: c.StorePatience}
	if log, err := c.logger(); err == nil && c.LogTo != nil {
		options.Log = log
	}
	if c.IsPostgres() {
		if c.MustExist && postgres.Absent(ctx, c.Store) {
			return nil, errors.New("there is no store in that database and schema: name yours with --store")
		}
		return postgres.OpenWith(ctx, c.Store, options)
	}
	path, err := c.StorePath()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); c.MustExist && errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no store at %s: name yours with --store", path)
	}
	if c.Store == "" {
		OwnHome().signpost(path)
	}
	return sqlite.OpenWith(path, options)
}

// A scratchStore is deleted, with its folder, when it is closed.
type scratchStore struct {
	store.Store
	folder string
}

func (s scratchStore) Close() error { return errors.Join(s.Store.Close(), os.RemoveAll(s.folder)) }

func upgradedCopy(ctx context.Context, old store.Store) (store.Store, error) {
	failed := func(err error) error {
		return fmt.Errorf("the store is of an earlier release, and a temporary copy of it could not be made: %w. To upgrade it, start gametable on it once", err)
	}
	folder, err := os.MkdirTemp("", "gametable-")
	if err != nil {
		return nil, failed(err)
	}
	file, err := sqlite.Open(filepath.Join(folder, storeFile))
	if err != nil {
		return nil, failed(errors.Join(err, os.RemoveAll(folder)))
	}
	scratch := scratchStore{file, folder}
	if err := scratch.Restore(ctx, old.Dump); err != nil {
		return nil, failed(errors.Join(err, scratch.Close()))
	}
	return scratch, nil
}
