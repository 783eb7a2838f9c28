package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	// channel carries the topics of each commit, or nothing if they are too many.
	channel    = "gametable"
	maxPayload = 7900

	reconnectPause = 250 * time.Millisecond
	// quietLimit is how long the channel may be silent before its connection is tested.
	quietLimit = 15 * time.Second
)

// listen passes other servers' commits on to the watchers, until ctx is done.
func (s *Store) listen(ctx context.Context, config *pgconn.Config) {
	config = config.Copy()
	config.OnNotification = func(_ *pgconn.PgConn, notification *pgconn.Notification) {
		var topics []store.Topic
		if json.Unmarshal([]byte(notification.Payload), &topics) != nil {
			s.WakeAll()
		}
		s.Wake(topics...)
	}
	for ctx.Err() == nil {
		if c, err := connect(ctx, config); err == nil {
			s.relay(ctx, c)
			c.hangUp()
		}
		select {
		case <-time.After(reconnectPause):
		case <-ctx.Done():
		}
	}
}

// relay returns when the connection fails.
func (s *Store) relay(ctx context.Context, c *conn) {
	if c.exec(ctx, "LISTEN "+channel) != nil {
		return
	}
	s.WakeAll() // whatever was committed while nobody listened
	for alive := true; alive; {
		waiting, cancel := context.WithTimeout(ctx, quietLimit)
		err := c.WaitForNotification(waiting)
		cancel()
		alive = err == nil || errors.Is(err, context.DeadlineExceeded) && c.answers(ctx)
	}
}
