package wod

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const chroniclesPerPage = 100

func (h *handler) WodChronicles(ctx context.Context, in *wodapi.WodChroniclesInput) (contract.Reply[wodapi.WodChroniclesOutput], error) {
	shelf := h.shelf(ctx)
	var reply contract.Reply[wodapi.WodChroniclesOutput]
	heads, next, err := manageChronicles(ctx, shelf, in)
	if err != nil {
		return reply, refusal(err)
	}
	current, err := shelf.Current(ctx)
	if err != nil {
		return reply, err
	}
	summaries := contract.Each(heads, func(head chronicle.Head) wodapi.ChronicleSummary {
		return wodapi.ChronicleSummary{
			Name: head.Name, URI: wodapi.ChronicleURI(wodapi.ChronicleParams{Chronicle: head.Name}),
			Rules: wodapi.RuleSet(head.Rules), Version: head.Version, Default: chronicle.SameName(head.Name, current), Unused: head.Unused,
		}
	})
	reply.Data = wodapi.WodChroniclesOutput{Chronicles: summaries, NextCursor: next, DefaultChronicle: current}
	heading := map[wodapi.ChronicleAction]string{
		wodapi.ChronicleActionList: "Chronicles:", wodapi.ChronicleActionCreate: "Created:", wodapi.ChronicleActionRename: "Renamed:",
		wodapi.ChronicleActionUse: "Now current:",
	}[in.Action]
	reply.Text = listing(heading, "No more chronicles.", contract.Each(summaries, func(c wodapi.ChronicleSummary) string {
		return fmt.Sprintf("%s (%s rules, version %d)", c.Name, c.Rules, c.Version)
	}), 0) + fmt.Sprintf("\nCalls use '%s' unless they pass another name as chronicle.", current)
	if next != "" {
		reply.Text += fmt.Sprintf("\nThere is more: pass cursor %q.", next)
	}
	return reply, nil
}

func manageChronicles(ctx context.Context, shelf chronicle.Shelf, in *wodapi.WodChroniclesInput) (heads []chronicle.Head, next string, err error) {
	name := cmp.Or(in.Name, in.Chronicle)
	var head chronicle.Head
	switch {
	case in.Action == wodapi.ChronicleActionList && (in.Name != "" || in.NewName != "" || in.Rules != ""):
		err = missing("action", "Say create, rename or use; a list takes no name or rules.")
	case in.Action == wodapi.ChronicleActionList:
		return shelf.List(ctx, "", in.Cursor, chroniclesPerPage)
	case in.Action != wodapi.ChronicleActionRename && name == "":
		err = missing("name", "")
	case in.Action == wodapi.ChronicleActionCreate:
		var set rules.Set
		if set, err = rules.SetNamed(cmp.Or(string(in.Rules), shelf.Rules.Name)); err == nil {
			head, err = shelf.Create(ctx, name, set)
		}
	case in.Action == wodapi.ChronicleActionUse && (in.NewName != "" || in.Rules != ""):
		err = rules.Misused("action", "use takes only a name")
	case in.Action == wodapi.ChronicleActionUse:
		head, err = shelf.Use(ctx, name)
	case in.NewName == "":
		err = missing("new_name", "")
	case in.Rules != "":
		err = rules.Invalid("rules", "a chronicle keeps the rule set that it was created with")
	default:
		if name == "" {
			name, err = shelf.Current(ctx)
		}
		if err == nil {
			head, err = shelf.Rename(ctx, name, in.NewName, in.ExpectedVersion)
		}
	}
	return []chronicle.Head{head}, "", err
}

// warnOfOtherChronicles returns a notice for the call that begins the default
// chronicle, in case the caller only forgot to name another.
func warnOfOtherChronicles(ctx context.Context, shelf chronicle.Shelf, begun chronicle.Head) (string, error) {
	const mentioned = 5
	heads, _, err := shelf.List(ctx, "", "", mentioned)
	others := slices.DeleteFunc(contract.Each(heads, func(head chronicle.Head) string { return head.Name }), shelf.IsDefault)
	if len(others) == 0 {
		return "", err
	}
	advice := fmt.Sprintf(" If you meant %s, make it current with wod_chronicles, action use.", strings.Join(others, " or "))
	return fmt.Sprintf("This began the chronicle '%s', under %s rules.", begun.Name, begun.Rules) + contract.Advice(ctx, advice), err
}
