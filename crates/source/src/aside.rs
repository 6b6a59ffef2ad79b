//! What does not sell, and how it is told.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::cues::{HEADING_TAILS, HEADINGS, RULES};
use crate::glyph::{Glyph, Text};

/// Why a sentence does not sell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Aside {
    /// Supported devices and system requirements: `iOS 16以降が必要です`.
    Devices,
    /// What an app asks to reach: `カメラの権限を使用します`.
    Permissions,
    /// Terms, policies and billing rules: `購読は自動更新されます`.
    Terms,
    /// Cautions, disclaimers and notes: `※一部有料です`.
    Caution,
    /// Addresses, telephone numbers, opening hours and requests for feedback.
    Contact,
    /// Release notes, news and plans: `不具合を修正しました`.
    News,
    /// Copyright, trademarks, licences and thanks.
    Credits,
    /// An offer or event with a date: `3月31日まで半額`.
    Campaign,
    /// A sentence that held an address or points elsewhere: `詳しくはこちら`.
    Link,
    /// An appeal for donations, translations or reviews.
    Appeal,
    /// The words of a customer or of the press.
    Testimonial,
    /// A question of an FAQ.
    Question,
    /// A company's profile: its founding, capital and officers.
    Profile,
    /// The labels and instructions of a form.
    Form,
    /// A button, or a line that is only a link.
    Button,
    /// The maker's other products.
    OtherProducts,
    /// Hashtags, and words listed for a store's search.
    Keywords,
    /// A cell of a table with column headings, which is true only under its own.
    Table,
    /// A sentence in which a picture stood for a word: `ゴールの⭐を目指そう`.
    Incomplete,
}

impl Aside {
    /// Whether the verdict on a heading holds for what stands under it.
    pub(crate) fn covers_section(self) -> bool {
        !matches!(self, Self::Question | Self::Button | Self::Link | Self::Incomplete)
    }
}

/// The most characters in a heading that names a section.
const LONGEST_NAME: usize = 24;

/// What a heading makes of its section: `【対応端末】`, `ご利用上の注意`, `権限について`.
pub(crate) fn of_heading(heading: &[Glyph]) -> Option<Aside> {
    if heading.len() > LONGEST_NAME {
        return None;
    }
    if heading.opens_any(&["その他の", "他の", "ほかの"])
        && heading.closes_any(&["アプリ", "ゲーム", "作品"])
    {
        return Some(Aside::OtherProducts);
    }
    let is_release = |word: &&str| {
        heading.opens(word)
            && heading
                .iter()
                .skip(word.chars().count())
                .take(3)
                .any(|glyph| glyph.ch.is_ascii_digit())
    };
    if is_date(heading) || ["バージョン", "Version", "Ver", "ver", "v"].iter().any(is_release)
    {
        return Some(Aside::News);
    }
    let mut heading = heading.string();
    heading.make_ascii_lowercase();
    let mut name = heading
        .split(['(', '（'])
        .next()
        .unwrap_or_default()
        .trim_end_matches(|ch: char| !ch.is_alphabetic());
    for tail in HEADING_TAILS {
        name = name.strip_suffix(tail).unwrap_or(name);
    }
    let index = &*INDEX;
    let matches =
        index.headings.find_overlapping_iter(name).filter(|found| found.end() == name.len());
    matches
        .filter_map(|found| {
            let (aside, whole) = index.heading_verdicts[found.pattern()];
            (!whole || found.start() == 0).then_some(aside)
        })
        .next()
        // `不要な権限` and `安心のサポート体制` are boasts.
        .filter(|_| {
            !["不要", "最小", "安心", "充実", "万全", "無料", "なし", "ない"]
                .iter()
                .any(|word| name.contains(word))
        })
}

/// Whether a line is set as a question of an FAQ: `Q1. 無料ですか`.
pub(crate) fn is_question(line: &[Glyph]) -> bool {
    line.at(0) == 'Q' && ".:：。 ".contains(line.at(1 + line.run(1, |ch| ch.is_ascii_digit())))
}

