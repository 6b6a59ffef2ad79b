#!/usr/bin/env python3
"""Times `hikifuda check` beside a short Python checker, and the bulk file and review page beside JSON.

    cargo build --release -p hikifuda-cli
    check.py HEADLINES.txt LISTINGS.jsonl

There is no offline checker to compare with, so the peer is the script that an operator would write: widths and
five regular expressions, a fraction of hikifuda's rules. Whole processes are timed, the best of three runs.
Prints one JSON object a line. A ratio above 1 means that hikifuda is faster.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from row import report

OURS = str(Path(__file__).resolve().parents[2] / "target" / "release" / "hikifuda")
PEER = r"""
import csv, json, re, sys, unicodedata
RULES = {name: re.compile(pattern) for name, pattern in {
    "half-width-katakana": "[｡-ﾟ]+", "symbol": "[★☆■●◆①-⑳←-↓\U0001F000-\U0001FAFF]", "repeated": r"([!?！？、。])\s*\1",
    "phone": r"0\d{1,4}-\d{1,4}-\d{3,4}", "claim": "最[大高小速安]|No\\.1|世界初|日本一|業界初|唯一|絶対|必ず|確実|100[%％]|治る|効く",
}.items()}
with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    if sys.argv[1].endswith(".csv"):
        rows = csv.reader(file)
        columns = [i for i, name in enumerate(next(rows)) if re.fullmatch(r"(Headline|Description) \d+", name)]
        lines = (row[i] for row in rows for i in columns if row[i])
    else:
        lines = (line.rstrip("\n") for line in file)
    for line in lines:
        width = sum(1 + (unicodedata.east_asian_width(c) in "WFA") for c in line)
        found = [{"rule": name, "span": m.span()} for name, rule in RULES.items() for m in rule.finditer(line)]
        print(json.dumps({"text": line, "width": width, "findings": found}, ensure_ascii=False))
"""
PEER_NAME = "Python, widths and five regular expressions"


def seconds(*command: str | Path) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        run = subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
        )
        times.append(time.perf_counter() - start)
        # Status 1 is a finding or a refused row, which real input has.
        if run.returncode > 1 or b"Traceback" in run.stderr:
            sys.exit(run.stderr.decode())
    return min(times)


def compare_checkers(work: str, unit: str, count: int, path: Path) -> None:
    ours = seconds(OURS, "check", path, "--format", "json")
    peer = seconds(sys.executable, "-c", PEER, path)
    report(
        work, count / ours, count / peer, PEER_NAME, unit, None, f"{count} in the file"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("headlines", type=Path)
    parser.add_argument("listings", type=Path)
    args = parser.parse_args()
    headlines = args.headlines.read_text(encoding="utf-8").splitlines()
    listings = args.listings.read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as name:
        lines, batch, upload = (
            Path(name) / file for file in ("lines.txt", "batch.jsonl", "upload.csv")
        )
        for work, unit, chosen in (
            ("one line", "runs/s", headlines[:1]),
            ("headlines", "lines/s", headlines * 20),
        ):
            lines.write_text("\n".join(chosen), encoding="utf-8")
            compare_checkers(f"check, {work}", unit, len(chosen), lines)

        batch.write_text("\n".join(listings * 10), encoding="utf-8")
        ads: list[str | Path] = [OURS, "ads", batch, "--url", "https://example.com/"]
        as_json = seconds(*ads, "-o", Path(name) / "ads.jsonl")
        for work, output in (
            ("a bulk file", upload),
            ("a review page", Path(name) / "review.html"),
        ):
            ours = seconds(*ads, "-o", output)
            note = "the cost of the format, so at most about 1"
            rates = (10 * len(listings) / ours, 10 * len(listings) / as_json)
            report(
                f"ads to {work}",
                *rates,
                "hikifuda ads to JSON",
                "listings/s",
                None,
                note,
            )

        header, *rows = upload.read_text(encoding="utf-8").splitlines()
        upload.write_text("\n".join([header, *rows * 15]), encoding="utf-8")
        compare_checkers("check, a bulk file", "ads/s", 15 * len(rows), upload)


if __name__ == "__main__":
    main()
