package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gametable-mcp/gametable/internal/server"
	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/sqlite"
)

const (
	backupFolderPrefix = ".gametable-backup-"
	partialBackup      = "partial.db"
)

func newBackupCommand() *cobra.Command {
	config := newSourceConfig()
	cmd := &cobra.Command{
		Use:     "backup FILE",
		Short:   "Write a verified copy of the store to a new file, also while servers run",
		Args:    cobra.ExactArgs(1),
		PreRunE: needsStore(config),
		RunE:    onStore(config, backUp),
	}
	config.BindStore(cmd.Flags())
	return cmd
}

// removeKilledBackups clears a folder of what backups left that could not clear up after themselves.
func removeKilledBackups(parent string) {
	entries, _ := os.ReadDir(parent) // making the new folder will report it
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), backupFolderPrefix) {
			continue
		}
		folder := filepath.Join(parent, entry.Name())
		partial := filepath.Join(folder, partialBackup)
		if !justBegun(entry, partial) && !sqlite.InUse(partial) {
			_ = os.RemoveAll(folder) // it may be another user's
		}
	}
}

// justBegun reports whether a backup's folder is new, and its file not yet written to.
func justBegun(folder fs.DirEntry, partial string) bool {
	made, err := folder.Info()
	if err != nil || time.Since(made.ModTime()) >= time.Minute {
		return false
	}
	written, err := os.Stat(partial)
	return err != nil || written.Size() == 0
}

// backUp works in a folder of its own, so that a file of the given name is
// always a whole backup.
func backUp(cmd *cobra.Command, from store.Store, args []string) error {
	file := args[0]
	if server.NamesADatabase(file) {
		return errors.New("a backup goes to a file: name the store to back up with --store, or fill a database with gametable copy --to")
	}
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is in the way: a backup never replaces a file, so choose a new name", file)
	}
	removeKilledBackups(filepath.Dir(file))
	folder, err := os.MkdirTemp(filepath.Dir(file), backupFolderPrefix)
	if err != nil {
		return fmt.Errorf("choose a folder that exists and can be written: %w", err)
	}
	defer os.RemoveAll(folder)
	partial := filepath.Join(folder, partialBackup)
	census, err := copyStore(cmd, from, partial)
	if err != nil {
		return err
	}
	if _, err := os.Stat(partial + "-wal"); err == nil { // closing could not fold the log into the file
		return fmt.Errorf("%s could not be completed: is the disk full?", file)
	}
	if err := os.Rename(partial, file); err != nil {
		return fmt.Errorf("put the backup in place: %w", err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote and verified %d records and %d log entries. To use the backup: gametable --store %s\n", census.Records, census.Entries, file)
	return nil
}
