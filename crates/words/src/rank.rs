//! Picking the best of many.

use crate::Suggestion;

/// What a rewrite loses, in choosing a varied list, for each one already chosen that changes the
/// same places, that brings in the same word, and that comes from the same slogan.
const SAME_PLACE: f32 = 1.5;
const SAME_WORD: f32 = 2.0;
const SAME_SLOGAN: f32 = 2.0;

/// The places of the `top` highest finite scores, highest first; of equals, the earliest.
pub(crate) fn best(scores: &[f32], top: usize) -> Vec<usize> {
    let order = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let mut places: Vec<usize> =
        (0..scores.len()).filter(|&place| scores[place].is_finite()).collect();
    if top < places.len() {
        places.select_nth_unstable_by(top, order);
        places.truncate(top);
    }
    places.sort_unstable_by(order);
    places
}

/// The best `top` of `ranked`, preferring those unlike each other. They stay in order of score.
pub(crate) fn varied(ranked: Vec<Suggestion>, top: usize) -> Vec<Suggestion> {
    let mut merits: Vec<f32> = ranked.iter().map(|one| one.score).collect();
    let mut is_chosen = vec![false; ranked.len()];
    for _ in 0..top {
        let Some(&at) = best(&merits, 1).first() else { break };
        (is_chosen[at], merits[at]) = (true, f32::NEG_INFINITY);
        for (merit, other) in merits.iter_mut().zip(&ranked) {
            *merit -= likeness(&ranked[at], other);
        }
    }
    ranked
        .into_iter()
        .zip(is_chosen)
        .filter_map(|(one, is_chosen)| is_chosen.then_some(one))
        .collect()
}

fn likeness(a: &Suggestion, b: &Suggestion) -> f32 {
    let pairs = || a.changes.iter().flat_map(|a| b.changes.iter().map(move |b| (a, b)));
    let same_slogan = a.slogan == b.slogan;
    let same_place =
        same_slogan && a.changes.iter().map(|a| a.span).eq(b.changes.iter().map(|b| b.span));
    let same_word = pairs().any(|(a, b)| a.to.contains(&b.to) || b.to.contains(&a.to));
    let penalties = [(same_slogan, SAME_SLOGAN), (same_place, SAME_PLACE), (same_word, SAME_WORD)];
    penalties.iter().filter(|(applies, _)| *applies).map(|(_, penalty)| penalty).sum()
}
