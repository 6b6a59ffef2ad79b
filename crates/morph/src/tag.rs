//! Parts of speech: UniDic's tags, as one flat enum.

use crate::{Conjugation, Form};

/// A part of speech. Each variant names the UniDic tag that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::IntoStaticStr)]
pub enum Pos {
    /// 名詞-普通名詞-一般: 仲間.
    Noun,
    /// 名詞-普通名詞-サ変可能, a noun that takes する: 記録.
    VerbalNoun,
    /// 名詞-普通名詞-形状詞可能, a noun that takes な: 便利.
    AdjectivalNoun,
    /// 名詞-普通名詞-サ変形状詞可能, a noun that takes either: 安心.
    VerbalAdjectivalNoun,
    /// 名詞-普通名詞-副詞可能, a noun that can stand as an adverb: 毎日.
    AdverbialNoun,
    /// 名詞-普通名詞-助数詞可能, a noun that can follow a number: 円.
    CounterNoun,
    /// 名詞-数詞: 500.
    Numeral,
    /// 名詞-固有名詞-一般: トヨタ.
    ProperNoun,
    /// 名詞-固有名詞-人名: 田中.
    PersonName,
    /// 名詞-固有名詞-地名: 東京.
    PlaceName,
    /// 名詞-助動詞語幹 and 形状詞-助動詞語幹: the よう of ようだ.
    AuxiliaryStem,
    /// 代名詞: これ.
    Pronoun,
    /// 形状詞: 静か.
    NaAdjective,
    /// 連体詞: この.
    Adnominal,
    /// 副詞: もっと.
    Adverb,
    /// 接続詞: また.
    Conjunction,
    /// 感動詞: ああ.
    Interjection,
    /// 動詞-一般: 選ぶ.
    Verb,
    /// 動詞-非自立可能, a verb that can lean on the word before: する, いる, できる.
    LightVerb,
    /// 形容詞-一般: 甘い.
    Adjective,
    /// 形容詞-非自立可能: ない, 良い.
    LightAdjective,
    /// 助動詞: ます, た, れる.
    Auxiliary,
    /// 助詞-格助詞: が, を, の.
    CaseParticle,
    /// 助詞-係助詞: は, も.
    TopicParticle,
    /// 助詞-副助詞: だけ, まで, や.
    AdverbialParticle,
    /// 助詞-接続助詞: て, ので.
    ConjunctiveParticle,
    /// 助詞-終助詞: ね, か.
    FinalParticle,
    /// 助詞-準体助詞: the の of 使うのは.
    Nominalizer,
    /// 接頭辞: お, 新.
    Prefix,
    /// 接尾辞-名詞的, but for the two kinds below: 者, 中.
    NounSuffix,
    /// 接尾辞-名詞的-サ変可能: 化.
    VerbalSuffix,
    /// 接尾辞-名詞的-助数詞: 個.
    CounterSuffix,
    /// 接尾辞-形状詞的: 的.
    NaSuffix,
    /// 接尾辞-動詞的: がる.
    VerbSuffix,
    /// 接尾辞-形容詞的: やすい.
    AdjectiveSuffix,
    /// 記号, a letter that is no word: α.
    Letter,
    /// 補助記号-句点: 。！？
    Period,
    /// 補助記号-読点: 、
    Comma,
    /// 補助記号-括弧開: 「
    Open,
    /// 補助記号-括弧閉: 」
    Close,
    /// Any other 補助記号: ・
    Symbol,
    /// 空白.
    Space,
}

impl Pos {
    /// A common noun of any kind.
    pub fn is_common_noun(self) -> bool {
        (Self::Noun..=Self::CounterNoun).contains(&self)
    }

    /// The name of a person, place or thing.
    pub fn is_name(self) -> bool {
        matches!(self, Self::ProperNoun | Self::PersonName | Self::PlaceName)
    }

    /// A common noun, a name or a numeral.
    pub fn is_noun(self) -> bool {
        self.is_common_noun() || self.is_name() || self == Self::Numeral
    }

    /// A noun or suffix that takes する.
    pub fn takes_suru(self) -> bool {
        matches!(self, Self::VerbalNoun | Self::VerbalAdjectivalNoun | Self::VerbalSuffix)
    }

