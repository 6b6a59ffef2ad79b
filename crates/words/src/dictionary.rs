//! The dictionary's everyday words, and a guess at how common any word is.

use hikifuda_morph::{Analyzer, Conjugation, Entry, Form, Pos, is_kanji, is_katakana};
use hikifuda_pieces::Tokenizer;

use crate::Error;
use crate::term::{is_content, is_spelled_like_a_word};

const UNINFLECTED_WORDS: usize = 14_000;
const INFLECTED_WORDS: usize = 1_500;

/// In the dictionary, but a multilingual model knows them as Chinese and rates them as such.
const CHIEFLY_CHINESE: [&str; 20] = [
    "朋友", "公司", "老師", "人才", "客人", "火箭", "考試", "小心", "按摩", "基因", "鞋子", "婆婆",
    "本月", "流感", "完工", "電脳", "住房", "提醒", "当前", "以往",
];

/// A dictionary form that is likely to be of use.
pub(crate) struct Everyday {
    pub lemma: String,
    pub normal: String,
    pub pos: Pos,
    pub conjugation: Conjugation,
    pub background: f32,
}

/// The commonest words of modern Japanese, commonest first.
pub(crate) fn everyday_words(
    analyzer: &Analyzer,
    tokenizer: &Tokenizer,
) -> Result<Vec<Everyday>, Error> {
    let mut words = Vec::new();
    for entry in analyzer.entries() {
        let entry = entry?;
        if is_everyday(&entry) {
            words.push(Everyday {
                background: estimate(entry.surface(), Some(&entry), tokenizer),
                lemma: entry.surface().to_owned(),
                normal: entry.normal().to_owned(),
                pos: entry.pos,
                conjugation: entry.conjugation,
            });
        }
    }
    words.sort_by(|a, b| b.background.total_cmp(&a.background).then_with(|| a.lemma.cmp(&b.lemma)));
    let mut room = [UNINFLECTED_WORDS, INFLECTED_WORDS];
    words.retain(|word| {
        let room = &mut room[usize::from(word.conjugation != Conjugation::None)];
        room.checked_sub(1).map(|left| *room = left).is_some()
    });
    Ok(words)
}

/// The dictionary also lists archaic words, old spellings and kanji that are only parts of words.
/// Its thesaurus holds the nouns that people use, but few verbs and adjectives.
fn is_everyday(entry: &Entry) -> bool {
    let in_use = match entry.conjugation {
        Conjugation::None => !entry.synonym_groups().is_empty(),
        Conjugation::Other => false,
        _ => entry.form == Form::Terminal && entry.surface().starts_with(is_kanji),
    };
    in_use
        && is_content(entry.pos)
        && !entry.pos.is_name()
        && entry.cost() > 0
        && entry.surface() == entry.normal()
        && is_spelled_like_a_word(entry.surface())
        && has_only_everyday_characters(entry.surface())
        && !CHIEFLY_CHINESE.contains(&entry.surface())
}

/// Kana, and the 2,965 kanji of JIS level 1, whose EUC codes start below 0xD0.
fn has_only_everyday_characters(text: &str) -> bool {
    let (bytes, _, unmappable) = encoding_rs::EUC_JP.encode(text);
    !unmappable
        && bytes.iter().step_by(2).all(|lead| matches!(lead, 0xA1 | 0xA4 | 0xA5 | 0xB0..0xD0))
}

/// The log probability of a dictionary form among the content words of ordinary text.
pub(crate) fn background(
    lemma: &str,
    analyzer: &Analyzer,
    tokenizer: &Tokenizer,
) -> Result<f32, Error> {
    let entries = analyzer.lookup(lemma)?;
    let cheapest =
        entries.iter().filter(|entry| is_content(entry.pos)).min_by_key(|entry| entry.cost());
    Ok(estimate(lemma, cheapest, tokenizer))
}

/// No frequency list is shipped. This is a Poisson regression of word counts on what the
/// dictionary and the tokenizer know: a word is common if it is cheap, or one frequent piece.
fn estimate(lemma: &str, entry: Option<&Entry>, tokenizer: &Tokenizer) -> f32 {
    const TYPICAL_PIECE: f32 = -12.0;
    let pieces = tokenizer.encode_fragment(lemma);
    if pieces.contains(&tokenizer.specials().unknown) {
        return -16.0;
    }
    let spelling: f32 =
        pieces.iter().map(|&id| tokenizer.log_probability(id).unwrap_or(TYPICAL_PIECE)).sum();
    let by_spelling = match pieces.len() {
        1 => 2.8 + 0.54 * (spelling - TYPICAL_PIECE),
        _ => 0.13 * (spelling.max(-45.0) - 2.0 * TYPICAL_PIECE),
    };
    let cost = entry.map_or(12_000, |entry| entry.cost().clamp(2_000, 12_000));
    let inflects = entry.is_some_and(|entry| entry.conjugation != Conjugation::None);
    let by_class = match () {
        () if inflects => 2.7,
        () if lemma.chars().all(is_katakana) => -1.1,
        () => 0.0,
    };
    -8.5 - 0.00032 * f32::from(cost) + by_spelling + by_class
}
