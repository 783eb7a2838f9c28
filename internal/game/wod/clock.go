package wod

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) WodAdvanceTime(ctx context.Context, in *wodapi.WodAdvanceTimeInput) (contract.Reply[wodapi.WodAdvanceTimeOutput], error) {
	return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodAdvanceTimeOutput) (string, error) {
		from, err := e.StoryTime()
		if err != nil {
			return "", err
		}
		span := rules.Span{From: from, To: from + rules.Moment(in.Minutes+in.Hours*rules.Hour+in.Days*rules.Day), Fed: in.Fed, HealWithBlood: in.SpendBlood, Audience: e.Audience()}
		if in.Until != "" {
			span.To = span.To.Next(map[wodapi.Twilight]int{wodapi.TwilightDusk: rules.Dusk, wodapi.TwilightDawn: rules.Dawn}[in.Until])
		}
		if span.To == from {
			return "", missing("hours", "Give minutes, hours, days or until. It is now "+from.String()+".")
		}
		if err := cmp.Or(e.Save(&chronicle.Clock{Now: span.To}), liveThrough(e, span, out)); err != nil {
			return "", err
		}
		open, _, err := e.Scenes(1)
		out.Stamp, out.Clock, out.Nights = stamp(e), clockView(span.To), span.Nights()
		text := fmt.Sprintf("After %s it is %s.%s%s", rules.Length(int(span.To-from)), span.To, expiredText(out.Expired), passagesText(out.Sheets))
		if len(open) > 0 {
			text += fmt.Sprintf("\nScene %s is still open; wod_end_scene closes it.", open[0].ID)
		}
		return text, err
	})
}

// liveThrough takes every sheet in play through a span.
func liveThrough(e *chronicle.Edit, span rules.Span, out *wodapi.WodAdvanceTimeOutput) error {
	characters := func(page chronicle.Page) ([]*chronicle.Character, int, error) { return e.Characters(page, false) }
	for _, list := range []func(chronicle.Page) ([]*chronicle.Character, int, error){characters, e.Antagonists} {
		for page := (chronicle.Page{Limit: listedSheets}); ; {
			sheets, next, err := list(page)
			if err != nil {
				return err
			}
			for _, c := range sheets {
				own := span
				own.Fed = span.Fed || c.NPCID != 0 // antagonists hunt offstage
				events, expired := e.Set.Live(&c.Sheet, own)
				if len(events) > 0 {
					out.Sheets = append(out.Sheets, wodapi.Passage{Who: whoView(c), Events: events})
				}
				for _, effect := range expired {
					out.Expired = append(out.Expired, expiredView(c, effect))
				}
				if err := e.Save(c); err != nil {
					return err
				}
			}
			if page.Cursor = next; next == 0 {
				break
			}
		}
	}
	return nil
}

// regenerate heals the werewolves of a scene whose round has ended.
func regenerate(e *chronicle.Edit, scene *chronicle.Scene) (passages []wodapi.Passage, err error) {
	for _, who := range scene.Cast() {
		c, err := e.Find(who)
		if err != nil {
			return nil, err
		}
		if c == nil {
			continue
		}
		healed, roll := e.Set.Regenerate(&c.Sheet, e.Die)
		var events []string
		if roll != nil {
			if _, err := record(e, c, "", "regeneration", *roll, nil); err != nil {
				return nil, err
			}
			events = append(events, "rolls to regenerate, "+roll.String())
		}
		if healed != "" {
			if err := e.Save(c); err != nil {
				return nil, err
			}
			events = append(events, fmt.Sprintf("regenerates a %s level", healed), "Health: "+c.Health.Worded(e.Audience()))
		}
		if len(events) > 0 {
			passages = append(passages, wodapi.Passage{Who: whoView(c), Events: events})
		}
	}
	return passages, nil
}

// passagesText is lines to append, or nothing.
func passagesText(passages []wodapi.Passage) string {
	return strings.Join(contract.Each(passages, func(p wodapi.Passage) string { return "\n" + p.Name + ": " + strings.Join(p.Events, "; ") }), "")
}

func clockView(now rules.Moment) wodapi.Clock {
	return wodapi.Clock{Day: now.Day(), Time: now.Time(), Night: now.Night()}
}
