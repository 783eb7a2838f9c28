package postgres

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

// The protocol's codes for the forms of a value, and the one type that is read in binary.
const (
	textForm   = 0
	binaryForm = 1
	byteaOID   = 17
)

// A conn is a connection and its prepared statements, for one goroutine at a time.
// It builds on pgconn alone, since pgx's codecs for all types would add 3 MB to the binary.
type conn struct {
	*pgconn.PgConn
	prepared map[string]*pgconn.StatementDescription
}

func connect(ctx context.Context, config *pgconn.Config) (*conn, error) {
	c, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	return &conn{PgConn: c, prepared: map[string]*pgconn.StatementDescription{}}, nil
}

// A step is a statement, and what to do with its outcome.
type step struct {
	sqltext.Statement
	// each, if set, is given the rows of the result.
	each func(row) error
	// changed, if set, is given the number of rows that were written.
	changed func(int64) error
}

func stepOf(sql string, args ...any) step {
	return step{Statement: sqltext.Statement{SQL: sql, Args: args}}
}

// into makes a step store the integer that it selects.
func (s step) into(n *int64) step {
	s.each = func(r row) error {
		*n = r.integer(0)
		return nil
	}
	return s
}

// collect returns a step that appends a statement's rows to items.
func collect[T any](statement sqltext.Statement, scan func(row) T, items *[]T) step {
	return step{Statement: statement, each: func(r row) error {
		*items = append(*items, scan(r))
		return nil
	}}
}

// A row holds its columns until the next is read. Null reads as the zero value.
type row [][]byte

func (r row) text(column int) string  { return string(r[column]) }
func (r row) bytes(column int) []byte { return bytes.Clone(r[column]) }

func (r row) integer(column int) int64 {
	n, _ := strconv.ParseInt(r.text(column), 10, 64) // only null fails
	return n
}

// exec runs SQL that has no arguments and no result. It may hold several statements.
func (c *conn) exec(ctx context.Context, sql string) error { return c.Exec(ctx, sql).Close() }

// run sends steps in one round trip, and returns the first error. The database
// knows nothing of an error from each or changed, so its transaction must be rolled back.
func (c *conn) run(ctx context.Context, steps ...step) error {
	var batch pgconn.Batch
	for _, s := range steps {
		if err := c.queue(ctx, &batch, s.Statement); err != nil {
			return err
		}
	}
	results := c.ExecBatch(ctx, &batch)
	var err error
	for i := 0; err == nil && results.NextResult(); i++ {
		err = steps[i].read(results.ResultReader())
	}
	return cmp.Or(err, results.Close())
}

func (s step) read(result *pgconn.ResultReader) (err error) {
	for s.each != nil && err == nil && result.NextRow() {
		err = s.each(result.Values())
	}
	tag, closeErr := result.Close()
	if err = cmp.Or(err, closeErr); err != nil || s.changed == nil {
		return err
	}
	return s.changed(tag.RowsAffected())
}

func (c *conn) queue(ctx context.Context, batch *pgconn.Batch, s sqltext.Statement) (err error) {
	prepared := c.prepared[s.SQL]
	if prepared == nil {
		if prepared, err = c.Prepare(ctx, fmt.Sprint("statement_", len(c.prepared)), s.SQL, nil); err != nil {
			return err
		}
		c.prepared[s.SQL] = prepared
	}
	values, forms := make([][]byte, len(s.Args)), make([]int16, len(s.Args))
	for i, arg := range s.Args {
		if values[i], forms[i], err = encode(arg); err != nil {
			return err
		}
	}
	columnForms := make([]int16, len(prepared.Fields))
	for i, column := range prepared.Fields {
		if column.DataTypeOID == byteaOID {
			columnForms[i] = binaryForm
		}
	}
	batch.ExecStatement(prepared, values, forms, columnForms)
	return nil
}

func encode(arg any) (value []byte, form int16, _ error) {
	switch arg := arg.(type) {
	case string:
		return []byte(arg), textForm, nil
	case int64:
		return strconv.AppendInt(nil, arg, 10), textForm, nil
	case []byte:
		return arg, textForm, nil
	case sqltext.Blob:
		return arg, binaryForm, nil
	}
	return nil, 0, fmt.Errorf("cannot send a %T", arg)
}
