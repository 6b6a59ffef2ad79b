#!/usr/bin/env python3
"""Times `hikifuda ads` beside the paper's method on MeCab and sumy's LexRank, and on a growing document.

    pip install fugashi ipadic numpy sumy tinysegmenter
    cargo build --release -p hikifuda-cli
    ads.py LISTINGS.jsonl...

Whole processes are timed, the best of several runs. Prints one JSON object a line. A ratio above 1 means that
hikifuda is faster, or that it grows more slowly than the target allows.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from row import report

HERE = Path(__file__).resolve().parent
OURS = HERE.parents[1] / "target" / "release" / "hikifuda"
COPIES = 40
LEXRANK = r"""
import json, sys, time
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
tokenizer, summarise = Tokenizer("japanese"), LexRankSummarizer()
start = time.perf_counter()
for row in map(json.loads, open(sys.argv[1], encoding="utf-8")):
    print([str(sentence) for sentence in summarise(PlaintextParser.from_string(row["text"], tokenizer).document, 4)])
print(time.perf_counter() - start, file=sys.stderr)
"""


def measure(runs: int, *command: str | Path) -> tuple[float, int]:
    """The least seconds and the least peak memory, in kB, of a command."""
    results = []
    for _ in range(runs):
        start = time.perf_counter()
        child = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        results.append((time.perf_counter() - start, usage.ru_maxrss))
        if status != 0:
            sys.exit(f"failed: {command}")
    return min(seconds for seconds, _ in results), min(peak for _, peak in results)


def write_rows(path: Path, texts: list[str]) -> Path:
    rows = (
        json.dumps({"id": str(at), "text": text}, ensure_ascii=False) + "\n"
        for at, text in enumerate(texts)
    )
    path.write_text("".join(rows), encoding="utf-8")
    return path


def batches(folder: Path, texts: list[str]) -> None:
    batch, count = (
        write_rows(folder / "batch.jsonl", texts * COPIES),
        len(texts) * COPIES,
    )
    ours = count / measure(3, OURS, "ads", batch, "--format", "json")[0]
    paper = count / measure(2, sys.executable, HERE / "paper_ads.py", batch)[0]
    note = f"{count} listings, all cores"
    report("ads in batch", ours, paper, "paper_ads.py", "listings/s", 2, note)
    few = write_rows(folder / "few.jsonl", texts * 4)
    done = subprocess.run(
        [sys.executable, "-c", LEXRANK, few], capture_output=True, text=True, check=True
    )
    lexrank = len(texts) * 4 / float(done.stderr.split()[-1])
    note += "; the peer's start-up is not counted"
    report("ads in batch", ours, lexrank, "sumy LexRank", "listings/s", 15, note)


def one_listing(folder: Path, text: str) -> None:
    (folder / "one.txt").write_text(text, encoding="utf-8")
    ours = measure(9, OURS, "ads", folder / "one.txt")[0]
    paper = measure(
        9,
        sys.executable,
        HERE / "paper_ads.py",
        write_rows(folder / "one.jsonl", [text]),
    )[0]
    report(
        "ads on one listing",
        ours,
        paper,
        "paper_ads.py",
        "s",
        1,
        "the listing of median length",
    )


def growth(folder: Path, texts: list[str]) -> None:
    """Each copy of a listing has its own numbers, so that its sentences are not merged as repeats."""
    lines = (
        line.replace("を", f"{copy}件を", 1).replace("の", f"の{copy}つの", 1)
        for copy in range(2, 1000)
        for text in texts
        for line in (*text.splitlines(), "")
    )
    whole = ""
    for line in lines:
        whole += line + "\n"
        if len(whole) > 1_000_000:
            break
    figures = []
    for size in (10_000, 100_000, 1_000_000):
        (folder / "long.txt").write_text(
            whole.encode()[:size].decode(errors="ignore"), encoding="utf-8"
        )
        figures.append(measure(3, OURS, "ads", folder / "long.txt"))
    for at, unit, target in ((0, "s", 15), (1, "kB", 12)):
        for name, (small, large) in zip(("10 kB", "100 kB"), pairwise(figures)):
            times = large[at] / small[at]
            work = f"ads on ten times {name}: {'time' if at == 0 else 'memory'}"
            report(
                work,
                large[at],
                target * small[at],
                f"{target} times its own on {name}",
                unit,
                1,
                f"grows {times:.1f}x",
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("listings", type=Path, nargs="+")
    rows = [
        row
        for path in parser.parse_args().listings
        for row in path.read_text(encoding="utf-8").splitlines()
    ]
    texts = [json.loads(row)["text"] for row in rows]
    with tempfile.TemporaryDirectory() as name:
        batches(Path(name), texts)
        one_listing(Path(name), sorted(texts, key=len)[len(texts) // 2])
        growth(Path(name), texts)


if __name__ == "__main__":
    main()
