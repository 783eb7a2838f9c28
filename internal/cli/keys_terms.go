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
	flags.VisitAll(func(flag *pflag.Flag) { flag.Annotations = map[string][]string{typedOnly: {}} })
	return flags
}

// applyTerms changes the terms by the flags that were given.
func applyTerms(flags *pflag.FlagSet, terms *access.Terms) (err error) {
	given := func(name string, apply func(text string) error) {
		if flag := flags.Lookup(name); flag.Changed && err == nil {
			if err = apply(strings.TrimSpace(flag.Value.String())); err != nil {
				err = fmt.Errorf("--%s: %w", name, err)
			}
		}
	}
	given("expires", func(text string) (err error) {
		terms.Expires, err = parseExpiry(text)
		return err
	})
	if terms.Own == nil {
		terms.Own = map[string]uint64{}
	}
	for _, setting := range access.Settings {
		given(setting.Flag, func(text string) (err error) {
			if delete(terms.Own, setting.Flag); text != "default" {
				terms.Own[setting.Flag], err = setting.Parse(text)
			}
			return err
		})
	}
	given("allow-models", func(text string) error {
		if terms.Models = nil; text == "none" {
			terms.Spend = 0
			return nil
		}
		for name := range strings.SplitSeq(text, ",") {
			if name = strings.TrimPrefix(strings.TrimSpace(name), "model:"); name != "" {
				terms.Models = append(terms.Models, name)
			}
		}
		return nil
	})
	given("spend", func(text string) (err error) {
		if terms.Spend, err = strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64); err != nil {
			return fmt.Errorf("%q is not a number of US dollars, such as 5 or 0.50", text)
		}
		return nil
	})
	return err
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
