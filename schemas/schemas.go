// Package schemas embeds the JSON Schemas, the source of truth for everything
// that gametable offers, so that the binary can hand them out.
package schemas

import "embed"

// Files holds one folder for each game, and one for the core.
//
//go:embed */*.json* */*/*.json
var Files embed.FS
