//! The IPADIC tags that the paper's rules name, told from Sudachi's UniDic tags.

use hikifuda_morph::{Form, Morpheme, Pos, is_kanji};

/// Nouns that IPADIC files as 非自立 when a clause or の leads into them: 使うこと, 家族のため.
const FORMAL_NOUNS: [&str; 24] = [
    "こと", "事", "物", "もの", "為", "時", "所", "筈", "訳", "内", "方", "中", "上", "際", "度",
    "点", "侭", "まま", "間", "限り", "通り", "以上", "以外", "他",
];

/// Auxiliaries that IPADIC files as verbs: the られる of 打ち明けられる, the てる of 知ってる.
const VERB_AUXILIARIES: [&str; 8] =
    ["れる", "られる", "せる", "させる", "しめる", "てる", "ちゃう", "とく"];

/// Verbs that IPADIC joins with a に before them into one particle: による, に対する.
const PARTICLE_VERBS: [&str; 3] = ["よる", "対する", "関する"];

/// A word's part of speech in IPADIC, as far as the paper's rules tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IpadicTag {
    /// 名詞, with pronouns, numerals and the stems of な adjectives: 仲間, これ, 500, 簡単.
    Noun,
    /// 名詞-接尾: the 者 of 利用者, the 円 of 500円.
    NounSuffix,
    /// 名詞-非自立: the こと of 使うこと, the の of 使うのは.
    DependentNoun,
    /// 名詞-*-助動詞語幹: the よう of ように.
    AuxiliaryStem,
    /// 接頭詞: お, 新.
    Prefix,
    /// 動詞 in any form but the two below.
    Verb,
    /// 動詞 in 連用形 or 連用タ接続: 選び, 選ん.
    ContinuativeVerb,
    /// 助詞-格助詞: が, を, に. IPADIC files の apart.
    CaseParticle,
    /// 助詞-終助詞: ね, よ.
    FinalParticle,
    /// Anything else, marks included.
    Other,
}

impl IpadicTag {
    /// The tag of each word of a sentence.
    pub fn of(words: &[Morpheme<'_>]) -> Vec<Self> {
        let before = std::iter::once(None).chain(words.iter().map(Some));
        words.iter().zip(before).map(|(word, before)| Self::after(word, before)).collect()
    }

    fn after(word: &Morpheme<'_>, before: Option<&Morpheme<'_>>) -> Self {
        let is_counted = before.is_some_and(|before| before.pos == Pos::Numeral);
        let is_led_into = before.is_some_and(|before| {
            before.form.is_finite() || before.pos == Pos::Adnominal || before.surface == "の"
        });
        // UniDic has the 先 of 連絡先 and the 語 of 韓国語 as nouns.
        let is_bound = before
            .is_some_and(|before| before.pos.is_noun() && before.pos != Pos::AdverbialNoun)
            && word.surface.parse().is_ok_and(is_kanji);
        let is_particle = before.is_some_and(|before| before.surface == "に")
            && PARTICLE_VERBS.contains(&word.lemma());
        let is_verb = word.pos.is_verb()
            || word.pos == Pos::VerbSuffix
            || word.pos == Pos::Auxiliary && VERB_AUXILIARIES.contains(&word.normal());
        match word.pos {
            _ if is_verb && is_particle => Self::Other,
            _ if is_verb => match word.form {
                Form::Continuative | Form::Euphonic => Self::ContinuativeVerb,
                _ => Self::Verb,
            },
            Pos::AuxiliaryStem => Self::AuxiliaryStem,
            Pos::Nominalizer => Self::DependentNoun,
            Pos::CounterNoun if is_counted => Self::NounSuffix,
            pos if pos.is_common_noun() && is_bound => Self::NounSuffix,
            Pos::NounSuffix | Pos::VerbalSuffix | Pos::CounterSuffix | Pos::NaSuffix => {
                Self::NounSuffix
            }
            pos if pos.is_noun() && is_led_into && FORMAL_NOUNS.contains(&word.normal()) => {
                Self::DependentNoun
            }
            pos if pos.is_noun() => Self::Noun,
            Pos::Pronoun | Pos::NaAdjective => Self::Noun,
            Pos::Prefix => Self::Prefix,
            Pos::CaseParticle if word.surface != "の" => Self::CaseParticle,
            Pos::FinalParticle => Self::FinalParticle,
            _ => Self::Other,
        }
    }

    /// Whether its first tag is 名詞.
    pub fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::NounSuffix | Self::DependentNoun | Self::AuxiliaryStem)
    }

    /// Whether its first tag is 動詞.
    pub fn is_verb(self) -> bool {
        matches!(self, Self::Verb | Self::ContinuativeVerb)
    }
}
