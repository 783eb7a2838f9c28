package hard_test

import (
	"fmt"
	"strings"
	"time"
)

const thirtyDays = 30 * 24 * 60 * 60

// writeCommonScenes makes what every game has, by one family of tools.
func (w writer) writeCommonScenes(game string, tools family) {
	scene := func(name string, play func(writer)) { w.scene(fmt.Sprint(game, ", ", tools, ": ", name), play) }
	scene("lobby with an invite", func(w writer) {
		o := w.lobby(game, tools, false)
		w.Dead = append(w.Dead, pass{o.id, text(w.manage(o, "invite", object{}), "invite")})
		w.manage(o, "withdraw_invite", object{})
		w.Invites = append(w.Invites, pass{o.id, text(w.manage(o, "invite", object{}), "invite")})
	})
	scene("private, with a guest", func(w writer) {
		o := w.lobby(game, tools, true)
		w.fill(&o, game, tools, bearer(w.t, w.url, text(w.manage(o, "invite", object{}), "invite")))
		w.play(o, tools, 2)
		w.Guests = append(w.Guests, pass{o.id, o.tokens[len(o.tokens)-1]})
	})
	scene("mid-play, with a new token and an unused link", func(w writer) {
		o := w.underWay(game, tools)
		w.ben.do("table_join", object{"table_id": o.id, "again": true})
		w.Links = append(w.Links, pass{o.id, text(w.manage(o, "seat_link", object{"seat": 1}), "link")})
	})
	scene("seats replaced", func(w writer) {
		o := w.underWay(game, tools)
		w.manage(o, "replace", object{"seat": 1, "player": "me"})
		w.manage(o, "replace", object{"seat": 2, "player": "bot"})
	})
	scene("a seat opened in mid-play", func(w writer) {
		w.manage(w.underWay(game, tools), "replace", object{"seat": 2, "player": "open"})
	})
	scene("finished by the rules, and its rematch", func(w writer) {
		o := w.underWay(game, tools)
		if game == "dominion" { // for fewer versions
			w.manage(o, "replace", object{"seat": 2, "player": "bot:big_money"})
			o.tokens = o.tokens[:1]
		}
		w.play(o, tools, 200)
		w.host.await(o.id, finished)
		w.manage(o, "rematch", object{})
	})
	scene("resigned", func(w writer) {
		o := w.underWay(game, tools)
		token := o.tokens[len(o.tokens)-1]
		switch {
		case tools == tableTools:
			w.ben.do("table_manage", object{"table_id": o.id, "command": "resign", "token": token})
		case game == "chess":
			w.ben.do("resign_chess_game", object{"sessionId": o.id, "playerToken": token})
		case game == "dominion":
			w.ben.do("game_session", object{"command": "end", "gameId": o.id, "playerToken": token})
		default:
			w.ben.do("codenames_manage", object{"command": "resign", "game_id": o.id, "player_token": token})
		}
	})
	scene("ended by the host", func(w writer) {
		o := w.underWay(game, tools)
		switch {
		case tools == tableTools || game == "chess":
			w.manage(o, "end", object{})
		case game == "dominion":
			w.host.do("game_session", object{"command": "end", "gameId": o.id, "playerToken": o.tokens[0]})
		default:
			w.host.do("codenames_manage", object{"command": "end", "game_id": o.id})
		}
	})
	scene("ended in the lobby", func(w writer) { w.manage(w.lobby(game, tools, false), "end", object{}) })
}

