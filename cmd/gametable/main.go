// Command gametable is an MCP server at which people and language models play
// Codenames, chess and Dominion and run World of Darkness chronicles.
package main

import (
	"os"

	"github.com/gametable-mcp/gametable/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:]))
}
