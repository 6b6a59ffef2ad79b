//! Claims that need evidence, matched on words without a dictionary.
//!
//! A match must not continue a number or a Latin word. Japanese has no spaces to go by, so the
//! rules file says which longer words are innocent.

use std::ops::Range;

use serde::Deserialize;

use crate::Rule;
use crate::chars::{after, before, fold, is_digit, is_kanji, is_katakana, match_at, narrow};

/// The `claims` table of the rules file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClaimLists {
    superlative: Vec<String>,
    guarantee: Vec<String>,
    medical: Vec<String>,
    quantities: Vec<String>,
    measures: Vec<String>,
    praise: Vec<String>,
    scopes: Vec<String>,
    except: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Claims {
    /// Each word with its first character folded, sorted by that and then longest first.
    words: Vec<(char, String, Rule)>,
    /// A bit for each first character, modulo the size: most positions stop here.
    starts: [u64; 64],
    lists: ClaimLists,
}

impl Claims {
    pub fn new(lists: &ClaimLists, banned: &[String]) -> Self {
        let groups = [
            (banned, Rule::BannedWord),
            (&lists.superlative, Rule::Superlative),
            (&lists.guarantee, Rule::Guarantee),
            (&lists.medical, Rule::Medical),
        ];
        let mut words = Vec::new();
        let mut starts = [0; 64];
        for (group, rule) in groups {
            for (first, word) in group.iter().filter_map(|w| Some((fold(after(w, 0)?), w))) {
                starts[first as usize / 64 % 64] |= 1 << (first as usize % 64);
                words.push((first, word.clone(), rule));
            }
        }
        words.sort_by_key(|(first, word, _)| (*first, std::cmp::Reverse(word.len())));
        Self { words, starts, lists: lists.clone() }
    }

    pub fn find(&self, text: &str, mut found: impl FnMut(Rule, Range<usize>)) {
        for (start, c) in text.char_indices() {
            let c = fold(c);
            if self.starts[c as usize / 64 % 64] >> (c as usize % 64) & 1 == 0 {
                continue;
            }
            let words = &self.words[self.words.partition_point(|word| word.0 < c)..];
            for (_, word, rule) in words.iter().take_while(|word| word.0 == c) {
                let Some(span) = match_at(text, start, word) else { continue };
                if stands_alone(text, &span)
                    && (*rule == Rule::BannedWord || self.is_claim(text, &span, word))
                {
                    found(*rule, span);
                    break;
                }
            }
        }
    }

    fn is_claim(&self, text: &str, span: &Range<usize>, word: &String) -> bool {
        let (lists, rest) = (&self.lists, &text[span.end..]);
        if lists.except.iter().any(|longer| overlaps(text, span, longer)) {
            return false;
        }
        // 業界最大50%, 最高品質
        let has_scope = lists.scopes.iter().any(|scope| text[..span.start].ends_with(scope));
        if has_scope || lists.praise.iter().any(|praise| rest.starts_with(praise)) {
            return true;
        }
        let heads_compound = rest.starts_with(|c| is_kanji(c) || is_katakana(c));
        !(lists.quantities.contains(word) && starts_with_number(rest)
            || lists.measures.contains(word) && heads_compound)
    }
}

/// Whether `longer` stands in the text across the start of `span`.
fn overlaps(text: &str, span: &Range<usize>, longer: &str) -> bool {
    let earlier = text[..span.start].char_indices().rev().map(|(at, _)| at);
    let mut starts = std::iter::once(span.start).chain(earlier).take(longer.chars().count());
    starts.any(|start| match_at(text, start, longer).is_some())
}

/// `0円` is not in `500円`, `No.1` not in `No.10`, and `100%` not in `0.100%`.
fn stands_alone(text: &str, span: &Range<usize>) -> bool {
    let word = &text[span.clone()];
    !continues(word.chars().next(), text[..span.start].chars().rev())
        && !continues(before(word, word.len()), text[span.end..].chars())
}

/// Whether the characters beyond a word's `edge` belong to the same number or Latin word.
fn continues(edge: Option<char>, beyond: impl Iterator<Item = char>) -> bool {
    let mut beyond = beyond.map(narrow);
    match (edge.map(narrow), beyond.next()) {
        (Some('0'..='9'), Some('.' | ',')) => beyond.next().is_some_and(is_digit),
        (Some('0'..='9'), Some(next)) => next.is_ascii_digit(),
        (Some(edge), Some(next)) => edge.is_ascii_alphabetic() && next.is_ascii_alphabetic(),
        _ => false,
    }
}

/// `4人`, `で約3割`, `￥500`, `三名`, `半額`
fn starts_with_number(text: &str) -> bool {
    let text =
        text.trim_start_matches(['で', '約', ' ', '　', '￥', '¥', '$', '＄', '+', '＋', '-']);
    text.starts_with(|c| is_digit(c) || "一二三四五六七八九十百千万半".contains(c))
}
