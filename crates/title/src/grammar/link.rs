//! How a phrase attaches to a later one, read from the function words that end it.

/// The part that a phrase plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Link {
    /// 写真が
    Subject,
    /// 写真を
    Object,
    /// 写真に, 写真へ
    Goal,
    /// タグで, タグを使って, 撮るだけで
    Means,
    /// 友達と
    With,
    /// 地図から
    From,
    /// 4人まで
    Until,
    /// 写真は
    Topic,
    /// 写真も
    Also,
    /// 好みに合わせて, 電卓として
    Adjunct,
    /// 初心者でも, 圏外でも, 触れることなく
    Even,
    /// 写真だけでなく
    Besides,
    /// 簡単に, いつでも
    Manner,
    /// 写真の, AIによる
    Of,
    /// 写真や, 写真、
    List,
    /// 便利な, 管理できる
    Relative,
    /// 保存し, 保存して, 保存したり
    And,
    /// 保存されるので
    Because,
    /// 保存すると, 保存する場合, 保険なら
    If,
    /// 保存するために
    Purpose,
    /// 有料ですが
    But,
    /// また
    Connective,
    /// The last phrase.
    End,
    /// Anything else. A line never holds such a phrase without the one after it.
    Unknown,
}

use Link::*;

/// Expressions that follow a noun as if they were one particle. Each may be followed by more particles.
pub const COMPOUND_PARTICLES: &[(&str, Link)] = &[
    ("を使って", Means),
    ("を使用して", Means),
    ("を利用して", Means),
    ("を活用して", Means),
    ("を用いて", Means),
    ("を使えば", Means),
    ("を使うと", Means),
    ("を使うことで", Means),
    ("を使用すると", Means),
    ("を使用すれば", Means),
    ("を使用することで", Means),
    ("を利用すると", Means),
    ("を利用すれば", Means),
    ("によって", Means),
    ("により", Means),
    ("を通じて", Means),
    ("を通して", Means),
    ("を介して", Means),
    ("として", Adjunct),
    ("に合わせて", Adjunct),
    ("にあわせて", Adjunct),
    ("に応じて", Adjunct),
    ("に基づいて", Adjunct),
    ("に基づき", Adjunct),
    ("をもとに", Adjunct),
    ("を元に", Adjunct),
    ("を基に", Adjunct),
    ("を中心に", Adjunct),
    ("に対して", Adjunct),
    ("について", Adjunct),
    ("にとって", Adjunct),
    ("において", Adjunct),
    ("とともに", Adjunct),
    ("と共に", Adjunct),
    ("と一緒に", Adjunct),
    ("といっしょに", Adjunct),
    ("のために", Adjunct),
    ("のように", Adjunct),
    ("と同じように", Adjunct),
    ("なしで", Even),
    ("なしに", Even),
    ("なく", Even),
    ("を問わず", Even),
    ("に関係なく", Even),
    ("にかかわらず", Even),
    ("だけでなく", Besides),
    ("だけではなく", Besides),
    ("ではなく", Besides),
    ("はもちろん", Besides),
    ("に加えて", Besides),
    ("に加え", Besides),
    ("をはじめ", Besides),
    ("のほか", Besides),
    ("による", Of),
    ("に関する", Of),
    ("に対する", Of),
    ("における", Of),
    ("という", Of),
    ("といった", Of),
    ("のための", Of),
    ("のような", Of),
    ("かつ", Unknown),
    ("および", List),
    ("及び", List),
    ("または", List),
    ("又は", List),
    ("もしくは", List),
    ("あるいは", List),
];

/// The last particles of a noun phrase, longest first where one ends another.
const NOUN_ENDINGS: &[(&str, Link)] = &[
    ("でも", Even),
    ("では", Means),
    ("には", Goal),
    ("にも", Goal),
    ("とは", Unknown),
    ("とも", With),
    ("からも", From),
    ("からは", From),
    ("より", Adjunct),
    ("よりも", Adjunct),
    ("から", From),
    ("まで", Until),
    ("など", List),
    ("とか", List),
    ("のみ", Also),
    ("だけ", Also),
    ("が", Subject),
    ("を", Object),
    ("に", Goal),
    ("へ", Goal),
    ("で", Means),
    ("と", With),
    ("は", Topic),
    ("も", Also),
    ("の", Of),
    ("や", List),
    ("か", List),
];

/// How a clause ends.
const CLAUSE_ENDINGS: &[(&str, Link)] = &[
    ("だけで", Means),
    ("ことで", Means),
    ("ことにより", Means),
    ("ことなく", Even),
    ("ずに", Even),
    ("ず", Even),
    ("ないで", Even),
    ("ても", Even),
    ("でも", Even),
    ("ときも", Even),
    ("時も", Even),
    ("ながら", Adjunct),
    ("つつ", Adjunct),
    ("ので", Because),
    ("ため", Because),
    ("為", Because),
    ("てから", If),
    ("から", Because),
    ("ために", Purpose),
    ("ように", Purpose),
    ("よう", Purpose),
    ("のに", Purpose),
    ("場合には", If),
    ("には", Purpose),
    ("ことを", Object),
    ("のを", Object),
    ("かを", Object),
    ("ことが", Subject),
    ("のが", Subject),
    ("かが", Subject),
    ("ことも", Also),
    ("ことは", Topic),
    ("のは", Topic),
    ("ことや", List),
    ("のではなく", Besides),
    ("だけでなく", Besides),
    ("ことなどが", Subject),
    ("など", List),
    ("の", Of),
    ("という", Of),
    ("場合", If),
    ("場合は", If),
    ("場合に", If),
    ("とき", If),
    ("ときに", If),
    ("ときは", If),
    ("時", If),
    ("時に", If),
    ("時は", If),
    ("際", If),
    ("際に", If),
    ("際は", If),
    ("たびに", If),
    ("度に", If),
    ("前に", If),
    ("後", If),
    ("後に", If),
    ("後は", If),
    ("か", And),
    ("ば", If),
    ("たら", If),
    ("だら", If),
    ("なら", If),
    ("と", If),
    ("が", But),
    ("けど", But),
    ("けれど", But),
    ("ものの", But),
    ("たり", And),
    ("だり", And),
    ("て", And),
    ("で", And),
    ("し", And),
];

impl Link {
    /// The link that particles give a noun.
    pub fn after_noun(particles: &str) -> Self {
        ending(NOUN_ENDINGS, particles).unwrap_or(Unknown)
    }

    /// The link that its function words give a predicate, if they give one.
    pub fn after_predicate(tail: &str) -> Option<Self> {
        ending(CLAUSE_ENDINGS, tail)
    }

    /// Whether the phrase modifies a noun.
    pub fn is_adnominal(self) -> bool {
        matches!(self, Of | List | Relative)
    }

    /// Whether the phrase ends a clause that could be a sentence of its own.
    pub fn is_coordinate(self) -> bool {
        matches!(self, And | Because)
    }

    /// Whether the phrase is what a predicate is about.
    pub fn is_core(self) -> bool {
        matches!(self, Subject | Object | Topic | Also)
    }
}

fn ending(table: &[(&str, Link)], text: &str) -> Option<Link> {
    table.iter().find(|(ending, _)| text.ends_with(ending)).map(|&(_, link)| link)
}
