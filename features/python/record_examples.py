"""Calls every tool of the installed gametable, and writes each call with its result to FOLDER/GAME/examples.jsonl.

    python features/python/record_examples.py schemas

A call is the first example of the tool's schema, made on a new server that has been given what the example needs.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gametable
from gametable import Client

# Arguments that stand in for an example's own, where it has them.
Standins = dict[str, Any]


def codenames(server: Client, tool: str) -> Standins:
    tools = server.codenames
    game_id = tools.create_game(seed="4")["game_id"]
    if tool in ("join_game", "codenames_invite"):
        return {"game_id": game_id}
    tokens = {
        (team, role): tools.join_game(
            game_id=game_id, player_name=f"{team} {role}", player_type="USER", team=team, role=role
        )["player_token"]
        for team in ("red", "blue")
        for role in ("spymaster", "operative")
    }
    if tool == "start_game":
        return {"game_id": game_id}
    team = tools.start_game(game_id=game_id)["turn"]["team"]
    spymaster, operative = tokens[team, "spymaster"], tokens[team, "operative"]
    if tool not in ("make_guess", "end_turn"):
        return {"game_id": game_id, "player_token": spymaster, "player_tokens": [spymaster]}
    word = tools.give_clue(game_id=game_id, player_token=spymaster, word="ocean", number=2)["unrevealed"][0]
    return {"game_id": game_id, "player_token": operative, "word": word}


def chess(server: Client, tool: str) -> Standins:
    if tool == "get_tournament_status":
        server.chess.create_tournament(agentId="agent-d", playerColor="white", difficulty=1)
    if tool == "join_chess_game":
        return {"sessionId": server.table.table_create(game="chess", seats=[{"player": "me"}, {"player": "open"}])["table_id"]}
    session = server.chess.create_chess_game(aiOpponent="Negamax", playerColor="white", difficulty=1)["sessionId"]
    if tool == "review_chess_game":
        server.chess.make_chess_move(sessionId=session, move="f3")
        server.chess.resign_chess_game(sessionId=session)
    return {"sessionId": session}


def dominion(server: Client, tool: str) -> Standins:
    server.dominion.game_session(command="new", opponents=["big_money"], seed="1")
    return {}


def table(server: Client, tool: str) -> Standins:
    other = "open" if tool in ("table_join", "table_manage") else "bot:Negamax:1"
    created = server.table.table_create(game="chess", seats=[{"player": "me"}, {"player": other}], seed="1")
    return {"table_id": created["table_id"], "token": created["seats"][0]["token"]}


def arena(server: Client, tool: str) -> Standins:
    if tool == "arena_report":
        server.arena.arena_run(game="dominion", players=["bot:big_money", "random"], games=2)
        server.arena.arena_report(wait_seconds=30)
    return {}


def env(server: Client, tool: str) -> Standins:
    if tool == "env_reset":
        return {}
    server.env.env_reset(game="codenames", seeds=["1"], seats=["bot", "me", "bot", "bot"])
    return {"snapshots": server.env.env_save(ids=[1])["snapshots"]}


def wod(server: Client, tool: str) -> Standins:
    tools = server.wod
    if tool in ("create_character", "create_antagonist"):
        return {}
    tools.create_character(name="Armand", game_line="vampire", clan="Toreador")
    tools.create_character(name="Runs-at-Dusk", game_line="werewolf")
    tools.create_character(name="Imogen", game_line="mage", traits={"forces": 2, "arete": 2})
    for name in ("Sheriff", "Deputy"):
        tools.create_antagonist(name=name, template="vampire_sheriff", game_line="vampire")
    tools.add_item(character_id=1, item={"name": "Lantern", "quantity": 2})
    tools.award_xp(character_id=1, amount=20, reason="The first story")
    tools.apply_status_effect(target_type="character", target_id=1, effect_name="Watched")
    tools.apply_damage(target_type="character", target_id=1, damage_successes=2, damage_type="lethal")
    tools.spend_resource(character_id=1, resource_name="blood", amount=3)
    tools.save_world_state(location="The docks")
    for scene in ("The Missing Ghoul", "The Warehouse"):
        tools.save_story_progress(chapter="Chapter 1", scene=scene, summary="The coterie follows the ghoul's trail.")
    tools.roll_initiative_for_scene(scene_id="combat_1", actors=[{"character_id": 1}, {"npc_id": 1}])
    return {}


SCENES: dict[str, Callable[[Client, str], Standins]] = {
    scene.__name__: scene for scene in (codenames, chess, dominion, table, arena, env, wod)
}


def call(game: str, tool: dict[str, Any]) -> str:
    name = tool["name"]
    agent = "agent-d" if "tournament" in name else "ada"
    games = "all,env" if game == "env" else "all"
    with gametable.start("--store", "memory", "--games", games, "--agent", agent, "--tablebase", "off") as server:
        standins = SCENES[game](server, name) if game in SCENES else {}
        arguments = {key: standins.get(key, value) for key, value in tool["examples"][0]["input"].items()}
        output = getattr(getattr(server, game), name)(**arguments)
    return json.dumps({"tool": name, "input": arguments, "output": output}, ensure_ascii=False, separators=(",", ":"))


def record(folder: Path) -> None:
    with gametable.start("--store", "memory") as server:
        index = json.loads(server.request("resources/read", {"uri": "gametable://schemas"})["contents"][0]["text"])
    failures = []
    for game in index["games"]:
        lines = []
        for tool in game["tools"]:
            try:
                lines.append(call(game["name"], tool) + "\n")
            except gametable.Refusal as refusal:
                failures.append(f"{tool['name']}: {refusal}")
        (folder / game["name"]).mkdir(exist_ok=True)
        (folder / game["name"] / "examples.jsonl").write_text("".join(lines), encoding="utf-8")
    if failures:
        raise RuntimeError("These examples, or their scenes, were refused:\n" + "\n".join(failures))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
