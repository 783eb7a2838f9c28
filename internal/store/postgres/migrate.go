package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gametable-mcp/gametable/internal/store"
)

// migrationLock lines up servers that start together: "GTBL".
const migrationLock = 0x4754424c

// migrations[n] leads from format n to format n+1, in a time that does not depend
// on what the store holds. Documents are text, not
// jsonb, so that they come back byte for byte; ids sort by their bytes.
var migrations = [store.Format]string{`
CREATE TABLE records (
	kind text COLLATE "C" NOT NULL, id text COLLATE "C" NOT NULL, owner text NOT NULL, status text NOT NULL,
	version bigint NOT NULL, updated bigint NOT NULL, data text NOT NULL,
	PRIMARY KEY (kind, id));
CREATE INDEX records_by_owner ON records (kind, owner, updated, id);
CREATE INDEX records_by_status ON records (kind, status, owner, updated, id);
CREATE TABLE entries (stream text COLLATE "C" NOT NULL, seq bigint NOT NULL, data text NOT NULL, PRIMARY KEY (stream, seq));`,

	`
ALTER TABLE records RENAME TO records_v2;
ALTER TABLE entries RENAME TO entries_v2;
ALTER TABLE entries_v2 ADD COLUMN first_seq bigint, ADD COLUMN block bytea;
CREATE FUNCTION gametable_fence() RETURNS boolean LANGUAGE plpgsql STABLE AS $$ BEGIN RAISE '` + store.ErrUpgraded.Error() + `'; END $$;
CREATE VIEW records AS SELECT ''::text AS kind, ''::text COLLATE "C" AS id, ''::text AS owner, ''::text AS status,
	0::bigint AS version, 0::bigint AS updated, ''::text AS data WHERE gametable_fence() OFFSET 0;
CREATE VIEW entries AS SELECT ''::text AS stream, 0::bigint AS seq, ''::text AS data WHERE gametable_fence() OFFSET 0;
CREATE TABLE packing_mark (stream text COLLATE "C" NOT NULL, seq bigint NOT NULL);
INSERT INTO packing_mark SELECT '', 0 WHERE EXISTS (SELECT 1 FROM entries_v2);`,

	// Servers of formats 1 and 2 check the format only at their start, so new names
	// fence them off. The old names are views that fail with the reason.
	`
ALTER TABLE records_v2 RENAME TO stored_records;
ALTER TABLE entries_v2 RENAME TO stored_entries;
CREATE VIEW records_v2 AS SELECT * FROM stored_records WHERE gametable_fence() WITH CHECK OPTION;
CREATE VIEW entries_v2 AS SELECT * FROM stored_entries WHERE gametable_fence() WITH CHECK OPTION;`,
}

const (
	selectFormat      = "SELECT coalesce(max(format), 0) FROM gametable_format"
	countFormatTables = "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'gametable_format'"
	lockNotAvailable  = "55P03"
)

// formatCheck fails once the tables have been upgraded beyond this server.
func (s *Store) formatCheck() step {
	check := stepOf(selectFormat)
	check.each = func(r row) error { return s.layout.Require(int(r.integer(0))) }
	return check
}

// upgrade brings the tables up to date in one transaction. While it waits for
// the tables, everybody waits behind it, so it lets go now and then.
func (s *Store) upgrade(ctx context.Context, options store.Options) error {
	for deadline := time.Now().Add(statementTimeout); ; time.Sleep(reconnectPause) {
		var found int
		err := s.pool.transact(ctx, "BEGIN", func(c *conn) (err error) {
			found, err = migrate(ctx, c, options.Format)
			return err
		})
		failure, _ := errors.AsType[*pgconn.PgError](err)
		switch busy := failure != nil && (failure.Code == lockNotAvailable || failure.Code == deadlockDetected); {
		case busy && time.Now().Before(deadline):
			continue
		case busy:
			return errors.New("it is unchanged, because a long transaction, such as a backup, is in the way of its upgrade: start again when that has ended")
		case err == nil && found > 0 && found < options.Format:
			options.Log.Info("upgraded the store, which older releases can no longer use; to go back, copy a backup from before into an empty database",
				"store", s.name, "format", options.Format)
		}
		s.layout.Format = max(found, options.Format)
		return err
	}
}

// migrate brings the tables up to a format, and returns the one that they had.
func migrate(ctx context.Context, c *conn, to int) (found int, _ error) {
	var tables, stored int64
	if err := c.run(ctx, stepOf("SELECT pg_advisory_xact_lock($1)", int64(migrationLock)), stepOf(countFormatTables).into(&tables)); err != nil {
		return 0, err
	}
	if tables == 0 { // IF NOT EXISTS would need the right to create even if it is there
		if err := c.exec(ctx, "CREATE TABLE IF NOT EXISTS gametable_format (format integer PRIMARY KEY)"); err != nil {
			return 0, err
		}
	}
	if err := c.run(ctx, stepOf(selectFormat).into(&stored)); err != nil {
		return 0, err
	}
	found = int(stored)
	if found > store.Format {
		return found, store.ErrNewerFormat(found)
	}
	for format := found; format < to; format++ {
		// The gate lets commits under way finish. The notification wakes older servers' waiting calls, to be refused.
		sql := fmt.Sprintf("SET LOCAL lock_timeout = '2s'; %s; %s INSERT INTO gametable_format VALUES (%d); NOTIFY %s",
			closeGate, migrations[format], format+1, channel)
		if err := c.exec(ctx, sql); err != nil {
			return found, fmt.Errorf("set up format %d (gametable needs a database or schema of its own): %w", format+1, err)
		}
	}
	return found, nil
}
