"""Token ids and tokenizer speed beside transformers, for XLM-R, multilingual BERT and the Tohoku scheme.

    pip install transformers fugashi ipadic      # and Debian's mecab-ipadic
    cargo build --release -p hikifuda-pieces --example ids
    pieces.py SLOGANS.tsv

The Tohoku scheme (NFKC, MeCab with IPADIC, WordPiece) is run on a vocabulary built from the slogans. Lines whose ids
differ are listed on standard error.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

os.environ["TOKENIZERS_PARALLELISM"] = "false"

from huggingface_hub import hf_hub_download
from row import report
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from transformers import AutoTokenizer, BertJapaneseTokenizer
from transformers.models.bert_japanese.tokenization_bert_japanese import MecabTokenizer

PROGRAM = Path(__file__).parents[2] / "target/release/examples/ids"
CHECKPOINTS = [
    "FacebookAI/xlm-roberta-base",
    "google-bert/bert-base-multilingual-cased",
]


def tohoku_like(lines: list[str], folder: Path) -> Any:
    """A checkpoint folder with the paper's tokenizer settings. Half the lines make its vocabulary."""
    mecab = MecabTokenizer(mecab_dic="ipadic")
    pieces = Tokenizer(models.WordPiece())
    pieces.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    trainer = trainers.WordPieceTrainer(
        vocab_size=8000, special_tokens=specials, show_progress=False
    )
    pieces.train_from_iterator(
        (" ".join(mecab.tokenize(line)) for line in lines[::2]), trainer
    )
    pieces.model.save(str(folder))
    settings = {
        "do_lower_case": False,
        "word_tokenizer_type": "mecab",
        "subword_tokenizer_type": "wordpiece",
    }
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    (folder / "config.json").write_text(
        json.dumps({"model_type": "bert", "tokenizer_class": "BertJapaneseTokenizer"})
    )
    return BertJapaneseTokenizer(
        str(folder / "vocab.txt"), mecab_kwargs={"mecab_dic": "ipadic"}, **settings
    )


def compare(name: str, folder: Path, peer: Any, lines: list[str]) -> None:
    started = time.perf_counter()
    theirs = peer(lines)["input_ids"]
    peer_seconds = time.perf_counter() - started
    run = subprocess.run(
        [PROGRAM, folder],
        input="\n".join(lines),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    ours = [json.loads(row) for row in run.stdout.splitlines()]
    differing = [
        (line, a, b) for line, a, b in zip(lines, ours, theirs, strict=True) if a != b
    ]
    for line, *both in differing:
        print(
            name,
            line,
            *(" ".join(peer.convert_ids_to_tokens(ids)) for ids in both),
            sep="\n  ",
            file=sys.stderr,
        )
    report(
        f"tokenizing, {name}",
        len(lines) / float(run.stderr),
        len(lines) / peer_seconds,
        f"transformers {type(peer).__name__}, one thread",
        "slogans/s",
        None,
        f"equal ids on {len(lines) - len(differing)} of {len(lines)} slogans",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "slogans", type=Path, help="a TSV file whose last column is the text"
    )
    rows = (
        parser.parse_args()
        .slogans.read_text(encoding="utf-8")
        .rstrip("\n")
        .split("\n")[1:]
    )
    lines = [row.split("\t")[-1] for row in rows]
    for name in CHECKPOINTS:
        peer = AutoTokenizer.from_pretrained(name)
        compare(name, Path(hf_hub_download(name, "config.json")).parent, peer, lines)
    with tempfile.TemporaryDirectory() as folder:
        compare(
            "MeCab and WordPiece", Path(folder), tohoku_like(lines, Path(folder)), lines
        )


if __name__ == "__main__":
    main()