// writeAutomaticScenes makes a game's tables with timers, bots and models.
func (w writer) writeAutomaticScenes(game string) {
	scene := func(name string, play func(writer)) { w.scene(game+": "+name, play) }
	against := func(w writer, first, second string, arguments object) opened {
		return w.create("table_create", with(with(arguments, "game", game), "seats", sides(game, first, second)))
	}
	for _, player := range []string{"bot", "random", "sampling"} {
		scene("against "+player, func(w writer) {
			w.play(against(w, "me", player, object{"seed": "kept", "turn_seconds": thirtyDays}), tableTools, 1)
		})
	}
	scene("out of time", func(w writer) {
		o := against(w, "me", "me", object{"turn_seconds": 1})
		if view := w.host.await(o.id, func(v tableView) bool { return v.Version > 2 || finished(v) }); !finished(view) {
			w.manage(o, "end", object{})
		}
	})
	scene("a bot stands in for a model", func(w writer) {
		o := against(w, "mute", "me", object{})
		w.host.await(o.id, func(v tableView) bool {
			w.play(o, tableTools, 9)
			return v.Seats[0].StandIns > 0 || finished(v)
		})
		if !finished(w.host.view(object{"table_id": o.id})) {
			w.manage(o, "end", object{})
		}
	})
	scene("at the move limit", func(w writer) {
		for seed := 0; ; seed++ { // most games of chess end sooner
			second := map[bool]string{true: "random", false: "idle"}[game == "chess"]
			o := against(w, "idle", second, object{"seed": fmt.Sprint(seed)})
			view := w.host.view(object{"table_id": o.id, "wait_seconds": 200})
			if strings.Contains(view.Result, "limit") {
				return
			}
			if seed == 20 {
				w.t.Fatalf("no game reaches its limit: %+v", view)
			}
			w.manage(o, "delete", object{})
		}
	})
	scene("rated, forfeited by a model", func(w writer) {
		w.host.do("arena_run", object{"game": game, "players": []string{"model:mute", "random"}, "games": 2, "name": game + "-mute"})
		w.awaitRun(game + "-mute")
	})
	scene("rated, lost on time", func(w writer) {
		w.host.do("arena_run", object{"game": game, "players": []string{"agent:ada", "random"}, "games": 2, "name": game + "-late", "turn_seconds": 2})
		ada := bearer(w.t, w.url, w.Key)
		for range 2 {
			o := joinRated(ada, game)
			fmt.Fprintln(w.said, o.tokens)
			w.host.await(o.id, finished)
		}
		w.awaitRun(game + "-late")
	})
}

const clubGame = "[Event \"Club\"]\n[White \"Zoë\"]\n[Black \"Ben\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 "

func (w writer) writeChessScenes() {
	computer := object{"aiOpponent": "Negamax", "playerColor": "white", "difficulty": 1}
	agents := object{"aiOpponent": "open", "playerColor": "white"}
	move := func(w writer, o opened, side int, move string) {
		arguments := object{"sessionId": o.id, "move": move}
		if o.tokens != nil {
			arguments["playerToken"] = o.tokens[side]
		}
		w.host.do("make_chess_move", arguments)
	}
	for name, arguments := range map[string]object{
		"against the computer": with(with(computer, "seed", "kept"), "name", "Zoë"),
		"as black, adaptive":   with(with(computer, "playerColor", "black"), "adaptive", true),
		"against OpenAI":       with(computer, "aiOpponent", "OpenAI"),
		"from a FEN":           with(computer, "fen", "4k3/7p/8/8/8/8/P6P/4K3 w - - 0 1"),
		"from a PGN":           with(computer, "pgn", clubGame+"*"),
	} {
		w.scene("chess: "+name, func(w writer) {
			o := w.create("create_chess_game", arguments)
			move(w, o, 0, text(w.host.do("get_board_state", object{"sessionId": o.id}), "legalMoves.0"))
		})
	}
	w.scene("chess: a take-back, and resigned to the computer", func(w writer) {
		o := w.create("create_chess_game", computer)
		for _, san := range []string{"e3", "takeback", "d3"} {
			move(w, o, 0, san)
		}
		w.host.do("resign_chess_game", object{"sessionId": o.id})
	})
	w.scene("chess: a PGN to review", func(w writer) {
		w.create("create_chess_game", object{"pgn": clubGame + "4. Qxf7# 1-0", "review": true, "playerColor": "black"})
	})
	w.scene("chess: a PGN at a table", func(w writer) {
		w.create("table_create", object{"game": "chess", "seats": seatsOf("me", "me"), "options": object{"pgn": clubGame + "*", "clockSeconds": 86400}})
	})
	w.scene("chess: clocks", func(w writer) {
		o := w.create("create_chess_game", with(with(agents, "clockSeconds", 86400), "incrementSeconds", 5))
		w.fill(&o, "chess", ownTools, w.ben)
		w.play(o, ownTools, 2)
	})
	w.scene("chess: the flag has fallen", func(w writer) {
		w.host.await(w.create("create_chess_game", with(computer, "clockSeconds", 1)).id, finished)
	})
	w.scene("chess: an open draw offer", func(w writer) {
		o := w.underWay("chess", ownTools)
		move(w, o, 0, "draw")
		w.DrawOffer = pass{o.id, o.tokens[1]}
	})
	w.scene("chess: drawn by agreement", func(w writer) {
		o := w.underWay("chess", tableTools)
		move(w, o, 0, "draw")
		move(w, o, 1, "accept")
	})
	w.scene("chess: a tournament", func(w writer) {
		tournament := w.host.do("create_tournament", object{"agentId": "club", "playerColor": "white", "difficulty": 1})
		move(w, opened{id: text(tournament, "sessions.Negamax")}, 0, "e4")
		w.host.do("resign_chess_game", object{"sessionId": text(tournament, "sessions.MCTS")})
		check(w.t, w.host.do("get_tournament_status", object{"agentId": "club"}).Decode(&w.Tournament))
	})
}

