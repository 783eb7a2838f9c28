package env

import (
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/gametable-mcp/gametable/internal/match"
)

// seal makes a snapshot of a saved episode: the release, the game, a checksum and the episode, between spaces.
func (e *Env) seal(of kind, saved []byte) string {
	return fmt.Sprintf("%s %s %08x %s", e.release, of.name(), crc32.ChecksumIEEE(saved), base64.StdEncoding.EncodeToString(saved))
}

func (e *Env) unseal(snapshot string) (of kind, saved []byte, _ error) {
	damaged := match.BadSetup("That is not a whole snapshot, as it was saved.")
	parts := strings.SplitN(snapshot, " ", 4)
	if len(parts) < 4 {
		return nil, nil, damaged
	}
	release, game, encoded := parts[0], parts[1], parts[3]
	saved, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, nil, damaged
	}
	if release != e.release {
		return nil, nil, match.BadSetup("That game was saved by gametable %.60q, and this is %q. Load it there, or deal anew.", release, e.release)
	}
	guide, err := e.registry.Guide(game)
	if err != nil {
		return nil, nil, err
	}
	of = e.kinds[guide.Name]
	if e.seal(of, saved) != snapshot {
		return nil, nil, damaged
	}
	return of, saved, nil
}
