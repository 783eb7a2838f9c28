package tools

import (
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/tableapi"

	"github.com/gametable-mcp/gametable/internal/match"
)

// lines joins the parts that are not empty.
func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// tableText says all that a result does, for clients that show the model nothing else.
func tableText(t *api.Table, secrets ...string) string {
	var events, legal string
	if len(t.Events) > 0 {
		events = "What happened:\n- " + strings.Join(t.Events, "\n- ")
	}
	if len(t.LegalMoves) > 0 {
		legal = legalLine(t.LegalMoves)
	}
	return lines(heading(&t.Summary), "Seats: "+seatsText(t.Seats)+".", credentialsText(t.Seats), lines(secrets...),
		events, t.View, string(t.State), t.Result, lines(t.Review...), legal, hintText(t.Hint), t.Next)
}

func credentialsText(seats []api.Seat) string {
	var parts []string
	for _, s := range seats {
		switch {
		case s.Token != "" && s.Player == user:
			parts = append(parts, fmt.Sprintf("The token of seat %d (for relaying the user's moves): %s", s.Seat, s.Token))
		case s.Token != "":
			parts = append(parts, fmt.Sprintf("The token of seat %d (keep it from the other seats): %s", s.Seat, s.Token))
		}
		if s.URL != "" {
			parts = append(parts, fmt.Sprintf("Give the user in seat %d this url, where they see their own view and can move, and never open it yourself: %s", s.Seat, s.URL))
		}
	}
	return lines(parts...)
}

func hintText(hint *api.Hint) string {
	if hint == nil {
		return ""
	}
	text := fmt.Sprintf("Hint: %s. %s", hint.Move, hint.Reason)
	if hint.Nudge == "" {
		return text
	}
	return lines("A nudge, for a learner to hear first: "+hint.Nudge, text)
}

func heading(t *api.Summary) string {
	text := fmt.Sprintf("Table %s (%s), version %d: %s.", t.TableID, t.Game, t.Version, t.Status)
	if t.Help {
		text += " Hints and analysis are allowed."
	}
	if t.TurnSeconds > 0 {
		text += fmt.Sprintf(" A turn may take %d seconds.", t.TurnSeconds)
	}
	return text
}

func seatsText(seats []api.Seat) string {
	texts := make([]string, len(seats))
	for i, s := range seats {
		facts := []string{s.Player}
		if s.Role != "" {
			facts = append(facts, s.Role)
		}
		if s.StandIns > 0 {
			facts = append(facts, fmt.Sprintf("turns played by a stand-in: %d", s.StandIns))
		}
		if s.SecondsLeft != nil {
			facts = append(facts, fmt.Sprintf("%g seconds on the clock", *s.SecondsLeft))
		}
		if s.Score != nil {
			facts = append(facts, fmt.Sprintf("score %g", *s.Score))
		}
		texts[i] = fmt.Sprintf("%d %q (%s)", s.Seat, s.Name, strings.Join(facts, ", "))
	}
	return strings.Join(texts, "; ")
}

func hostedText(t *api.HostedTable) string {
	var secrets []string
	if t.Invite != "" {
		secrets = append(secrets, "Over HTTP, a guest without a key joins with the bearer credential "+t.Invite)
	}
	if t.Link != "" {
		secrets = append(secrets, "Give the seat's player this link, for table_join or as the bearer credential. It works once: "+t.Link)
	}
	if t.URL != "" {
		secrets = append(secrets, "People open "+t.URL)
	}
	return tableText(&t.Table, secrets...)
}

func listText(page []listed, next string) string {
	var parts []string
	for _, t := range page {
		line := "- " + sentences(heading(&t.Summary), match.LastPlayed(t.updated), "Seats: "+seatsText(t.Seats)+".", t.Result, dueText(&t.Summary))
		if t.Rematch != "" {
			line += " Rematch: " + t.Rematch + "."
		}
		parts = append(parts, line)
	}
	return lines(append(parts, next)...)
}

func dueText(t *api.Summary) string {
	if len(t.Due) == 0 {
		return ""
	}
	due := make([]string, len(t.Due))
	for i, seat := range t.Due {
		due[i] = fmt.Sprintf("%d (%s)", seat, t.Seats[seat-1].Player)
	}
	return "Due: " + strings.Join(due, ", ") + "."
}
