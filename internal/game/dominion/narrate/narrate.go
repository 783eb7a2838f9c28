// Package narrate tells in words what a seat saw happen in a game of Dominion.
// It takes sightings, never events, so it has no secret to let slip.
package narrate

import (
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/dominion/rules"
)

// A phrase is a verb in both persons, with what follows it; %s stands for the cards.
type phrase struct{ you, they, rest string }

var phrases = map[rules.EventKind]phrase{
	rules.Played:        {"play", "plays", " %s"},
	rules.Replayed:      {"play", "plays", " %s again"},
	rules.Bought:        {"buy", "buys", " %s"},
	rules.Gained:        {"gain", "gains", " %s"},
	rules.GainedToHand:  {"gain", "gains", " %s to hand"},
	rules.GainedToDeck:  {"gain", "gains", " %s onto the deck"},
	rules.Drew:          {"draw", "draws", " %s"},
	rules.Discarded:     {"discard", "discards", " %s"},
	rules.Trashed:       {"trash", "trashes", " %s"},
	rules.Revealed:      {"reveal", "reveals", " %s"},
	rules.RevealedHand:  {"reveal", "reveals", " a hand of %s"},
	rules.LookedAt:      {"look", "looks", " at %s"},
	rules.Topdecked:     {"put", "puts", " %s on the deck"},
	rules.SetAside:      {"set", "sets", " aside %s"},
	rules.Blocked:       {"block", "blocks", " with %s"},
	rules.Shuffled:      {"shuffle", "shuffles", ""},
	rules.DiscardedDeck: {"discard", "discards", " the deck"},
}

// Log returns a line for each turn, or part of one, as told to viewer. Label
// names a seat within a sentence.
func Log(seen []rules.Sighting, viewer int, label func(seat int) string) []string {
	var lines []string
	for len(seen) > 0 {
		end := 1
		for end < len(seen) && seen[end].Kind != rules.TurnBegan && seen[end].Kind != rules.GameEnded {
			end++
		}
		lines = append(lines, line(seen[:end], viewer, label))
		seen = seen[end:]
	}
	return lines
}

func line(seen []rules.Sighting, viewer int, label func(seat int) string) string {
	opening := ""
	switch first := seen[0]; {
	case first.Kind == rules.GameEnded:
		return "The game ends."
	case first.Kind == rules.TurnBegan && len(seen) == 1 && first.Seat == viewer:
		return fmt.Sprintf("Your turn %d begins.", first.Turn)
	case first.Kind == rules.TurnBegan && len(seen) == 1:
		return capitalized(fmt.Sprintf("%s's turn %d begins.", label(first.Seat), first.Turn))
	case first.Kind == rules.TurnBegan:
		opening, seen = fmt.Sprintf("Turn %d: ", first.Turn), seen[1:]
	}

	clauses := make([]string, len(seen))
	for i, s := range seen {
		p := phrases[s.Kind]
		subject, verb := label(s.Seat)+" ", p.they
		if s.Seat == viewer {
			subject, verb = "you ", p.you
		}
		if i > 0 && seen[i-1].Seat == s.Seat {
			subject = ""
		}
		object := rules.Quantity(s.Count, "card")
		if len(s.Cards) > 0 {
			object = Cards(rules.Names(s.Cards))
		}
		clauses[i] = subject + verb + strings.Replace(p.rest, "%s", object, 1)
	}
	return capitalized(opening + strings.Join(clauses, "; ") + ".")
}

// capitalized leaves a player's name as it was typed.
func capitalized(text string) string {
	if !strings.HasPrefix(text, "you ") && !strings.HasPrefix(text, "seat ") {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Cards lists names, folding each run of copies into a count: "3 Copper, Estate".
func Cards(names []string) string {
	var parts []string
	for len(names) > 0 {
		run := 1
		for run < len(names) && names[run] == names[0] {
			run++
		}
		if run == 1 {
			parts = append(parts, names[0])
		} else {
			parts = append(parts, fmt.Sprintf("%d %s", run, names[0]))
		}
		names = names[run:]
	}
	return strings.Join(parts, ", ")
}
