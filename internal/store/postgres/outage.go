package postgres

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	insufficientPrivilege = "42501"
	noSuchSchema          = "3F000"
)

// codeOf returns the SQLSTATE of an error, or "".
func codeOf(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// isOutage reports whether the database went away, or is starting or stopping.
func isOutage(err error) bool {
	if code := codeOf(err); code != "" {
		return strings.HasPrefix(code, "08") || strings.HasPrefix(code, "57P0")
	}
	_, broken := errors.AsType[net.Error](err)
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	return broken || unreachable || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// persist repeats what an outage breaks: once at least, since pooled connections
// die unnoticed when the database restarts, and then for as long as the store has patience.
func (s *Store) persist(ctx context.Context, try func() error) error {
	deadline := time.Now().Add(s.patience)
	for tries := 1; ; tries++ {
		err := try()
		if !isOutage(err) || ctx.Err() != nil {
			return err
		}
		if (tries > 1 || errors.Is(err, context.DeadlineExceeded)) && time.Now().After(deadline) {
			return err
		}
		s.pool.Reset()
		if tries == 2 {
			s.log.Warn("waiting for the store to come back", "store", s.name, "at_most", s.patience)
		}
		if tries > 1 {
			time.Sleep(reconnectPause)
		}
	}
}
