//! The words of a text that are worth replacing or proposing.

use std::ops::Range;

use hikifuda_morph::{Conjugation, Morpheme, Pos, is_hiragana, is_kanji, is_katakana};
use serde::{Deserialize, Serialize};

/// A longer run of nouns is a list or a title, not a word.
const MOST_PARTS: usize = 4;
/// In characters.
const LONGEST_WORD: usize = 16;

/// What a word refers to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// An ordinary word or a place: 朝, 東京.
    Common,
    /// A word that the dictionary lacks, often a product's name or a misprint.
    Coined,
    /// A person, company or product: トヨタ.
    Name,
}

/// A content word, or a compound such as 化粧品 or お風呂, where it stands in a text.
#[derive(Debug, Clone)]
pub(crate) struct Term<'a> {
    /// Its morphemes, by position.
    pub morphemes: Range<usize>,
    pub bytes: Range<usize>,
    pub text: &'a str,
    pub lemma: String,
    /// What its spellings and forms share.
    pub normal: String,
    /// That of its last morpheme.
    pub pos: Pos,
    pub conjugation: Conjugation,
    pub kind: Kind,
}

impl<'a> Term<'a> {
    pub fn new(text: &'a str, all: &[Morpheme], morphemes: Range<usize>) -> Self {
        let parts = &all[morphemes.clone()];
        let (last, before) = parts.split_last().expect("a term has a morpheme");
        let bytes = parts[0].start..last.end();
        let kind_of = |part: &Morpheme| match part.pos {
            Pos::ProperNoun | Pos::PersonName => Kind::Name,
            _ if part.is_known() => Kind::Common,
            _ => Kind::Coined,
        };
        Self {
            lemma: before.iter().map(|part| part.surface).chain([last.lemma()]).collect(),
            normal: parts.iter().map(Morpheme::normal).collect(),
            pos: last.pos,
            conjugation: last.conjugation,
            kind: parts.iter().map(kind_of).fold(Kind::Common, Ord::max),
            text: &text[bytes.clone()],
            bytes,
            morphemes,
        }
    }

    pub fn is_compound(&self) -> bool {
        self.morphemes.len() > 1
    }
}

/// A noun, a verb or adjective that stands on its own, or an adverb.
pub(crate) fn is_content(pos: Pos) -> bool {
    pos.is_common_noun()
        || pos.is_name()
        || matches!(pos, Pos::Verb | Pos::Adjective | Pos::NaAdjective | Pos::Adverb)
}

/// Whether a word is grammar more than meaning, as こと is in 選ぶこと.
pub(crate) fn is_formal(word: &str) -> bool {
    const FORMAL: &str = "こと 事 もの 物 とき 時 ため 為 ところ 所 ほう 方 まま はず わけ 訳 うち つもり \
        いう 言う いっ 言っ しれる 知れる よる";
    FORMAL.split(' ').any(|formal| formal == word)
}

/// Letters only, and more than one unless it is a kanji.
pub(crate) fn is_spelled_like_a_word(text: &str) -> bool {
    let is_letter = |c: char| {
        is_kanji(c)
            || is_hiragana(c)
            || is_katakana(c)
            || c.is_ascii_alphabetic()
            || matches!(c, 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
    };
    let cannot_open = |c| "ーっッんンゃゅょャュョァィゥェォ々ゝゞヽヾ".contains(c);
    text.chars().all(is_letter)
        && !text.starts_with(cannot_open)
        && match text.chars().count() {
            1 => text.starts_with(is_kanji),
            length => (2..=LONGEST_WORD).contains(&length),
        }
}

/// The content words and compounds of an analysed text, in order; a compound precedes its parts.
pub(crate) fn terms<'a>(text: &'a str, morphemes: &[Morpheme]) -> Vec<Term<'a>> {
    let mut found = Vec::new();
    let mut run_end = 0;
    for (at, morpheme) in morphemes.iter().enumerate() {
        if at >= run_end {
            run_end = at + noun_run(&morphemes[at..]);
            let is_quantity = at > 0 && morphemes[at - 1].pos == Pos::Numeral;
            if (2..=MOST_PARTS).contains(&(run_end - at)) && !is_quantity {
                found.push(Term::new(text, morphemes, at..run_end));
            }
        }
        if is_content(morpheme.pos) {
            found.push(Term::new(text, morphemes, at..at + 1));
        }
    }
    found.retain(|term| is_spelled_like_a_word(term.text));
    found
}

/// The length of the compound noun that opens `morphemes`: a prefix, nouns, then suffixes.
/// A word of time stays apart from the noun after it: 毎日|豆乳.
fn noun_run(morphemes: &[Morpheme]) -> usize {
    let prefix = usize::from(morphemes[0].pos == Pos::Prefix);
    let count = |from: usize, test: fn(Pos) -> bool| {
        morphemes[from..].iter().take_while(|morpheme| test(morpheme.pos)).count()
    };
    let nouns = match count(prefix, |pos| pos.is_common_noun() || pos.is_name()) {
        0 => return 0,
        _ if morphemes[prefix].pos == Pos::AdverbialNoun => 1,
        nouns => nouns,
    };
    let is_suffix = |pos| matches!(pos, Pos::NounSuffix | Pos::VerbalSuffix | Pos::NaSuffix);
    prefix + nouns + count(prefix + nouns, is_suffix)
}
