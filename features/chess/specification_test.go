package chess_test

import (
	"strings"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// sections traces "AI MCP Chess", which has no ids, by its headings.
var sections = []gametest.Requirement{
	{Tag: "jsonrpc", Section: "JSON-RPC 2.0 Specification Compliance: Required Fields"},
	{Tag: "jsonrpc-errors", Section: "JSON-RPC 2.0 Specification Compliance: Error Codes"},
	{Tag: "initialize", Section: "MCP Protocol Flow, 1: Initialize"},
	{Tag: "list-tools", Section: "MCP Protocol Flow, 2: List Tools"},
	{Tag: "list-resources", Section: "MCP Protocol Flow, 3: List Resources"},
	{Tag: "call-tool", Section: "MCP Protocol Flow, 4: Call Tool"},
	{Tag: "notify-ai_move", Section: "MCP Notifications: AI Move"},
	{Tag: "notify-training_progress", Section: "MCP Notifications: Training Progress"},
	{Tag: "notify-game_state", Section: "MCP Notifications: Game State Change; Agent-Specific Notifications"},
	{Tag: "input-validation", Section: "Server-Side Validation, 1: Input Schema"},
	{Tag: "move-legality", Section: "Server-Side Validation, 2: Move Legality"},
	{Tag: "isolation", Section: "Server-Side Validation, 3: Resource Scope; Multi-Agent Resource Isolation"},
	{Tag: "rate-limits", Section: "Server-Side Validation, 4: Rate Limiting"},
	{Tag: "api-keys", Section: "Authentication: API Keys"},
	{Tag: "session-tokens", Section: "Authentication: Session Tokens"},
	{Tag: "persistence", Section: "Key Stateful Characteristics: State Persistence"},
	{Tag: "twelve-opponents", Section: "Core Principles: AI System Selection"},
	{Tag: "training-record", Section: "Training Data Integration: Game Data Collection"},
	{Tag: "training", Section: "Training Data Integration: AI Training Enhancement"},
	{Tag: "error-format", Section: "Error Handling: JSON-RPC 2.0 Error Responses"},
	{Tag: "whole-game", Section: "Integration Tests: End-to-End Chess Game Flow"},
	{Tag: "stdio", Section: "Transport Layer Tests: stdio"},
	{Tag: "websocket", Section: "Transport Layer Tests: WebSocket"},
	{Tag: "transport-errors", Section: "Transport Layer Tests: error handling"},
	{Tag: "concurrent-agents", Section: "Concurrent Agent Tests: several agents, and their isolation"},
	{Tag: "load-balancing", Section: "Concurrent Agent Tests: AI system load balancing"},
	{Tag: "tournament", Section: "Multi-AI Tournament Tool"},
}

var departures = []gametest.Departure{
	{
		Specified: "-32001 to -32008 are JSON-RPC errors.",
		Instead:   "They are tool results with isError and the same codes, unless --jsonrpc-errors is given.",
		Reason:    "A model can read a result and try again. MCP has since reserved the range, and the Go client takes -32004 for a closed connection.",
	},
	{
		Specified: "Invalid arguments get -32602, and a fault of the server -32603.",
		Instead:   "A tool refuses its arguments in a result, and reports a fault as TOOL_EXECUTION_ERROR.",
		Reason:    "MCP asks for a tool's failures to be results.",
	},
	{
		Specified: "A session times out after 30 minutes.",
		Instead:   "An idle game stops counting against the limits, and can always be resumed.",
		Reason:    "Nobody should lose a game by pausing.",
	},
	{
		Specified: "Input that holds DROP, DELETE, UPDATE, INSERT, EXEC or SYSTEM is forbidden.",
		Instead:   "Input is held to its schema and the rules, and no word is banned.",
		Reason:    "Queries take parameters, and the ban would refuse a PGN of the London System.",
	},
	{
		Specified: "Every client is rate limited.",
		Instead:   "Keyed agents and guests are; the local user is not.",
		Reason:    "A person's own process has nobody to be protected from.",
	},
	{
		Specified: "Three thread pools, one for each kind of AI system.",
		Instead:   "One pool, at which callers take turns.",
		Reason:    "All kinds use the same processors, and turns keep one agent from holding up the rest.",
	},
	{
		Specified: "Spring Boot, its configuration files, Java packages, Maven and Log4j.",
		Instead:   "One Go binary with flags, and these scenarios.",
		Reason:    "The server hosts four games, and is generated from their schemas.",
	},
}

// specification also requires a scenario for each tool, resource, prompt and error in the schemas.
func specification() gametest.Specification {
	requirements := append([]gametest.Requirement(nil), sections...)
	require := func(section, tag string) {
		requirements = append(requirements, gametest.Requirement{Tag: tag, Section: section})
	}
	for _, game := range gametest.Games() {
		if game.Name != "chess" {
			continue
		}
		for _, tool := range game.Tools {
			require("A tool", tool.Name)
		}
		for _, resource := range game.Resources {
			if strings.HasPrefix(resource.URI, "chess://") {
				require("A resource", resource.Name)
			}
		}
		for _, prompt := range game.Prompts {
			require("A prompt", prompt.Name)
		}
		for _, e := range game.Errors {
			require("An error code", e.Name)
		}
	}
	return gametest.Specification{Requirements: requirements, Departures: departures}
}