/// Whether a line is a date and nothing else: `2026.06.10`, `2021年10月3日`.
pub(crate) fn is_date(line: &[Glyph]) -> bool {
    line.len() >= 8
        && line.opens("20")
        && line.run(0, |ch| ch.is_ascii_digit()) == 4
        && !line.has(|ch| !ch.is_ascii_digit() && !"./-年月日".contains(ch))
}

/// Whether a line is only the name of a section that does not sell.
pub(crate) fn is_label(line: &[Glyph]) -> bool {
    line.len() <= 14
        && !line.has(|ch| matches!(ch, 'を' | 'が' | 'で' | 'も' | '、' | '・'))
        && of_heading(line).is_some()
}

/// What a sentence's own words make of it.
pub(crate) fn of_sentence(text: &str) -> Option<Aside> {
    let index = &*INDEX;
    // For each rule, one bit for each of its groups of words that was found.
    let mut found = [0u8; RULES.len()];
    for word in index.words.find_overlapping_iter(text) {
        let (rule, group) = index.word_places[word.pattern()];
        found[rule] |= 1 << group;
    }
    let by_words =
        RULES.iter().zip(found).find(|(rule, found)| *found == (1 << rule.all.len()) - 1);
    by_words.map(|(rule, _)| rule.aside).or_else(|| by_form(text))
}

/// What numbers and punctuation tell.
fn by_form(text: &str) -> Option<Aside> {
    if text.starts_with('#') && text.matches('#').count() > 1 {
        return Some(Aside::Keywords);
    }
    if text.starts_with('「')
        && (text.contains("」-") || text.ends_with('」') && text.contains(['。', '…', '？']))
    {
        return Some(Aside::Testimonial);
    }
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let shape: String = text.chars().map(|ch| if ch.is_ascii_digit() { '0' } else { ch }).collect();
    let has = |shapes: &[&str]| shapes.iter().any(|part| shape.contains(part));
    if has(&["0-0000-000", "0-000-000", "0-00-0000", "0丁目"]) {
        Some(Aside::Contact)
    } else if ["0000.0", "0000/0", "0000-0"].iter().any(|date| shape.starts_with(date)) {
        Some(Aside::News)
    } else if has(&[
        "月0日",
        "月00日",
        "月末まで",
        "0月まで",
        "0/00まで",
        "0/0まで",
        "0/00(",
        "0/0(",
        "0/00（",
        "0/0（",
    ]) {
        Some(Aside::Campaign)
    } else {
        None
    }
}

/// The tables of `cues`, ready to search.
struct Index {
    words: AhoCorasick,
    /// For each word, its rule and its group. A rule's exceptions are the group after its last.
    word_places: Vec<(usize, usize)>,
    headings: AhoCorasick,
    /// For each heading word, its verdict and whether it must be the whole heading.
    heading_verdicts: Vec<(Aside, bool)>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let (words, word_places): (Vec<_>, _) = RULES
        .iter()
        .enumerate()
        .flat_map(|(index, rule)| {
            let groups = rule.all.iter().chain([&rule.unless]).enumerate();
            groups.flat_map(move |(group, words)| {
                words.split_terminator('|').map(move |word| (word, (index, group)))
            })
        })
        .unzip();
    let (headings, heading_verdicts): (Vec<_>, _) = HEADINGS
        .iter()
        .flat_map(|&(aside, endings, whole)| {
            let entries = move |words: &'static str, whole| {
                words.split_terminator('|').map(move |word| (word, (aside, whole)))
            };
            entries(endings, false).chain(entries(whole, true))
        })
        .unzip();
    let search = |words: Vec<&str>| {
        let mut builder = AhoCorasick::builder();
        builder
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .prefilter(false)
            .build(words)
            .expect("the tables are small")
    };
    Index { words: search(words), word_places, headings: search(headings), heading_verdicts }
});
