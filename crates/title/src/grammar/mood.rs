//! What the function words after a predicate do to its claim.

use hikifuda_morph::{Conjugation, Form, Pos};

use super::Word;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Mood: u16 {
        /// 記録できる, 遊べる, 使うことが可能
        const CAN = 1;
        /// 保存される
        const PASSIVE = 1 << 1;
        /// かかりません, 登録する必要はない
        const NEGATIVE = 1 << 2;
        /// 突破した
        const PAST = 1 << 3;
        /// 対応している
        const STATE = 1 << 4;
        /// 始めよう
        const INVITATION = 1 << 5;
        /// お試しください, 決めろ
        const REQUEST = 1 << 6;
        /// 確認したい
        const WISH = 1 << 7;
        /// 登録する必要がある. With `NEGATIVE`, there is no such need.
        const MUST = 1 << 8;
        /// 撮るだけ
        const ONLY = 1 << 9;
        /// 向上させる
        const CAUSATIVE = 1 << 10;
        /// 使いやすい
        const EASY = 1 << 11;
        /// ご紹介いたします, お使いいただけます
        const HONORIFIC = 1 << 12;
        /// A question, a hedge, or words that these rules do not know: 倒せるかも, 場合がある.
        const UNSURE = 1 << 13;
    }
}

impl Mood {
    /// Reads `tail`, the words after the predicate's `stem`.
    pub fn read(stem: &Word<'_>, tail: &[Word<'_>], is_last: bool) -> Self {
        let mut mood = Self::of_form(stem);
        let is_polite_potential = stem.form == Form::Conditional
            && tail.first().is_some_and(|word| word.normal == "ます");
        mood.set(Self::CAN, stem.is_potential() || is_polite_potential || stem.normal == "出来る");
        mood.set(Self::MUST, matches!(stem.normal, "必要" | "必須"));
        mood.set(Self::NEGATIVE, stem.normal == "無い");
        let mut before = stem;
        for (at, word) in tail.iter().enumerate() {
            let rest = &tail[at + 1..];
            let follows = |normal: &str| rest.iter().any(|word| word.normal == normal);
            mood |= Self::of_form(word);
            mood |= match word.normal {
                "出来る" | "可能" | "可" => Self::CAN,
                // られる after a 一段 verb is either. A state, as in 捨てられている, is passive.
                "られる" if before.conjugation == Conjugation::Ichidan && !follows("居る") => {
                    Self::CAN
                }
                "れる" | "られる" => Self::PASSIVE,
                "せる" | "させる" => Self::CAUSATIVE,
                "無い" if at > 1 && tail[at - 2].text == "だけ" => Self::empty(),
                "ない" | "無い" | "ず" => Self::NEGATIVE,
                "た" => Self::PAST,
                "たい" => Self::WISH,
                "易い" => Self::EASY,
                "居る" | "おる" | "てる" => Self::STATE,
                "下さる" => Self::REQUEST,
                "頂く" if word.is_potential() => Self::CAN | Self::HONORIFIC,
                "頂く" | "致す" => Self::HONORIFIC,
                "必要" => Self::MUST,
                "だけ" => Self::ONLY,
                // ことがある and 場合がある hedge; ことはない does not.
                "有る"
                    if !mood.contains(Self::MUST)
                        && !follows("ず")
                        && !matches!(before.normal, "だ" | "て") =>
                {
                    Self::UNSURE
                }
                "為る" | "ます" | "です" | "だ" | "有る" | "こと" | "事" | "呉れる" | "行く"
                | "見る" | "置く" | "成る" | "よう" => Self::empty(),
                "よ" | "ぞ" => Self::empty(),
                "か" | "かも" | "ね" | "ば" | "と" if is_last => Self::UNSURE,
                _ if word.pos.is_particle() && word.pos != Pos::FinalParticle => Self::empty(),
                _ if !is_last && word.pos.is_noun() => Self::empty(),
                _ => Self::UNSURE,
            };
            before = word;
        }
        // 比較してみませんか invites; it neither denies nor asks.
        let invites =
            matches!(tail, [.., tried, _, _, last] if tried.text == "み" && last.text == "か");
        if invites { (mood - Self::NEGATIVE - Self::UNSURE) | Self::INVITATION } else { mood }
    }

    fn of_form(word: &Word<'_>) -> Self {
        match word.form {
            Form::Volitional if matches!(word.normal, "です" | "だ") => Self::UNSURE,
            Form::Volitional => Self::INVITATION,
            Form::Imperative => Self::REQUEST,
            _ => Self::empty(),
        }
    }

    /// Whether any of `other` is set.
    pub fn any(self, other: Self) -> bool {
        self.intersects(other)
    }
}
