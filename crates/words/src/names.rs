//! Keeps other companies' names out of a rewrite.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// Legal forms, which a slogan leaves off a name.
const LEGAL_FORMS: [&str; 6] = ["株式会社", "有限会社", "合同会社", "(株)", "(有)", "(同)"];

/// One spelling for text that differs in width, letter case, spacing or kana.
pub(crate) fn fold(text: &str) -> String {
    let katakana = |c: char| match c {
        'ぁ'..='ゖ' => char::from_u32(c as u32 + 0x60).unwrap_or(c),
        _ => c,
    };
    text.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).map(katakana).collect()
}

fn fold_name(name: &str) -> String {
    LEGAL_FORMS.iter().fold(fold(name), |name, form| name.replace(form, ""))
}

/// Phrases that a rewrite must not bring in.
#[derive(Debug, Clone, Default)]
pub(crate) struct Phrases(Vec<String>);

impl Phrases {
    pub fn new<'a>(phrases: impl IntoIterator<Item = &'a str>) -> Self {
        Self(phrases.into_iter().map(fold).filter(|phrase| !phrase.is_empty()).collect())
    }

    /// The names of `companies`, but for any that is part of `own`.
    pub fn of_others(companies: &[String], own: Option<usize>) -> Self {
        let own = own.map(|own| fold_name(&companies[own])).unwrap_or_default();
        let names = companies.iter().map(|name| fold_name(name));
        Self(names.filter(|name| name.chars().count() >= 2 && !own.contains(name)).collect())
    }

    /// How many times `text` holds one of them.
    pub fn count_in(&self, text: &str) -> usize {
        let text = fold(text);
        self.0.iter().map(|phrase| text.matches(phrase).count()).sum()
    }

    /// Whether `word` is a part of one of them, as セゾン is of クレディセゾン.
    pub fn have_part(&self, word: &str) -> bool {
        let word = fold(word);
        word.chars().count() >= 2 && self.0.iter().any(|phrase| phrase.contains(&word))
    }

    /// The bytes where `text` holds one of them.
    pub fn find_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut folded = String::new();
        let mut sources = Vec::new();
        for (at, c) in text.char_indices() {
            let source = at..at + c.len_utf8();
            folded.push_str(&fold(&text[source.clone()]));
            sources.resize(folded.len(), source);
        }
        let matches = self.0.iter().flat_map(|phrase| folded.match_indices(phrase));
        matches.map(|(at, phrase)| sources[at].start..sources[at + phrase.len() - 1].end).collect()
    }
}

/// Whether `word` is part of the company's name.
pub(crate) fn is_part_of(word: &str, company: &str) -> bool {
    word.chars().count() >= 2 && fold_name(company).contains(&fold(word))
}

/// The known company that a text is about: the one that it names most, at least twice.
pub(crate) fn subject(text: &str, companies: &[String]) -> Option<usize> {
    let text = fold(text);
    let mentions = |name: &String| {
        Some(fold_name(name))
            .filter(|name| !name.is_empty())
            .map_or(0, |name| text.matches(&name).count())
    };
    let (company, count) =
        companies.iter().map(mentions).enumerate().max_by_key(|&(_, count)| count)?;
    (count >= 2).then_some(company)
}
