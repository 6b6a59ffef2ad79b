#!/usr/bin/env python3
"""Word vectors beside gensim and numpy: skip-gram training, and nearest words.

    pip install gensim scipy sudachipy
    cargo build --release -p hikifuda-cli -p hikifuda-benches
    vectors.py [--corpus TEXT --similarity PAIRS.tsv] [--seeds 1 2 3] [--only training|search]

Training needs a corpus, and takes about a minute a seed for three million words. Both sides read
the same analysed words. PAIRS.tsv has two words and a score on each line.
Prints one JSON object a line. A ratio above 1 means that hikifuda is faster.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from row import report
from scipy.stats import spearmanr
from sudachipy import Dictionary

RELEASE = Path(__file__).resolve().parents[2] / "target" / "release"
THREADS = len(os.sched_getaffinity(0))
EPOCHS, WORDS, DIMENSIONS, QUERIES, TOP = 5, 500_000, 300, 100, 10


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def run(program: str, *arguments: object) -> str:
    command = [str(RELEASE / program), *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def normal_forms() -> Callable[[str], list[str]]:
    """Cuts text as `hikifuda vectors train` does, with the dictionary that it uses."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "hikifuda"
    path = os.environ.get("HIKIFUDA_DICT") or max(
        cache.glob("sudachidict-*/system.dic")
    )
    tokenizer = Dictionary(dict=str(path)).tokenizer()
    is_mark = ("補助記号", "空白")
    return lambda text: [
        word.normalized_form().replace(" ", "_")
        for word in tokenizer.tokenize(text)
        if word.part_of_speech()[0] not in is_mark and word.surface()
    ]


def spearman(
    vectors: KeyedVectors, pairs: list[tuple[str, str, float]]
) -> tuple[float, int]:
    known = [
        (vectors.similarity(a, b), score)
        for a, b, score in pairs
        if a in vectors and b in vectors
    ]
    return float(spearmanr(*zip(*known)).statistic), len(known)


def training(corpus: Path, similarity: Path, seeds: list[int], folder: Path) -> None:
    cut = normal_forms()
    lines = [cut(line) for line in corpus.read_text(encoding="utf-8").splitlines()]
    spaced = folder / "words.txt"
    spaced.write_text(
        "".join(" ".join(line) + "\n" for line in lines), encoding="utf-8"
    )
    rows = (
        line.split("\t") for line in similarity.read_text(encoding="utf-8").splitlines()
    )
    cut_rows = ((cut(row[0]), cut(row[1]), float(row[2])) for row in rows)
    pairs = [
        (a[0], b[0], score)
        for a, b, score in cut_rows
        if len(a) == len(b) == 1 and a != b
    ]

    seconds, scores = np.zeros(2), []
    for seed in seeds:
        output = folder / "trained.bin"
        options = ("--tokenised", "--seed", seed, "--threads", THREADS, "-o", output)
        seconds[0] += timed(
            partial(run, "hikifuda", "vectors", "train", spaced, *options)
        )[0]
        peer = Word2Vec(
            vector_size=DIMENSIONS,
            window=7,
            min_count=4,
            sg=1,
            negative=5,
            workers=THREADS,
            seed=seed,
        )
        peer.build_vocab(lines)
        seconds[1] += timed(
            partial(peer.train, lines, total_examples=len(lines), epochs=EPOCHS)
        )[0]
        ours = KeyedVectors.load_word2vec_format(output, binary=True)
        assert set(ours.key_to_index) == set(peer.wv.key_to_index), (
            "the vocabularies differ"
        )
        scores.append([spearman(ours, pairs), spearman(peer.wv, pairs)])
    mean = np.mean(scores, axis=0)
    speeds = sum(map(len, lines)) * EPOCHS * len(seeds) / seconds
    note = (
        f"our whole process against gensim's train() alone; Spearman {mean[0, 0]:.3f} against {mean[1, 0]:.3f} "
        f"on {mean[0, 1]:.0f} pairs, seeds {seeds}"
    )
    report("skip-gram training", speeds[0], speeds[1], "gensim", "words/s", 2.0, note)


def search(folder: Path) -> None:
    peer = KeyedVectors(DIMENSIONS)
    matrix = np.random.default_rng(1).standard_normal(
        (WORDS, DIMENSIONS), dtype=np.float32
    )
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    words = [f"語{row}" for row in range(WORDS)]
    peer.add_vectors(words, matrix)
    peer.save_word2vec_format(folder / "search.bin", binary=True)
    peer.fill_norms()
    mapped = folder / "search.fifu"
    run("hikifuda", "vectors", "convert", folder / "search.bin", "-o", mapped)
    rows = np.arange(QUERIES) * (WORDS // QUERIES)
    queries = [words[row] for row in rows]

    def batched() -> list[list[str]]:
        scores = matrix[rows] @ matrix.T
        scores[np.arange(QUERIES), rows] = -1
        best = np.argpartition(scores, -TOP, axis=1)[:, -TOP:]
        return [
            [words[row] for row in top[np.argsort(-line[top])]]
            for line, top in zip(scores, best)
        ]

    def one_by_one() -> list[list[str]]:
        return [
            [word for word, _ in peer.most_similar(query, topn=TOP)]
            for query in queries
        ]

    ours = json.loads(run("nearest", mapped, TOP, *queries))
    process, _ = timed(
        lambda: run("hikifuda", "vectors", "near", "--vectors", mapped, *queries)
    )
    for name, work, target in (
        ("gensim most_similar", one_by_one, 10.0),
        ("numpy, batched", batched, 1.5),
    ):
        seconds, neighbours = min(timed(work) for _ in range(3))
        same = sum(a == b for a, b in zip(ours["neighbours"], neighbours))
        note = f"best of 3, loaded; {same} of {QUERIES} lists are the same; our whole process takes {process:.2f} s"
        work_name = f"nearest {TOP} among {WORDS} x {DIMENSIONS}"
        report(
            work_name,
            QUERIES / ours["seconds"],
            QUERIES / seconds,
            name,
            "queries/s",
            target,
            note,
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--similarity", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--only", choices=["training", "search"])
    args = parser.parse_args()
    if args.only != "search" and not (args.corpus and args.similarity):
        parser.error("training needs --corpus and --similarity; or give --only search")
    with tempfile.TemporaryDirectory() as folder:
        if args.only != "search":
            training(args.corpus, args.similarity, args.seeds, Path(folder))
        if args.only != "training":
            search(Path(folder))


if __name__ == "__main__":
    main()
