"""Write SmolLM2-135M-Instruct (Hugging Face, Apache-2.0) as an 8-bit GGUF file for llama.cpp.

    pip install gguf huggingface_hub
    python .ci/smol.py OUT.gguf [FOLDER]

FOLDER holds a model of the same family, such as a fine-tuned one, in place of the hub's.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

Weights = NDArray[np.float32]


def read_safetensors(path: Path) -> Iterator[tuple[str, Weights]]:
    """Yield each tensor. The safetensors package reads bfloat16 only with torch."""
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    header.pop("__metadata__", None)
    for name, entry in header.items():
        begin, end = entry["data_offsets"]
        raw = np.frombuffer(data, np.uint8, end - begin, start + begin)
        values = gguf.dequantize(raw, gguf.GGMLQuantizationType[entry["dtype"]])
        yield name, values.reshape(entry["shape"])


def pair_rotary_rows(weights: Weights, head_size: int) -> Weights:
    """Reorder each head's rows: transformers rotates row i with i + half, llama.cpp with its neighbour."""
    within_head = np.arange(head_size).reshape(2, -1).T.ravel()
    head_starts = np.arange(0, len(weights), head_size)
    return weights[np.add.outer(head_starts, within_head).ravel()]


def add_network(out: gguf.GGUFWriter, folder: Path) -> None:
    config = json.loads((folder / "config.json").read_text())
    layers = config["num_hidden_layers"]
    head_size = config["hidden_size"] // config["num_attention_heads"]
    out.add_block_count(layers)
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    for name, weights in read_safetensors(folder / "model.safetensors"):
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            weights = pair_rotary_rows(weights, head_size)
        ggml_name = names[name.removesuffix(".weight")] + ".weight"
        if weights.ndim == 1:
            out.add_tensor(ggml_name, weights)
        else:
            out.add_tensor(
                ggml_name, gguf.quantize(weights, eight_bits), raw_dtype=eight_bits
            )


def add_tokenizer(out: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=lambda token: ids[token])
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types(
        [
            gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL
            for token in tokens
        ]
    )
    gguf.SpecialVocab(
        folder, load_merges=True, special_token_types=["unk"]
    ).add_to_gguf(out)


def main(target: str, source: str = "") -> None:
    folder = Path(
        source
        or snapshot_download(
            MODEL,
            allow_patterns=["config.json", "tokenizer*.json", "model.safetensors"],
        )
    )
    partial = Path(target + ".part")
    out = gguf.GGUFWriter(partial, "llama")
    out.add_name(source or MODEL)
    add_network(out, folder)
    add_tokenizer(out, folder)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
    partial.replace(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
