package chronicle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
)

// An Account tells a person what a change did.
type Account struct {
	// Names are those of the sheets that it touched.
	Names []string
	// Effects has a line for each record, such as "Mara: Blood points 10 → 9".
	Effects []string
}

// Bounds of an account, in lines, in phrases of a line, and in characters of users' text.
const maxPhrases, maxQuote = 12, 40

// Account puts a change into words.
func (h *History) Account(change *Change) (account Account, _ error) {
	s, err := h.step(change)
	if err != nil {
		return account, err
	}
	for _, r := range s.records {
		name, err := h.owner(r)
		if err != nil {
			return account, err
		}
		if name != "" && !slices.Contains(account.Names, name) {
			account.Names = append(account.Names, name)
		}
		line := strings.Join(phrase(r.parts, true), ", ")
		if line != "" && name != "" {
			line = name + ": " + line
		}
		if line != "" {
			account.Effects = append(account.Effects, line)
		}
	}
	return Account{Names: shortened(account.Names), Effects: shortened(account.Effects)}, nil
}

func shortened(phrases []string) []string {
	if len(phrases) <= maxPhrases {
		return phrases
	}
	return append(phrases[:maxPhrases], fmt.Sprintf("and %d more", len(phrases)-maxPhrases))
}

// owner returns the name on a sheet, or on that of an inventory, and otherwise nothing.
func (h *History) owner(r rewrite) (string, error) {
	if r.isSheet() {
		return cmp.Or(decoded[named](r.now).Name, decoded[named](r.was).Name), nil
	}
	if r.Kind != inventoryKind {
		return "", nil
	}
	c, err := h.book.Find(Who{CharacterID: r.ID})
	if c == nil {
		return "", err
	}
	return c.Name, nil
}

type named struct {
	Name string `json:"name"`
}

// decoded returns a stored value, or the zero one for a part that is absent.
func decoded[T any](value json.RawMessage) (result T) {
	_ = json.Unmarshal(value, &result) // it was encoded from this type
	return result
}

// phrase words the differences that mean something to a person.
func phrase(differences []difference, withSecrets bool) (phrases []string) {
	for _, d := range differences {
		words := d.recordPhrase
		if len(d.path) > 0 {
			words = func() string { return d.fieldPhrase(withSecrets) }
		}
		if text := words(); text != "" {
			phrases = append(phrases, text)
		}
	}
	return shortened(phrases)
}

// pick returns the words for a part that came, went, or did neither.
func (d difference) pick(came, went, changed string) string {
	switch {
	case d.was == nil:
		return came
	case d.now == nil:
		return went
	}
	return changed
}

// either returns the part's value after the change or, if it went, before.
func (d difference) either() json.RawMessage {
	if d.now == nil {
		return d.was
	}
	return d.now
}

// fromTo is "Rage 3 → 5", or nothing if both values read the same.
func fromTo[T any](label string, d difference, show func(T) string) string {
	was, now := show(decoded[T](d.was)), show(decoded[T](d.now))
	if was == now {
		return ""
	}
	return fmt.Sprintf("%s %s → %s", label, was, now)
}

func (d difference) recordPhrase() string {
	switch d.Kind {
	case characterKind, antagonistKind:
		return d.pick("the sheet is added", "the sheet is removed", "")
	case sceneKind:
		scene := "Scene " + decoded[Scene](d.either()).ID
		return d.pick(scene+" opens", scene+" ends", cmp.Or(fromTo(scene+":", d, turnPhrase), scene+": the order changes"))
	case clockKind:
		return fromTo("Time:", d, func(c Clock) string { return c.Now.String() })
	case worldKind:
		return "Where things stand is rewritten"
	case journalKind:
		entry := decoded[Entry](d.either())
		if entry.World != nil {
			return ""
		}
		story := fmt.Sprintf("The story entry “%s”", rules.Clip(entry.Summary, maxQuote))
		if entry.Shared {
			return story + d.pick(" is written", " is removed", " is shared")
		}
		return story + d.pick(" is written", " is removed", " is hidden")
	}
	return ""
}

func turnPhrase(s Scene) string {
	if s.Turn >= len(s.Actors) {
		return "nobody"
	}
	return fmt.Sprintf("%s in round %d", s.Actors[s.Turn].Name, s.Round)
}

func (d difference) fieldPhrase(withSecrets bool) string {
	label := rules.Title(d.path[len(d.path)-1])
	number := func(n int) string { return fmt.Sprint(n) }
	switch d.path[0] {
	case "traits", "armor", "domitor_generation":
		return fromTo(label, d, number)
	case "pools":
		return fromTo(label+" points", d, number)
	case "xp":
		return fromTo("XP", d, number)
	case "details", "name", "form":
		return cmp.Or(fromTo(label, d, func(text string) string { return cmp.Or(rules.Clip(text, maxQuote), "none") }), label+" rewritten")
	case "retired":
		return d.pick("retires", "returns to play", "")
	case "health":
		return fromTo("Health", d, healthPhrase)
	case "effects", "items":
		name := decoded[named](d.either()).Name
		return d.pick("gains "+name, "loses "+name, name+" changes")
	case "tallies":
		return fromTo("Extended rolls", d, func(tallies []rules.Tally) string { return talliesPhrase(tallies, withSecrets) })
	}
	return ""
}

func healthPhrase(h rules.Health) string {
	var counts []string
	for _, count := range []struct {
		n    int
		kind string
	}{{h.Aggravated, "aggravated"}, {h.Lethal, "lethal"}, {h.Bashing, "bashing"}, {h.Drained, "blood given"}, {h.Extra, "extra levels"}} {
		if count.n > 0 {
			counts = append(counts, fmt.Sprint(count.n, " ", count.kind))
		}
	}
	if len(counts) == 0 {
		return h.Status()
	}
	return fmt.Sprintf("%s (%s)", h.Status(), strings.Join(counts, ", "))
}

func talliesPhrase(tallies []rules.Tally, withSecrets bool) string {
	var shown []string
	for _, t := range tallies {
		if withSecrets || !t.Secret {
			shown = append(shown, fmt.Sprintf("%s at %d of %d", rules.Clip(t.Name, maxQuote), t.Successes, t.Goal))
		}
	}
	return cmp.Or(strings.Join(shown, " and "), "none")
}
