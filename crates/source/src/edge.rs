//! What the first and last characters of a phrase tell of its place in a sentence, without a dictionary.

use crate::bracket;
use crate::glyph::{Glyph, Text};
use crate::script::{is_full_stop, is_hiragana, is_japanese, is_trailing_kana};

/// Endings that close a sentence without a full stop: `記録できます`.
#[rustfmt::skip]
const FINISHED: &[&str] = &[
    "ます", "です", "ません", "ました", "でした", "ください", "下さい", "ましょう", "でしょう", "ますか", "ですか", "ませんか",
];

/// Endings after which more must come: `毎日の`, `初回のみ`, `登録すると`.
#[rustfmt::skip]
const UNFINISHED: &[&str] = &[
    "の", "が", "や", "は", "のみ", "なら", "らば", "れば", "えば", "けば", "せば", "たら", "ると", "ながら", "ので", "けど",
    "たり", "だり", "限り", "場合", "および", "及び", "という", "といった", "ような", "による", "における", "だから", "ことで",
    "として", "そして",
];

/// Words that only look unfinished.
const WHOLE: &[&str] = &["もの", "とは", "こんにちは", "には", "ぴったり", "ゆったり", "まったり"];

/// Endings that a sentence may go on from, but that also close a slogan: `毎日をもっと自由に`.
#[rustfmt::skip]
const OPEN: &[&str] = &[
    "を", "に", "で", "と", "へ", "も", "て", "し", "な", "から", "まで", "より", "ず", "なく", "など", "ため", "には",
    "られ", "され", "でき", "あり", "おり", "なり", "的", "限定",
];

/// Words that only look open.
#[rustfmt::skip]
const CLOSED: &[&str] = &[
    "なし", "無し", "こと", "らし", "探し", "について", "全て", "すべて", "子ども", "こども", "子育て", "目的", "直し",
    "癒し", "出し", "かな", "いらず", "告あり", "証あり", "金あり",
];

/// Nouns and forms that close a line of copy: `衣装も満載`.
#[rustfmt::skip]
const CLOSING: &[&str] = &[
    "可能", "対応", "不要", "無料", "搭載", "満載", "豊富", "充実", "登場", "完成", "完了", "実現", "簡単", "便利", "安心",
    "最適", "アプリ", "OK", "できる", "だけ", "よう", "ろう", "そう", "いっぱい", "たくさん", "ぴったり", "おすすめ", "方",
    ")", "）",
];

/// Beginnings that lean on the words before them.
#[rustfmt::skip]
const DEPENDENT: &[&str] = &[
    "を", "です", "でした", "ます", "ません", "ました", "できます", "できません", "します", "しました", "され", "ください",
    "という", "といった", "として", "など", "における", "について", "によって",
];

/// Particles. They lean on the words before them, unless more hiragana makes a word of them: `のんびり`.
#[rustfmt::skip]
const PARTICLES: &[&str] = &[
    "には", "では", "とは", "での", "への", "との", "から", "まで", "なら", "が", "の", "は", "に", "で", "と", "も", "へ", "や",
];

/// Beginnings of a new sentence.
#[rustfmt::skip]
const OPENERS: &[&str] = &[
    "この", "これ", "本アプリ", "当社", "当店", "当院", "弊社", "私たち", "また、", "さらに、", "しかし", "そんな", "例えば",
    "たとえば", "ただし", "なお、",
];

pub fn is_finished(text: &[Glyph]) -> bool {
    is_hiragana(text.back(0)) && text.closes_any(FINISHED)
}

pub fn is_unfinished(text: &[Glyph]) -> bool {
    match text.back(0) {
        '、' | ',' => true,
        last if is_japanese(last) => text.closes_any(UNFINISHED) && !text.closes_any(WHOLE),
        last => bracket::is_opener(last),
    }
}

pub fn is_open(text: &[Glyph]) -> bool {
    text.closes_any(OPEN) && !text.closes_any(CLOSED)
}

pub fn is_closing(text: &[Glyph]) -> bool {
    text.closes_any(CLOSING)
}

/// Whether a text ends in a verb or adjective that could describe a noun: `記録できる`, `新しい`.
pub fn is_attributive(text: &[Glyph]) -> bool {
    "るたいくすうむぶつぐ".contains(text.back(0)) && is_japanese(text.back(1))
}

/// Whether a text ends in a particle that marks a noun.
pub fn ends_in_particle(text: &[Glyph]) -> bool {
    "のがをはにでと".contains(text.back(0)) && !text.closes_any(&["もの", "こと"])
}

pub fn is_dependent(text: &[Glyph]) -> bool {
    let first = text.at(0);
    if !is_hiragana(first) {
        return first == '、'
            || is_full_stop(first)
            || is_trailing_kana(first)
            || bracket::is_closer(first);
    }
    is_trailing_kana(first)
        || text.opens_any(DEPENDENT)
        || PARTICLES.iter().find(|particle| text.opens(particle)).is_some_and(|particle| {
            let next = text.at(particle.chars().count());
            !is_hiragana(next) && next != 'ー'
                || matches!(next, 'お' | 'ご') && !text.opens("におい")
        })
}

pub fn is_opener(text: &[Glyph]) -> bool {
    text.opens_any(OPENERS)
}
