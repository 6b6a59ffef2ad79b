//! What a word means for an ad. The words themselves are listed in `classes.txt`.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashMap;

bitflags::bitflags! {
    /// The classes that a word, a phrase or a text belongs to.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Class: u32 {
        /// Narrows a claim, so it is never left out: 初回, のみ, 最大.
        const LIMIT = 1;
        /// Ties a claim to a paid or privileged tier: プレミアム, root.
        const PAID = 1 << 1;
        /// Says that a thing is not there yet: 近日, ベータ.
        const UNFINISHED = 1 << 2;
        /// An offer, whose terms are all kept: 無料, 円.
        const PRICE = 1 << 3;
        /// About the project or the page, not the product: ソースコード, 利用規約.
        const META = 1 << 4;
        /// About the reader's problem or a rival: 面倒, しまう.
        const TROUBLE = 1 << 5;
        /// A thing whose absence sells: 広告, 登録.
        const NUISANCE = 1 << 6;
        /// Points outside the line: それ, 上記.
        const POINTER = 1 << 7;
        /// The advertiser or the product: 本, 当社.
        const SELF = 1 << 8;
        /// A kind of product: アプリ, 教室.
        const PRODUCT = 1 << 9;
        /// A noun that says nothing alone: 機能, こと.
        const EMPTY = 1 << 10;
        /// A noun that needs its の phrase: 変化, サイズ.
        const RELATIVE = 1 << 11;
        /// A modifier that is not missed: さまざま, お使い.
        const FILLER = 1 << 12;
        /// A merit: 簡単, 豊富.
        const PRAISE = 1 << 13;
        /// A verb of instructions or of bare statement: タップ, 属する.
        const STEP = 1 << 14;
        /// A verb whose object is the selling point: 搭載, 備える.
        const HAVE = 1 << 15;
        /// A verb of what a product does for its user: 管理, 守る.
        const BENEFIT = 1 << 16;
        /// A verb that is complete with no を phrase: 遊ぶ, 対応.
        const ALONE = 1 << 17;
        /// A verb that can do without its に phrase: 保存.
        const DESTINATION = 1 << 18;
        /// A word that needs both sides of AとB: つなぐ, 比較.
        const MUTUAL = 1 << 19;
        /// A sign of word-for-word translation: あなたは, それら.
        const FOREIGN = 1 << 20;
        /// A number. The analyser finds these.
        const NUMBER = 1 << 21;
        /// The product's name or a protected one.
        const NAME = 1 << 22;
        /// A quotation.
        const QUOTED = 1 << 23;
        /// Holds a symbol or a fragment that is no part of a sentence.
        const ODD = 1 << 24;
        /// A verb whose negation can sell, when its argument is a nuisance: かかる, 収集.
        const SPARED = 1 << 25;
        /// A modifier that an object can lose, but that is the whole point of 複数の言語に対応.
        const VARIED = 1 << 26;
        /// A thing that any reader knows and wants, whatever the product: 写真, バックアップ.
        const FAMILIAR = 1 << 27;
        /// A developer's or a translator's word, which an ad avoids: フォールバック, 提供.
        const JARGON = 1 << 28;
        /// A verb that makes an ad line with no object in sight: 遊べる, 対応.
        const INTRANSITIVE = 1 << 29;

        /// Whatever a claim cannot lose.
        const CONDITION = Self::LIMIT.bits() | Self::PAID.bits() | Self::UNFINISHED.bits();
    }
}

struct Tables {
    words: FxHashMap<&'static str, Class>,
    strings: AhoCorasick,
    string_classes: Vec<Class>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let (mut words, mut strings, mut string_classes) =
        (FxHashMap::default(), Vec::new(), Vec::new());
    let mut class = Class::empty();
    for item in include_str!("classes.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace)
    {
        if let Some(name) = item.strip_prefix('[') {
            class = Class::from_name(name.trim_end_matches(']'))
                .expect("classes.txt names only known classes");
        } else if let Some(string) = item.strip_prefix('~') {
            strings.push(string);
            string_classes.push(class);
        } else {
            *words.entry(item).or_default() |= class;
        }
    }
    let mut builder = AhoCorasick::builder();
    // Japanese text has no rare byte to skip to, and its every character is three states deep.
    builder.kind(Some(AhoCorasickKind::ContiguousNFA)).prefilter(false).dense_depth(4);
    builder.ascii_case_insensitive(true);
    Tables { words, strings: builder.build(strings).expect("the table is small"), string_classes }
});

impl Class {
    /// The classes of one word, by its lemma or normal form.
    pub fn of_word(word: &str) -> Self {
        let found = if word.is_ascii() {
            TABLES.words.get(&*word.to_ascii_lowercase())
        } else {
            TABLES.words.get(word)
        };
        found.copied().unwrap_or_default()
    }

    /// Each listed string in `text`: where it starts, and its class.
    pub fn strings_in(text: &str) -> impl Iterator<Item = (usize, Self)> {
        TABLES
            .strings
            .find_overlapping_iter(text)
            .map(|found| (found.start(), TABLES.string_classes[found.pattern()]))
    }

    /// The classes found in `text` with no dictionary: its listed strings and its Latin words.
    pub fn of_text(text: &str) -> Self {
        let latin = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        Self::strings_in(text).map(|(_, class)| class).chain(latin.map(Self::of_word)).collect()
    }

    /// Whether any of `other` is set.
    pub fn any(self, other: Self) -> bool {
        self.intersects(other)
    }
}
