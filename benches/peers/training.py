#!/usr/bin/env python3
"""A step of inference-time tuning and an epoch of training: the project and PyTorch in bf16.

PyTorch follows the same recipes with autocast, f32 master weights and its fused optimisers. It
gets the same pruned vocabulary, frozen embeddings, and batches of slogans of like length.
"""

import random
import statistics
import time
from pathlib import Path
from typing import Any

import torch
from row import report
from slogan_peer import Peer, Worker, arguments, timed
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

PEER = "PyTorch bf16"
TUNING_STEPS = 3
BATCHES_PER_POOL = 32


def tuning_step(
    peer: Peer, weights: list[Tensor], frame: dict[str, Any], ours: Any
) -> None:
    ids = torch.tensor(frame["ids"])
    unmasked = [at for at in range(1, len(ids) - 1) if at != frame["gap"]]
    with torch.autocast("cpu", torch.bfloat16):
        states = peer.states(ids[None])[0]
        loss = cross_entropy(peer.company(states[:1]), torch.tensor([frame["company"]]))
        loss += ours["memory"] * cross_entropy(
            peer.word(states[unmasked]), ids[unmasked]
        )
    gradients = torch.autograd.grad(loss, weights)
    norm = float(nn.utils.get_total_norm(gradients))
    with torch.no_grad():
        for weight, gradient in zip(weights, gradients, strict=True):
            weight.sub_(gradient, alpha=ours["step_size"] / norm)


def tuning(worker: Worker, folder: Path, masks: Path, slogans: int) -> None:
    peer = Peer(folder)
    linear = [m for m in peer.encoder.modules() if isinstance(m, nn.Linear)]
    weights: list[Tensor] = [p.requires_grad_() for m in linear for p in m.parameters()]
    ours, theirs = [], []
    for n, frame in enumerate(worker.ask("masks", path=str(masks), limit=slogans)[0]):
        seconds = worker.rewrite(n, "tuned", steps=TUNING_STEPS)[1]
        ours.append((seconds - worker.rewrite(n, "tuned", steps=0)[1]) / TUNING_STEPS)
        steps = [
            timed(tuning_step, peer, weights, frame, worker.model)
            for _ in range(TUNING_STEPS)
        ]
        theirs.append(statistics.mean(seconds for _, seconds in steps))
    note = (
        f"median of {slogans} slogans; PyTorch is not charged for restoring its weights"
    )
    report(
        "tuned step",
        statistics.median(ours),
        statistics.median(theirs),
        PEER,
        "s",
        1.2,
        note,
    )


def training_loss(peer: Peer, batch: list[Any]) -> Tensor:
    frames = [random.choice(example["masks"] or [example]) for example in batch]
    rows = [torch.tensor(frame["ids"]) for frame in frames]
    ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
    masked = [n for n, frame in enumerate(frames) if "gap" in frame]
    with torch.autocast("cpu", torch.bfloat16):
        states = peer.states(ids.clamp(min=0), ids >= 0)
        loss = cross_entropy(
            peer.company(states[:, 0]), torch.tensor([e["label"] for e in batch])
        )
        logits = peer.word(states[masked, [frames[n]["gap"] for n in masked]])
        return loss + cross_entropy(
            logits, torch.tensor([frames[n]["piece"] for n in masked])
        )


def peer_step_ends(
    folder: Path, examples: list[Any], size: int, rate: float
) -> list[float]:
    peer = Peer(folder).train().requires_grad_(True)
    peer.encoder.embeddings.requires_grad_(False)
    peer.word[3].weight.requires_grad_(False)
    adam = torch.optim.Adam(
        [p for p in peer.parameters() if p.requires_grad], rate, fused=True
    )
    random.shuffle(examples)
    batches = []
    for start in range(0, len(examples), size * BATCHES_PER_POOL):
        pool = sorted(
            examples[start:][: size * BATCHES_PER_POOL], key=lambda e: len(e["ids"])
        )
        batches += [pool[n : n + size] for n in range(0, len(pool), size)]
    random.shuffle(batches)
    ends = [time.perf_counter()]
    for batch in batches:
        adam.zero_grad()
        torch.autograd.backward(training_loss(peer, batch))
        adam.step()
        ends.append(time.perf_counter())
    return ends


def epoch(worker: Worker, folder: Path, corpus: Path, slogans: int) -> None:
    examples, _ = worker.ask("corpus", path=str(corpus), limit=slogans)
    companies = sorted({example["company"] for example in examples})
    candidates = set(worker.model["candidates"])
    for example in examples:
        example["label"] = companies.index(example["company"])
        example["masks"] = [
            mask for mask in example["masks"] if mask["piece"] in candidates
        ]
    ours, _ = worker.ask("train")
    theirs = peer_step_ends(folder, examples, ours["batch"], ours["rate"])
    note = f"one epoch of the corpus's first {len(examples)} slogans, optimiser set-up included"
    rates = len(examples) / ours["ends"][-1], len(examples) / (theirs[-1] - theirs[0])
    report("training epoch", *rates, PEER, "slogans/s", 1.2, note)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "model", type=Path, help="a folder made by `slogan train` on the corpus"
    )
    parser.add_argument("masks", type=Path, help="masks, as for `slogan eval`")
    parser.add_argument("corpus", type=Path, help="a table of company and text")
    parser.add_argument("--tuned", type=int, default=9, help="slogans to tune on")
    parser.add_argument(
        "--slogans", type=int, default=1536, help="slogans in the epoch"
    )
    args = parser.parse_args()
    random.seed(0)
    worker = Worker(args.worker, args.model, "bf16")
    tuning(worker, args.model, args.masks, args.tuned)
    epoch(worker, args.model, args.corpus, args.slogans)


if __name__ == "__main__":
    main()
