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
