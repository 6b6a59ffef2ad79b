//! What surrounds a sentence, and what that alone rules out.

use hikifuda_morph::has_japanese;

use super::cut::Fault;
use super::reading::{Layout, Section};
use crate::grammar::Class;

/// What surrounds a sentence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting<'a> {
    /// How it is set.
    pub layout: Layout,
    /// The headings and lead-in lines over it, nearest first.
    pub headings: &'a [&'a str],
    /// Whether the nearest heading is a label on the same line: `送料: 全国一律500円`.
    pub is_labelled: bool,
    /// The next sentence of the same paragraph or item.
    pub next: Option<&'a str>,
    /// Whether a footnote limits it.
    pub footnoted: bool,
}

const SECTIONS: &[(Section, &[&str])] = &[
    (Section::Uses, &["なとき", "な時", "な場面", "シーン", "例", "用途"]),
    (Section::Readers, &["こんな", "このような方", "悩み", "お困り", "な方に", "な人に", "対象者"]),
    (
        Section::Steps,
        &["使い方", "遊び方", "手順", "ルール", "流れ", "仕組み", "しくみ", "ステップ", "方法"],
    ),
    (Section::Privacy, &["プライバシー", "セキュリティ"]),
    (Section::Features, &["機能", "特徴", "特長", "できること"]),
];

/// In a heading, these limit all that stands under it.
const LIMITING_HEADINGS: &[&str] = &[
    "限定",
    "のみ",
    "場合",
    "できません",
    "しないこと",
    "ではありません",
    "条件",
    "プラグイン",
    "拡張と",
    "互換性が",
];

fn holds(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

/// Whether a text speaks of what a paid tier gives, and not of there being none.
fn is_paid(text: &str, class: Class) -> bool {
    class.any(Class::PAID) && !holds(text, &["なし", "不要", "ありません", "なく", "無料版"])
}

impl Setting<'_> {
    pub(super) fn section(&self) -> Section {
        let announced = |heading: &&str| {
            SECTIONS.iter().find(|(_, words)| holds(heading, words)).map(|&(section, _)| section)
        };
        let nearest = self
            .headings
            .iter()
            .enumerate()
            .find_map(|(depth, heading)| Some((depth, announced(heading)?)));
        match nearest {
            Some((depth, Section::Readers)) if depth > 0 || self.layout == Layout::Heading => {
                Section::Other
            }
            Some((_, section)) => section,
            None if self.headings.is_empty() => Section::Top,
            None => Section::Other,
        }
    }

    fn is_under_paid(&self) -> bool {
        self.headings.iter().any(|heading| is_paid(heading, Class::of_text(heading)))
    }

    /// Whether `sentence`, whose classes are `class`, tells what a paid tier gives.
    pub(super) fn is_paid(&self, sentence: &str, class: Class) -> bool {
        is_paid(sentence, class) || self.is_under_paid()
    }

    /// Why `sentence` gives no line, as far as that shows without analysis.
    pub(super) fn veto(&self, sentence: &str, class: Class) -> Option<Fault> {
        let limits = |heading: &&str| {
            Class::of_text(heading).any(Class::UNFINISHED) || holds(heading, LIMITING_HEADINGS)
        };
        // ただし、…; この機能は有料です。
        let takes_back = |next: &str| {
            let starts = |words: &[&str]| words.iter().any(|word| next.starts_with(word));
            let is_condition =
                || Class::of_text(next).any(Class::CONDITION) || holds(next, &["必要", "必須"]);
            starts(&["ただし", "但し", "ただ、"])
                || starts(&["この機能", "これら", "これは", "なお", "(", "（"]) && is_condition()
        };
        // 初回限定: 送料無料. A label and its text limit each other.
        let is_limited_label = self.layout == Layout::Heading
            && self.next.is_some_and(|text| {
                Class::of_text(text).any(Class::PAID | Class::UNFINISHED) || text.contains("のみ")
            });
        let has_limiting_label = self.is_labelled
            && self.headings.first().is_some_and(|label| Class::of_text(label).any(Class::LIMIT));
        if !has_japanese(sentence) {
            Some(Fault::Unreadable)
        } else if self.footnoted
            || is_limited_label
            || has_limiting_label
            || self.is_under_paid()
            || self.headings.iter().any(limits)
            || self.next.is_some_and(takes_back)
        {
            Some(Fault::Qualified)
        } else {
            class.any(Class::META).then_some(Fault::OffTopic)
        }
    }
}
