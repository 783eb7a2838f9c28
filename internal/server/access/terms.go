package access

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/store"
)

// Terms are what the operator has set for one key.
type Terms struct {
	// Expires is zero for a key that does not.
	Expires time.Time `json:"expires,omitzero"`
	// Own are the limits that differ from the server's, by their [Setting.Flag].
	Own map[string]uint64 `json:"limits,omitempty"`
	// Models are those that the key may spend on, and Spend the US dollars that
	// its agent may spend on them, in all.
	Models []string `json:"models,omitempty"`
	Spend  float64  `json:"spend,omitempty"`
}

func (t Terms) check() error {
	switch {
	case t.Spend < 0 || math.IsNaN(t.Spend) || math.IsInf(t.Spend, 0):
		return errors.New("--spend: give a number of US dollars, such as 5 or 0.50")
	case t.Spend > 0 && len(t.Models) == 0:
		return errors.New("--spend needs --allow-models, to say on which")
	case t.Spend == 0 && len(t.Models) > 0:
		return errors.New("--allow-models needs --spend, to say how many US dollars they may cost in all")
	}
	return nil
}

// String lists the limits and the models, as flags would give them.
func (t Terms) String() string {
	var parts []string
	for _, setting := range Settings {
		if value, own := t.Own[setting.Flag]; own {
			parts = append(parts, setting.Flag+"="+setting.Format(value))
		}
	}
	if len(t.Models) > 0 {
		parts = append(parts, "allow-models="+strings.Join(t.Models, ","), fmt.Sprintf("spend=%g", t.Spend))
	}
	return strings.Join(parts, " ")
}

// A Setting is a limit that a server has for all, and a key may have for itself.
type Setting struct {
	Flag, Usage string
	InBytes     bool
	field       func(*Limits) *uint64
}

// Settings are all of them.
var Settings = []Setting{
	{"calls-per-minute", "tool calls and reads that a caller may make", false, func(l *Limits) *uint64 { return &l.CallsPerMinute }},
	{"burst", "calls that a caller may make at once", false, func(l *Limits) *uint64 { return &l.Burst }},
	{"moves-per-minute", "moves that a caller may make", false, func(l *Limits) *uint64 { return &l.MovesPerMinute }},
	{"games-per-hour", "games that an agent may create", false, func(l *Limits) *uint64 { return &l.NewGamesPerHour }},
	{"games-per-agent", "active games that an agent may own", false, func(l *Limits) *uint64 { return &l.ActiveGames }},
	{"bytes-per-minute", "bytes that the server handles for an agent: messages, replies, what they need from the store, and 10MB for each second of work", true, func(l *Limits) *uint64 { return &l.BytesPerMinute }},
	{"storage", "what an agent's games, chronicles and arena runs may take in the store", true, func(l *Limits) *uint64 { return &l.Storage }},
}

// Parse reads a value as it is typed.
func (s Setting) Parse(text string) (uint64, error) {
	if !s.InBytes {
		count, err := strconv.ParseUint(text, 0, 31)
		if err != nil {
			return 0, errors.New("give a whole number, or 0 for no limit")
		}
		return count, nil
	}
	size, err := humanize.ParseBytes(text)
	if err != nil || size > 1<<60 {
		return 0, errors.New("give a size such as 500MB, or 0 for no limit")
	}
	return size, nil
}

// Format writes a value as it would be typed.
func (s Setting) Format(value uint64) string {
	if s.InBytes && value > 0 {
		return strings.ReplaceAll(humanize.Bytes(value), " ", "")
	}
	return strconv.FormatUint(value, 10)
}

// A settingValue is a [Setting] of the server's, as a flag.
type settingValue struct {
	Setting
	value *uint64
}

func (v settingValue) String() string { return v.Format(*v.value) }

func (v settingValue) Set(text string) (err error) {
	*v.value, err = v.Parse(text)
	return err
}

// Type names the kind of value in a flag's help.
func (s Setting) Type() string {
	if s.InBytes {
		return "size"
	}
	return "uint"
}

// with returns the limits, with a key's own in place of the server's.
func (l Limits) with(own map[string]uint64) Limits {
	for _, setting := range Settings {
		if value, given := own[setting.Flag]; given {
			*setting.field(&l) = value
		}
	}
	return l
}

// ModelAllowance returns what who may spend on models. A caller with a key has
// that key's. An agent named without one, as in background work at its table,
// has the best of its usable keys, so that revoking it stops its spending. A
// guest has none, and a caller that is not Limited has all.
func ModelAllowance(ctx context.Context, s store.Store, who caller.Caller) (allowance caller.ModelAllowance, _ error) {
	if !who.Limited || who.IsGuest() {
		return caller.ModelAllowance{Unlimited: !who.Limited}, nil
	}
	keys, err := keysOf(ctx, s, who.Agent)
	for _, key := range keys {
		if key.Usable() && (who.Key == "" || who.Key == key.Hash) {
			allowance.Models = slices.Concat(allowance.Models, key.Models)
			allowance.Dollars = max(allowance.Dollars, key.Spend)
		}
	}
	return allowance, err
}
