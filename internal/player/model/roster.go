package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// A Roster is the models of a catalog as callers may use them. Every call to a model that is not a run's goes through [Roster.Ask].
type Roster struct {
	Catalog *Catalog
	Budget  *Budget
}

// Find returns a model on which who may spend, or a [Denial]. A caller with a
// key learns nothing of the models file beyond what it is allowed.
func (r *Roster) Find(ctx context.Context, who caller.Caller, name string) (*Model, error) {
	if err := r.Budget.Check(ctx, who, name); err != nil {
		return nil, err
	}
	found, err := r.Catalog.Find(name)
	switch {
	case err != nil && who.Limited:
		r.Budget.Log.WarnContext(ctx, "a model could not be seated", "error", err)
		return nil, Denial(fmt.Sprintf("The server cannot use the model %.60q; its log says why.", name))
	case err != nil:
		return nil, Denial(err.Error())
	}
	return found, r.Budget.Meter(who, found).Admit(ctx)
}

// Has reports whether the server has the settings and the key of a model.
func (r *Roster) Has(name string) bool {
	_, err := r.Catalog.Find(name)
	return err == nil
}

// Ask returns a model's reply at the payer's expense. Its error is a [*Failure], a [Denial] or ctx's.
func (r *Roster) Ask(ctx context.Context, payer caller.Caller, name string, request Request) (Completion, error) {
	found, err := r.Catalog.Find(name)
	if err != nil {
		return Completion{}, &Failure{Reason: "this server lacks its settings or its key", Cause: err.Error()}
	}
	defer caller.Waiting(ctx)()
	request.Meter = r.Budget.Meter(payer, found)
	return found.Ask(ctx, request)
}

// Usable returns the names of the models that the caller may seat, and the providers' prefixes under which it may name others.
func (r *Roster) Usable(ctx context.Context) (names, prefixes []string, _ error) {
	who := caller.From(ctx)
	allowance, err := r.Budget.Allowance(ctx, who)
	if err != nil {
		return nil, nil, err
	}
	filed, err := r.Catalog.Names()
	if err != nil {
		r.Budget.Log.WarnContext(ctx, "the models could not be listed", "error", err)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(filed, allowance.Models...)))) {
		found, err := r.Catalog.Find(name)
		if err == nil && !strings.HasSuffix(name, "*") && r.Budget.Meter(who, found).Admit(ctx) == nil {
			names = append(names, name)
		}
	}
	return names, slices.DeleteFunc(Providers(), func(prefix string) bool { return !allowance.Allows(prefix) }), nil
}

// Withheld says why a caller who may seat none of the file's models is offered none, or returns "".
func (r *Roster) Withheld(who caller.Caller) string {
	if filed, _ := r.Catalog.Names(); len(filed) == 0 || !who.Limited || who.IsGuest() { // Usable has logged any error
		return ""
	}
	return "This server has language models, but your key may spend on none. " + HowToAllow(who.Agent)
}

// HowToAllow says how an agent with a key is given models.
func HowToAllow(agent string) string {
	return fmt.Sprintf("The server's operator can allow those that have prices: gametable keys set %q --allow-models NAME --spend DOLLARS", agent)
}
