// Command demo has the built-in bots play a whole game of Codenames, and tells it.
// It is an ordinary client of a gametable binary, over stdio.
//
//	demo [-seed SEED] BINARY
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/codenamesapi"
)

func main() {
	seed := flag.String("seed", "demo", "the deal to play; empty for a new one")
	if flag.Parse(); flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: demo [-seed SEED] BINARY")
		os.Exit(2)
	}
	if err := run(context.Background(), flag.Arg(0), *seed); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, binary, seed string) error {
	server := exec.CommandContext(ctx, binary, "--store", "memory", "--games", "codenames")
	server.Stderr = os.Stderr
	client := mcp.NewClient(&mcp.Implementation{Name: "demo", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return fmt.Errorf("start %s: %w", binary, err)
	}
	fmt.Printf("Connected to %s over stdio, on MCP %s.\n", binary, session.InitializeResult().ProtocolVersion)
	return errors.Join(play(ctx, codenamesapi.NewClient(session), seed, os.Stdout), session.Close())
}
