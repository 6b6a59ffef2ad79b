"""What the slogan scripts share: the project's worker, and its saved model in transformers.

Build the worker first:

    cargo build --release -p hikifuda-benches --features slogan --bin slogan-worker
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import BertConfig, BertModel

T = TypeVar("T")
WORKER = Path(__file__).resolve().parents[2] / "target/release/slogan-worker"
LAYER_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--worker", type=Path, default=WORKER, help="the slogan-worker program"
    )
    return parser


class Worker:
    """The project's library, in a process that times each request itself."""

    def __init__(self, program: Path, folder: Path, precision: str = "auto") -> None:
        self.process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.model, self.opening = self.ask(
            "open", folder=str(folder), precision=precision
        )

    def ask(self, do: str, **fields: Any) -> tuple[Any, float]:
        """The reply, and the seconds that it took."""
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"do": do, **fields}), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise SystemExit(f"the worker failed at `{do}`")
        answer = json.loads(line)
        return answer["reply"], answer["seconds"]

    def rewrite(self, mask: int, method: str, **settings: Any) -> tuple[Any, float]:
        usual = {"steps": 0, "top": 10, "full_scan": False}
        return self.ask("rewrite", mask=mask, method=method, **usual | settings)


class Peer(nn.Module):
    """A saved model as transformers' BERT, with the same pruned vocabulary and the same heads.

    Both architectures compute alike once the saved model has folded in XLM-R's position offset.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__()
        shape = json.loads((folder / "hikifuda-model.json").read_text("utf-8"))["shape"]
        ours = {
            name: t.float()
            for name, t in load_file(folder / "weights.safetensors").items()
        }
        hidden = shape["hidden"]
        config = BertConfig.from_dict(
            {
                "vocab_size": len(ours["embed.word"]),
                "hidden_size": hidden,
                "num_hidden_layers": shape["layers"],
                "num_attention_heads": shape["heads"],
                "intermediate_size": len(ours["layer.0.up.bias"]),
                "max_position_embeddings": len(ours["embed.position"]),
                "type_vocab_size": 1,
                "layer_norm_eps": shape["epsilon"],
                "attention_probs_dropout_prob": 0.0,
            }
        )
        self.encoder = BertModel(config, add_pooling_layer=False)
        self.word = nn.Sequential(
            nn.Linear(hidden, hidden),
            nn.GELU(),
            nn.LayerNorm(hidden, shape["epsilon"]),
            nn.Linear(hidden, config.vocab_size),
        )
        companies = len(ours["company.out.bias"])
        self.company = nn.Sequential(
            nn.Linear(hidden, hidden), nn.Tanh(), nn.Linear(hidden, companies)
        )
        self.load_state_dict(renamed(ours, shape["layers"]))
        self.eval().requires_grad_(False)

    def states(self, ids: Tensor, attention: Tensor | None = None) -> Tensor:
        states: Tensor = self.encoder(
            input_ids=ids, attention_mask=attention
        ).last_hidden_state
        return states

    def forward(self, ids: Tensor) -> Tensor:
        """Each sequence's log probability of each company."""
        logits: Tensor = self.company(self.states(ids)[:, 0].float())
        return logits.log_softmax(-1)


def renamed(ours: dict[str, Tensor], layers: int) -> dict[str, Tensor]:
    theirs = {
        "encoder.embeddings.word_embeddings.weight": ours["embed.word"],
        "encoder.embeddings.position_embeddings.weight": ours["embed.position"],
        "encoder.embeddings.token_type_embeddings.weight": ours["embed.word"][:1] * 0,
        "word.3.weight": ours.get("embed.output", ours["embed.word"]),
        "word.3.bias": ours["word.bias"],
    }
    parts = {
        "embed.norm": "encoder.embeddings.LayerNorm",
        "word.dense": "word.0",
        "word.norm": "word.2",
        "company.dense": "company.0",
        "company.out": "company.2",
    }
    for end in ("weight", "bias"):
        theirs |= {f"{new}.{end}": ours[f"{old}.{end}"] for old, new in parts.items()}
        for n in range(layers):
            layer = f"encoder.encoder.layer.{n}"
            for old, new in LAYER_PARTS.items():
                theirs[f"{layer}.{new}.{end}"] = ours[f"layer.{n}.{old}.{end}"]
            thirds = ours[f"layer.{n}.qkv.{end}"].chunk(3)
            for name, third in zip(("query", "key", "value"), thirds, strict=True):
                theirs[f"{layer}.attention.self.{name}.{end}"] = third
    return theirs


def filled(frame: dict[str, Any], pieces: list[int] | Tensor) -> Tensor:
    """A masked slogan, once with each piece in its gap."""
    ids = torch.tensor(frame["ids"]).repeat(len(pieces), 1)
    ids[:, frame["gap"]] = torch.as_tensor(pieces)
    return ids


def timed(run: Callable[..., T], *inputs: Any) -> tuple[T, float]:
    started = time.perf_counter()
    result = run(*inputs)
    return result, time.perf_counter() - started
