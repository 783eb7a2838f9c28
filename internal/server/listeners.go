package server

import (
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// listeners are the sessions that have called a game's own tools, and so get its own notifications.
// Other clients do not know those methods, and some log an error for each.
type listeners struct{ known sync.Map }

type listener struct {
	session *mcp.ServerSession
	method  string
}

// add notes, until it ends, that a session uses an API.
func (l *listeners) add(session *mcp.ServerSession, api *contract.API) {
	if len(api.Notifications) == 0 || session == nil || !isLegacy(session) {
		return
	}
	for _, method := range api.Notifications {
		key := listener{session, method}
		if _, known := l.known.LoadOrStore(key, true); known {
			return
		}
		go func() {
			_ = session.Wait() // however it ends
			l.known.Delete(key)
		}()
	}
}

func (l *listeners) has(session *mcp.ServerSession, method string) bool {
	_, known := l.known.Load(listener{session, method})
	return known
}
