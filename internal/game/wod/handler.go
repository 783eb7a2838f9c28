package wod

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gametable-mcp/gametable/gen/wodapi"
	"github.com/gametable-mcp/gametable/internal/game/wod/chronicle"
	"github.com/gametable-mcp/gametable/internal/game/wod/rules"
	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

type handler struct {
	// shelves is every agent's shelf, but for the agent's name.
	shelves chronicle.Shelf
	frame   func(game string) (string, error)
	pageURL func() string
	// titles are those of the tools, by name.
	titles map[string]string
}

func (h *handler) shelf(ctx context.Context) chronicle.Shelf {
	shelf := h.shelves
	shelf.Agent = caller.From(ctx).Agent
	return shelf
}

// locate returns the shelf and the name of the chronicle that a call means: for a
// player the one of their token, and otherwise the one named or the current one.
func (h *handler) locate(ctx context.Context, name string) (chronicle.Shelf, string, error) {
	who, shelf := caller.From(ctx), h.shelf(ctx)
	if who.IsGuest() {
		shelf, own, err := shelf.Admit(ctx, who.Guest)
		if err == nil && name != "" && !chronicle.SameName(name, own) {
			err = rules.Forbidden.Errorf("A player reaches only their own chronicle, which is '%s'.", own)
		}
		return shelf, own, err
	}
	if name != "" {
		return shelf, name, nil
	}
	name, err := shelf.Current(ctx)
	return shelf, name, err
}

func (h *handler) open(ctx context.Context, name string) (*chronicle.Book, error) {
	shelf, name, err := h.locate(ctx, name)
	if err != nil {
		return nil, err
	}
	return shelf.Open(ctx, name)
}

// A result is a tool's answer in both its forms. It is what a repeated request gets back.
type result[T any] struct {
	Data T
	Text string
}

// change runs work as one commit. Work fills in out and returns the reply's
// text, whose first line is also what the history says of the change.
func change[T any](ctx context.Context, h *handler, name string, expected int, work func(e *chronicle.Edit, out *T) (string, error)) (contract.Reply[T], error) {
	shelf, located, err := h.locate(ctx, name)
	if err != nil {
		return contract.Reply[T]{}, refusal(err)
	}
	// A player has been admitted, and the book confines them from here on. Their receipts stay their own.
	who := caller.From(ctx)
	who.Guest = caller.Place{}
	request := chronicle.Request{Chronicle: located, Tool: caller.RequestOf(ctx).Tool, Expected: expected}
	r, err := chronicle.Update(caller.With(ctx, who), shelf, request, func(e *chronicle.Edit) (r result[T], err error) {
		begins := name == "" && shelf.IsDefault(located) && e.Version == 1 && e.Last.Roll == 0
		if begins {
			if e.Notice, err = warnOfOtherChronicles(ctx, shelf, e.Head); err != nil {
				return r, err
			}
		}
		text, err := work(e, &r.Data)
		e.Summary, _, _ = strings.Cut(text, "\n")
		r.Text = sign(text, stamp(e))
		return r, err
	})
	return contract.Reply[T]{Data: r.Data, Text: r.Text}, refusal(err)
}

// read runs work on a chronicle as it stands, or as it stood at a version.
func read[T any](ctx context.Context, h *handler, name string, at int, work func(b *chronicle.Book, out *T) (string, error)) (contract.Reply[T], error) {
	var reply contract.Reply[T]
	b, err := h.open(ctx, name)
	if err == nil {
		err = b.Rewind(at)
	}
	if err != nil {
		return reply, refusal(err)
	}
	text, err := work(b, &reply.Data)
	reply.Text = sign(text, bookStamp(b))
	return reply, refusal(err)
}

// stamp names the version that an edit makes, so it comes after the edit's last write.
func stamp(e *chronicle.Edit) wodapi.Stamp {
	return wodapi.Stamp{Chronicle: e.Name, Version: e.NextVersion(), Notice: e.Notice}
}

func bookStamp(b *chronicle.Book) wodapi.Stamp {
	return wodapi.Stamp{Chronicle: b.Name, Version: b.Version}
}

func sign(text string, s wodapi.Stamp) string {
	if s.Notice != "" {
		text += "\n" + s.Notice
	}
	return fmt.Sprintf("%s\n[chronicle %s, version %d]", text, s.Chronicle, s.Version)
}

// mayName returns the sheet that a call names, or nil if it names none. A player's call means their own.
func mayName(b *chronicle.Book, characterID, npcID int) (*chronicle.Character, error) {
	switch {
	case characterID != 0 && npcID != 0:
		return nil, contract.InvalidArgument("npc_id", "Give character_id or npc_id, not both: characters and antagonists are numbered apart.")
	case characterID == 0 && npcID == 0 && b.ForPlayer():
		return b.InPlay(b.Player.Who())
	case characterID == 0 && npcID == 0:
		return nil, nil
	}
	return b.InPlay(chronicle.Who{CharacterID: characterID, NPCID: npcID})
}

// mustName returns the sheet that a call names.
func mustName(b *chronicle.Book, characterID, npcID int) (*chronicle.Character, error) {
	c, err := mayName(b, characterID, npcID)
	if c == nil && err == nil {
		return nil, missing("character_id", "For an antagonist, give npc_id.")
	}
	return c, err
}

// A target is a sheet named in any of the ways that the damage and effect tools take.
type target struct {
	kind                   wodapi.TargetType
	id, characterID, npcID int
}

func (t target) who() (chronicle.Who, error) {
	named := chronicle.Who{CharacterID: t.characterID, NPCID: t.npcID}
	id := cmp.Or(t.id, t.characterID, t.npcID)
	who := chronicle.Who{CharacterID: id}
	if t.kind == wodapi.TargetTypeNPC || t.kind == "" && t.npcID != 0 {
		who = chronicle.Who{NPCID: id}
	}
	switch {
	case id == 0:
		return who, missing("target_id", "Give target_type and target_id, or character_id, or npc_id.")
	case named == chronicle.Who{} && t.kind == "":
		return who, missing("target_type", "Say character or npc: the two are numbered apart.")
	case named != chronicle.Who{} && named != who:
		return who, contract.InvalidArgument("target_id", "The arguments name different targets. Give target_type and target_id, or character_id, or npc_id.")
	}
	return who, nil
}

func (t target) inPlay(b *chronicle.Book) (*chronicle.Character, error) {
	who, err := t.who()
	if err != nil {
		return nil, err
	}
	return b.InPlay(who)
}

// listing is a heading and its lines, or the words for none, and how to read on.
func listing(heading, none string, lines []string, next int) string {
	text := none
	if len(lines) > 0 {
		text = heading + "\n- " + strings.Join(lines, "\n- ")
	}
	if next != 0 {
		text += fmt.Sprintf("\nThere is more: pass cursor %d.", next)
	}
	return text
}
