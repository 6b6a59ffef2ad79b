#!/usr/bin/env python3
"""Runs hikifuda and its peers on the same work, one after another, and prints the ratios as Markdown.

    pip install -r benches/peers/requirements.txt
    all.py --listings LISTINGS.jsonl --headlines HEADLINES.txt --text CORPUS.txt --similarity PAIRS.tsv \\
        --model MODEL --masks MASKS.jsonl --slogans SLOGANS.tsv

It builds what it needs. Work whose inputs are not given is left out. Run it on an idle machine.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
INPUTS = {
    "listings": "JSON Lines with id and text",
    "headlines": "one headline a line",
    "text": "raw Japanese text, to train word vectors on",
    "similarity": "two words and a score a line",
    "model": "a folder made by `slogan train --recipe paper`",
    "masks": "masks, as for `slogan eval`",
    "slogans": "the table that the model was trained on",
}
# Each script's command line. A name in braces is one of the inputs.
SCRIPTS = [
    "ads.py {listings}",
    "check.py {headlines} {listings}",
    "vectors.py --only search",
    "vectors.py --only training --corpus {text} --similarity {similarity}",
    "scoring.py {model} {masks}",
    "search.py {model} {masks}",
    "training.py {model} {masks} {slogans}",
]


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    name = re.search(r"model name\s*: (.*)", text)
    flags = [
        flag
        for flag in ("avx2", "avx512f", "avx512_bf16", "amx_bf16")
        if flag in text.split()
    ]
    parts = [name[1] if name else platform.machine(), f"{os.cpu_count()} cores", *flags]
    return ", ".join([*parts, platform.system()])


def build(with_slogans: bool) -> None:
    packages = ["--release", "-p", "hikifuda-cli", "-p", "hikifuda-benches"]
    subprocess.run(["cargo", "build", *packages], cwd=HERE.parents[1], check=True)
    if with_slogans:
        worker = [
            "-p",
            "hikifuda-benches",
            "--features",
            "slogan",
            "--bin",
            "slogan-worker",
        ]
        subprocess.run(
            ["cargo", "xtask", "cargo", "build", "--release", *worker],
            cwd=HERE.parents[1],
            check=True,
        )


def table_row(line: str) -> str:
    row = json.loads(line)
    target = row["target"]
    verdict = (
        ""
        if target is None
        else f"{target:g}x" + ("" if row["ratio"] >= target else ", **missed**")
    )
    figures = [
        f"{row['ours']:,.10g} {row['unit']}",
        f"{row['peer_name']}: {row['peer']:,.10g}",
        f"{row['ratio']:g}x",
    ]
    return "| " + " | ".join([row["work"], *figures, verdict, row["note"]]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name, meaning in INPUTS.items():
        parser.add_argument(f"--{name}", type=Path, help=meaning)
    parser.add_argument(
        "--no-build",
        action="store_true",
        help="use the programs already in target/release",
    )
    args = parser.parse_args()
    given = {name: path for name in INPUTS if (path := getattr(args, name))}
    if not args.no_build:
        build("model" in given)
    print(
        f"{hardware()}\n\n| Work | hikifuda | Peer | Ratio | Target | Note |\n|---|---|---|---|---|---|"
    )
    for script in SCRIPTS:
        if missing := set(re.findall(r"{(\w+)}", script)) - given.keys():
            print(f"left out, for want of --{min(missing)}: {script}", file=sys.stderr)
            continue
        name, *arguments = (part.format(**given) for part in script.split())
        rows = subprocess.check_output(
            [sys.executable, HERE / name, *arguments], encoding="utf-8"
        )
        print("\n".join(map(table_row, rows.splitlines())), flush=True)


if __name__ == "__main__":
    main()
