#!/usr/bin/env python3
"""How far `hikifuda ads --method paper` agrees with the same method on MeCab (paper_ads.py), and how fast each is.

    pip install fugashi ipadic numpy
    cargo build --release -p hikifuda-cli
    paper_titles.py DOCS.jsonl [--differences]

Prints the agreement on standard error, and the speed as one JSON object. A ratio above 1 means that hikifuda is faster.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from pathlib import Path
from typing import Any

from paper_ads import analyse, read, titles
from row import report

HERE = Path(__file__).resolve().parent
OURS = [
    str(HERE.parents[1] / "target" / "release" / "hikifuda"),
    "ads",
    "--method",
    "paper",
    "--format",
    "json",
]
PEER = [sys.executable, str(HERE / "paper_ads.py"), "--nominalise"]
COPIES = 20


def run(command: list[str]) -> list[dict[str, Any]]:
    return [
        json.loads(line)
        for line in subprocess.run(
            command, check=True, capture_output=True
        ).stdout.splitlines()
    ]


def compare(what: str, ours: list[set[str]], peer: list[set[str]]) -> None:
    both = sum(len(a & b) for a, b in zip(ours, peer, strict=True))
    mine, theirs = sum(map(len, ours)), sum(map(len, peer))
    shares = f"{both / mine:.1%} of ours, {both / theirs:.1%} of MeCab's"
    print(
        f"{what}: ours {mine}, MeCab's {theirs}, shared {both} ({shares})",
        file=sys.stderr,
    )


def letters(texts: set[str]) -> set[str]:
    folded = (unicodedata.normalize("NFKC", text) for text in texts)
    return {re.sub(r"<.*?>|[\W_]", "", text) for text in folded}


def agreement(docs: str, differences: bool) -> None:
    ours, peer = run([*OURS, docs, "--all"]), run([*PEER, docs])
    headlines, descriptions = (
        [{line["text"] for line in ad[key]} for ad in ours]
        for key in ("headlines", "descriptions")
    )
    sentences_kept = [set(row["descriptions"]) for row in peer]
    compare("descriptions", descriptions, sentences_kept)
    compare(
        "descriptions, letters only",
        [*map(letters, descriptions)],
        [*map(letters, sentences_kept)],
    )
    compare("titles", headlines, [set(row["titles"]) for row in peer])
    # Given our own top sentences, MeCab can differ only by its words and tags.
    sentences = ([node["text"] for node in ad["network"]["nodes"]] for ad in ours)
    same_input = [
        {title for text in texts for title in titles(analyse(text), True)}
        for texts in sentences
    ]
    compare("titles from the same sentences", headlines, same_input)
    for mine, theirs in zip(headlines, same_input, strict=True) if differences else ():
        for side, only in (("ours", mine - theirs), ("MeCab", theirs - mine)):
            sys.stderr.writelines(f"{side}\t{title}\n" for title in sorted(only))


def speed(docs: str) -> None:
    rows = [
        {"id": f"{copy}-{row['id']}", "text": row["text"]}
        for copy in range(COPIES)
        for row in read(docs)
    ]
    one_thread = os.environ | {"RAYON_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder) / "batch.jsonl"
        batch.write_text(
            "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows),
            encoding="utf-8",
        )

        def rate(command: list[str]) -> float:
            started = time.perf_counter()
            quietly = subprocess.DEVNULL
            subprocess.run(
                [*command, str(batch)],
                check=True,
                stdout=quietly,
                stderr=quietly,
                env=one_thread,
            )
            return len(rows) / (time.perf_counter() - started)

        ours, peer = (max(rate(command) for _ in range(3)) for command in (OURS, PEER))
    note = "one thread, whole process, best of 3"
    report(
        "the paper's method",
        ours,
        peer,
        "paper_ads.py (MeCab)",
        "listings/s",
        1.0,
        note,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("docs")
    parser.add_argument(
        "--differences",
        action="store_true",
        help="list the titles that only one side has, and skip the timing",
    )
    args = parser.parse_args()
    agreement(args.docs, args.differences)
    if not args.differences:
        speed(args.docs)


if __name__ == "__main__":
    main()
