//! What a place in a sentence asks of the word that fills it.

use hikifuda_morph::{Conjugation, Form, Morpheme, Pos};
use serde::{Deserialize, Serialize};

/// A part of speech in one form. Words that share a role can replace each other and leave the
/// rest of the sentence as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// いい[朝]を
    Noun,
    /// [記録]する
    BeforeSuru,
    /// [静か]な
    BeforeNa,
    /// 3[日]
    Counter,
    /// [もっと]軽く
    Adverb,
    /// [選ば]ない, [食べ]ない
    BeforeNai,
    /// [選ば]れる, [選ば]せる
    BeforeReru,
    /// [食べ]られる, [食べ]させる
    BeforeRareru,
    /// [選び]ます
    BeforeMasu,
    /// [書い]て, [食べ]た
    BeforeTe,
    /// [選ん]で, [泳い]だ
    BeforeDe,
    /// [選ぶ]
    Verb,
    /// [選べ]ば
    VerbBeforeBa,
    /// [選べ]。
    Imperative,
    /// [選ぼう]
    Volitional,
    /// [甘]すぎる
    AdjectiveStem,
    /// [甘く]する
    AdjectiveKu,
    /// [甘かっ]た
    AdjectivePast,
    /// [甘い]
    Adjective,
    /// [甘けれ]ば
    AdjectiveBeforeBa,
}

const VERB_FORMS: [(Role, Form); 10] = [
    (Role::Verb, Form::Terminal),
    (Role::BeforeNai, Form::Irrealis),
    (Role::BeforeReru, Form::Passive),
    (Role::BeforeRareru, Form::Irrealis),
    (Role::BeforeMasu, Form::Continuative),
    (Role::BeforeTe, Form::Euphonic),
    (Role::BeforeDe, Form::Euphonic),
    (Role::VerbBeforeBa, Form::Conditional),
    (Role::Imperative, Form::Imperative),
    (Role::Volitional, Form::Volitional),
];

const ADJECTIVE_FORMS: [(Role, Form); 5] = [
    (Role::Adjective, Form::Terminal),
    (Role::AdjectiveStem, Form::Stem),
    (Role::AdjectiveKu, Form::Continuative),
    (Role::AdjectivePast, Form::Euphonic),
    (Role::AdjectiveBeforeBa, Form::Conditional),
];

/// What follows a verb's euphonic form: て, た, たり, てる, ちゃう, とく, and their voiced twins.
const UNVOICED_ENDINGS: [&str; 5] = ["て", "た", "ちゃ", "ちま", "と"];
const VOICED_ENDINGS: [&str; 5] = ["で", "だ", "じゃ", "じま", "ど"];

impl Role {
    /// The role of a slot that ends in `word`, between `previous` and `following`.
    pub fn of(previous: Option<&Morpheme>, word: &Morpheme, following: &[Morpheme]) -> Self {
        if word.pos.is_verb() {
            Self::of_verb(word, following.first())
        } else if word.pos.is_adjective() || word.pos == Pos::AdjectiveSuffix {
            let known = ADJECTIVE_FORMS.iter().find(|(_, form)| *form == word.form);
            known.map_or(Self::Adjective, |&(role, _)| role)
        } else {
            Self::of_uninflected(previous, word, following)
        }
    }

    fn of_verb(word: &Morpheme, next: Option<&Morpheme>) -> Self {
        let attached = next.filter(|next| next.pos == Pos::Auxiliary || next.pos.is_particle());
        let before = |endings: &[&str]| {
            attached
                .is_some_and(|next| endings.iter().any(|ending| next.surface.starts_with(ending)))
        };
        // たい and たがる begin like the past た, and take the plain continuative.
        let before_wish = attached.is_some_and(|next| matches!(next.lemma(), "たい" | "たがる"));
        match word.form {
            Form::Irrealis | Form::Passive if before(&["られ", "させ"]) => Self::BeforeRareru,
            Form::Irrealis | Form::Passive if before(&["れ", "せ"]) => Self::BeforeReru,
            Form::Irrealis | Form::Passive => Self::BeforeNai,
            Form::Euphonic if before(&VOICED_ENDINGS) => Self::BeforeDe,
            Form::Euphonic => Self::BeforeTe,
            Form::Continuative if before(&UNVOICED_ENDINGS) && !before_wish => Self::BeforeTe,
            Form::Continuative => Self::BeforeMasu,
            Form::Conditional => Self::VerbBeforeBa,
            Form::Imperative => Self::Imperative,
            Form::Volitional => Self::Volitional,
            _ => Self::Verb,
        }
    }

