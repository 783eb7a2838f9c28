package textfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAFailedWriteLeavesTheEarlierFile(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	if WriteFile(path, []byte("first")) != nil || os.Symlink(path, link) != nil || WriteFile(link, []byte("good")) != nil {
		t.Fatal("could not write")
	}
	var usual syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual) != nil || syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}) != nil {
		t.Fatal("could not limit the size of files")
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }()
	err := WriteFile(path, make([]byte, 2<<20))
	kept, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(folder); err == nil || string(kept) != "good" || len(files) != 2 {
		t.Errorf("got %v, and left %.10q among %v", err, kept, files)
	}
}
