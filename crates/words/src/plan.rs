//! Chooses which words of an unmarked slogan to try replacing.

use crate::profile::Profile;
use crate::slogan::{MOST_MARKS, Reading, Slot};
use crate::term::Kind;

/// A word at least this foreign is worth replacing along with another.
const FOREIGN: f32 = 0.45;
/// The most words tried in one slogan: the most foreign ones.
const MOST_SLOTS: usize = 8;
/// The most words replaced together, other companies' names aside.
const MOST_TOGETHER: usize = 2;

/// Slots to fill together.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Plan {
    /// Their numbers, rising.
    pub slots: Vec<usize>,
    /// How many of them, past the first, are neither marked nor a name.
    pub optional: usize,
    /// The foreignness of the words that stay.
    pub leftover: f32,
}

/// The slots of a slogan, and the ways to fill them that are worth trying.
///
/// Marked words are filled together. Otherwise each word is tried alone, and so are the words that
/// most plainly belong to another business, together. Another company's name goes in every plan.
pub(crate) fn plans<'a>(
    reading: &Reading<'a>,
    text: &str,
    profile: &Profile,
) -> (Vec<Slot<'a>>, Vec<Plan>) {
    let marked = reading.marked_slots();
    if !marked.is_empty() {
        let plan = Plan { slots: (0..marked.len()).collect(), optional: 0, leftover: 0.0 };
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

    let foreign: Vec<usize> = others
        .iter()
        .copied()
        .filter(|&at| foreignness(at) >= FOREIGN)
        .take(MOST_TOGETHER)
        .collect();
    let mut choices: Vec<Vec<usize>> = Vec::new();
    if names.is_empty() {
        choices.extend(others.iter().take(MOST_SLOTS).map(|&at| vec![at]));
    } else {
        choices.push(Vec::new());
        choices.extend(foreign.first().map(|&at| vec![at]));
    }
    if foreign.len() > 1 {
        choices.push(foreign);
    }
    let plan = |mut chosen: Vec<usize>| {
        let leftover =
            others.iter().filter(|at| !chosen.contains(at)).map(|&at| foreignness(at)).sum();
        let optional = chosen.len() - usize::from(names.is_empty());
        chosen.extend(&names);
        chosen.sort_unstable();
        Plan { slots: chosen, optional, leftover }
    };
    let plans = choices.into_iter().map(plan).collect();
    (slots, plans)
}
