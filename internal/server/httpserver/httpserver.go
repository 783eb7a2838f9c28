// Package httpserver puts a server on the network: MCP over Streamable HTTP and
// WebSocket, the web table, health, metrics and the schema bundle. It lets in
// only those whom access admits, and knows no game.
package httpserver

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/metrics"
)

const (
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	// shutdownGrace is how long calls in flight may take once the server is told to stop.
	shutdownGrace = 20 * time.Second
)

// Options say where and how to listen.
type Options struct {
	Address         string
	TLSCert, TLSKey string
	// PublicURL is how callers name this server, if not by its address.
	PublicURL string
	// Page, if set, serves every path that is not the server's own.
	Page http.Handler
	// GuestsOnly admits only invites and seats' tokens.
	GuestsOnly bool
}

// Bind adds the options' flags.
func (o *Options) Bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.Address, "http", o.Address, "serve HTTP and WebSocket at this address, such as 127.0.0.1:8081, instead of stdio")
	flags.StringVar(&o.TLSCert, "tls-cert", o.TLSCert, "PEM file with the certificate chain, to serve HTTPS")
	flags.StringVar(&o.TLSKey, "tls-key", o.TLSKey, "PEM file with the certificate's key")
	flags.StringVar(&o.PublicURL, "public-url", o.PublicURL, "the URL at which callers reach this server: its own Host and Origin, and the base of links")
}

// A Listener is an open port that does not answer yet.
type Listener struct {
	// URL is the base of links, without a final slash.
	URL string
	// Ready, if set, is called once Serve answers.
	Ready func()

	port    net.Listener
	options Options
	public  *url.URL
	tls     *tls.Config
}

// Listen opens the port.
func Listen(ctx context.Context, o Options) (l *Listener, err error) {
	l = &Listener{options: o}
	scheme := "http"
	if o.TLSCert != "" || o.TLSKey != "" {
		certificate, err := tls.LoadX509KeyPair(o.TLSCert, o.TLSKey)
		if err != nil {
			return nil, fmt.Errorf("--tls-cert and --tls-key must name a certificate and its key, as PEM files: %w", err)
		}
		scheme, l.tls = "https", &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	if o.PublicURL != "" {
		l.public, err = url.Parse(strings.TrimRight(o.PublicURL, "/"))
		if err != nil || l.public.Host == "" || l.public.Scheme != "http" && l.public.Scheme != "https" || l.public.RawQuery+l.public.Fragment != "" {
			return nil, fmt.Errorf("--public-url: %q is not like https://games.example.com", o.PublicURL)
		}
	}
	if l.port, err = new(net.ListenConfig).Listen(ctx, "tcp", o.Address); err != nil {
		return nil, fmt.Errorf("--http: %w; give a free address such as 127.0.0.1:8081", err)
	}
	address := *l.port.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if l.URL = scheme + "://" + address.String(); l.public != nil {
		l.URL = l.public.String()
	}
	return l, nil
}

// Close closes the port, if Serve has not.
func (l *Listener) Close() { _ = l.port.Close() }

// Prepare tells the configuration of a server that it will be served by l.
func (l *Listener) Prepare(config *server.Config) {
	config.BaseURL, config.Metrics = l.URL, metrics.New(config.Limits.IdleAfter)
}

// Serve answers until ctx is done. It then releases the calls that wait, and
// returns when those in flight have finished.
func (l *Listener) Serve(ctx context.Context, s *server.Server) error {
	defer l.Close()
	log := s.Services.Log
	gate := s.NewGate()
	gate.GuestsOnly = l.options.GuestsOnly
	locked, err := gate.Locked(ctx)
	switch {
	case err != nil:
		return err
	case !locked && !l.port.Addr().(*net.TCPAddr).IP.IsLoopback():
		return fmt.Errorf("%s is open to the network, and the store has no key: listen on 127.0.0.1, or first run: gametable keys add NAME", l.options.Address)
	case !locked && l.public != nil:
		return fmt.Errorf("--public-url would let in everybody as %s, since the store has no key: first run, with the same --store: gametable keys add NAME", s.Agent())
	}

	if !l.options.GuestsOnly {
		s.CountStorage()
	}

	overdue, cutSockets := context.WithCancel(context.WithoutCancel(ctx))
	defer cutSockets()
	open := &sockets{overdue: overdue}
	web := &http.Server{
		Handler:           l.routes(ctx, s, gate, open),
		TLSConfig:         l.tls,
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelDebug),
		BaseContext:       func(net.Listener) context.Context { return caller.WithLeaving(context.WithoutCancel(ctx), ctx.Done()) },
	}
	failed := make(chan error, 1)
	go func() {
		if l.tls != nil {
			failed <- web.ServeTLS(l.port, "", "")
		} else {
			failed <- web.Serve(l.port)
		}
	}()
	log.Info("listening", "address", l.port.Addr().String(), "table", l.URL+"/", "mcp", l.URL+"/mcp", "keys", locked)
	if l.Ready != nil {
		l.Ready()
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if cmp.Or(web.Shutdown(grace), open.await(grace)) != nil {
		return errors.Join(fmt.Errorf("calls were still running after %s", shutdownGrace), web.Close())
	}
	return nil
}