    /// A word or suffix that takes な.
    pub fn takes_na(self) -> bool {
        matches!(
            self,
            Self::NaAdjective | Self::AdjectivalNoun | Self::VerbalAdjectivalNoun | Self::NaSuffix
        )
    }

    /// A verb, light or not.
    pub fn is_verb(self) -> bool {
        matches!(self, Self::Verb | Self::LightVerb)
    }

    /// An adjective in い, light or not.
    pub fn is_adjective(self) -> bool {
        matches!(self, Self::Adjective | Self::LightAdjective)
    }

    /// A particle of any kind.
    pub fn is_particle(self) -> bool {
        (Self::CaseParticle..=Self::Nominalizer).contains(&self)
    }

    /// A suffix of any kind.
    pub fn is_suffix(self) -> bool {
        (Self::NounSuffix..=Self::AdjectiveSuffix).contains(&self)
    }

    /// Punctuation, a bracket, a symbol or a space.
    pub fn is_mark(self) -> bool {
        self >= Self::Period
    }

    fn from_unidic(tags: [&str; 3]) -> Self {
        match tags {
            [_, "助動詞語幹", _] => Self::AuxiliaryStem,
            ["名詞", "数詞", _] => Self::Numeral,
            ["名詞", "固有名詞", "人名"] => Self::PersonName,
            ["名詞", "固有名詞", "地名"] => Self::PlaceName,
            ["名詞", "固有名詞", _] => Self::ProperNoun,
            ["名詞", _, "サ変可能"] => Self::VerbalNoun,
            ["名詞", _, "形状詞可能"] => Self::AdjectivalNoun,
            ["名詞", _, "サ変形状詞可能"] => Self::VerbalAdjectivalNoun,
            ["名詞", _, "副詞可能"] => Self::AdverbialNoun,
            ["名詞", _, "助数詞可能"] => Self::CounterNoun,
            ["名詞", ..] => Self::Noun,
            ["代名詞", ..] => Self::Pronoun,
            ["形状詞", ..] => Self::NaAdjective,
            ["連体詞", ..] => Self::Adnominal,
            ["副詞", ..] => Self::Adverb,
            ["接続詞", ..] => Self::Conjunction,
            ["感動詞", ..] => Self::Interjection,
            ["動詞", "非自立可能", _] => Self::LightVerb,
            ["動詞", ..] => Self::Verb,
            ["形容詞", "非自立可能", _] => Self::LightAdjective,
            ["形容詞", ..] => Self::Adjective,
            ["助動詞", ..] => Self::Auxiliary,
            ["助詞", "格助詞", _] => Self::CaseParticle,
            ["助詞", "係助詞", _] => Self::TopicParticle,
            ["助詞", "接続助詞", _] => Self::ConjunctiveParticle,
            ["助詞", "終助詞", _] => Self::FinalParticle,
            ["助詞", "準体助詞", _] => Self::Nominalizer,
            ["助詞", ..] => Self::AdverbialParticle,
            ["接頭辞", ..] => Self::Prefix,
            ["接尾辞", "形状詞的", _] => Self::NaSuffix,
            ["接尾辞", "動詞的", _] => Self::VerbSuffix,
            ["接尾辞", "形容詞的", _] => Self::AdjectiveSuffix,
            ["接尾辞", _, "サ変可能"] => Self::VerbalSuffix,
            ["接尾辞", _, "助数詞"] => Self::CounterSuffix,
            ["接尾辞", ..] => Self::NounSuffix,
            ["記号", ..] => Self::Letter,
            ["補助記号", "句点", _] => Self::Period,
            ["補助記号", "読点", _] => Self::Comma,
            ["補助記号", "括弧開", _] => Self::Open,
            ["補助記号", "括弧閉", _] => Self::Close,
            ["空白", ..] => Self::Space,
            _ => Self::Symbol,
        }
    }
}

/// One row of the dictionary's part-of-speech table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag {
    pub pos: Pos,
    pub conjugation: Conjugation,
    pub form: Form,
}

impl Tag {
    pub fn from_unidic(fields: &[String]) -> Self {
        let field = |at: usize| fields.get(at).map_or("*", String::as_str);
        Self {
            pos: Pos::from_unidic([field(0), field(1), field(2)]),
            conjugation: Conjugation::from_unidic(field(4)),
            form: Form::from_unidic(field(5)),
        }
    }
}
