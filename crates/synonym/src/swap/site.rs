//! Where in a line a word stands free enough to be swapped.

use std::ops::Range;

use hikifuda_morph::{Form, Morpheme, Pos};

use super::vetted::Class;

/// Particles and words that make the noun before them a condition: 会員のみ.
const LIMITERS: [&str; 7] = ["のみ", "だけ", "限り", "限る", "なら", "まで", "以外"];
/// Marks that bind two words into one term: 作成・編集, ON/OFF.
const BINDERS: [&str; 9] = ["・", "/", "／", "&", "＆", "-", "+", "＋", "×"];

/// Some words of a line.
#[derive(Clone)]
pub(super) struct Site<'a> {
    pub line: &'a [Morpheme<'a>],
    pub words: Range<usize>,
}

/// Whether it can be a part of a compound noun.
fn is_nominal(word: &Morpheme<'_>) -> bool {
    word.pos.is_noun()
        || word.pos.is_suffix()
        || matches!(word.pos, Pos::Prefix | Pos::Letter | Pos::NaAdjective)
        || BINDERS.contains(&word.surface)
}

impl<'a> Site<'a> {
    pub fn bytes(&self) -> Range<usize> {
        self.line[self.words.start].start..self.line[self.words.end - 1].end()
    }

    pub fn last(&self) -> &'a Morpheme<'a> {
        &self.line[self.words.end - 1]
    }

    pub fn before(&self) -> Option<&'a Morpheme<'a>> {
        self.line[..self.words.start].last()
    }

    pub fn after(&self) -> &'a [Morpheme<'a>] {
        &self.line[self.words.end..]
    }

    /// Whether brackets enclose it, as they do a title or the label of a button.
    pub fn is_quoted(&self) -> bool {
        let count =
            |pos| self.line[..self.words.start].iter().filter(|word| word.pos == pos).count();
        let straight =
            self.line[..self.words.start].iter().filter(|word| word.surface == "\"").count();
        count(Pos::Open) > count(Pos::Close) || straight % 2 == 1
    }

    /// Whether it is whole, and plays the part of its class: not the 保存 of 自動保存 or 保存先.
    pub fn stands_as(&self, class: Class) -> bool {
        // A space does not end a compound: Google マップ.
        let is_word = |word: &&Morpheme<'_>| word.pos != Pos::Space;
        let before = self.line[..self.words.start].iter().rfind(is_word);
        let next = self.after().iter().find(is_word);
        let is_joined_before = before.is_some_and(|before| match before.pos {
            Pos::AdverbialNoun => class == Class::Noun,
            // The 使い of 使い始める, the 見 of 見比べる.
            pos if pos.is_verb() => before.form == Form::Continuative,
            _ => is_nominal(before),
        });
        (class == Class::Ending || !is_joined_before)
            && match class {
                // The 見る of 使って見る only helps the verb before it.
                Class::Action => {
                    !(self.last().pos == Pos::LightVerb
                        && before.is_some_and(|word| word.surface == "て"))
                }
                Class::Modifier => {
                    next.is_some_and(|next| is_nominal(next) && !next.pos.is_suffix())
                }
                Class::Adverb => next.is_none_or(|next| {
                    !(next.pos.is_particle()
                        || next.pos == Pos::Auxiliary
                        || ["為る", "成る", "無い"].contains(&next.normal()))
                }),
                Class::Ending => next.is_none_or(|next| next.pos == Pos::Period),
                Class::Noun => next.is_none_or(|next| {
                    let is_bound =
                        is_nominal(next) || next.pos == Pos::LightVerb || next.surface == "な";
                    !is_bound && !LIMITERS.contains(&next.surface)
                }),
            }
    }
}
