package gametest

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cucumber/godog"
)

// A Specification is what a game's scenarios are traced to.
type Specification struct {
	Requirements []Requirement
	Departures   []Departure
}

// A Requirement needs at least one scenario with its tag.
type Requirement struct {
	// Tag is given without its @.
	Tag string
	// Section says where the specification asks for it, unless the tag is its id there.
	Section string
}

// A Departure is where the server does otherwise than the specification, on purpose.
type Departure struct {
	Specified, Instead, Reason string
}

// Tags makes a requirement of each of a specification's own ids.
func Tags(ids ...string) []Requirement {
	requirements := make([]Requirement, len(ids))
	for i, id := range ids {
		requirements[i].Tag = id
	}
	return requirements
}

// An outcome is how one scenario, or one row of an outline, went.
type outcome struct {
	name   string
	tags   []string
	failed bool
}

// A report gathers the outcomes of a run.
type report struct {
	mu       sync.Mutex
	outcomes []outcome
}

func (r *report) note(ctx context.Context, scenario *godog.Scenario, failure error) (context.Context, error) {
	noted := outcome{name: scenario.Name, failed: failure != nil}
	for _, tag := range scenario.Tags {
		noted.tags = append(noted.tags, strings.TrimPrefix(tag.Name, "@"))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outcomes = append(r.outcomes, noted)
	return ctx, nil
}

// text lists each requirement with its scenarios, then the departures and the totals.
func (r *report) text(game string, specification Specification) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "\n%-24s  Scenarios  Result\n", game)
	for _, requirement := range specification.Requirements {
		r.writeRequirement(&out, requirement)
	}
	if len(specification.Departures) > 0 {
		fmt.Fprintf(&out, "\nWhere %s departs from its specification\n", game)
	}
	for _, d := range specification.Departures {
		fmt.Fprintf(&out, "- Specified: %s\n  Instead: %s\n  Reason: %s\n", d.Specified, d.Instead, d.Reason)
	}
	failed := failures(r.outcomes)
	fmt.Fprintf(&out, "%s: %d scenarios passed, %d failed\n", game, len(r.outcomes)-failed, failed)
	return out.Bytes()
}

func (r *report) writeRequirement(out *bytes.Buffer, requirement Requirement) {
	var traced []outcome
	var names []string
	for _, o := range r.outcomes {
		if slices.Contains(o.tags, requirement.Tag) {
			traced = append(traced, o)
			names = append(names, o.name)
		}
	}
	verdict := "pass"
	if failed := failures(traced); failed > 0 {
		verdict = fmt.Sprintf("FAIL (%d)", failed)
	} else if len(traced) == 0 {
		verdict = "FAIL (no scenario)"
	}
	line := fmt.Sprintf("%-24s  %-9d  %s  %s", requirement.Tag, len(traced), verdict, requirement.Section)
	fmt.Fprintln(out, strings.TrimSpace(line))
	for _, name := range slices.Compact(names) {
		fmt.Fprintf(out, "    %s\n", name)
	}
}

func failures(outcomes []outcome) (n int) {
	for _, o := range outcomes {
		if o.failed {
			n++
		}
	}
	return n
}
