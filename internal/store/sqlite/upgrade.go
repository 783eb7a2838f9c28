package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// steps[n] leads from format n to format n+1, in a time that does not depend on
// what the store holds.
var steps = [store.Format]string{`
CREATE TABLE records (
	kind TEXT NOT NULL, id TEXT NOT NULL, owner TEXT NOT NULL, status TEXT NOT NULL,
	version INTEGER NOT NULL, updated INTEGER NOT NULL, data TEXT NOT NULL) STRICT;
CREATE UNIQUE INDEX records_by_id ON records (kind, id);
CREATE INDEX records_by_owner ON records (kind, owner, updated, id);
CREATE INDEX records_by_status ON records (kind, status, owner, updated, id);
CREATE TABLE entries (stream TEXT NOT NULL, seq INTEGER NOT NULL, data TEXT NOT NULL) STRICT;
CREATE UNIQUE INDEX entries_in_order ON entries (stream, seq);`,

	`
ALTER TABLE records RENAME TO records_v2;
ALTER TABLE entries RENAME TO entries_v2;
ALTER TABLE entries_v2 ADD COLUMN first_seq INTEGER;
ALTER TABLE entries_v2 ADD COLUMN block BLOB;
CREATE VIEW records AS SELECT * FROM "` + store.ErrUpgraded.Error() + `";
CREATE VIEW entries AS SELECT * FROM records;
CREATE TABLE changes (seq INTEGER PRIMARY KEY, topics BLOB NOT NULL) STRICT;
CREATE TABLE packing_mark (stream TEXT NOT NULL, seq INTEGER NOT NULL) STRICT;
INSERT INTO packing_mark SELECT '', 0 WHERE EXISTS (SELECT 1 FROM records_v2);`,

	// Servers of formats 1 and 2 check the format only at their start, so new names
	// fence them off. The old names are views, which give the reason as the name of a
	// table that does not exist. SQLite alters no table beside such views.
	`
DROP VIEW entries;
DROP VIEW records;
ALTER TABLE records_v2 RENAME TO stored_records;
ALTER TABLE entries_v2 RENAME TO stored_entries;
CREATE VIEW records AS SELECT * FROM "` + store.ErrUpgraded.Error() + `";
CREATE VIEW entries AS SELECT * FROM records;
CREATE VIEW records_v2 AS SELECT * FROM records;
CREATE VIEW entries_v2 AS SELECT * FROM records;`,
}

const (
	// copyWait is how long an upgrade waits for the copy of the old format. That of
	// a larger store is finished afterwards, so that no client's start times out.
	copyWait = 2 * time.Second
	// copyStep is how many pages are copied between two looks at the clock.
	copyStep      = 2048
	reportEvery   = 5 * time.Second
	partialSuffix = ".upgrade-partial"
)

// An opening is the way from a file as it is found to a store.
type opening struct {
	path string
	// format is the one to bring the file up to, and afterwards the one that it has.
	format int
	log    *slog.Logger
	// copied gives the outcome of a copy that outlasted the upgrade.
	copied chan error
	// backlog is set if the store has logs of format 1 that are yet to be packed.
	backlog bool
}

// upgrade lays out a new file or upgrades an old one, in one transaction.
func (o *opening) upgrade(c *conn) error {
	var found int
	var kept string
	err := c.transact(func() (err error) {
		if found, err = c.checkFormat(); err != nil || found >= o.format { // another process may have come first
			return err
		}
		if found > 0 {
			if _, err := c.integer(sqltext.Layout{Format: found}.CountFilled()); err != nil {
				return err // a damaged file is left as it is
			}
			if kept, err = o.keepCopy(found); err != nil {
				return err
			}
		}
		script := fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", strings.Join(steps[found:o.format], ""), applicationID, o.format)
		if err := c.db.Exec(script); err != nil || found == 0 {
			return err
		}
		_, err = c.noteChange(nil) // so that older servers' waiting calls wake, and are refused
		return err
	})
	if kept != "" && err != nil { // the next try makes its own copy
		if o.copied != nil {
			<-o.copied
			o.copied = nil
		}
		removeWithLogs(kept)
	} else if kept != "" {
		o.log.Info("upgraded the store, which older releases can no longer use; to go back, start one with --store and the copy",
			"store", o.path, "format", o.format, "copy", kept)
	}
	o.format = max(o.format, found)
	return err
}

// keepCopy copies the file as the old release last left it. The caller holds the
// write lock, so the copy lacks nothing that was acknowledged.
func (o *opening) keepCopy(format int) (name string, _ error) {
	snapshot, err := connect(o.path)
	if err != nil {
		return "", err
	}
	if err := snapshot.db.Exec("BEGIN; SELECT count(*) FROM sqlite_schema"); err != nil {
		return "", errors.Join(err, snapshot.close())
	}
	name, outcome := freeCopyName(o.path, format), make(chan error, 1)
	go func() { outcome <- errors.Join(o.copyTo(name, snapshot), snapshot.close()) }()
	select {
	case err = <-outcome:
	case <-time.After(copyWait):
		o.copied = outcome
	}
	if err != nil {
		return "", fmt.Errorf("it is unchanged, because its upgrade begins with a copy of it, %s, which could not be written: %w", name, err)
	}
	return name, nil
}

// freeCopyName never names an earlier copy, which somebody may have gone back to.
func freeCopyName(path string, format int) string {
	extension := filepath.Ext(path)
	stem := fmt.Sprint(strings.TrimSuffix(path, extension), ".format", format)
	for name, n := stem+extension, 2; ; name, n = fmt.Sprint(stem, "-", n, extension), n+1 {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// copyTo gives the copy its name only once it is whole.
func (o *opening) copyTo(name string, snapshot *conn) error {
	partial := o.path + partialSuffix
	removeWithLogs(partial)
	defer removeWithLogs(partial)
	if err := createPrivately(partial); err != nil {
		return err
	}
	backup, err := snapshot.db.BackupInit("main", partial)
	if err != nil {
		return err
	}
	for done, reported := false, time.Now(); !done && err == nil; {
		if done, err = backup.Step(copyStep); time.Since(reported) > reportEvery {
			reported = time.Now()
			o.log.Info("copying the store as it was before its upgrade", "percent", 100-100*backup.Remaining()/max(backup.PageCount(), 1))
		}
	}
	if err := errors.Join(err, backup.Close()); err != nil {
		return err
	}
	return os.Rename(partial, name)
}

// awaitCopy returns when no copy is under way.
func (o *opening) awaitCopy() {
	if o.copied == nil {
		return
	}
	if err := <-o.copied; err != nil {
		o.log.Warn("the upgraded store is whole, but there is no copy of it for older releases", "error", unavailable(o.path, err))
	} else {
		o.log.Info("the copy for older releases is complete")
	}
}

// removeStaleCopies clears away what a process left that was killed while it copied.
func removeStaleCopies(path string) {
	if !InUse(path + partialSuffix) {
		removeWithLogs(path + partialSuffix)
	}
}

func removeWithLogs(path string) {
	for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
		_ = os.Remove(path + suffix) // most are not there
	}
}

// InUse reports whether a living process is writing the SQLite file at path, or has it open as a store.
func InUse(path string) bool {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return false
	}
	db, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE)
	if err != nil {
		return false
	}
	defer db.Close()
	return errors.Is(db.Exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"), sqlite3.BUSY)
}