    fn of_uninflected(
        previous: Option<&Morpheme>,
        word: &Morpheme,
        following: &[Morpheme],
    ) -> Self {
        let next_is = |test: fn(&Morpheme) -> bool| following.first().is_some_and(test);
        // Any noun can stand before なの, but only an adjective before な and a noun.
        let modifies =
            matches!(following, [na, noun, ..] if na.surface == "な" && !noun.pos.is_particle());
        let is_suru = |next: &Morpheme| matches!(next.normal(), "為る" | "出来る" | "致す");
        let is_na =
            |next: &Morpheme| next.pos == Pos::Auxiliary && matches!(next.surface, "な" | "に");
        let stands_alone = |next: &Morpheme| {
            !next.pos.is_particle()
                && !matches!(next.pos, Pos::Auxiliary | Pos::Period | Pos::Close)
        };
        match word.pos {
            _ if previous.is_some_and(|previous| previous.pos == Pos::Numeral) => Self::Counter,
            pos if pos.takes_suru() && next_is(is_suru) => Self::BeforeSuru,
            Pos::NaAdjective => Self::BeforeNa,
            _ if modifies && next_is(is_na) => Self::BeforeNa,
            pos if pos.takes_na() && next_is(is_na) => Self::BeforeNa,
            Pos::Adverb => Self::Adverb,
            Pos::AdverbialNoun if next_is(stands_alone) => Self::Adverb,
            _ => Self::Noun,
        }
    }

    /// Whether a word of this conjugation has the role at all: 選ぶ takes れる and で, 食べる
    /// takes られる and て.
    fn suits(self, conjugation: Conjugation, lemma: &str) -> bool {
        let takes_rareru = matches!(conjugation, Conjugation::Ichidan | Conjugation::Kuru)
            || (conjugation == Conjugation::Suru && lemma.ends_with("ずる"));
        match self {
            Self::BeforeReru => !takes_rareru,
            Self::BeforeRareru => takes_rareru,
            Self::BeforeTe => !conjugation.voices_past(lemma),
            Self::BeforeDe => conjugation.voices_past(lemma),
            _ => true,
        }
    }
}

/// A set of roles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roles(u32);

impl Roles {
    pub const fn only(role: Role) -> Self {
        Self(1 << role as u32)
    }

    /// Nouns, verbs and adjectives in any form: the words that the paper masks.
    pub const MASKABLE: Self = Self(!(Self::only(Role::BeforeNa).0 | Self::only(Role::Adverb).0));

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The roles of a word that does not inflect.
    pub fn of(pos: Pos) -> Self {
        let mut roles = Self::default();
        for (role, held) in [
            (Role::Noun, !matches!(pos, Pos::NaAdjective | Pos::NaSuffix | Pos::Adverb)),
            (Role::BeforeSuru, pos.takes_suru()),
            (Role::BeforeNa, pos.takes_na()),
            (Role::Counter, pos == Pos::CounterNoun),
            (Role::Adverb, matches!(pos, Pos::Adverb | Pos::AdverbialNoun)),
        ] {
            if held {
                roles.add(Self::only(role));
            }
        }
        roles
    }
}

/// Every spelling that a word takes, with the roles of each, the dictionary form first.
pub(crate) fn forms(lemma: &str, pos: Pos, conjugation: Conjugation) -> Vec<(String, Roles)> {
    let table: &[(Role, Form)] = match conjugation {
        Conjugation::None => return vec![(lemma.to_owned(), Roles::of(pos))],
        Conjugation::Adjective => &ADJECTIVE_FORMS,
        _ => &VERB_FORMS,
    };
    table
        .iter()
        .filter(|(role, _)| role.suits(conjugation, lemma))
        .filter_map(|&(role, form)| Some((conjugation.inflect(lemma, form)?, Roles::only(role))))
        .collect()
}
