"""The adapters and the examples, with the real libraries."""

import functools
import importlib.util
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FOOLS_MATE = {"pgn": "1. f3 e5 2. g4"}


def test_trl_calls_the_tool_and_gets_the_reward(tmp_path):
    import torch
    from datasets import Dataset
    from gametable.adapters.trl import GameEnvironment
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM
    from trl import GRPOConfig, GRPOTrainer
    from trl.chat_template_utils import qwen3_chat_template

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    tokenizer.chat_template = qwen3_chat_template  # The model's own has no tools.
    call = '<tool_call>\n{"name": "move", "arguments": {"reply": "Qh4"}}\n</tool_call>'
    script = iter([[call, "I give up."], ["I won."]])

    class Scripted(LlamaForCausalLM):
        def generate(self, input_ids, **_):
            said = tokenizer([text + tokenizer.eos_token for text in next(script)], padding=True, padding_side="right")
            return torch.cat([input_ids, torch.tensor(said["input_ids"])], dim=1)

    size = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    trainer = GRPOTrainer(
        model=Scripted(LlamaConfig(vocab_size=len(tokenizer), **size)),
        processing_class=tokenizer,
        args=GRPOConfig(
            tmp_path, max_steps=1, per_device_train_batch_size=2, num_generations=2, use_cpu=True, report_to="none"
        ),
        train_dataset=Dataset.from_list([{"prompt": [{"role": "user", "content": ""}], "seed": 1}]),
        environment_factory=functools.partial(GameEnvironment, "chess", ["random", "me"], options=FOOLS_MATE),
    )
    trainer.train()
    assert [tool.__name__ for tool in trainer.tools] == ["move"]
    assert [environment.get_reward() for environment in trainer.environments] == [1, 0]
    assert trainer.state.log_history[-1]["reward"] == 0.5


def test_openenvs_own_client_plays_a_game():
    import uvicorn
    from gametable.adapters.openenv import create_app
    from openenv.core.generic_client import GenericEnvClient

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app("chess", ["random", "me"], options=FOOLS_MATE)))
        serving = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        serving.start()
        with GenericEnvClient(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}").sync() as client:
            assert "Qh4" in client.reset(seed=1).observation["legal_moves"]
            assert client.step({"reply": "Ke5"}).observation["refused"]
            last = client.step({"reply": "Qh4"})
        server.should_exit = True
        serving.join()
    assert (last.done, last.reward) == (True, 1)


def test_inspect_plays_a_game_over_mcp(tmp_path):
    import inspect_ai
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def play(messages, *_):
        said = "\n".join(message.text for message in messages)
        seat = re.search(r"table_id is (?P<table_id>\w+), and your token (?P<token>\S+)\.", said).groupdict()
        if ": finished." in said:
            output = ModelOutput.for_tool_call("mockllm", "submit", {"answer": "Done."})
        else:
            legal = re.search(r"Legal moves[^:]*: ([^\s,;]+)", messages[-1].text)
            output = ModelOutput.for_tool_call("mockllm", "table_move", seat | {"move": legal[1] if legal else "f3"})
        output.usage = ModelUsage()
        return output

    spec = importlib.util.spec_from_file_location("inspect_chess", EXAMPLES / "inspect_chess.py")
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    model = get_model("mockllm/model", custom_outputs=play)
    [log] = inspect_ai.eval(example.chess(games=1), model=model, log_dir=str(tmp_path), display="none")
    assert log.status == "success", log.error
    assert re.search("wins|draw", log.samples[0].scores["result"].explanation)


def test_two_steps_of_training_change_the_model(tmp_path):
    from transformers import AutoModelForCausalLM

    script = EXAMPLES / "train_operative.py"
    assert len(script.read_text().splitlines()) < 100
    subprocess.run([sys.executable, script, tmp_path, "--steps", "2"], check=True)
    before, after = (AutoModelForCausalLM.from_pretrained(name).model.layers[-1].mlp for name in (MODEL, tmp_path))
    assert not before.up_proj.weight.float().equal(after.up_proj.weight.float())
