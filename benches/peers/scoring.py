#!/usr/bin/env python3
"""Full classifier passes a second: the project, PyTorch and ONNX Runtime, on a trained model.

The runtimes take turns on the same batches: one slogan with 128 different words in its gap.
The first run also exports the model to ONNX, which `--prepare` does alone.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from row import report
from slogan_peer import Peer, Worker, arguments, filled, timed
from torch import Tensor

BATCH = 128
Timer = Callable[[Tensor], float]


def int8_session(folder: Path) -> Any:
    """ONNX Runtime with int8 weights. The export is kept for later runs."""
    checksum = json.loads((folder / "hikifuda-model.json").read_text("utf-8"))[
        "weights"
    ]
    path = Path(tempfile.gettempdir()) / f"hikifuda-peer-{checksum}.onnx"
    if not path.exists():
        with tempfile.TemporaryDirectory() as scratch:
            plain, quantised = Path(scratch, "f32.onnx"), Path(scratch, "int8.onnx")
            torch.onnx.export(
                Peer(folder),
                (torch.randint(10, 99, (BATCH, 12)),),
                plain,
                input_names=["ids"],
                dynamic_shapes=[{0: "batch", 1: "tokens"}],
                external_data=False,
                verbose=False,
            )
            graph = onnx.load(plain)
            del graph.graph.value_info[
                :
            ]  # The quantiser rejects the exporter's shape notes.
            onnx.save(graph, plain)
            quantize_dynamic(
                plain,
                quantised,
                weight_type=QuantType.QInt8,
                op_types_to_quantize=["MatMul"],
            )
            quantised.rename(path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # Otherwise its idle threads would slow whichever runtime comes next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options)


def in_bf16(folder: Path) -> Peer:
    peer = Peer(folder)
    peer.encoder.bfloat16()
    return peer


def products_alone(peer: Peer, ids: Tensor) -> float:
    """The seconds that a pass's matrix products take with nothing between them."""
    weights = [
        m.weight for m in peer.encoder.modules() if isinstance(m, torch.nn.Linear)
    ]
    rows = {
        n: torch.randn(ids.numel(), n).to(weights[0])
        for n in {w.shape[1] for w in weights}
    }
    return sum(
        timed(torch.mm, rows[weight.shape[1]], weight.T)[1] for weight in weights
    )


def rates(timers: dict[str, Timer], ids: Tensor, rounds: int) -> dict[str, float]:
    """Candidates a second: each runtime's median over alternating rounds, after one to warm up."""

    def after_a_pause(run: Timer) -> float:
        time.sleep(0.05)  # The last runtime's threads spin for a moment after its work.
        return run(ids)

    seconds = [
        {n: after_a_pause(run) for n, run in timers.items()} for _ in range(rounds + 1)
    ]
    return {
        name: len(ids) / statistics.median(s[name] for s in seconds[1:])
        for name in timers
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("model", type=Path, help="a folder made by `slogan train`")
    parser.add_argument("masks", type=Path, help="masks, as for `slogan eval`")
    parser.add_argument("--tokens", type=int, nargs="+", default=[12, 28])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--prepare", action="store_true", help="only export the ONNX model"
    )
    args = parser.parse_args()
    session = int8_session(args.model)
    if args.prepare:
        return
    worker, exact = (
        Worker(args.worker, args.model),
        Worker(args.worker, args.model, "f32"),
    )
    f32, bf16 = Peer(args.model), in_bf16(args.model)
    timers: dict[str, Timer] = {
        "ours": lambda ids: worker.ask("classify", sequences=ids.tolist())[1],
        "PyTorch bf16": lambda ids: timed(bf16, ids)[1],
        "ONNX Runtime int8": lambda ids: timed(session.run, None, {"ids": ids.numpy()})[
            1
        ],
        "limit": partial(products_alone, bf16),
        "ours in f32": lambda ids: exact.ask("classify", sequences=ids.tolist())[1],
        "PyTorch f32": lambda ids: timed(f32, ids)[1],
    }
    frames, _ = worker.ask("masks", path=str(args.masks), limit=1000)
    for tokens in args.tokens:
        frame = min(frames, key=lambda frame: abs(len(frame["ids"]) - tokens))
        with torch.inference_mode():
            rate = rates(
                timers, filled(frame, worker.model["candidates"][:BATCH]), args.rounds
            )
        work, unit = f"scoring, {len(frame['ids'])} tokens", "candidates/s"
        share = rate["ours"] / rate["limit"]
        note = f"in {worker.model['precision']}; {share:.0%} of the rate of the bf16 products alone"
        for peer, target in (
            ("PyTorch f32", 3.9),
            ("PyTorch bf16", 1.2),
            ("ONNX Runtime int8", 0.85),
        ):
            report(work, rate["ours"], rate[peer], peer, unit, target, note)
        peer = "PyTorch f32"
        report(f"{work}, f32", rate["ours in f32"], rate[peer], peer, unit, 1.5, "")


if __name__ == "__main__":
    main()
