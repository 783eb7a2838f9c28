package dominion_test

import "github.com/gametable-mcp/gametable/internal/lab/gametest"

// specification traces "MCP Interactive Card Decisions", which has sections and no ids.
// `make coverage` checks its criterion of 95%.
var specification = gametest.Specification{
	Requirements: []gametest.Requirement{
		{Tag: "card-Cellar", Section: "Affected Cards, 1"},
		{Tag: "card-Chapel", Section: "Affected Cards, 2"},
		{Tag: "card-Remodel", Section: "Affected Cards, 3"},
		{Tag: "card-Mine", Section: "Affected Cards, 4"},
		{Tag: "card-Workshop", Section: "Affected Cards, 5"},
		{Tag: "card-Feast", Section: "Affected Cards, 6"},
		{Tag: "card-Library", Section: "Affected Cards, 7"},
		{Tag: "card-ThroneRoom", Section: "Affected Cards, 8"},
		{Tag: "card-Chancellor", Section: "Affected Cards, 9"},
		{Tag: "card-Spy", Section: "Affected Cards, 10"},
		{Tag: "card-Bureaucrat", Section: "Affected Cards, 11"},
		{Tag: "pending-effect", Section: "Key Components, 3: the reply to a move holds the choice"},
		{Tag: "structured-options", Section: "Success Criteria: agents receive structured options"},
		{Tag: "number-or-command", Section: "Success Criteria: a numeric selection or a move command"},
		{Tag: "multi-step", Section: "Success Criteria: Remodel, Mine, Library and Spy, end to end"},
		{Tag: "terminal-parity", Section: "Goals, 2 and 3: the terminal and MCP share their options"},
		{Tag: "many-options", Section: "Technical Risks: a choice with very many options"},
		{Tag: "base-game", Section: "Success Criteria: the game of the earlier phases still plays"},
	},
	Departures: []gametest.Departure{
		{
			Specified: "A TypeScript package, presentation/move-options.ts, that the terminal and the MCP server both call.",
			Instead:   "One Go package makes the options, and the terminal is a client of the MCP tools.",
			Reason:    "The server is one Go binary, and a client cannot drift from the options that it is sent.",
		},
		{
			Specified: "The terminal's behaviour is unchanged from phase 4.1.",
			Instead:   "The terminal is held to the same scenarios as MCP.",
			Reason:    "The specification does not describe the earlier terminal.",
		},
		{
			Specified: "FEATURES.md, TECHNICAL.md, TESTING.md, API.md and CLAUDE.md.",
			Instead:   "docs/dominion.md, and a reference that is generated from the schemas.",
			Reason:    "Those files belong to the repository that the specification was written for.",
		},
	},
}
