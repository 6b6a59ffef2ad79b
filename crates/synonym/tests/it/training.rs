use std::sync::atomic::{AtomicU64, Ordering};

use hikifuda_io::TextReader;
use hikifuda_synonym::{Corpus, Error, SkipGram, Vectors};

use crate::ANALYZER;

const FOODS: [&str; 4] = ["寿司", "蕎麦", "団子", "豆腐"];
const VEHICLES: [&str; 4] = ["電車", "バス", "船", "飛行機"];

fn corpus(texts: &[&str]) -> Result<Corpus, Error> {
    let mut corpus = Corpus::new(std::env::temp_dir())?;
    for text in texts {
        corpus.add_text(TextReader::new(text.as_bytes(), "the text", None), &ANALYZER, || {})?;
    }
    Ok(corpus)
}

fn two_topics() -> Corpus {
    let foods = FOODS.map(|food| format!("昼に食堂で{food}を食べた。\n")).concat().repeat(40);
    let vehicles = VEHICLES
        .map(|vehicle| format!("朝から{vehicle}に乗って遠くへ行く。\n"))
        .concat()
        .repeat(40);
    corpus(&[&foods, &vehicles]).unwrap()
}

fn small() -> SkipGram {
    SkipGram { dimensions: 20, window: 3, sample: 0.0, ..SkipGram::default() }
}

#[test]
fn words_in_the_same_contexts_come_out_nearest() {
    let corpus = two_topics();
    for negatives in [2, 5, 8] {
        let read = AtomicU64::new(0);
        let count = |words| _ = read.fetch_add(words, Ordering::Relaxed);
        let vectors = SkipGram { negatives, ..small() }.train(&corpus, count).unwrap();
        assert_eq!(read.into_inner(), corpus.len() * 5);
        for topic in [FOODS, VEHICLES] {
            let found = vectors.nearest(&topic, 3).unwrap();
            assert!(found.iter().flatten().all(|near| topic.contains(&near.word)), "{found:?}");
        }
    }
}

#[test]
fn one_thread_and_a_seed_decide_the_result() {
    let (corpus, pool) =
        (two_topics(), rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let train = |seed| {
        pool.install(|| SkipGram { seed, epochs: 1, ..small() }.train(&corpus, |_| {})).unwrap()
    };
    let boat = |vectors: Vectors| vectors.vector("船").unwrap().to_vec();
    assert_eq!(boat(train(1)), boat(train(1)));
    assert_ne!(boat(train(1)), boat(train(2)));
}

#[test]
fn spellings_count_together_and_rare_words_and_marks_are_left_out() {
    let corpus = corpus(&["猫、ネコ、ねこ、猫。\r\n犬、犬、犬、犬、犬。鳥。"]).unwrap();
    assert!(small().train(&corpus, |_| {}).unwrap().words().eq(["犬", "猫"]));
}

#[test]
fn a_text_with_no_line_break_loses_no_word() {
    let text = "毎日 歩数 記録 ".repeat(20_000);
    let mut corpus = Corpus::new(std::env::temp_dir()).unwrap();
    corpus.add_words(TextReader::new(text.as_bytes(), "the text", None), || {}).unwrap();
    assert_eq!(corpus.len(), 60_000);
}

#[test]
fn unusable_text_and_settings_are_refused() {
    for text in ["", "plain English"] {
        assert!(corpus(&[text]).unwrap_err().to_string().contains("without Japanese"));
    }
    let short = corpus(&["猫と犬"]).unwrap();
    assert!(matches!(
        small().train(&short, |_| {}),
        Err(Error::SmallCorpus { words: 3, min_count: 4 })
    ));
    for settings in
        [SkipGram { window: 0, ..small() }, SkipGram { learning_rate: f32::NAN, ..small() }]
    {
        assert!(matches!(settings.train(&short, |_| {}), Err(Error::Setting { .. })));
    }
}
