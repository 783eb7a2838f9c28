"""Teaches a small model to be a Codenames operative, from the moves of the built-in bot.

    python train_operative.py OUT

A run that is stopped goes on from its last checkpoint in OUT. To save work, the model
is asked briefly: train_operative.toml has the arena ask it in the same way.
"""

import argparse
import json
import subprocess
import tempfile
import tomllib
from pathlib import Path

import gametable
import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer

BATCH = 8
TRAINED_LAYERS = 12
"""Only the top ones learn, which halves the work of a step."""
TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["after"]


def briefly(question: str) -> list[dict[str, str]]:
    """Fills in the templates from the situation that the usual question holds."""
    situation = json.loads(next(line for line in question.splitlines() if line.startswith("{")))
    history = [
        f"{turn['team']}: {turn['clue']['word']} {turn['clue']['number']}"
        + "".join(f", {card['word']} ({card['color']})" for card in turn["revealed"])
        for turn in situation["history"]
    ]
    legal_moves = ", ".join([*situation["unrevealed"], "pass"])
    prompt = TEMPLATES["prompt_template"].format(history="\n".join(history), legal_moves=legal_moves)
    return [{"role": "system", "content": TEMPLATES["system_template"]}, {"role": "user", "content": prompt}]


def bot_moves(deals: int, kept: Path) -> Dataset:
    """Has the arena play bot against bot, and returns the operatives' questions with the bot's replies."""
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder:
            arena = [gametable.find_command(), "arena", "--store", f"{folder}/lessons.db"]
            run = ["run", "codenames", "bot", "bot", "--games", str(2 * deals), "--seed", "lessons", "--name", "bots"]
            subprocess.run([*arena, *run], check=True, stdout=subprocess.DEVNULL)
            kept.write_bytes(subprocess.check_output([*arena, "export", "bots", "--bots"]))
    lines = [json.loads(line) for line in kept.read_bytes().splitlines()]
    # The two games of a pair have the same deal and the same bots, so each question comes twice.
    replies = {line["messages"][1]["content"]: line["messages"][2] for line in lines if line["role"] == "operative"}
    return Dataset.from_list([{"prompt": briefly(asked), "completion": [said]} for asked, said in replies.items()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=400)
    args = parser.parse_args()

    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32)
    model.requires_grad_(False)
    model.model.layers[-TRAINED_LAYERS:].requires_grad_(True)
    settings = SFTConfig(
        output_dir=str(args.out),
        max_steps=args.steps,
        per_device_train_batch_size=BATCH,
        train_sampling_strategy="group_by_length",
        learning_rate=3e-4,
        warmup_steps=args.steps // 20,
        max_length=None,
        use_cpu=not torch.cuda.is_available(),
        bf16=torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported(),
        gradient_checkpointing=False,
        logging_steps=10,
        save_steps=50,
        save_total_limit=1,
        report_to="none",
    )
    deals = 1 + args.steps * BATCH // 9  # A deal has about nine questions to an operative.
    args.out.mkdir(parents=True, exist_ok=True)
    lessons = bot_moves(deals, args.out / f"lessons-{deals}.jsonl")
    tokenizer = AutoTokenizer.from_pretrained(args.model)
    trainer = SFTTrainer(model=model, args=settings, train_dataset=lessons, processing_class=tokenizer)
    trainer.train(resume_from_checkpoint=any(args.out.glob("checkpoint-*")))
    trainer.save_model()


if __name__ == "__main__":
    main()
