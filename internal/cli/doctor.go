package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/clients"
	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/postgres"
)

func newDoctorCommand() *cobra.Command {
	config := server.NewConfig()
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Show which store is in use, and try each client's configuration",
		Long:  "Shows which store is in use. Then it finds gametable in each MCP client's settings, starts it as that client would,\nand says which store it gets. It fails if anything is broken.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := os.Getwd()
			if err != nil {
				return fmt.Errorf("find the working folder: %w", err)
			}
			d := doctor{out: cmd.OutOrStdout(), project: project}
			d.say("gametable %s", server.Version())
			d.checkStore(cmd.Context(), config)
			for _, client := range clients.All() {
				d.checkClient(cmd.Context(), client)
			}
			if d.split {
				d.say("\nGames in one store can't be seen from another. To share one, give each client the same --store: gametable config CLIENT --store FILE.")
			}
			if d.broken {
				return errors.New("something is broken: see FAILED above")
			}
			return nil
		},
	}
	config.BindStore(command.Flags())
	return command
}

type doctor struct {
	out                     io.Writer
	project, store          string
	broken, split, outdated bool
}

func (d *doctor) say(format string, args ...any) { fmt.Fprintf(d.out, format+"\n", args...) }

func (d *doctor) fail(format string, args ...any) {
	d.broken = true
	d.say("  FAILED: "+format, args...)
}

// storeName says where a value of --store leads, without any password.
func storeName(home server.Home, store string) string {
	if address, err := url.Parse(store); err == nil && strings.Contains(store, "://") {
		return address.Scheme + "://" + address.Host + address.Path
	}
	path, err := home.StorePath(store)
	if err != nil {
		return "unknown"
	}
	if store == "memory" {
		return path
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func (d *doctor) checkStore(ctx context.Context, config *server.Config) {
	home := server.OwnHome()
	d.store = storeName(home, config.Store)
	d.say("Store: %s", d.store)
	d.tryStore(ctx, config)
	for _, other := range slices.DeleteFunc(home.Stores(), func(path string) bool { return path == d.store }) {
		d.split = true
		d.say("  Another store is at %s.", other)
	}
}

func (d *doctor) tryStore(ctx context.Context, config *server.Config) {
	if _, err := os.Stat(d.store); filepath.IsAbs(d.store) && errors.Is(err, os.ErrNotExist) {
		d.say("  It is not there yet; the first server to start makes it.")
		return
	}
	if config.IsPostgres() && postgres.Absent(ctx, config.Store) {
		d.say("  It is empty; the first server to start makes its tables.")
		return
	}
	config.StoreFormat = 1 // it stays in the format that it has
	s, err := config.OpenStore(ctx)
	if err != nil {
		d.fail("%v", err)
		return
	}
	if err := s.Close(); err != nil {
		d.fail("%v", err)
		return
	}
	d.say("  It opens.")
	if store.FormatOf(s) < store.Format {
		d.outdated = true
		d.say("  It is of an earlier release. The first server to start upgrades it; run doctor again then.")
	}
}

func (d *doctor) checkClient(ctx context.Context, client clients.Client) {
	entries := client.Entries(server.OwnHome(), d.project)
	if len(entries) == 0 {
		d.say("%s: not set up; gametable config %[1]s prints how.", client.Name)
	}
	for _, entry := range entries {
		d.say("%s: %s", client.Name, entry.File)
		switch untrusted := entry.CheckTrusted(d.project); {
		case entry.Err != nil:
			d.fail("the file can't be read: %v", entry.Err)
		case entry.Command == "" && entry.URL != "":
			d.say("  Not tried: it names a server that runs elsewhere.")
		case d.outdated:
			d.say("  Not started, since that would upgrade the store.")
		case untrusted != nil:
			d.say("  Not started: %v.", untrusted)
		default:
			d.try(ctx, client, entry)
		}
	}
}

func (d *doctor) try(ctx context.Context, client clients.Client, entry clients.Entry) {
	trial, err := client.Try(ctx, entry, d.project)
	if err != nil {
		d.fail("%s does not start: %v. gametable config %s prints an entry that does.", cmp.Or(entry.Command, "an empty command"), err, client.Name)
		return
	}
	store := storeName(trial.Home, trial.Store)
	if store == d.store {
		store = "the same store"
	} else {
		d.split = true
		store = "another store, " + store
	}
	d.say("  %s starts: version %s, %d tools, %s.", entry.Command, trial.Version, trial.Tools, store)
}
