package arena_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// startLlama serves the model that TEST_GGUF names with the llama-server that TEST_LLAMA names, and returns its URL.
func startLlama(t *testing.T) string {
	t.Helper()
	const needs = "TEST_LLAMA must name llama.cpp's llama-server, and TEST_GGUF the file that .ci/smol.py writes"
	program, weights := os.Getenv("TEST_LLAMA"), os.Getenv("TEST_GGUF")
	if missing := program == "" || weights == ""; missing && os.Getenv("TEST_EVERYTHING") != "" {
		t.Fatal(needs)
	} else if missing || testing.Short() {
		t.Skip(needs)
	}
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().(*net.TCPAddr)
	free.Close()
	server := exec.CommandContext(t.Context(), program, "--model", weights, "--host", "127.0.0.1", "--port", fmt.Sprint(address.Port),
		"--alias", "smol", "--offline", "--threads", "1", "--parallel", "1", "--ctx-size", "8192")
	var log strings.Builder
	server.Stderr = &log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Wait(); close(ended) }()
	t.Cleanup(func() { <-ended })
	for url := "http://" + address.String(); ; {
		select {
		case err := <-ended:
			t.Fatalf("llama-server ended: %v\n%s", err, &log)
		case <-time.After(100 * time.Millisecond):
		}
		if health, err := http.Get(url + "/health"); err == nil && health.Body.Close() == nil && health.StatusCode == http.StatusOK {
			return url + "/v1"
		}
	}
}

func TestARealModelPlaysAShortGame(t *testing.T) {
	url := startLlama(t)
	t.Parallel()
	const table = "[%s]\nurl = %q\nmodel = \"smol\"\nconcurrency = 1\nmax_tokens = 60\ntemperature = 0\nstructured = %t\n"
	c := newCommandLine(t, fmt.Sprintf(table, "held", url, true)+fmt.Sprintf(table, "free", url, false))
	c.must("models", "check", "held")
	held := standing(c.report("run", "chess", "model:held", "bot:Negamax:6", "--games", "2", "--seed", "1"), "model:held")
	if held.Games != 2 || held.Forfeits+held.Truncated+held.Illegal > 0 || held.OutputTokens == 0 {
		t.Errorf("with a schema: %+v", held)
	}
	// Whatever it writes without one, its games come to a result.
	free := standing(c.report("run", "codenames", "model:free", "random", "--games", "2", "--seed", "1"), "model:free")
	if free.Games != 2 || free.OutputTokens == 0 {
		t.Errorf("without a schema: %+v", free)
	}
}
