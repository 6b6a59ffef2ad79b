//! The rewriter on the real dictionary, with a model that likes every piece equally: what keeps
//! bad words out must not be the model's good taste.

mod cases;
mod piecewise;
mod rewrite;

use std::sync::LazyLock;

use hikifuda_morph::{Analyzer, Units};
use hikifuda_pieces::Tokenizer;
use hikifuda_words::{
    Corpus, Error, Options, PieceModel, Piecewise, Rewriter, Slogan, Suggestion, Target,
};

const COMPANIES: [&str; 3] = ["こむぎ堂", "ハヤテ運輸", "株式会社ソラマメ"];
const BAKERY: usize = 0;
const CARRIER: usize = 1;
const SLOGANS: [(usize, &str); 12] = [
    (BAKERY, "焼きたてのパンが、朝を変える。"),
    (BAKERY, "甘いパンは、こむぎ堂。"),
    (BAKERY, "パンを焼く。幸せを包む。"),
    (BAKERY, "香ばしい小麦を、毎日食べる。"),
    (BAKERY, "パンの香りで、目が覚める。"),
    (CARRIER, "荷物を運ぶ。想いを届ける。"),
    (CARRIER, "ハヤテ運輸なら、荷物が速い。"),
    (CARRIER, "荷物は、ハヤテ運輸へ。"),
    (CARRIER, "重い荷物ほど、急ぐ。"),
    (CARRIER, "トヨタの車で、荷物を運ぶ。"),
    (2, "ソラマメの豆は、ソラマメだけ。"),
    (2, "豆を選ぶなら、ソラマメ。"),
];

struct Fixture {
    analyzer: Analyzer,
    tokenizer: Tokenizer,
    corpus: Corpus,
}

/// Every kana and kanji is a piece, and so are fragments, signs and Chinese words.
static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| {
    let letters = ('ぁ'..='ー').chain('一'..='龥').map(String::from);
    let others = "<s> <pad> </s> <unk> <mask> ▁ 。 、 グルト ング 我们 时间 公司 朋友 パン"
        .split(' ')
        .map(String::from);
    let pieces: Vec<_> = others.chain(letters).map(|piece| (piece, -11.0)).collect();
    let folder = tempfile::tempdir().unwrap();
    let pieces = serde_json::json!({"model": {"vocab": pieces}}).to_string();
    std::fs::write(folder.path().join("tokenizer.json"), pieces).unwrap();
    std::fs::write(folder.path().join("config.json"), r#"{"model_type": "xlm-roberta"}"#).unwrap();
    let tokenizer = Tokenizer::open(folder.path()).unwrap();
    let analyzer = Analyzer::installed().unwrap().with_units(Units::Short);
    let corpus =
        Corpus::new(&analyzer, &tokenizer, &COMPANIES.map(String::from), &SLOGANS).unwrap();
    let corpus = corpus.with_dictionary(&analyzer, &tokenizer).unwrap();
    Fixture { analyzer, tokenizer, corpus }
});

struct Indifferent;

impl PieceModel for Indifferent {
    fn predict(&self, sentences: &[(Vec<u32>, Vec<usize>)]) -> Result<Vec<Vec<f32>>, Error> {
        let row = vec![-0.5; FIXTURE.tokenizer.size()];
        Ok(sentences.iter().flat_map(|(_, asked)| asked).map(|_| row.clone()).collect())
    }
}

fn try_rewriter(target: Target) -> Result<Rewriter<'static>, Error> {
    let Fixture { analyzer, tokenizer, corpus } = &*FIXTURE;
    Rewriter::new(analyzer, tokenizer, corpus, Piecewise::new(tokenizer, Indifferent), target)
}

fn options(top: usize) -> Options {
    let mut options = Options::default();
    options.top = top;
    options
}

fn rewrite(target: Target, slogan: &str, options: &Options) -> Vec<Suggestion> {
    let found =
        try_rewriter(target).unwrap().rewrite(&Slogan::parse(slogan).unwrap(), options).unwrap();
    assert!(!found.is_empty(), "nothing for {slogan}");
    found
}

fn words(target: Target, slogan: &str, top: usize) -> Vec<String> {
    rewrite(target, slogan, &options(top)).into_iter().map(|one| one.word).collect()
}

fn has(words: &[String], word: &str) -> bool {
    words.iter().any(|found| found == word)
}
