"""An Inspect task in which a model plays chess over MCP, and the server gives the score.

    inspect eval inspect_chess.py --model openai/gpt-5
"""

import tempfile

import gametable
from inspect_ai import Task, task
from inspect_ai.agent import react
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import mcp_server_stdio, mcp_tools


@solver
def take_seat(flags: list[str], opponent: str) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        with gametable.start(*flags) as server:
            table = server.table.table_create(
                game="chess", seats=[{"player": "me"}, {"player": opponent}], seed=str(state.sample_id)
            )
        state.metadata["table_id"] = table["table_id"]
        state.user_prompt.text += f" The table_id is {table['table_id']}, and your token {table['seats'][0]['token']}."
        return state

    return solve


@scorer(metrics=[mean(), stderr()])
def result(flags: list[str]) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        with gametable.start(*flags) as server:
            table = server.table.table_view(table_id=state.metadata["table_id"])
        return Score(value=table["seats"][0].get("score", 0), explanation=table.get("result", "Left unfinished."))

    return score


@task
def chess(games: int = 4, opponent: str = "bot:Negamax:1") -> Task:
    flags = ["--store", f"{tempfile.mkdtemp()}/games.db", "--games", "chess,table"]
    server = mcp_server_stdio(name="gametable", command=gametable.find_command(), args=["serve", *flags])
    return Task(
        dataset=[Sample("Play this game of chess to its end, as White.", id=seed) for seed in range(1, games + 1)],
        setup=take_seat(flags, opponent),
        solver=react(tools=[mcp_tools(server, tools=["table_view", "table_move"])]),
        scorer=result(flags),
        message_limit=400,
    )
