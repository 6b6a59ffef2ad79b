use std::fs;

use hikifuda_pieces::{Error, Tokenizer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

const BERT: (&str, &str) = ("config.json", r#"{"model_type": "bert"}"#);
const VOCABULARY: (&str, &str) = (
    "vocab.txt",
    "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n毎朝\n毎\n朝\nの\nパ\n##ン\nハ\nai\nAI\n[\n]\nMASK\n们\n",
);
const MECAB: (&str, &str) =
    ("tokenizer_config.json", r#"{"do_lower_case": false, "word_tokenizer_type": "mecab"}"#);

fn xlmr() -> Tokenizer {
    let pieces = r#"{"model": {"vocab": [["<s>", 0], ["<pad>", 0], ["</s>", 0], ["<unk>", 0], ["▁", -3], ["▁朝", -7],
        ["朝", -6], ["我们", -6], ["の", -4], ["朝の", -12], ["パン", -8], ["パ", -7], ["ン", -7], ["～", -8], ["~", -8],
        ["привет", -9], ["<mask>", 0]]}}"#;
    let folder =
        folder(&[("config.json", r#"{"model_type": "xlm-roberta"}"#), ("tokenizer.json", pieces)]);
    Tokenizer::open(folder.path()).unwrap()
}

fn spelled(tokenizer: &Tokenizer, ids: &[u32]) -> String {
    ids.iter().map(|&id| tokenizer.piece(id)).collect::<Vec<_>>().join(" ")
}

#[test]
fn sentencepiece_takes_the_likeliest_split_of_normalised_text() {
    let tokenizer = xlmr();
    assert_eq!(
        spelled(&tokenizer, &tokenizer.encode(" 朝のﾊﾟﾝ～　 𠮷𠮷の ")),
        "<s> ▁朝 の パン ～ ▁ <unk> の </s>"
    );
    assert_eq!(spelled(&tokenizer, &tokenizer.encode("")), "<s> </s>");
}

#[test]
fn only_the_start_of_a_sentence_is_marked() {
    let tokenizer = xlmr();
    assert_eq!(spelled(&tokenizer, &tokenizer.encode_fragment("朝の")), "朝 の");
    let (ids, masks) = tokenizer.encode_gaps(&["", "の", "朝 "]);
    assert_eq!(spelled(&tokenizer, &ids), "<s> ▁ <mask> の <mask> 朝 </s>");
    assert_eq!(masks, [2, 4]);
}

#[test]
fn pruning_drops_other_languages_unless_the_corpus_has_them() {
    let whole = xlmr();
    assert_eq!(spelled(&whole, &whole.japanese_pieces()), "朝 の 朝の パン パ ン");
    let pruned = whole.prune(["привет"]);
    assert!(pruned.tokenizer.id("我们").is_none() && pruned.tokenizer.id("привет").is_some());
    assert_eq!(pruned.tokenizer.piece(pruned.tokenizer.specials().mask), "<mask>");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_pruned_and_saved_tokenizer_splits_its_corpus_as_before(text in "(朝|の|パン|ン|我们|привет| |～|\\PC){0,12}") {
        let whole = xlmr();
        let pruned = whole.prune([text.as_str()]);
        let saved = folder(&[]);
        pruned.tokenizer.save(saved.path()).unwrap();
        let ids = Tokenizer::open(saved.path()).unwrap().encode(&text);
        prop_assert_eq!(ids.iter().map(|&id| pruned.kept[id as usize]).collect::<Vec<_>>(), whole.encode(&text));
    }
}

#[test]
fn bert_follows_its_configuration_and_keeps_special_names_as_text() {
    let cased = ("tokenizer_config.json", r#"{"do_lower_case": false}"#);
    let tokenizer = Tokenizer::open(folder(&[BERT, VOCABULARY, cased]).path()).unwrap();
    assert_eq!(
        spelled(&tokenizer, &tokenizer.encode_fragment("毎朝 パン AI [MASK] パス")),
        "毎 朝 パ ##ン AI [ MASK ] [UNK]"
    );
    let tokenizer = Tokenizer::open(folder(&[BERT, VOCABULARY]).path()).unwrap();
    assert_eq!(spelled(&tokenizer, &tokenizer.encode_fragment("パン AI")), "ハ ##ン ai");
}

#[test]
fn bert_reads_tokenizer_json_where_there_is_no_list() {
    let pieces = r#"{"model": {"vocab": {"朝": 5, "[PAD]": 0, "[UNK]": 1, "[CLS]": 2, "[SEP]": 3, "[MASK]": 4}}}"#;
    let tokenizer = Tokenizer::open(folder(&[BERT, ("tokenizer.json", pieces)]).path()).unwrap();
    assert_eq!(tokenizer.encode("朝"), [2, 5, 3]);
}

fn check_mecab(source: &std::path::Path) {
    let tokenizer =
        Tokenizer::open_with_mecab(folder(&[BERT, VOCABULARY, MECAB]).path(), source).unwrap();
    let saved = folder(&[]);
    tokenizer.prune([]).tokenizer.save(saved.path()).unwrap();
    for tokenizer in [tokenizer, Tokenizer::open_with_mecab(saved.path(), "nowhere").unwrap()] {
        assert_eq!(
            spelled(&tokenizer, &tokenizer.encode("毎朝の ﾊﾟﾝ")),
            "[CLS] 毎朝 の パ ##ン [SEP]"
        );
        assert!(
            tokenizer.encode_fragment(" ").is_empty() && tokenizer.encode_fragment("").is_empty()
        );
    }
}

#[test]
fn mecab_keeps_kanji_together_and_is_saved_with_the_model() {
    let source = folder(&[
        ("dicrc", "config-charset = UTF-8\n"),
        ("words.csv", "毎朝,0,0,1,名詞,*\nの,0,0,1,助詞,*\nパン,0,0,1,名詞,*\n"),
        ("matrix.def", "1 1\n0 0 0\n"),
        ("char.def", "DEFAULT 0 1 0\nSPACE 0 1 0\n0x0020 SPACE\n"),
        ("unk.def", "DEFAULT,0,0,100,*\nSPACE,0,0,100,*\n"),
    ]);
    check_mecab(source.path());
}

#[test]
#[ignore = "needs Debian's mecab-ipadic"]
fn words_are_split_with_ipadic_from_its_published_source() {
    check_mecab("/usr/share/mecab/dic/ipadic".as_ref());
}

#[test]
fn what_cannot_be_used_is_named() {
    let message = |files: &[(&str, &str)]| {
        Tokenizer::open_with_mecab(folder(files).path(), "nowhere").unwrap_err().to_string()
    };
    assert!(message(&[]).contains("has no config.json"));
    assert!(message(&[BERT]).contains("has no vocab.txt"));
    assert!(
        message(&[("config.json", r#"{"model_type": "gpt2"}"#)])
            .contains("`gpt2` model; use a BERT")
    );
    assert!(message(&[BERT, ("vocab.txt", "[PAD]\n")]).contains("it has no [UNK]"));
    assert!(message(&[BERT, VOCABULARY, MECAB]).contains("install mecab-ipadic"));
    let unidic =
        r#"{"word_tokenizer_type": "mecab", "mecab_kwargs": {"mecab_dic": "unidic_lite"}}"#;
    assert!(
        message(&[BERT, VOCABULARY, ("tokenizer_config.json", unidic)])
            .contains("mecab_dic = unidic_lite")
    );
    let newer = folder(&[("pieces.json", r#"{"version": 2, "vocabulary": 0}"#)]);
    assert!(matches!(Tokenizer::open(newer.path()), Err(Error::Version { found: 2, .. })));
}
