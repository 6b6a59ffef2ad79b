//! Chooses which words of an unmarked slogan to try replacing.

use crate::profile::Profile;
use crate::slogan::{MOST_MARKS, Reading, Slot};
use crate::term::Kind;

/// A word at least this foreign is worth replacing along with another.
const FOREIGN: f32 = 0.3;
/// The most words tried in one slogan: the most foreign ones.
const MOST_SLOTS: usize = 8;
/// The most words replaced together, other companies' names aside.
const MOST_TOGETHER: usize = 3;

/// Slots to fill together.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Plan {
    /// Their numbers, in the order of filling.
    pub slots: Vec<usize>,
    /// How many of them carry the company's flavour. The rest get the words likeliest to suit those.
    pub steered: usize,
    /// The foreignness of the words that stay.
    pub leftover: f32,
}

/// The slots of a slogan, and the ways to fill them that are worth trying.
///
/// Marked words are filled together. Otherwise each word is tried alone. So are the words that
/// most plainly belong to another business, together, with each in turn as the company's word.
/// Another company's name goes in every plan.
pub(crate) fn plans<'a>(
    reading: &Reading<'a>,
    text: &str,
    profile: &Profile,
) -> (Vec<Slot<'a>>, Vec<Plan>) {
    let marked = reading.marked_slots();
    if !marked.is_empty() {
        let plan =
            Plan { slots: (0..marked.len()).collect(), steered: marked.len(), leftover: 0.0 };
        return (marked, vec![plan]);
    }
    let slots = reading.open_slots(&profile.other_names.find_in(text));
    let family = |at: usize| profile.lexicon.family_of(&slots[at].term);
    let is_name = |&at: &usize| {
        let term = &slots[at].term;
        // A misprint or a coinage need not go; a name must.
        let kind = if term.kind == Kind::Coined { Kind::Common } else { term.kind };
        profile.is_others_name(term.text, kind, family(at))
    };
    let (mut names, mut others): (Vec<usize>, Vec<usize>) = (0..slots.len()).partition(is_name);
    names.truncate(MOST_MARKS);
    let foreignness = |at: usize| profile.foreignness(family(at));
    others.sort_by(|&a, &b| foreignness(b).total_cmp(&foreignness(a)));

    others.truncate(MOST_SLOTS);

    let foreign = others.iter().take_while(|&&at| foreignness(at) >= FOREIGN).take(MOST_TOGETHER);
    let foreign: Vec<usize> = foreign.copied().collect();
    let plan = |key: usize, with: &[usize]| {
        let mut slots = vec![key];
        slots.extend(names.iter().chain(with).filter(|&&at| at != key));
        let leftover =
            others.iter().filter(|at| !slots.contains(at)).map(|&at| foreignness(at)).sum();
        Plan { slots, steered: 1, leftover }
    };
    let alone = names.first().into_iter().chain(&others).take(if names.is_empty() {
        MOST_SLOTS
    } else {
        1
    });
    let mut plans: Vec<Plan> = alone.map(|&key| plan(key, &[])).collect();
    if names.len() + foreign.len() > 1 && !foreign.is_empty() {
        plans.extend(
            names
                .first()
                .into_iter()
                .chain(&foreign)
                .take(MOST_TOGETHER)
                .map(|&key| plan(key, &foreign)),
        );
    }
    (slots, plans)
}
