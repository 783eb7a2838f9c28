package cli

import (
	"fmt"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/server/httpserver"
	"github.com/gametable-mcp/gametable/internal/ui/web"
)

const openHelp = `Start the web table and open it in your browser. It shares its store with the
server that your MCP client starts, so your agent's games show there, live.

To let in phones on your network, make a key and listen on this computer's address:
  gametable keys add local
  gametable open --http 192.168.1.20:8081
You enter the key once. Guests need only a game's invite link.`

func newOpenCommand() *cobra.Command {
	config := server.NewConfig()
	config.LogLevel = "warn"
	// A browser remembers seats by port, so the usual one is tried first.
	network := httpserver.Options{Address: "127.0.0.1:8081", Page: web.Page()}
	var noBrowser bool
	open := &cobra.Command{
		Use:   "open",
		Short: "Play and watch in your browser",
		Long:  openHelp,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			listener, err := httpserver.Listen(ctx, network)
			if err != nil && !cmd.Flags().Changed("http") && network.PublicURL == "" {
				network.Address = "127.0.0.1:0"
				listener, err = httpserver.Listen(ctx, network)
			}
			if err != nil {
				return err
			}
			defer listener.Close()
			listener.Prepare(config)
			listener.Ready = func() {
				fmt.Fprintf(cmd.OutOrStdout(), "The table is at %s/ (Ctrl-C closes it).\n", listener.URL)
				if !noBrowser {
					go showInBrowser(cmd, listener.URL+"/") // some openers return only when the browser quits
				}
			}
			return whileServing(ctx, config, func(s *server.Server) error { return listener.Serve(ctx, s) })
		},
	}
	config.Bind(open.Flags())
	config.Limits.Bind(open.Flags())
	network.Bind(open.Flags())
	open.Flags().Lookup("http").Usage = "the address to listen on; if the default is taken, a free port"
	open.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	return open
}

func showInBrowser(cmd *cobra.Command, url string) {
	if err := browser.OpenURL(url); err != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "No browser could be started (%v). Open that address yourself.\n", err)
	}
}
