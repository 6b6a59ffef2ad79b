//! A beam search over the slots of a slogan.

use crate::names::Phrases;
use crate::plan::{Plan, plans};
use crate::rank::{best, varied};
use crate::role::Roles;
use crate::score::{Scorer, Scores};
use crate::slogan::{Slot, fill, next_blank, places};
use crate::term::is_formal;
use crate::usage::read_terms;
use crate::{Change, Error, Options, Slogan, Suggestion, Word};

/// How many partial rewrites are carried from one slot to the next.
const BEAM: usize = 4;
/// The same for each of the several plans of an unmarked slogan.
const UNMARKED_BEAM: usize = 2;
/// The fluency lost for each word that is refilled to suit the company's, so that less change wins.
const REFILL_PENALTY: f32 = 1.5;
/// The flavour lost for each word of another business that stays.
const LEFTOVER_PENALTY: f32 = 1.0;
/// How many more words than are wanted are looked at, since some will be refused.
const SPARE_WORDS: usize = 200;

/// Words for the first slots of a plan.
#[derive(Debug, Clone, Default)]
struct Partial {
    plan: usize,
    words: Vec<usize>,
    fluency: f32,
    flavour: f32,
}

pub(crate) struct Search<'a> {
    scorer: &'a Scorer<'a>,
    options: &'a Options,
    banned: Phrases,
    banned_families: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(scorer: &'a Scorer<'a>, options: &'a Options) -> Result<Self, Error> {
        options.check()?;
        let mut banned_families = Vec::new();
        for banned in options.banned.iter().map(|banned| banned.trim()) {
            let terms = read_terms(&scorer.analyzer, banned)?;
            let whole = terms.iter().find(|term| term.text == banned);
            banned_families.extend(whole.and_then(|term| scorer.profile.lexicon.family_of(term)));
        }
        let banned = Phrases::new(options.banned.iter().map(String::as_str));
        Ok(Self { scorer, options, banned, banned_families })
    }

    pub fn run(&self, slogan: &Slogan) -> Result<Vec<Suggestion>, Error> {
        let profile = &self.scorer.profile;
        let text = slogan.text();
        let reading = slogan.read(&self.scorer.analyzer)?;
        let (slots, plans) = plans(&reading, text, profile);
        if plans.is_empty() {
            return Err(Error::NothingToReplace(text.to_owned()));
        }
        let slots_of = |plan: usize| -> Vec<&Slot> {
            plans[plan].slots.iter().map(|&at| &slots[at]).collect()
        };
        // The slogan's own words are not new, in any spelling.
        let terms = reading.terms.iter().chain(slots.iter().map(|slot| &slot.term));
        let present: Vec<u32> = terms.filter_map(|term| profile.lexicon.family_of(term)).collect();

        let mut open: Vec<Partial> =
            (0..plans.len()).map(|plan| Partial { plan, ..Partial::default() }).collect();
        let beam = if slogan.marks().is_empty() { UNMARKED_BEAM } else { BEAM };
        let mut done = Vec::new();
        while !open.is_empty() {
            let ask = |partial: &Partial| {
                let slots = slots_of(partial.plan);
                (
                    next_blank(text, &slots, &self.texts(&partial.words)),
                    Roles::only(slots[partial.words.len()].role),
                )
            };
            // The open rewrites are all at the same step, and their plans steer as many slots.
            let is_steered = open[0].words.len() < plans[0].steered;
            let strength =
                if is_steered { self.options.strength } else { self.options.strength.min(1.0) };
            let mut grown = Vec::new();
            self.scorer.score(
                &open.iter().map(ask).collect::<Vec<_>>(),
                strength,
                |at, mut scores| {
                    if !is_steered {
                        scores.fluency = scores.totals(strength);
                        scores.flavour.fill(0.0);
                    }
                    grown.extend(self.grow(
                        &open[at],
                        &scores,
                        text,
                        &slots_of(open[at].plan),
                        &present,
                    ));
                },
            )?;
            let total =
                |partial: &Partial| partial.fluency + self.options.strength * partial.flavour;
            grown.sort_by(|a, b| total(b).total_cmp(&total(a)));
            open.clear();
            for partial in grown {
                if partial.words.len() == plans[partial.plan].slots.len() {
                    let slots = slots_of(partial.plan);
                    done.push(self.suggestion(text, &partial, &plans[partial.plan], &slots));
                } else if open.iter().filter(|other| other.plan == partial.plan).count() < beam {
                    open.push(partial);
                }
            }
        }
        done.sort_by(|a, b| b.score.total_cmp(&a.score));
        // Marked slots leave one plan, whose best words are wanted as they are.
        if plans.len() == 1 {
            done.truncate(self.options.top);
            return Ok(done);
        }
        let mut seen = rustc_hash::FxHashSet::default();
        done.retain(|one| seen.insert(one.text.clone()));
        Ok(varied(done, self.options.top))
    }

    /// The best ways to fill a partial rewrite's next slot.
    fn grow(
        &self,
        partial: &Partial,
        scores: &Scores,
        text: &str,
        slots: &[&Slot],
        present: &[u32],
    ) -> Vec<Partial> {
        let wanted = self.options.top.max(BEAM);
        let profile = &self.scorer.profile;
        let mut used: Vec<u32> = partial.words.iter().map(|&at| self.word(at).family).collect();
        let forbidden = |parts: Vec<String>| {
            let text = parts.join("\0");
            self.banned.count_in(&text) + profile.other_names.count_in(&text)
        };
        let already = forbidden(fill(text, slots, &self.texts(&partial.words)));
        let mut grown = Vec::new();
        for place in best(&scores.totals(self.options.strength), wanted.saturating_add(SPARE_WORDS))
        {
            let word = self.word(place);
            let words = [&partial.words[..], &[place]].concat();
            let is_refused = [present, &used, &self.banned_families].iter().any(|list| list.contains(&word.family))
                || self.texts(&partial.words).iter().any(|other| other.contains(&word.text) || word.text.contains(other))
                || (is_formal(&word.text) && self.options.strength > 1.0)
                || word.text == slots[partial.words.len()].term.text
                || profile.is_others_name(&word.text, word.kind, Some(word.family))
                // A name or a banned phrase can also arise across the slot's edge.
                || forbidden(fill(text, slots, &self.texts(&words))) > already;
            if !is_refused {
                used.push(word.family);
                let (fluency, flavour) = (
                    partial.fluency + scores.fluency[place],
                    partial.flavour + scores.flavour[place],
                );
                grown.push(Partial { plan: partial.plan, words, fluency, flavour });
                if grown.len() == wanted {
                    break;
                }
            }
        }
        grown
    }

    fn suggestion(
        &self,
        text: &str,
        partial: &Partial,
        plan: &Plan,
        slots: &[&Slot],
    ) -> Suggestion {
        let words = self.texts(&partial.words);
        let fluency = partial.fluency / words.len() as f32
            - REFILL_PENALTY * (words.len() - plan.steered) as f32;
        let flavour = partial.flavour / plan.steered as f32 - LEFTOVER_PENALTY * plan.leftover;
        let mut in_order: Vec<_> =
            slots.iter().map(|slot| slot.term.bytes.start).zip(words.iter().copied()).collect();
        in_order.sort_unstable();
        Suggestion {
            word: in_order.iter().map(|&(_, word)| word).collect::<Vec<_>>().join("・"),
            text: fill(text, slots, &words).concat(),
            score: fluency + self.options.strength * flavour,
            fluency,
            flavour,
            slogan: 0,
            changes: places(slots)
                .into_iter()
                .map(|(bytes, slot)| Change::new(text, bytes, words[slot]))
                .collect(),
        }
    }

    fn word(&self, place: usize) -> &Word {
        &self.scorer.profile.lexicon.words()[place]
    }

    fn texts(&self, places: &[usize]) -> Vec<&str> {
        places.iter().map(|&place| self.word(place).text.as_str()).collect()
    }
}
