package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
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
	selectFormat     = "SELECT coalesce(max(format), 0) FROM gametable_format"
	selectAbsent     = "SELECT NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'gametable_format')"
	lockNotAvailable = "55P03"
)

// queueFormatCheck makes a batch fail once the tables have been upgraded beyond this server.
func (s *Store) queueFormatCheck(batch *pgx.Batch) {
	batch.Queue(selectFormat).QueryRow(func(row pgx.Row) error {
		var format int
		if err := row.Scan(&format); err != nil {
			return err
		}
		return s.layout.Require(format)
	})
}

// upgrade brings the tables up to date in one transaction. While it waits for
// the tables, everybody waits behind it, so it lets go now and then.
func (s *Store) upgrade(ctx context.Context, options store.Options) error {
	for deadline := time.Now().Add(statementTimeout); ; time.Sleep(reconnectPause) {
		var found int
		err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) (err error) {
			found, err = migrate(ctx, tx, options.Format)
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
func migrate(ctx context.Context, tx pgx.Tx, to int) (found int, _ error) {
	if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
		return 0, err
	}
	var absent bool
	if err := tx.QueryRow(ctx, selectAbsent).Scan(&absent); err != nil {
		return 0, err
	}
	if absent { // IF NOT EXISTS would need the right to create even if it is there
		if _, err := tx.Exec(ctx, "CREATE TABLE IF NOT EXISTS gametable_format (format integer PRIMARY KEY)"); err != nil {
			return 0, err
		}
	}
	if err := tx.QueryRow(ctx, selectFormat).Scan(&found); err != nil {
		return 0, err
	}
	if found > store.Format {
		return found, store.ErrNewerFormat(found)
	}
	for format := found; format < to; format++ {
		// The gate lets commits under way finish. The notification wakes older servers' waiting calls, to be refused.
		step := fmt.Sprintf("SET LOCAL lock_timeout = '2s'; %s; %s INSERT INTO gametable_format VALUES (%d); NOTIFY %s",
			closeGate, migrations[format], format+1, channel)
		if _, err := tx.Exec(ctx, step); err != nil {
			return found, fmt.Errorf("set up format %d (gametable needs a database or schema of its own): %w", format+1, err)
		}
	}
	return found, nil
}
