//! How verbs and adjectives inflect in the modern language.

/// The pattern by which a word inflects (活用型).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Conjugation {
    /// The word does not inflect.
    None,
    /// 五段: 選ぶ.
    Godan,
    /// 上一段 and 下一段: 見る, 貯める.
    Ichidan,
    /// サ行変格: する, 感ずる.
    Suru,
    /// カ行変格: 来る.
    Kuru,
    /// 形容詞: 甘い.
    Adjective,
    /// An auxiliary's own pattern, or a classical one. These are not inflected here.
    Other,
}

/// An inflected form (活用形).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Form {
    /// The word does not inflect.
    None,
    /// 語幹: 甘.
    Stem,
    /// 未然形: 選ば(ない), し(ない).
    Irrealis,
    /// 未然形-サ, before れる and せる: さ(れる). For other verbs it equals [`Form::Irrealis`].
    Passive,
    /// 連用形: 選び(ます), 甘く, and the で of だ.
    Continuative,
    /// 連用形's 音便, before た and て: 選ん(だ), 書い(て), 甘かっ(た).
    Euphonic,
    /// 終止形: 選ぶ.
    Terminal,
    /// 連体形: 選ぶ(人), and the な of だ.
    Attributive,
    /// 仮定形 and 已然形: 選べ(ば).
    Conditional,
    /// 命令形: 選べ.
    Imperative,
    /// 意志推量形: 選ぼう.
    Volitional,
}

/// A 五段 verb's last kana in its a, i, u, e and o rows, and then its 音便.
const GODAN_ROWS: [[&str; 6]; 9] = [
    ["か", "き", "く", "け", "こう", "い"],
    ["が", "ぎ", "ぐ", "げ", "ごう", "い"],
    ["さ", "し", "す", "せ", "そう", "し"],
    ["た", "ち", "つ", "て", "とう", "っ"],
    ["な", "に", "ぬ", "ね", "のう", "ん"],
    ["ば", "び", "ぶ", "べ", "ぼう", "ん"],
    ["ま", "み", "む", "め", "もう", "ん"],
    ["ら", "り", "る", "れ", "ろう", "っ"],
    ["わ", "い", "う", "え", "おう", "っ"],
];

impl Conjugation {
    pub(crate) fn from_unidic(name: &str) -> Self {
        match name.split('-').next() {
            Some("*") => Self::None,
            Some("五段") => Self::Godan,
            Some("上一段" | "下一段") => Self::Ichidan,
            Some("サ行変格") => Self::Suru,
            Some("カ行変格") => Self::Kuru,
            Some("形容詞") => Self::Adjective,
            _ => Self::Other,
        }
    }

    /// Puts `lemma`, a dictionary form of this pattern, into `form`.
    ///
    /// `None` where the word has no such form. A word that does not inflect has only [`Form::None`].
    pub fn inflect(self, lemma: &str, form: Form) -> Option<String> {
        let (stem, ending) = match (self, form) {
            (Self::None, Form::None) => (lemma, ""),
            (Self::None | Self::Other, _) | (_, Form::None) => return None,
            (_, Form::Terminal | Form::Attributive) => (lemma, ""),
            (Self::Godan, _) => godan(lemma, form)?,
            (Self::Ichidan, _) => {
                (lemma.strip_suffix('る')?, ending(form, ["", "", "", "", "れ", "ろ", "よう"])?)
            }
            (Self::Suru, _) => match lemma.strip_suffix("する") {
                Some(stem) => {
                    (stem, ending(form, ["し", "さ", "し", "し", "すれ", "しろ", "しよう"])?)
                }
                None => (
                    lemma.strip_suffix("ずる")?,
                    ending(form, ["じ", "じ", "じ", "じ", "ずれ", "じろ", "じよう"])?,
                ),
            },
            (Self::Kuru, _) => match lemma.strip_suffix("くる") {
                Some(stem) => {
                    (stem, ending(form, ["こ", "こ", "き", "き", "くれ", "こい", "こよう"])?)
                }
                None => {
                    (lemma.strip_suffix('る')?, ending(form, ["", "", "", "", "れ", "い", "よう"])?)
                }
            },
            (Self::Adjective, _) => adjective(lemma, form)?,
        };
        Some([stem, ending].concat())
    }

    /// Whether た and て become だ and で after this word's [`Form::Euphonic`]: 選んだ, 泳いで.
    pub fn voices_past(self, lemma: &str) -> bool {
        self == Self::Godan && lemma.ends_with(['ぐ', 'ぬ', 'ぶ', 'む'])
    }
}

/// Picks from a verb's irrealis, passive, continuative, euphonic, conditional, imperative and volitional endings.
fn ending(form: Form, endings: [&'static str; 7]) -> Option<&'static str> {
    use Form::*;
    let order = [Irrealis, Passive, Continuative, Euphonic, Conditional, Imperative, Volitional];
    order.iter().position(|&known| known == form).map(|at| endings[at])
}

fn godan(lemma: &str, form: Form) -> Option<(&str, &'static str)> {
    let &[a, i, u, e, o, euphonic] = GODAN_ROWS.iter().find(|row| lemma.ends_with(row[2]))?;
    let euphonic = match lemma {
        "いく" | "ゆく" | "逝く" => "っ",
        _ if lemma.ends_with("行く") => "っ",
        "問う" | "請う" | "乞う" => "う",
        _ => euphonic,
    };
    Some((lemma.strip_suffix(u)?, ending(form, [a, a, i, euphonic, e, e, o])?))
}

fn adjective(lemma: &str, form: Form) -> Option<(&str, &'static str)> {
    let stem = match lemma {
        "いい" => "よ",
        "かっこいい" => "かっこよ",
        "気持ちいい" => "気持ちよ",
        _ => lemma.strip_suffix('い')?,
    };
    match form {
        Form::Stem => Some((stem, "")),
        Form::Continuative => Some((stem, "く")),
        Form::Euphonic => Some((stem, "かっ")),
        Form::Conditional => Some((stem, "けれ")),
        Form::Volitional => Some((stem, "かろう")),
        _ => None,
    }
}

impl Form {
    pub(crate) fn from_unidic(name: &str) -> Self {
        match name.split_once('-').unwrap_or((name, "")) {
            ("語幹", _) => Self::Stem,
            ("未然形", "サ") => Self::Passive,
            ("未然形", _) => Self::Irrealis,
            ("連用形", detail) if detail.ends_with("音便") => Self::Euphonic,
            ("連用形", _) => Self::Continuative,
            ("終止形", _) => Self::Terminal,
            ("連体形", _) => Self::Attributive,
            ("仮定形" | "已然形", _) => Self::Conditional,
            ("命令形", _) => Self::Imperative,
            ("意志推量形", _) => Self::Volitional,
            _ => Self::None,
        }
    }

    /// The form that ends a sentence or stands before a noun. Verbs and adjectives spell both alike.
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Terminal | Self::Attributive)
    }
}
