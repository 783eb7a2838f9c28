package postgres

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/puddle/v2"
)

const (
	defaultPoolSize = "16"
	// trustedIdle is how long a connection may rest before it is tested.
	trustedIdle = time.Second
	// outsideTransaction is the status of a connection that may be lent again.
	outsideTransaction = 'I'
)

// parseURL returns how to connect, and how many connections to keep at most.
func parseURL(url string) (config *pgconn.Config, size int32, _ error) {
	config, err := pgconn.ParseConfig(url)
	if err != nil { // its text could quote the password
		return nil, 0, errors.New("the PostgreSQL URL cannot be read: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded")
	}
	most, err := strconv.ParseInt(cmp.Or(config.RuntimeParams["pool_max_conns"], defaultPoolSize), 10, 32)
	if err != nil || most < 1 {
		return nil, 0, errors.New("pool_max_conns in the PostgreSQL URL must be a whole number from 1")
	}
	delete(config.RuntimeParams, "pool_max_conns")
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "gametable")
	// Commits take locks and then read, which needs a fresh snapshot for each statement, whatever the database's default.
	config.AfterConnect = func(ctx context.Context, c *pgconn.PgConn) error {
		return c.Exec(ctx, "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED").Close()
	}
	return config, int32(most), nil
}

// A pool lends connections, which it opens as load demands.
type pool struct{ *puddle.Pool[*conn] }

func newPool(config *pgconn.Config, size int32) pool {
	p, _ := puddle.NewPool(&puddle.Config[*conn]{ // whose size is positive
		MaxSize:     size,
		Constructor: func(ctx context.Context) (*conn, error) { return connect(ctx, config) },
		Destructor:  (*conn).hangUp,
	})
	return pool{p}
}

func (c *conn) hangUp() {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	_ = c.Close(ctx) // it is closed either way
}

func (c *conn) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return c.Ping(ctx) == nil
}

// with lends work a connection.
func (p pool) with(ctx context.Context, work func(*conn) error) error {
	lent, err := p.Acquire(ctx)
	for err == nil && lent.IdleDuration() > trustedIdle && !lent.Value().answers(ctx) {
		lent.Destroy()
		lent, err = p.Acquire(ctx)
	}
	if err != nil {
		return err
	}
	c := lent.Value()
	defer func() {
		if c.IsClosed() || c.IsBusy() || c.TxStatus() != outsideTransaction {
			lent.Destroy()
		} else {
			lent.Release()
		}
	}()
	return work(c)
}

// run is [conn.run] on any connection.
func (p pool) run(ctx context.Context, steps ...step) error {
	return p.with(ctx, func(c *conn) error { return c.run(ctx, steps...) })
}

// transact commits all that work does, or nothing. Begin is the SQL that starts the transaction.
func (p pool) transact(ctx context.Context, begin string, work func(*conn) error) error {
	return p.with(ctx, func(c *conn) error {
		if err := c.exec(ctx, begin); err != nil {
			return err
		}
		if err := work(c); err != nil {
			_ = c.exec(ctx, "ROLLBACK") // or else the connection is dropped, which does the same
			return err
		}
		results, err := c.Exec(ctx, "COMMIT").ReadAll()
		if err == nil && results[0].CommandTag.String() == "ROLLBACK" {
			return errors.New("the transaction had failed, and was rolled back")
		}
		return err
	})
}
