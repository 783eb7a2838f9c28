package hard_test

import (
	"fmt"
	"time"
)

// dealSince2 adds what a store of format 2 is the first to hold. The timed table
// is another agent's, since running out of time moves it in its host's lists.
func (f *fixture) dealSince2(c, timekeeper client) {
	two := []object{{"player": "me", "name": "Zoë"}, {"player": "me", "name": "Ben"}}
	seat := func(table object, number int) object {
		return object{"table_id": table["table_id"], "token": table["seats"].([]any)[number-1].(object)["token"]}
	}
	var first, timed object
	check(c.t, c.do("table_create", object{"game": "chess", "seats": two}).Decode(&first))
	for ply, move := range []string{"f3", "e5", "g4", "Qh4#"} {
		c.do("table_move", with(seat(first, ply%2+1), "move", move))
	}
	again := c.do("table_manage", with(seat(first, 2), "command", "rematch"))
	check(c.t, timekeeper.do("table_create", object{"game": "chess", "seats": two, "turn_seconds": 30}).Decode(&timed))
	f.Scenes["table"]["mated"] = seat(first, 1)
	f.Scenes["table"]["rematch"] = with(with(seat(first, 2), "table_id", again.Field("table_id")), "move", "e4")
	f.Scenes["table"]["timed"] = with(seat(timed, 1), "deadline", timed["deadline"])

	for name, scene := range f.Scenes["table"] {
		if name != "timed" {
			f.note(c, "table_view", pick(scene, "table_id", "token"), "version", "status", "seat", "seats.0.player", "seats.1.player")
		}
	}
	f.note(c, "table_view", seat(first, 1), "rematch", "seats.0.name")

	// These are long enough for patches, whole states, blocks and checkpoints.
	long := c.start("chess", 70, luck(1))
	for at := 1; at <= long.Version; at += 5 {
		f.note(c, "get_board_state", object{"sessionId": long.ID, "playerToken": long.Tokens[0], "atVersion": at}, "version", "gameState")
	}
	chronicle := c.start("wod", 110, luck(1))
	for at := 2; at <= chronicle.Version; at += 5 {
		f.note(c, "get_character", object{"chronicle": chronicle.ID, "character_id": 1, "at_version": at}, "version", "xp")
	}
}

func playOnTables(c client, scenes map[string]object) {
	for _, name := range []string{"chess", "dominion", "rematch"} {
		before := c.do("table_view", pick(scenes[name], "table_id", "token")).Field("version")
		if after := c.do("table_move", scenes[name]).Field("version"); fmt.Sprint(after) == fmt.Sprint(before) {
			c.t.Errorf("%s is still at version %v", name, after)
		}
	}
	c.expect(c.do("table_join", pick(scenes["lobby"], "table_id")), "seat", 2)
	c.expect(c.do("table_manage", with(scenes["mated"], "command", "rematch")), "table_id", scenes["rematch"]["table_id"])

	timed := c.do("table_view", pick(scenes["timed"], "table_id", "token"))
	c.expect(timed, "status", "active") // no server has run since, so none of its time is gone
	if deadline := must(time.Parse(time.RFC3339, timed.Field("deadline").(string))); time.Since(deadline) > time.Second {
		c.t.Errorf("the turn ran out at %v", deadline)
	}
}