func (w writer) writeCodenamesScenes() {
	join := func(w writer, o *opened, wishes ...object) {
		for _, wish := range wishes {
			arguments := with(wish, "game_id", o.id)
			if wish["bot"] == nil {
				arguments["player_name"] = fmt.Sprint("Player ", len(o.tokens)+1)
				arguments["player_type"] = map[bool]string{true: "LLM", false: "USER"}[wish["private"] == nil]
			}
			o.keepTokens(w.host.do("join_game", arguments))
		}
	}
	leave := func(w writer, o *opened, who int, useBot bool) {
		w.host.do("codenames_manage", object{"command": "leave", "game_id": o.id, "player_token": o.tokens[who], "use_bot": useBot})
		o.tokens[who] = o.tokens[0] // which keeps the others in their places
	}
	six := []object{{"team": "blue", "role": "spymaster", "private": true}, {"team": "red"}, {"role": "operative"}, {"bot": true, "team": "red", "role": "spymaster"}, {}, {"team": "blue"}}
	started := func(w writer, arguments object, wishes ...object) opened {
		o := w.create("create_game", arguments)
		join(w, &o, wishes...)
		w.host.do("start_game", object{"game_id": o.id, "fill_with_bots": true})
		return o
	}
	w.scene("codenames: an empty lobby", func(w writer) { w.create("create_game", object{"seed": "kept", "strict_rules": true}) })
	w.scene("codenames: a lobby of six with wishes, which a seventh has left", func(w writer) {
		o := w.create("create_game", object{})
		join(w, &o, append([]object{{}, {}}, six[:5]...)...)
		leave(w, &o, 1, false)
	})
	w.scene("codenames: six in mid-play, with a hint and a pointer", func(w writer) {
		o := started(w, object{"turn_seconds": thirtyDays}, six...)
		w.play(o, ownTools, 3)
		for _, token := range o.tokens { // those who may not are refused
			must(w.host.Call(w.t.Context(), "codenames_hint", object{"game_id": o.id, "player_token": token}))
		}
		for view := w.host.view(object{"table_id": o.id}); len(view.Due) == 1 && view.Due[0] <= 3 && view.Due[0]%2 == 1; view = w.host.view(object{"table_id": o.id}) {
			w.play(o, ownTools, 1)
		}
		word := w.host.do("get_game_state", object{"game_id": o.id}).Field("unrevealed.0")
		for _, token := range o.tokens {
			must(w.host.Call(w.t.Context(), "codenames_manage", object{"command": "point", "game_id": o.id, "player_token": token, "words": []any{word}}))
		}
	})
	w.scene("codenames: one left a bot, and one a vacancy", func(w writer) {
		o := started(w, object{}, object{}, object{}, object{}, object{})
		w.play(o, ownTools, 1)
		leave(w, &o, 1, true)
		leave(w, &o, 2, false)
	})
	w.scene("codenames: played by sampling, with words of its own", func(w writer) {
		var words []string
		for letter := 'a'; letter < 'a'+25; letter++ {
			words = append(words, "ış"+string(letter)+"ık")
		}
		o := started(w, object{"words": words, "language": "tr"}, object{}, object{}, object{}, object{})
		w.host.do("codenames_play_turn", object{"game_id": o.id, "player_tokens": o.tokens})
	})
	w.scene("codenames: forfeited by a model", func(w writer) {
		o := started(w, object{"fallback": "none"}, object{}, object{}, object{}, object{})
		due := w.host.view(object{"table_id": o.id}).Due[0]
		w.manage(o, "replace", object{"seat": due, "player": "model:mute"})
		w.host.await(o.id, finished)
	})
	w.scene("codenames: six at a table, two of them awaited", func(w writer) {
		o := w.create("table_create", object{"game": "codenames", "seats": seatsOf("me", "bot", "me", "open", "me", "me")})
		w.manage(o, "remove", object{"seat": 5})
	})
}

