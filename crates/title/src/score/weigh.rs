//! What only the whole document can tell of a line: whether it is on the subject, and how it ranks.

use hikifuda_morph::is_hiragana;
use rustc_hash::FxHashMap;

use crate::grammar::Class;
use crate::write::{Cut, Cuts, Fault, Term};

/// The sentences that open a document, where it says what the product is.
pub const OPENING: usize = 4;

/// The least probability of being usable at which a headline, and a description, is offered.
const USABLE: [f32; 2] = [0.75, 0.8];

/// The most names of paid features that are looked for.
const MOST_PAID: usize = 200;

/// Scores the lines of a document's sentences, and finds fault with those that fail in its light.
///
/// `degrees` holds each sentence's degree in the sentence network.
pub fn weigh(sentences: &mut [Cuts], degrees: &[usize]) {
    // How many sentences hold each noun, and the first that does.
    let mut spread = FxHashMap::<Term, (usize, usize)>::default();
    for (at, cuts) in sentences.iter().enumerate() {
        cuts.terms.iter().for_each(|&term| spread.entry(term).or_insert((0, at)).0 += 1);
    }
    let paid = paid_features(sentences);
    let count = sentences.len();
    let most_degree = degrees.iter().copied().max().unwrap_or(0).max(1) as f32;
    let foreignness =
        sentences.iter().filter(|cuts| cuts.is_foreign).count() as f32 / count.max(8) as f32;
    for (at, (cuts, &degree)) in sentences.iter_mut().zip(degrees).enumerate() {
        let earliness = 1.0 / (1.0 + at as f32 / 6.0);
        let centrality = (degree as f32 / most_degree).sqrt();
        for (lines, usable) in [&mut cuts.headlines, &mut cuts.descriptions].into_iter().zip(USABLE)
        {
            for cut in lines {
                let subjects = || cut.subjects.iter().filter_map(|term| spread.get(term));
                let evidence = &mut cut.evidence;
                evidence
                    .count("topicality", subjects().map(|&(count, _)| count).max().unwrap_or(0));
                evidence.flags(
                    "document",
                    &[
                        (
                            "subject from the opening",
                            subjects().any(|&(_, first)| first < OPENING.min(at)),
                        ),
                        ("short", count <= 6),
                    ],
                );
                evidence.measure("document", "centrality", centrality);
                evidence.measure("document", "earliness", earliness);
                evidence.measure("document", "foreignness", (3.0 * foreignness).min(1.0));
                if cuts.paid.is_none() && paid.iter().any(|feature| cut.text.contains(feature)) {
                    cut.fault.get_or_insert(Fault::Qualified);
                }
                if cut.probability() < usable {
                    cut.fault.get_or_insert(Fault::Weak);
                }
                cut.score = rank(cut, centrality, earliness);
            }
        }
    }
}

/// Among lines that are likely to be usable, the central, early and full ones go first, led by what the product is.
fn rank(cut: &Cut, centrality: f32, earliness: f32) -> f32 {
    let fullness = (hikifuda_platform::width(&cut.text) as f32 / 70.0).min(1.0);
    let identity = if cut.is_identity { earliness } else { 0.0 };
    2.0 * cut.probability()
        + 0.05 * centrality
        + 0.05 * earliness
        + 0.2 * fullness
        + 0.25 * identity
}

/// What the document sells only in a paid tier: the バックアップ of Proではバックアップが使えます.
///
/// A word that the document also uses freely, three times or more, is its subject and no feature.
fn paid_features(sentences: &[Cuts]) -> Vec<String> {
    let words = sentences
        .iter()
        .filter_map(|cuts| cuts.paid.as_deref())
        .flat_map(|text| text.split(['、', '・', '。', 'と', 'が', 'や', 'は']));
    let is_feature = |word: &&str| {
        word.chars().count() >= 4
            && !word.contains(is_hiragana)
            && *word != "カスタマイズ"
            && !word.is_ascii()
            && !Class::of_text(word).any(Class::PAID | Class::PRICE | Class::PRODUCT)
    };
    let is_rare = |word: &&str| {
        sentences
            .iter()
            .filter(|cuts| {
                cuts.paid.is_none() && cuts.descriptions.iter().any(|cut| cut.text.contains(word))
            })
            .nth(2)
            .is_none()
    };
    words.filter(is_feature).take(MOST_PAID).filter(is_rare).map(str::to_owned).collect()
}
