package caller

import (
	"slices"
	"strings"
)

// A ModelAllowance is what the operator lets a caller spend on models.
type ModelAllowance struct {
	// Unlimited is the operator's own: any model, at any cost.
	Unlimited bool
	// Models are names as they follow "model:". One that ends in * stands for all that start so.
	Models []string
	// Dollars bounds all that the caller's agent has ever spent.
	Dollars float64
}

// Allows reports whether the model of a name may be used at all.
func (a ModelAllowance) Allows(model string) bool {
	return a.Unlimited || slices.ContainsFunc(a.Models, func(allowed string) bool {
		start, open := strings.CutSuffix(allowed, "*")
		return allowed == model || open && strings.HasPrefix(model, start)
	})
}

// Covers reports whether an agent that has spent so much may spend more.
func (a ModelAllowance) Covers(spentDollars float64) bool {
	return a.Unlimited || spentDollars < a.Dollars
}
