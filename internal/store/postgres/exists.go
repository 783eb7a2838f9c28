package postgres

import (
	"context"
)

// Absent reports whether the database at url answers, and holds no store. What
// keeps it from answering is for [Open] to explain.
func Absent(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	config, _, err := parseURL(url)
	if err != nil {
		return false
	}
	c, err := connect(ctx, config)
	if err != nil {
		return false
	}
	defer c.hangUp()
	var tables int64
	return c.run(ctx, stepOf("SELECT count(to_regclass('gametable_format'))").into(&tables)) == nil && tables == 0
}
