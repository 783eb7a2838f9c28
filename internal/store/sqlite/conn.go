package sqlite

import (
	"errors"
	"fmt"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// busyTimeout is how long a connection waits for another process's write.
const busyTimeout = 20 * time.Second

// A conn is a connection and its prepared statements, for one goroutine at a time.
type conn struct {
	db       *sqlite3.Conn
	prepared map[string]*sqlite3.Stmt
}

func connect(path string) (*conn, error) {
	db, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE)
	if err != nil {
		return nil, err
	}
	// On macOS a plain fsync stops at the drive's cache. Any connection may checkpoint, so all need this.
	if err := errors.Join(db.BusyTimeout(busyTimeout), db.Exec("PRAGMA fullfsync = ON")); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &conn{db: db, prepared: map[string]*sqlite3.Stmt{}}, nil
}

func (c *conn) close() error {
	for _, stmt := range c.prepared {
		_ = stmt.Close() // repeats the statement's last error, which was reported then
	}
	return c.db.Close()
}

// run executes a statement and calls row for each row of its result.
func (c *conn) run(s sqltext.Statement, row func(*sqlite3.Stmt)) error {
	return c.runUntil(s, func(stmt *sqlite3.Stmt) error {
		row(stmt)
		return nil
	})
}

// runUntil is run for a row that can fail.
func (c *conn) runUntil(s sqltext.Statement, row func(*sqlite3.Stmt) error) (err error) {
	stmt := c.prepared[s.SQL]
	if stmt == nil {
		if stmt, _, err = c.db.Prepare(s.SQL); err != nil {
			return err
		}
		c.prepared[s.SQL] = stmt
	}
	for i, arg := range s.Args {
		switch arg := arg.(type) {
		case string:
			err = stmt.BindText(i+1, arg)
		case int64:
			err = stmt.BindInt64(i+1, arg)
		case []byte:
			err = stmt.BindRawText(i+1, arg)
		case sqltext.Blob:
			err = stmt.BindBlob(i+1, arg)
		default:
			err = fmt.Errorf("cannot bind a %T", arg)
		}
		if err != nil {
			return err
		}
	}
	for err == nil && stmt.Step() {
		err = row(stmt)
	}
	return errors.Join(err, stmt.Reset()) // Reset returns Step's error too
}

func (c *conn) exec(sql string) error {
	return c.run(sqltext.Statement{SQL: sql}, func(*sqlite3.Stmt) {})
}

// transact commits all that work does, or nothing.
func (c *conn) transact(work func() error) error { return c.within("BEGIN IMMEDIATE", work) }

// within does work in the transaction that begin starts.
func (c *conn) within(begin string, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the driver panics when it runs out of memory
			err = fmt.Errorf("SQLite failed: %v", cause)
		}
		if err != nil && !c.db.GetAutocommit() {
			err = errors.Join(err, c.exec("ROLLBACK"))
		}
	}()
	if err := c.exec(begin); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	return c.exec("COMMIT")
}

// requireFormat fails once the file has been upgraded beyond a layout.
func (c *conn) requireFormat(layout sqltext.Layout) error {
	format, err := c.integer(sqltext.Statement{SQL: "PRAGMA user_version"})
	if err != nil {
		return err
	}
	return layout.Require(int(format))
}

func (c *conn) integer(s sqltext.Statement) (n int64, err error) {
	err = c.run(s, func(row *sqlite3.Stmt) { n = row.ColumnInt64(0) })
	return n, err
}

func (c *conn) records(kind string, s sqltext.Statement) (records []store.Record, err error) {
	err = c.run(s, func(row *sqlite3.Stmt) { records = append(records, scanRecord(kind, row)) })
	return records, err
}

// scanRecord reads a row that starts with [sqltext.RecordColumns].
func scanRecord(kind string, row *sqlite3.Stmt) store.Record {
	return store.Record{
		Key:     store.Key{Kind: kind, ID: row.ColumnText(0)},
		Owner:   row.ColumnText(1),
		Status:  row.ColumnText(2),
		Version: row.ColumnInt64(3),
		Updated: time.UnixMicro(row.ColumnInt64(4)),
		Data:    row.ColumnBlob(5, nil),
	}
}
