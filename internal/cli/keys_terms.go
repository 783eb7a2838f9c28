package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/gametable-mcp/gametable/internal/server/access"
)

// termFlags returns the flags that set a key's terms. They have no variables: a
// server's GAMETABLE_BURST in the same shell must not end up in a key.
func termFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("terms", pflag.ContinueOnError)
	flags.String("expires", "", "when the key stops working: 90d from now, at the end of 2030-06-30 (UTC), or never")
	for _, setting := range access.Settings {
		flags.String(setting.Flag, "", setting.Usage+" (0: no limit; default: the server's)")
	}
	flags.String("allow-models", "", "the models that the key may spend on, as in gpt,openrouter/*; or none")
	flags.String("spend", "", "the US dollars that the agent may spend on those models, in all")
	flags.VisitAll(ignoreVariable)
	return flags
}

// applyTerms changes the terms by the flags that were given.
func applyTerms(flags *pflag.FlagSet, terms *access.Terms) error {
	type term struct {
		flag string
		set  func(terms *access.Terms, text string) error
	}
	all := []term{{"expires", setExpiry}}
	for _, setting := range access.Settings {
		all = append(all, term{setting.Flag, limitSetter(setting)})
	}
	all = append(all, term{"allow-models", setModels}, term{"spend", setSpend})

	if terms.Own == nil {
		terms.Own = map[string]uint64{}
	}
	for _, term := range all {
		flag := flags.Lookup(term.flag)
		if !flag.Changed {
			continue
		}
		if err := term.set(terms, strings.TrimSpace(flag.Value.String())); err != nil {
			return fmt.Errorf("--%s: %w", term.flag, err)
		}
	}
	return nil
}

func setExpiry(terms *access.Terms, text string) (err error) {
	terms.Expires, err = parseExpiry(text)
	return err
}

func limitSetter(setting access.Setting) func(*access.Terms, string) error {
	return func(terms *access.Terms, text string) (err error) {
		if text == "default" {
			delete(terms.Own, setting.Flag)
			return nil
		}
		terms.Own[setting.Flag], err = setting.Parse(text)
		return err
	}
}

func setModels(terms *access.Terms, text string) error {
	terms.Models = nil
	if text == "none" {
		terms.Spend = 0
		return nil
	}
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimPrefix(strings.TrimSpace(name), "model:")
		if name != "" {
			terms.Models = append(terms.Models, name)
		}
	}
	return nil
}

func setSpend(terms *access.Terms, text string) error {
	dollars, err := strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64)
	if err != nil {
		return fmt.Errorf("%q is not a number of US dollars, such as 5 or 0.50", text)
	}
	terms.Spend = dollars
	return nil
}

func parseExpiry(text string) (time.Time, error) {
	if text == "never" {
		return time.Time{}, nil
	}
	day, err := time.Parse(time.DateOnly, text)
	end := day.AddDate(0, 0, 1).Add(-time.Second)
	if err != nil {
		age, err := parseAge(text)
		if err != nil {
			return time.Time{}, fmt.Errorf("%w, a date such as 2030-06-30, or never", err)
		}
		end = time.Now().UTC().Add(age)
	}
	if !end.After(time.Now()) {
		return end, fmt.Errorf("%s is not in the future; to end a key now, revoke it", text)
	}
	return end, nil
}
