use hikifuda_synonym::{Error, Vectors};

use crate::ANALYZER;

#[test]
fn threads_and_batches_do_not_change_the_neighbours() {
    // Points on a circle: each one's neighbours are the next and the one before.
    const COUNT: usize = 9000;
    let point = |row: usize| {
        let angle = (row * 7 % COUNT) as f32 / COUNT as f32 * std::f32::consts::TAU;
        (row.to_string(), [angle.cos(), angle.sin()])
    };
    let vectors = Vectors::from_rows(2, (0..COUNT).map(point)).unwrap();
    let queries: Vec<_> = vectors.words().step_by(3000).collect();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| vectors.nearest(&queries, 20).unwrap())
    };
    let together = on(3);
    assert_eq!(together, on(1));
    assert_eq!(together[2], vectors.nearest(&queries[2..], 20).unwrap()[0]);
    assert!(together.iter().flatten().all(|near| near.similarity > 0.9999));
}

#[test]
fn an_unknown_query_is_named() {
    let vectors = Vectors::from_rows(1, [("仲間", [1.0])]).unwrap();
    assert!(
        matches!(vectors.nearest(&["友達"], 1), Err(Error::UnknownWord { word, .. }) if word == "友達")
    );
    assert_eq!(vectors.nearest(&["仲間"], usize::MAX).unwrap(), [[]]);
}

#[test]
fn nearest_nouns_pass_over_other_words() {
    let words = ["仲間", "遊ぶ", "友達", "、", "とても", "利用者", "</s>", "簡単"];
    let vectors =
        Vectors::from_rows(2, words.iter().zip(0..).map(|(word, at)| (word, [9.0, at as f32])))
            .unwrap();
    let found = vectors.nearest_nouns(&ANALYZER, &["仲間"], 3).unwrap();
    assert!(found[0].iter().map(|near| near.word).eq(["友達", "利用者", "簡単"]));
}
