package arena

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/match"
	"github.com/gametable-mcp/gametable/internal/player"
)

// maxNamedTies is how many matchups that cannot be told apart are named.
const maxNamedTies = 10

func warningsOf(all []results, report arenaapi.Report) (warnings []string) {
	for _, r := range all {
		if s := r.summary(r.finished(), r.running); s.Status == arenaapi.RunStatusStopped {
			warnings = append(warnings, fmt.Sprintf("%s has %d of %d games unfinished, which count for nobody and can be resumed. %s", r.Name, s.Unfinished, r.total(), s.Stopped))
		}
	}
	if copies := report.Finished - report.DistinctGames; copies > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of the %d games are copies of others, move for move, and are not counted.", copies, report.Finished))
	}
	var ties []string
	for _, m := range report.Matchups {
		if !m.ToldApart && report.Finished > 0 {
			ties = append(ties, m.Player+" and "+m.Opponent)
		}
	}
	if more := len(ties) - maxNamedTies; more > 0 {
		ties = append(ties[:maxNamedTies], fmt.Sprintf("%d more", more))
	}
	if len(ties) > 0 {
		warnings = append(warnings, "With this many games, these cannot be told apart: "+strings.Join(ties, "; ")+".")
	}
	for _, s := range report.Players {
		if 2*s.Forfeits > s.Games && s.Truncated > s.Illegal+s.Unreadable {
			warnings = append(warnings, s.Player+" forfeited most games with replies that were cut off. Its rating says little until it has more max_tokens.")
		}
		if len(s.Unjudged) > 0 {
			warnings = append(warnings, fmt.Sprintf("%s plays too well for our judge, so its %s are left out.", s.Player, strings.Join(s.Unjudged, " and ")))
		}
	}
	return append(warnings, differences(all)...)
}

// differences warns of games that were not played under the same conditions.
func differences(all []results) (warnings []string) {
	values := map[string][]string{}
	note := func(topic, value string) {
		if !slices.Contains(values[topic], value) {
			values[topic] = append(values[topic], value)
		}
	}
	for _, r := range all {
		note("whether legal moves were shown", fmt.Sprint(!r.HideLegal))
		note("the role", cmp.Or(r.Role, "all"))
		note("the partner", cmp.Or(string(r.Partner), "none"))
		note("the options", cmp.Or(fmt.Sprintf("%.60s", string(r.Options)), "none"))
		for _, c := range r.Conditions {
			note("the release", c.Release)
			note("the prompts' version", fmt.Sprint(c.PromptVersion))
			for name, settings := range c.Models {
				note("the settings of "+name, settings)
			}
			for name, served := range c.Served {
				for one := range strings.SplitSeq(served, ", ") {
					note("what was served for "+name, one)
				}
			}
		}
	}
	for _, topic := range slices.Sorted(maps.Keys(values)) {
		if len(values[topic]) == 1 {
			continue
		}
		which := ": " + strings.Join(values[topic], ", ")
		if strings.HasPrefix(topic, "the settings") {
			which = "" // they are among the conditions, for those who may see them
		}
		warnings = append(warnings, fmt.Sprintf("The games differ in %s%s.", topic, which))
	}
	return warnings
}

func rulesOf(all []results, anchor string) []string {
	r := all[0].run
	scale := fmt.Sprintf("Their mean is %d.", anchorRating)
	if anchor != "" {
		scale = fmt.Sprintf("%s is fixed at %d, and each interval is that of the difference from it.", anchor, anchorRating)
	}
	rules := []string{
		"Games come in pairs on the same deal or opening, with the sides swapped. Identical games count once.",
		"Ratings are Bradley-Terry on the Elo scale, from whole pairs, with 95% intervals. " + scale,
		"The intervals of the differences are wider, so that with 95% they all hold at once.",
	}
	if slices.ContainsFunc(all, func(r results) bool { return r.UntilApart }) {
		rules = append(rules, "A matchup stopped once a sequential test told its players apart, which it does wrongly in at most 5% of runs. "+
			"The verdicts are that test's. Stopping early makes a difference look larger, which the intervals do not allow for.")
	}
	if r.Role != "" {
		rules = append(rules, fmt.Sprintf("Each player is the %s, beside %s.", r.Role, r.Partner))
	}
	if len(r.entered(player.Model)) > 0 {
		shown := "Models are shown the legal moves, unless their settings hide them."
		if r.HideLegal {
			shown = "Models are not shown the legal moves."
		}
		rules = append(rules, fmt.Sprintf("%s A refused reply is asked again with the reason, and %d for one move forfeit the game.", shown, match.MaxReplies))
	}
	if r.TurnSeconds > 0 {
		rules = append(rules, fmt.Sprintf("Each game of an agent has a secret deal of its own. An agent forfeits if it takes over %d seconds for a turn, or misses the second game of a pair.", r.TurnSeconds))
	}
	if r.Limit != "" {
		rules = append(rules, r.Limit)
	}
	return rules
}
