package cli_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

func TestOpenHandsTheBrowserAWorkingTable(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it stands in for xdg-open")
	}
	folder := t.TempDir()
	opened := filepath.Join(folder, "opened")
	if err := os.WriteFile(filepath.Join(folder, "xdg-open"), []byte("#!/bin/sh\nprintf %s \"$1\" > '"+opened+"'\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	cmd, err := gametest.Command(t.Context(), "open", "--http", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	cmd.Env = append(cmd.Env, "PATH="+folder)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var url []byte
	for deadline := time.Now().Add(time.Minute); len(url) == 0; url, _ = os.ReadFile(opened) {
		time.Sleep(20 * time.Millisecond)
		if time.Now().After(deadline) {
			t.Fatal("no browser was started")
		}
	}
	response, err := http.Get(string(url))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "<title>gametable</title>") {
		t.Errorf("%s is not the table: %s", url, page)
	}
	_ = cmd.Process.Signal(syscall.SIGTERM) // Wait reports any trouble
	if err := cmd.Wait(); err != nil {
		t.Errorf("on SIGTERM: %v", err)
	}
}
