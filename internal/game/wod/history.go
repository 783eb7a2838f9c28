package wod

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

func (h *handler) WodHistory(ctx context.Context, in *wodapi.WodHistoryInput) (contract.Reply[wodapi.WodHistoryOutput], error) {
	if in.Action == wodapi.HistoryActionUndo || in.Action == wodapi.HistoryActionRedo {
		return change(ctx, h, in.Chronicle, in.ExpectedVersion, func(e *chronicle.Edit, out *wodapi.WodHistoryOutput) (string, error) {
			if e.ForPlayer() {
				return "", errHistoryIsSecret()
			}
			return h.revise(e, in, out)
		})
	}
	return read(ctx, h, in.Chronicle, 0, func(b *chronicle.Book, out *wodapi.WodHistoryOutput) (string, error) {
		page := chronicle.Page{Limit: in.Limit, Cursor: in.Cursor}
		out.Stamp = bookStamp(b)
		switch {
		case in.Count != 0:
			return "", rules.Misused("count", "it goes with action undo or redo; to shorten a list, give limit")
		case in.Action == wodapi.HistoryActionXP:
			return listLedger(b, cmp.Or(in.CharacterID, b.Player.CharacterID), page, out)
		case in.CharacterID != 0:
			return "", rules.Misused("character_id", "it goes with action xp; the other lists cover the whole chronicle")
		case in.Action == wodapi.HistoryActionRolls:
			rolls, next, err := b.Rolls(page)
			out.Rolls, out.NextCursor = contract.Each(rolls, loggedRollView), next
			return listing("Rolls, newest first:", "No rolls yet.", contract.Each(rolls, loggedRollText), next), err
		case b.ForPlayer():
			return "", errHistoryIsSecret()
		}
		changes, next, err := b.Changes(page)
		if err != nil {
			return "", err
		}
		out.NextCursor = next
		out.Changes, err = h.listedChanges(b, changes)
		return listing("Changes, newest first:", "No changes yet.", contract.Each(changes, changeText), next), err
	})
}

func errHistoryIsSecret() error {
	return rules.Forbidden.Errorf("Only the storyteller lists or undoes changes.").
		Advising("A player may ask for action rolls or xp.")
}

func listLedger(b *chronicle.Book, characterID int, page chronicle.Page, out *wodapi.WodHistoryOutput) (string, error) {
	if characterID == 0 {
		return "", missing("character_id", "Each character has a ledger of their own.")
	}
	c, err := b.Character(chronicle.Who{CharacterID: characterID})
	if err != nil {
		return "", err
	}
	entries, next, err := b.Ledger(characterID, page)
	out.NextCursor = next
	out.Ledger = contract.Each(entries, func(l *chronicle.LedgerEntry) wodapi.LedgerEntry {
		return wodapi.LedgerEntry{Timestamp: timeText(l.At), Change: l.Change, XP: l.Balance, Reason: l.Reason}
	})
	lines := contract.Each(out.Ledger, func(l wodapi.LedgerEntry) string {
		return joined(": ", fmt.Sprintf("%s %+d XP, leaving %d", l.Timestamp, l.Change, l.XP), l.Reason)
	})
	return listing(fmt.Sprintf("XP ledger of %s, newest first:", c), fmt.Sprintf("%s has earned no XP.", c), lines, next), err
}

func loggedRollView(r chronicle.LoggedRoll) wodapi.LoggedRoll {
	view := wodapi.LoggedRoll{
		RollID: r.ID, Timestamp: timeText(r.At), Tool: r.Tool, Actor: r.Actor, Reason: r.Reason,
		Rolls: r.Faces, Difficulty: r.Difficulty, Outcome: wodapi.Outcome(r.Outcome), Text: r.Text,
		Secret: !r.Open, CharacterID: r.CharacterID,
	}
	if r.Outcome != "" {
		view.Successes = &r.Successes
	}
	return view
}

func loggedRollText(r chronicle.LoggedRoll) string {
	return joined(": ", fmt.Sprintf("#%d %s", r.ID, joined(", ", r.Actor, cmp.Or(r.Reason, r.Tool))), r.Text)
}
