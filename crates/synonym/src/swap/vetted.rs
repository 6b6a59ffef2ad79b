//! The table of vetted swaps. `vetted.txt` describes its notation.

use hikifuda_morph::{Analyzer, Conjugation, Error, Morpheme, Pos};
use rustc_hash::{FxHashMap, FxHashSet};

const TABLE: &str = include_str!("vetted.txt");

/// The most morphemes in an entry: は/必要/あり/ませ/ん.
pub(super) const LONGEST: usize = 5;

/// The part that a word must play for its swaps to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Action,
    Modifier,
    Adverb,
    Ending,
    Noun,
}

/// A word of the table.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: &'static str,
    /// What its spellings share.
    pub key: String,
    /// [`Conjugation::None`] for a noun that takes する.
    pub conjugation: Conjugation,
}

/// One row of the table.
#[derive(Debug)]
pub(super) struct Rule {
    pub class: Class,
    pub from: Vec<Word>,
    pub to: Vec<Word>,
    partners: Vec<&'static str>,
    required: Vec<&'static str>,
    forbidden: Vec<&'static str>,
}

impl Rule {
    /// Whether it applies to the word between these two parts of a line.
    pub fn holds(&self, line: &str, before: &str, after: &str) -> bool {
        let is_partner = |partner: &&str| match self.class {
            Class::Action => object(before).is_some_and(|object| object.ends_with(partner)),
            Class::Ending => before.ends_with(partner),
            _ => after.starts_with(partner),
        };
        let is_in_line = |cue: &&str| line.contains(cue);
        (self.partners.is_empty() || self.partners.iter().any(is_partner))
            && (self.required.is_empty() || self.required.iter().any(is_in_line))
            && !self.forbidden.iter().any(is_in_line)
    }
}

/// The text up to the nearest object of a predicate: 大切な写真 from 大切な写真を簡単に.
fn object(before: &str) -> Option<&str> {
    let end = before.rfind('を').or_else(|| before.rfind(['が', 'も']))?;
    let has_other_verb = ["して", "し、", "。"].iter().any(|link| before[end..].contains(link));
    (!has_other_verb).then(|| &before[..end])
}

/// What all the spellings of some words share. An action's last word is taken in its dictionary
/// form. Elsewhere the inflection counts: 素早く is not 素早い.
pub(super) fn key(words: &[Morpheme<'_>], class: Class) -> String {
    let mut key = String::new();
    for word in words {
        if word.pos.is_particle() || word.pos == Pos::Auxiliary {
            key.push_str(word.surface);
            continue;
        }
        key.push_str(word.normal());
        if class != Class::Action && word.conjugation != Conjugation::None {
            key.extend(word.surface.chars().next_back());
        }
    }
    key
}

#[derive(Debug, Default)]
pub(super) struct Vetted {
    rules: Vec<Rule>,
    /// The rules that take out each key.
    by_key: FxHashMap<String, Vec<usize>>,
    /// Normal forms.
    never: FxHashSet<String>,
    ambiguous: FxHashSet<String>,
}

impl Vetted {
    pub fn new(analyzer: &Analyzer) -> Result<Self, Error> {
        let mut table = Self::default();
        let mut section = "";
        for line in TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match section {
                _ if line.starts_with('[') => section = line,
                "[action]" => table.add(rule(analyzer, line, Class::Action)?),
                "[modifier]" => table.add(rule(analyzer, line, Class::Modifier)?),
                "[adverb]" => table.add(rule(analyzer, line, Class::Adverb)?),
                "[ending]" => table.add(rule(analyzer, line, Class::Ending)?),
                "[noun]" => table.add(rule(analyzer, line, Class::Noun)?),
                _ => {
                    let list = if section == "[ambiguous]" {
                        &mut table.ambiguous
                    } else {
                        &mut table.never
                    };
                    for word in line.split(' ') {
                        list.extend([word.to_owned(), key(&analyzer.analyze(word)?, Class::Noun)]);
                    }
                }
            }
        }
        Ok(table)
    }

    fn add(&mut self, rule: Rule) {
        for word in &rule.from {
            self.by_key.entry(word.key.clone()).or_default().push(self.rules.len());
        }
        self.rules.push(rule);
    }

    pub fn rules(&self, key: &str) -> impl Iterator<Item = &Rule> {
        self.by_key.get(key).into_iter().flatten().map(|&index| &self.rules[index])
    }

    pub fn forbids(&self, normal: &str) -> bool {
        self.never.contains(normal)
    }

    pub fn is_ambiguous(&self, normal: &str) -> bool {
        self.ambiguous.contains(normal)
    }
}

fn rule(analyzer: &Analyzer, line: &'static str, class: Class) -> Result<Rule, Error> {
    let word = |text: &'static str| {
        let parts = analyzer.analyze(text)?;
        let is_verb = |last: &&Morpheme<'_>| last.pos.is_verb() && last.form.is_finite();
        let conjugation =
            parts.last().filter(is_verb).map_or(Conjugation::None, |last| last.conjugation);
        Ok(Word { text, key: key(&parts, class), conjugation })
    };
    let words = |list: &'static str| list.split(' ').map(word).collect::<Result<Vec<_>, Error>>();
    let cues = |name: &str| {
        let lists = line.split(" ; ").skip(1).filter_map(|guard| guard.strip_prefix(name));
        lists.flat_map(str::split_ascii_whitespace).collect()
    };
    let swap = line.split(" ; ").next().unwrap_or(line);
    let (from, to) = swap.split_once(" > ").unwrap_or((swap, swap));
    Ok(Rule {
        class,
        from: words(from)?,
        to: words(to)?,
        partners: cues("of "),
        required: cues("if "),
        forbidden: cues("unless "),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_well_formed() {
        let analyzer = Analyzer::installed().unwrap();
        for guard in TABLE
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(|line| line.split(" ; ").skip(1))
        {
            assert!(
                ["of ", "if ", "unless "].iter().any(|name| guard.starts_with(name)),
                "{guard}"
            );
        }
        for rule in Vetted::new(&analyzer).unwrap().rules {
            for word in &rule.from {
                assert!(
                    analyzer.analyze(word.text).unwrap().len() <= LONGEST,
                    "{word:?} is too long"
                );
                assert!(
                    rule.to.iter().any(|other| other.key != word.key),
                    "{word:?} is only respelled"
                );
            }
            for word in rule.from.iter().chain(&rule.to).filter(|_| rule.class == Class::Action) {
                let looks_like_a_verb =
                    word.text.ends_with(['う', 'く', 'ぐ', 'す', 'つ', 'ぶ', 'む', 'る']);
                assert_eq!(word.conjugation != Conjugation::None, looks_like_a_verb, "{word:?}");
            }
        }
    }
}
