package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
)

// commandPatience is how long a command waits for a database that is restarting.
// A server waits for none: it refuses the call, and its caller tries again.
const commandPatience = 2 * time.Minute

// withServer opens the server for the length of a command's work.
func withServer(ctx context.Context, config *server.Config, use func(*server.Server) error) error {
	config.StorePatience = commandPatience
	return whileServing(ctx, config, use)
}

// whileServing opens the server for as long as it has callers.
func whileServing(ctx context.Context, config *server.Config, use func(*server.Server) error) error {
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}

// withSession opens the server, and a client's session with it, for the length of use.
func withSession(ctx context.Context, config *server.Config, use func(*server.Server, *mcp.ClientSession) error) error {
	return withServer(ctx, config, func(s *server.Server) error {
		session, err := s.Dial(ctx)
		if err != nil {
			return fmt.Errorf("connect to the server: %w", err)
		}
		defer session.Close()
		return use(s, session)
	})
}

// onStore makes a command of work on the store alone.
func onStore(config *server.Config, work func(*cobra.Command, store.Store, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		config.StorePatience = commandPatience
		s, err := config.OpenStore(cmd.Context())
		if err != nil {
			return err
		}
		return errors.Join(work(cmd, s, args), s.Close())
	}
}

// needsStore is the PreRunE of a command that has no business with a new store:
// a mistyped --store must not pass for an empty one.
func needsStore(config *server.Config) func(*cobra.Command, []string) error {
	return func(*cobra.Command, []string) error {
		config.MustExist = true
		return nil
	}
}

// onIdleServer makes a command of work on the games of an existing store, which it leaves at rest.
func onIdleServer(config *server.Config, work func(*cobra.Command, *server.Server, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		config.MustExist, config.Idle = true, true
		return withServer(cmd.Context(), config, func(s *server.Server) error { return work(cmd, s, args) })
	}
}

// onlyReading marks a command that changes nothing, not even the format of the store.
func onlyReading(config *server.Config, cmd *cobra.Command) *cobra.Command {
	work := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config.ReadOnly, config.Idle = true, true
		return work(cmd, args)
	}
	return cmd
}
