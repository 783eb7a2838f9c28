// Package output puts generated files on the disk, and gathers those that are copied as they are.
package output

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Read returns the files under a folder, by their paths within it.
func Read(source fs.FS, folder string) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(source, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[strings.TrimPrefix(name, folder+"/")], err = fs.ReadFile(source, name)
		return err
	})
}

// Write makes the folders hold the files, given by their paths with slashes,
// and nothing else. A file that is current is left untouched.
func Write(files map[string][]byte, folders ...string) error {
	for name, content := range files {
		if current, err := os.ReadFile(name); err == nil && bytes.Equal(current, content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	removeStale := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || files[filepath.ToSlash(name)] != nil {
			return err
		}
		return os.Remove(name)
	}
	for _, folder := range folders {
		if err := filepath.WalkDir(folder, removeStale); err != nil {
			return err
		}
	}
	return nil
}
