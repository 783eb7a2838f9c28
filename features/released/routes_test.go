package released_test

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

var (
	bundleFile = regexp.MustCompile(`"([\w/.-]+\.(?:json|ts))"`)
	metricName = regexp.MustCompile(`(?m)^# TYPE (gametable_\w+ \w+)`)
)

// routes lists how the real binary answers at each address that clients and operators use.
func routes(t *testing.T) (lines []string) {
	daemon := must(gametest.Listen(t.Context()))
	defer daemon.Kill()
	get := func(path string) string {
		response, err := http.Get(daemon.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		kind, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
		lines = append(lines, fmt.Sprint("GET ", path, " ", response.StatusCode, " ", kind))
		return string(must(io.ReadAll(response.Body)))
	}
	for name, transport := range map[string]mcp.Transport{"Streamable HTTP": gametest.HTTP(daemon.URL, ""), "WebSocket": gametest.WebSocket(daemon.URL, "")} {
		client := must(gametest.Over(t.Context(), transport, gametest.Options{}))
		must(client.Session.CallTool(t.Context(), &mcp.CallToolParams{Name: "create_game"}))
		lines = append(lines, "/mcp speaks "+name)
		_ = client.Close()
	}
	for _, path := range []string{"/", "/healthz", "/schemas/", "/.well-known/oauth-protected-resource", "/.well-known/oauth-authorization-server", "/oauth/authorize"} {
		get(path)
	}
	for _, found := range bundleFile.FindAllStringSubmatch(get("/schemas/index.json"), -1) {
		get("/schemas/" + found[1])
	}
	for _, found := range metricName.FindAllStringSubmatch(get("/metrics"), -1) {
		lines = append(lines, "/metrics has "+found[1])
	}
	return lines
}
