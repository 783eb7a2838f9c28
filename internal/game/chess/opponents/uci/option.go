package uci

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An option is one that an engine has declared. Its terms are what follows "type", such as "spin default 1 min 1 max 8".
type option struct{ name, terms string }

// accept returns a value as the engine spells it, or says what the option takes. An engine ignores any other in silence.
func (o option) accept(value string) (_ string, takes string) {
	words := strings.Fields(o.terms)
	bound := func(name string) (float64, error) {
		return strconv.ParseFloat(append(words, "")[slices.Index(words, name)+1], 64)
	}
	var choices []string
	switch kind, _, _ := strings.Cut(o.terms, " "); kind {
	case "spin":
		least, noLeast := bound("min")
		most, noMost := bound("max")
		if noLeast != nil || noMost != nil {
			return value, ""
		}
		if n, err := strconv.Atoi(value); err != nil || float64(n) < least || float64(n) > most {
			return "", fmt.Sprintf("a whole number from %.0f to %.0f", least, most)
		}
		return value, ""
	case "check":
		choices = []string{"true", "false"}
	case "combo":
		choices = strings.Split(strings.TrimSpace(o.terms), " var ")[1:]
	default:
		return value, ""
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) }); i >= 0 {
		return choices[i], ""
	}
	return "", strings.Join(choices, " or ")
}

// Set sets one of the options that the engine has declared, to a value that it has allowed.
func (e *Engine) Set(name, value string) error {
	var names []string
	for _, o := range e.options {
		if names = append(names, o.name); !strings.EqualFold(o.name, name) {
			continue
		}
		accepted, takes := o.accept(value)
		if takes != "" {
			return fmt.Errorf("%s takes %s for %s, and not %q", e.Name, takes, o.name, value)
		}
		_, err := e.ask(fmt.Sprintf("setoption name %s value %s\nisready", o.name, accepted), "readyok", 0)
		return err
	}
	return fmt.Errorf("%s has no option %q, only %s", e.Name, name, strings.Join(names, ", "))
}
