package tools

import (
	"fmt"
	"slices"
	"strings"

	api "github.com/gametable-mcp/gametable/gen/tableapi"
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
	return lines(heading(&t.Summary), "Seats: "+seatsText(t.Seats)+".", lines(secrets...), events, t.View, string(t.State), t.Result, legal, t.Next)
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
	for _, s := range t.Seats {
		if s.Token != "" {
			secrets = append(secrets, fmt.Sprintf("The token of seat %d (keep it from the other seats): %s", s.Seat, s.Token))
		}
	}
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

func listText(list *api.TableListOutput) string {
	var parts []string
	for _, t := range list.Tables {
		line := fmt.Sprintf("- %s Seats: %s. %s", heading(&t.Summary), seatsText(t.Seats), t.Result)
		if len(t.Due) > 0 {
			line += "Due: " + strings.Trim(fmt.Sprint(t.Due), "[]") + "."
		}
		if t.Rematch != "" {
			line += " Rematch: " + t.Rematch + "."
		}
		parts = append(parts, line)
	}
	return lines(append(parts, list.Next)...)
}
