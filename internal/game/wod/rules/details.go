package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// listDetails are the text fields that hold several entries, split by commas.
var listDetails = []string{"merits", "flaws", "specialties"}

// readText reads a string, a list of them, or for merits and flaws an object of points.
func readText(field string, value json.RawMessage) (string, error) {
	var text string
	var list []string
	var points map[string]int
	switch {
	case json.Unmarshal(value, &list) == nil:
	case json.Unmarshal(value, &text) == nil:
		return strings.TrimSpace(text), nil
	case (field == "merits" || field == "flaws") && json.Unmarshal(value, &points) == nil:
		list = nil
		for _, name := range slices.Sorted(maps.Keys(points)) {
			list = append(list, fmt.Sprintf("%s (%d)", name, max(points[name], -points[name])))
		}
	default:
		return "", Invalid(field, "expected text, got %s", Clip(string(value), MaxName))
	}
	return strings.TrimSpace(strings.Join(list, ", ")), nil
}

var (
	// listEntry runs to the next comma, semicolon or line break that is outside brackets.
	listEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\([^)]*\)|[^,;\n])+`) })
	// entryPoints ends "Iron Will (3)", "Iron Will 3" and "Iron Will (3 pts)".
	entryPoints = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[\s:(\[]+[-+]?(\d{1,2})[\s-]*(?:pts?\.?|points?)?[)\]]?$`)
	})
)

func entries(text string) (list []string) {
	for _, entry := range listEntry().FindAllString(text, -1) {
		if entry = strings.TrimSpace(entry); entry != "" {
			list = append(list, entry)
		}
	}
	return list
}

// splitPoints parts a merit or flaw into its name and its points, which are 0 if it gives none.
func splitPoints(entry string) (name string, points int) {
	match := entryPoints().FindStringSubmatch(entry)
	if match == nil {
		return entry, 0
	}
	points, _ = strconv.Atoi(match[1]) // it is one or two digits
	return strings.TrimSuffix(entry, match[0]), points
}

// without returns the entries of list that others don't name, whatever their points.
func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(entry string) bool {
		name, _ := splitPoints(entry)
		return slices.ContainsFunc(others, func(other string) bool {
			otherName, _ := splitPoints(other)
			return Alike(name, otherName)
		})
	})
}

// replaced says what went when a detail was set, as words to append.
func replaced(field, was, now string) string {
	switch {
	case slices.Contains(listDetails, field):
		if dropped := without(entries(was), entries(now)); len(dropped) > 0 {
			return fmt.Sprintf(" (dropped %s; add_%s keeps what is there)", strings.Join(dropped, ", "), field)
		}
	case strings.Contains(now, was):
	case field == "notes":
		return fmt.Sprintf(" (was %q; add_notes keeps what is there)", Clip(was, MaxName))
	default:
		return fmt.Sprintf(" (was %q)", Clip(was, MaxName))
	}
	return ""
}

// editList adds to a list or to the notes, or takes from a list or from the tallies.
func (u *updater) editList(field, verb, detail string, value json.RawMessage) error {
	text, err := readText(detail, value)
	if err != nil {
		return err
	}
	if text == "" {
		return Invalid(field, "it is blank")
	}
	switch had, given := entries(u.Details[detail]), entries(text); {
	case verb == "add" && detail == "notes":
		u.Details[detail] = strings.TrimSpace(u.Details[detail] + "\n" + text)
	case verb == "remove" && detail == "tally":
		if !u.dropTally(text) {
			return Invalid(field, "%s has no extended roll named '%s'", u.Name, Clip(text, MaxName))
		}
	case !slices.Contains(listDetails, detail):
		return u.noSuchField(field)
	case verb == "add":
		u.Details[detail] = strings.Join(append(without(had, given), given...), ", ")
	case len(without(given, had)) > 0:
		return notOneOf(field, without(given, had)[0], had)
	default:
		if u.Details[detail] = strings.Join(without(had, given), ", "); u.Details[detail] == "" {
			delete(u.Details, detail)
		}
	}
	u.changes = append(u.changes, fmt.Sprintf("%s %s %s", detail, map[string]string{"add": "+", "remove": "-"}[verb], Clip(text, 60)))
	return nil
}
