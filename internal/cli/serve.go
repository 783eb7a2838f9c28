package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"github.com/gametable-mcp/gametable/internal/protocol/transport"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/httpserver"
	"github.com/gametable-mcp/gametable/internal/ui/web"
)

const terminalHint = `gametable is waiting for an MCP client on stdin. (Ctrl-C stops it.)
  To add it to a client:  gametable config CLIENT
  To play right here:     gametable play
  To play in a browser:   gametable open
  For everything else:    gametable --help`

func newServeCommand() *cobra.Command {
	config := server.NewConfig()
	config.StartPage = httpserver.OnLoopback(web.Page())
	network := httpserver.Options{Page: web.Page()}
	var alsoStdio bool
	serve := &cobra.Command{
		Use:   "serve",
		Short: "Serve MCP on stdio (the default), or over HTTP and WebSocket",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			switch {
			case network.Address != "":
				return serveNetwork(ctx, config, network, alsoStdio)
			case network.TLSCert != "", network.TLSKey != "", network.PublicURL != "":
				return errors.New("--tls-cert, --tls-key and --public-url go with --http ADDRESS")
			case config.OnlyTrains():
				defer reserveHeadroom()()
			}
			return whileServing(ctx, config, func(s *server.Server) error { return serveStdio(ctx, s) })
		},
	}
	config.Bind(serve.Flags())
	network.Bind(serve.Flags())
	serve.Flags().BoolVar(&alsoStdio, "stdio", false, "with --http, serve stdio too, and stop when its input ends")
	config.Limits.Bind(serve.Flags())
	return serve
}

func serveStdio(ctx context.Context, s *server.Server) error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr, terminalHint)
	}
	return transport.Serve(ctx, s.Local(), transport.NewLines(io.NopCloser(os.Stdin), os.Stdout))
}

func serveNetwork(ctx context.Context, config *server.Config, network httpserver.Options, alsoStdio bool) error {
	listener, err := httpserver.Listen(ctx, network)
	if err != nil {
		return err
	}
	defer listener.Close()
	defer reserveHeadroom()()
	listener.Prepare(config)
	return whileServing(ctx, config, func(s *server.Server) error {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return listener.Serve(ctx, s) })
		if alsoStdio {
			group.Go(func() error {
				defer stop() // the client that started this process is done with it
				return serveStdio(ctx, s)
			})
		}
		return group.Wait()
	})
}
