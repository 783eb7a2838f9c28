"""Teaches a small model to be a Codenames operative, from the moves of the built-in bot.

    python train_operative.py OUT

A run that is stopped goes on from its last checkpoint in OUT.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

import gametable
import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer

BATCH = 2
TRAINED_LAYERS = 10
"""Only the top ones learn, which halves the work of a step."""


def bot_moves(deals: int) -> Dataset:
    """Has the arena play bot against bot, and returns the operatives' questions with the bot's replies."""
    with tempfile.TemporaryDirectory() as folder:
        arena = [gametable.find_command(), "arena", "--store", f"{folder}/lessons.db"]
        run = ["run", "codenames", "bot", "bot", "--games", str(2 * deals), "--seed", "lessons", "--name", "lessons"]
        subprocess.run([*arena, *run], check=True, stdout=subprocess.DEVNULL)
        exported = subprocess.check_output([*arena, "export", "lessons", "--bots"])
    lines = [json.loads(line) for line in exported.splitlines()]
    # The two games of a pair have the same deal and the same bots, so each question comes twice.
    chats = {line["messages"][-2]["content"]: line["messages"] for line in lines if line["role"] == "operative"}
    return Dataset.from_list([{"prompt": chat[:-1], "completion": chat[-1:]} for chat in chats.values()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=100)
    args = parser.parse_args()

    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32)
    model.requires_grad_(False)
    model.model.layers[-TRAINED_LAYERS:].requires_grad_(True)
    settings = SFTConfig(
        output_dir=str(args.out),
        max_steps=args.steps,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=BATCH,
        learning_rate=3e-4,
        warmup_steps=3,
        max_length=None,
        use_cpu=not torch.cuda.is_available(),
        bf16=torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported(),
        gradient_checkpointing=False,
        logging_steps=5,
        save_steps=20,
        save_total_limit=1,
        report_to="none",
    )
    # A deal has about eight questions to an operative.
    lessons = bot_moves(deals=1 + args.steps * BATCH // 6)
    tokenizer = AutoTokenizer.from_pretrained(args.model)
    trainer = SFTTrainer(model=model, args=settings, train_dataset=lessons, processing_class=tokenizer)
    trainer.train(resume_from_checkpoint=any(args.out.glob("checkpoint-*")))
    trainer.save_model()


if __name__ == "__main__":
    main()