func (w writer) writeDominionScenes() {
	w.scene("dominion: against three bots", func(w writer) {
		w.play(w.create("game_session", object{"command": "new", "edition": "2E", "seed": "kept", "seat": 2, "opponents": []string{"easy", "militia", "witch"}}), ownTools, 8)
	})
	w.scene("dominion: alone, with a choice owed", func(w writer) {
		o := w.create("game_session", object{"command": "new", "numPlayers": 1, "kingdomCards": []string{"Chapel"}})
		try := func(move string) bool {
			return must(w.host.Call(w.t.Context(), "game_execute", object{"gameId": o.id, "move": move})).Refusal == nil
		}
		try("buy Chapel")
		for turn := 0; turn < 20 && !try("play Chapel"); turn++ {
			try("end_turn")
		}
	})
	w.scene("dominion: one of three has resigned", func(w writer) {
		o := w.create("table_create", object{"game": "dominion", "seats": seatsOf("me", "me", "me")})
		w.play(o, tableTools, 3)
		w.manage(o, "resign", object{"token": o.tokens[1]})
	})
}

// writeInterruptedScenes leaves work under way, for the servers to be killed in.
func (w writer) writeInterruptedScenes(models *standIns) {
	w.scene("rated, played out", func(w writer) {
		w.host.do("arena_run", object{"game": "codenames", "players": []string{"model:small", "bot"}, "games": 2, "name": "whole", "seed": "kept"})
		w.awaitRun("whole")
	})
	w.scene("a keyed agent's model", func(w writer) {
		ada := bearer(w.t, w.url, w.Key)
		created := ada.do("table_create", object{"game": "chess", "seats": sides("chess", "small", "me")})
		w.said.Write(created.Data)
		ada.await(text(created, "table_id"), func(v tableView) bool { return v.Due[0] == 2 })
	})
	for _, game := range tableGames {
		w.scene(game+": a model is thinking", func(w writer) {
			w.create("table_create", object{"game": game, "seats": sides(game, "slow", "slow")})
		})
	}
	time.Sleep(2 * time.Second) // for those models to be asked
	for _, game := range tableGames {
		w.scene(game+": "+interrupted, func(w writer) {
			models.slowAnswers.Store(6)
			w.host.do("arena_run", object{"game": game, "players": []string{"model:slow", "random"}, "games": 2, "name": game + "-cut", "seed": "kept"})
			for deadline := time.Now().Add(time.Minute); models.slowAnswers.Load() >= 0; time.Sleep(10 * time.Millisecond) {
				if time.Now().After(deadline) {
					w.t.Fatal("the run asks no model")
				}
			}
			time.Sleep(2 * time.Second) // for the last answers to be played
			w.InterruptedRuns = append(w.InterruptedRuns, game+"-cut")
		})
	}
}
