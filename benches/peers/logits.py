#!/usr/bin/env python3
"""Checks the project's f32 logits against transformers, on real pretrained weights.

Every position and every kept piece is compared. The exit status is 1 past a difference of 1e-3.
"""

import json
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from slogan_peer import Worker, arguments
from transformers import AutoModelForMaskedLM, AutoTokenizer

MODELS = ["FacebookAI/xlm-roberta-base", "google-bert/bert-base-multilingual-cased"]
SLOGANS = Path(__file__).resolve().parents[2] / "fixtures/slogan-masks.tsv"
TOLERANCE = 1e-3


def largest_difference(program: Path, name: str, texts: list[str]) -> float:
    files = ["config.json", "tokenizer*.json", "vocab.txt", "model.safetensors"]
    folder = Path(
        name if Path(name).is_dir() else snapshot_download(name, allow_patterns=files)
    )
    worker = Worker(program, folder, "f32")
    vocabulary = AutoTokenizer.from_pretrained(folder).get_vocab()
    their_ids = torch.tensor([vocabulary[piece] for piece in worker.model["pieces"]])
    model = AutoModelForMaskedLM.from_pretrained(folder, dtype=torch.float32).eval()
    differences = []
    for text in texts:
        ours, _ = worker.ask("logits", text=text)
        theirs = model(input_ids=their_ids[ours["ids"]][None]).logits[0][:, their_ids]
        differences.append((torch.tensor(ours["logits"]) - theirs).abs().max())
    return float(torch.stack(differences).max())


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "models", nargs="*", default=MODELS, help="hub names or folders"
    )
    args = parser.parse_args()
    texts = [
        line.split("\t")[1] for line in SLOGANS.read_text("utf-8").splitlines()[1:]
    ]
    texts.append(
        "".join(texts[:8]).replace("[", "").replace("]", "")
        + "Web で 24 時間、[安心]。"
    )
    agreed = True
    for name in args.models:
        with torch.inference_mode():
            difference = largest_difference(args.worker, name, texts)
        print(
            json.dumps({"model": name, "slogans": len(texts), "difference": difference})
        )
        agreed &= difference <= TOLERANCE
    raise SystemExit(0 if agreed else 1)


if __name__ == "__main__":
    main()
