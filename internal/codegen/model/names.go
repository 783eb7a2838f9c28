package model

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	wordPattern = lazyPattern(`[A-Z0-9]*[A-Z0-9][a-z][a-z0-9]*|[A-Z0-9]+|[a-z][a-z0-9]*`)
	initialisms = []string{"AI", "API", "ECO", "FEN", "HTML", "ID", "JSON", "LLM", "NPC", "PGN", "PNG", "SAN", "UCI", "URI", "URL", "XP"}
)

// Pascal turns game_id, gameId and GAME_ID alike into GameID.
func Pascal(name string) string {
	var out strings.Builder
	for _, word := range wordPattern().FindAllString(name, -1) {
		upper := strings.ToUpper(word)
		switch {
		case slices.Contains(initialisms, upper):
			word = upper
		case upper == "IDS":
			word = "IDs"
		case word != upper:
			word = upper[:1] + word[1:]
		case strings.ContainsAny(word, "AEIOUY") && !strings.ContainsAny(word, "0123456789"): // a word, not an acronym
			word = word[:1] + strings.ToLower(word[1:])
		}
		out.WriteString(word)
	}
	return out.String()
}

// lazyPattern compiles at first use. The server links this package for its schema
// bundle, and should not pay for it at every start.
func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
