//! The network against worked examples and a plain count of every pair.

use hikifuda_network::{PAPER_THRESHOLD, SentenceNetwork, Weights};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TERMS: usize = 40;

fn plain_degrees(sentences: &[Vec<usize>], weights: Weights, threshold: f64) -> Vec<usize> {
    let holders = |term| sentences.iter().filter(|sentence| sentence.contains(&term)).count();
    let rarity: Vec<_> = (0..TERMS)
        .map(|term| (sentences.len() as f64 / holders(term).max(1) as f64).ln())
        .collect();
    let unit = |sentence: &Vec<usize>| {
        let mut row = [0.0; TERMS];
        for &term in sentence {
            row[term] = if weights == Weights::Binary { 1.0 } else { row[term] + rarity[term] };
        }
        let norm = row.iter().map(|x| x * x).sum::<f64>().sqrt().max(1e-12);
        row.map(|x| x / norm)
    };
    let rows: Vec<_> = sentences.iter().map(unit).collect();
    let cosine = |a: usize, b: usize| rows[a].iter().zip(rows[b]).map(|(x, y)| x * y).sum::<f64>();
    (0..rows.len())
        .map(|a| (0..rows.len()).filter(|&b| a != b && cosine(a, b) >= threshold - 1e-9).count())
        .collect()
}

#[test]
fn one_noun_shared_out_of_five_reaches_the_threshold() {
    let network =
        SentenceNetwork::new([[0, 1, 2, 3, 4], [0, 5, 6, 7, 8]], Weights::Binary, PAPER_THRESHOLD);
    assert_eq!(network.degrees(), [1, 1]);
}

#[test]
fn tf_idf_ignores_a_term_that_every_sentence_holds() {
    let sentences = [["アプリ", "写真"], ["アプリ", "地図"], ["アプリ", "地図"]];
    let degrees = |weights| SentenceNetwork::new(sentences, weights, 0.2).degrees().to_vec();
    assert_eq!(degrees(Weights::Binary), [2, 2, 2]);
    assert_eq!(degrees(Weights::TfIdf), [0, 1, 1]);
}

#[test]
fn themes_are_the_connected_sets() {
    let sentences = [vec![0], vec![1], vec![0, 2], vec![], vec![2], vec![]];
    let network = SentenceNetwork::new(&sentences, Weights::Binary, 0.2);
    assert_eq!(network.graph(0..6).themes(), [vec![0, 2, 4], vec![1], vec![3], vec![5]]);
    assert_eq!(network.graph([4, 0]).edges().count(), 0);
}

#[test]
fn an_empty_document_has_no_ranking() {
    assert!(SentenceNetwork::new([[0; 0]; 0], Weights::TfIdf, 0.2).ranking().is_empty());
}

/// Visiting the five billion linked pairs would take minutes.
#[test]
fn a_term_in_every_sentence_of_a_long_document_is_counted_by_group() {
    let sentences = (1..=100_000).map(|own| [0, own]);
    let network = SentenceNetwork::new(sentences, Weights::Binary, 0.2);
    assert!(network.degrees().iter().all(|&degree| degree == 99_999));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn degrees_and_edges_equal_a_plain_count(
        sentences in vec(vec(prop_oneof![2 => Just(0), 1 => Just(1), 3 => 0..TERMS], 0..7), 0..250),
        weights in prop_oneof![Just(Weights::Binary), Just(Weights::TfIdf)],
        threshold in prop_oneof![Just(0.2), Just(0.0), Just(1.0), 0.0..1.0],
    ) {
        let expected = plain_degrees(&sentences, weights, threshold);
        let network = SentenceNetwork::new(&sentences, weights, threshold);
        prop_assert_eq!(network.degrees(), &expected);
        let mut ends = vec![0; sentences.len()];
        network.graph(0..sentences.len()).edges().flatten().for_each(|end| ends[end] += 1);
        prop_assert_eq!(ends, expected);
    }
}
