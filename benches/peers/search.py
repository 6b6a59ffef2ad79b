#!/usr/bin/env python3
"""The slogan searches, against the fastest peer's full scan and PyTorch's own early stop.

A peer's full scan takes most of a minute a slogan, so it is timed on 128 candidates and scaled to
the vocabulary. Recall needs true full scans. The project makes them, each serves every company,
and they are kept for later runs; `--prepare` makes them alone.
"""

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

import torch
from row import report
from scoring import BATCH, in_bf16, int8_session
from slogan_peer import Peer, Worker, arguments, filled, timed
from torch import Tensor

TOP = 10
Frame = dict[str, Any]


def early_stop(peer: Peer, frame: Frame, candidates: Tensor) -> Tensor:
    """Equation 4's top ten, by the project's stopping rule and batch sizes."""
    state = peer.states(torch.tensor([frame["ids"]]))[0, frame["gap"]].float()
    bounds, order = peer.word(state).log_softmax(-1)[candidates].sort(descending=True)
    products = torch.empty(0)
    while True:
        seen = len(products)
        bar = products.topk(TOP).values[-1] if seen >= TOP else -torch.inf
        size = min(
            max(TOP - seen, seen // 2, 8), 128, int((bounds[seen:] >= bar).sum())
        )
        if size == 0:
            return candidates[order[products.topk(TOP).indices]]
        scores = peer(filled(frame, candidates[order[seen : seen + size]]))[
            :, frame["company"]
        ]
        products = torch.cat([products, scores + bounds[seen : seen + size]])


def full_scan(worker: Worker, folder: Path, frame: Frame) -> Tensor:
    """The project's probability of each company for every candidate."""
    checksum = json.loads((folder / "hikifuda-model.json").read_text("utf-8"))[
        "weights"
    ]
    key = f"{checksum}-{worker.model['precision']}-{hash(tuple(frame['ids']))}"
    path = Path(tempfile.gettempdir()) / f"hikifuda-scan-{key}.pt"
    if not path.exists():
        sequences = filled(frame, worker.model["candidates"]).tolist()
        torch.save(torch.tensor(worker.ask("classify", sequences=sequences)[0]), path)
    scan: Tensor = torch.load(path)
    return scan


def overlap(ours: list[int], theirs: Tensor) -> float:
    return len(set(ours) & set(theirs.tolist())) / TOP


class Peers:
    def __init__(self, folder: Path, candidates: Tensor) -> None:
        self.bf16, self.int8, self.candidates = (
            in_bf16(folder),
            int8_session(folder),
            candidates,
        )

    def scan_seconds(self, frame: Frame) -> tuple[float, str]:
        """The faster peer's time for a full scan, and its name."""
        ids = filled(frame, self.candidates[:BATCH])
        times = []
        for _ in range(2):
            times.append((timed(self.bf16, ids)[1], "PyTorch bf16"))
            times.append(
                (
                    timed(self.int8.run, None, {"ids": ids.numpy()})[1],
                    "ONNX Runtime int8",
                )
            )
        seconds, name = min(times)
        return seconds * len(self.candidates) / BATCH, f"{name}, full scan"


def equation_4(worker: Worker, peers: Peers, frames: list[Frame]) -> None:
    ours, theirs, passes = [], [], []
    for n, frame in enumerate(frames):
        found, seconds = worker.rewrite(n, "combined")
        ours.append(seconds)
        passes.append(found["scored"])
        theirs.append(timed(early_stop, peers.bf16, frame, peers.candidates)[1])
    scan, name = peers.scan_seconds(
        sorted(frames, key=lambda f: len(f["ids"]))[len(frames) // 2]
    )
    slow = [
        statistics.quantiles(x, n=20, method="inclusive")[-1] for x in (ours, passes)
    ]
    note = (
        f"median of {len(frames)} slogans, {statistics.median(passes):.0f} passes; "
        f"95th percentile {slow[0]:.2f} s, {slow[1]:.0f} passes"
    )
    work, median = "equation 4, exact top 10", statistics.median(ours)
    report(work, median, scan, name, "s", 100, note)
    report(
        work,
        median,
        statistics.median(theirs),
        "PyTorch bf16, early stop",
        "s",
        None,
        note,
    )


def exhaustive(
    worker: Worker, peers: Peers, n: int, frame: Frame, scan: Tensor, each: int
) -> None:
    step = max(1, scan.shape[1] // each)
    times, recalls = [], []
    for company in list(range(n % step, scan.shape[1], step))[:each]:
        found, seconds = worker.rewrite(n, "exhaustive", company=company)
        times.append(seconds)
        best = peers.candidates[scan[:, company].topk(TOP).indices]
        recalls.append(overlap(found["pieces"], best))
    work = (
        f"exhaustive, top 10 of {len(peers.candidates):,}, {len(frame['ids'])} tokens"
    )
    note = f"recall {statistics.mean(recalls):.1%} over {len(recalls)} companies"
    report(work, statistics.median(times), *peers.scan_seconds(frame), "s", 10, note)


def precision(worker: Worker, exact: Worker, frames: list[Frame]) -> None:
    """How much of the top ten in f32 the default precision keeps."""
    shares = []
    for n in range(len(frames)):
        ours, theirs = (
            each.rewrite(n, "combined")[0]["pieces"] for each in (worker, exact)
        )
        shares.append(overlap(ours, torch.tensor(theirs)))
    note = f"equation 4 on {len(frames)} slogans, in {worker.model['precision']}"
    report(
        "top-10 overlap with f32",
        100 * statistics.mean(shares),
        100,
        "f32",
        "/100",
        0.95,
        note,
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("model", type=Path, help="a folder made by `slogan train`")
    parser.add_argument("masks", type=Path, help="masks, as for `slogan eval`")
    parser.add_argument(
        "--slogans", type=int, default=40, help="slogans for equation 4"
    )
    parser.add_argument(
        "--overlaps", type=int, default=20, help="of those, to repeat in f32"
    )
    parser.add_argument("--scans", type=int, default=1, help="slogans for `exhaustive`")
    parser.add_argument(
        "--companies", type=int, default=8, help="companies for each of those"
    )
    parser.add_argument(
        "--prepare", action="store_true", help="only make the full scans"
    )
    args = parser.parse_args()
    worker = Worker(args.worker, args.model)
    frames, _ = worker.ask(
        "masks", path=str(args.masks), limit=max(args.slogans, args.scans)
    )
    scans = [full_scan(worker, args.model, frame) for frame in frames[: args.scans]]
    if args.prepare:
        return
    peers = Peers(args.model, torch.tensor(worker.model["candidates"]))
    with torch.inference_mode():
        if args.slogans:
            equation_4(worker, peers, frames[: args.slogans])
            exact = Worker(args.worker, args.model, "f32")
            exact.ask("masks", path=str(args.masks), limit=len(frames))
            precision(worker, exact, frames[: args.overlaps])
        for n, scan in enumerate(scans):
            exhaustive(worker, peers, n, frames[n], scan, args.companies)


if __name__ == "__main__":
    main()
