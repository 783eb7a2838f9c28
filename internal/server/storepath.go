package server

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	storeFile = "gametable.db"
	// signpostFile stands in the usual folder, and holds the path of a store that is
	// under XDG_DATA_HOME. Some clients keep that variable from their servers.
	signpostFile = "store-path"
)

// A Home is where a process looks for the user's store.
type Home struct {
	System string // as runtime.GOOS
	Getenv func(string) string
}

// OwnHome is this process's.
func OwnHome() Home { return Home{runtime.GOOS, os.Getenv} }

// Folder returns the user's home folder.
func (h Home) Folder() string {
	if h.System == "windows" {
		return h.Getenv("USERPROFILE")
	}
	return h.Getenv("HOME")
}

// usual is the folder that every client's server can find, and write to. On Windows
// it is outside AppData, where packaged apps such as Claude Desktop write to a copy.
func (h Home) usual() string {
	switch h.System {
	case "windows":
		return filepath.Join(h.Folder(), ".gametable")
	case "darwin":
		return filepath.Join(h.Folder(), "Library", "Application Support", "gametable")
	}
	return filepath.Join(h.Folder(), ".local", "share", "gametable")
}

// underXDG returns the store that XDG_DATA_HOME asks for, or "".
func (h Home) underXDG() string {
	if folder := h.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) && h.System != "windows" {
		return filepath.Join(folder, "gametable", storeFile)
	}
	return ""
}

func (h Home) signposted() string {
	path, _ := os.ReadFile(filepath.Join(h.usual(), signpostFile)) // most users have none
	return strings.TrimSpace(string(path))
}

// Stores returns the default stores that exist, the preferred one first.
func (h Home) Stores() (stores []string) {
	places := []string{h.underXDG(), filepath.Join(h.usual(), storeFile)}
	if h.System == "windows" {
		local := cmp.Or(h.Getenv("LOCALAPPDATA"), filepath.Join(h.Folder(), "AppData", "Local"))
		redirected, _ := filepath.Glob(filepath.Join(local, "Packages", "Claude_*", "LocalCache", "Local", "gametable", storeFile))
		places = slices.Concat(places, []string{filepath.Join(local, "gametable", storeFile)}, redirected)
	} else if h.underXDG() == "" {
		places = append(places, h.signposted())
	}
	for _, path := range places {
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) && !slices.Contains(stores, path) {
			stores = append(stores, path)
		}
	}
	return stores
}

// NamesADatabase reports whether a value is meant as a database's address, however mistyped:
// a URL, or libpq's "host=db user=ada". It may hold a password, so it must neither name a file nor be printed.
func NamesADatabase(value string) bool {
	value = strings.ToLower(strings.TrimSpace(value))
	starts := []string{"postgres:", "postgresql:", "postgres//", "postgresql//"}
	keyword, _, assigns := strings.Cut(value, "=")
	keywords := []string{"host", "hostaddr", "port", "dbname", "user", "password", "service", "sslmode"}
	return strings.Contains(value, "://") ||
		slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(value, start) }) ||
		assigns && slices.Contains(keywords, strings.TrimSpace(keyword))
}

// StorePath returns the SQLite file that a value of --store stands for. Clients
// start servers without a shell, so it expands a leading ~ itself.
func (h Home) StorePath(store string) (string, error) {
	inHome, fromHome := strings.CutPrefix(filepath.ToSlash(store), "~/")
	path := filepath.Join(h.Folder(), inHome)
	switch {
	case NamesADatabase(store):
		return "", errors.New(`a store is the path of a file, a postgres:// URL such as postgres://USER:PASSWORD@HOST/DATABASE, or "memory"`)
	case store == "":
		path = cmp.Or(append(h.Stores(), h.underXDG(), filepath.Join(h.usual(), storeFile))...)
	case !fromHome:
		return store, nil
	}
	if !filepath.IsAbs(path) {
		return "", errors.New("there is no data folder for this user: name a file with --store")
	}
	return path, nil
}

// signpost leads servers that lack XDG_DATA_HOME to the store under it, unless they
// are led to one already. A home that cannot be written to has to do without.
func (h Home) signpost(path string) {
	if path != h.underXDG() || !filepath.IsAbs(h.usual()) || filepath.Dir(path) == h.usual() {
		return
	}
	if _, err := os.Stat(h.signposted()); err != nil && os.MkdirAll(h.usual(), 0o700) == nil {
		_ = os.WriteFile(filepath.Join(h.usual(), signpostFile), []byte(path+"\n"), 0o600)
	}
}

// StorePath returns the SQLite file.
func (c *Config) StorePath() (string, error) { return OwnHome().StorePath(c.Store) }
