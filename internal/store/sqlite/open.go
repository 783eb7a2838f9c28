package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/packing"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// applicationID marks a database as ours: "GTBL".
const applicationID = 0x4754424c

// maxLogBytes is the size to which the write-ahead log returns after a long reader has made it grow.
const maxLogBytes = 8 << 20

// openWriter opens the file for writing, and creates or upgrades it as needed.
func (o *opening) openWriter() (*conn, error) {
	path := o.path
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	// Switching to WAL does not wait for other processes, so first opens can collide.
	for deadline := time.Now().Add(busyTimeout); ; time.Sleep(10 * time.Millisecond) {
		c, err := connect(path)
		if err != nil {
			return nil, err
		}
		if err = o.prepareFile(c); err == nil {
			shareMode(path)
			return c, nil
		}
		_ = c.close() // the first error is the one to report
		if !errors.Is(err, sqlite3.BUSY) || time.Now().After(deadline) {
			return nil, err
		}
	}
}

// createPrivately makes the file, for its owner alone, unless it exists.
func createPrivately(path string) error {
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return fmt.Errorf("it is a folder: name a file, such as %s", filepath.Join(path, "gametable.db"))
		}
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// shareMode makes the log files as private as the store. The driver leaves them
// readable by all, and they last for as long as any connection is open.
func shareMode(path string) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		for _, suffix := range []string{"-wal", "-shm"} {
			_ = os.Chmod(path+suffix, info.Mode()) // if another user made it, that user's server has done this
		}
	}
}

func (o *opening) prepareFile(c *conn) error {
	found, err := c.checkFormat()
	if err != nil {
		return err
	}
	const settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = "
	if err := c.db.Exec(fmt.Sprint(settings, maxLogBytes)); err != nil {
		return err
	}
	if found >= o.format {
		o.format = found
	} else if err := o.upgrade(c); err != nil {
		return err
	}
	if o.format < store.Format {
		return nil
	}
	marks, err := c.integer(sqltext.Statement{SQL: sqltext.CountMarks})
	o.backlog = marks > 0
	return err
}

// checkFormat returns the file's format, which is 0 if it is empty. It refuses,
// without writing, a file that is not ours to change.
func (c *conn) checkFormat() (format int, err error) {
	var application, objects int
	err = c.run(sqltext.Statement{SQL: `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`}, func(row *sqlite3.Stmt) {
		application, format, objects = row.ColumnInt(0), row.ColumnInt(1), row.ColumnInt(2)
	})
	switch {
	case err != nil:
		return 0, err
	case application == applicationID && format > store.Format:
		return 0, store.ErrNewerFormat(format)
	case application == applicationID:
		return format, nil
	case application != 0 || format != 0 || objects > 0:
		return 0, errors.New("it is another program's database: choose a different file with --store")
	}
	return 0, nil
}

// unavailable wraps a failure of the file with what its keeper can do about it.
func unavailable(path string, err error) error {
	var advice string
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sqlite3.FULL), errors.Is(err, syscall.ENOSPC):
		advice = " (the disk is full: free some space and try again)"
	case errors.Is(err, sqlite3.NOTADB), errors.Is(err, sqlite3.CORRUPT), errors.Is(err, packing.ErrDamaged):
		advice = " (the file is damaged or is not a store: restore a backup, or choose another file with --store)"
	case errors.Is(err, sqlite3.READONLY), errors.Is(err, sqlite3.CANTOPEN), errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		advice = " (the file and its folder must be writable: change that, or choose another file with --store)"
	case errors.Is(err, sqlite3.BUSY):
		advice = " (another program is holding it locked: try again)"
	case errors.Is(err, sqlite3.IOERR):
		advice = " (the disk is full or failing, or a quota or a limit on file size is reached: check these, free some space and try again)"
	}
	return fmt.Errorf("%w: %s: %w%s", store.ErrUnavailable, path, err, advice)
}
