//! A sentence made ready for analysis: split at its label, without asides in brackets or stray spaces.

use std::ops::Range;

use hikifuda_morph::is_katakana;

use super::Class;

/// A stretch of a sentence that is read as one statement.
#[derive(Debug, Default)]
pub struct Passage {
    pub text: String,
    /// Where each unbroken run starts, in `text` and in the sentence.
    runs: Vec<(usize, usize)>,
    /// The names in `text`.
    pub names: Vec<Range<usize>>,
    /// A bracket that was taken out may limit what is said: (Root化が必須).
    pub qualified: bool,
    /// A colon or dash follows: the ウィジェット対応 of ウィジェット対応: ホーム画面で確認.
    pub is_label: bool,
    /// Only a space parts it from the passage before or after, so it may be half of a statement.
    pub is_loose: bool,
}

/// What stands between a label and its text.
const LABEL_MARKS: [&str; 12] =
    [": ", "：", " - ", " – ", "—", "―", "｜", "|", "→", "⇒", " / ", " ／ "];

/// In brackets, these make an aside a condition even when it looks like a list or a reading.
const QUALIFIERS: &[&str] = &[
    "必要",
    "必須",
    "まで",
    "場合",
    "ない",
    "ません",
    "不可",
    "未",
    "税",
    "版",
    "任意",
    "オプション",
    "予定",
    "オフ",
    "向け",
    "だけ",
    "iOS",
    "Android",
    "iPhone",
    "iPad",
];

impl Passage {
    /// Splits `sentence`. `names` are kept whole, with their spaces and marks.
    pub fn split(sentence: &str, names: &[String]) -> Vec<Self> {
        let mut passages = vec![Self::default()];
        let (mut at, mut quotes) = (0, 0usize);
        while let Some(c) = sentence[at..].chars().next() {
            let rest = &sentence[at..];
            let passage = passages.last_mut().expect("there is always one");
            let last = passage.text.chars().next_back();
            let mut length = c.len_utf8();
            let after = rest[length..].chars().next();
            if let Some(name) = names.iter().find(|name| starts_with_name(last, rest, name)) {
                length = name.len();
                passage.names.push(passage.text.len()..passage.text.len() + length);
                passage.push(at, &rest[..length]);
            } else if let Some(aside) = aside(rest) {
                length = aside.len();
                passage.qualified |= qualifies(aside, &rest[length..]);
            } else if let Some(mark) = label_mark(last, rest).filter(|_| quotes == 0) {
                length = mark.len();
                let is_arrow = matches!(mark, "→" | "⇒" | " / " | " ／ ");
                (passage.is_label, passage.is_loose) = (true, passage.is_loose || is_arrow);
                passages.push(Self { is_loose: is_arrow, ..Self::default() });
            } else if c.is_whitespace() {
                match (last, after) {
                    (Some(last), Some(after))
                        if is_latin(last) && is_latin(after)
                            || quotes > 0 && last.is_ascii_digit() && after != 'つ' =>
                    {
                        passage.push(at, " ")
                    }
                    (Some(last), Some(after)) if quotes == 0 && parts_statements(last, after) => {
                        passage.is_loose = true;
                        passages.push(Self { is_loose: true, ..Self::default() });
                    }
                    _ => {}
                }
            } else {
                match c {
                    '「' | '『' | '“' | '【' => quotes += 1,
                    '」' | '』' | '”' | '】' => quotes = quotes.saturating_sub(1),
                    _ => {}
                }
                passage.push(at, &rest[..length]);
            }
            at += length;
        }
        passages.retain(|passage| !passage.text.is_empty());
        passages
    }

    fn push(&mut self, at: usize, text: &str) {
        if self.runs.last().is_none_or(|&(here, there)| there + self.text.len() - here != at) {
            self.runs.push((self.text.len(), at));
        }
        self.text.push_str(text);
    }

    /// The bytes of the sentence that `range` of the text came from.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        let locate = |at: usize| {
            let (here, there) = self.runs[self.runs.partition_point(|&(here, _)| here <= at) - 1];
            there + at - here
        };
        locate(range.start)..locate(range.end - 1) + 1
    }
}

fn is_latin(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '.' | '\'')
}

/// A space between two Japanese words parts two statements, unless a particle or a mark joins them.
fn parts_statements(last: char, after: char) -> bool {
    let is_word = |c: char| c.is_alphabetic() && !c.is_ascii();
    let is_particle = |c: char| "のをがはにでとやなも".contains(c);
    let joins = is_particle(last)
        || is_particle(after)
        || matches!(last, 'て' | 'る' | 'た')
        || is_katakana(last) && is_katakana(after);
    is_word(last) && is_word(after) && !joins
}

fn starts_with_name(last: Option<char>, rest: &str, name: &str) -> bool {
    let one_word = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| {
            (a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
                || (is_katakana(a) && is_katakana(b))
        })
    };
    rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
        && !one_word(last, name.chars().next())
        && !one_word(name.chars().next_back(), rest[name.len()..].chars().next())
}

fn label_mark(last: Option<char>, rest: &str) -> Option<&'static str> {
    let is_time = last.is_some_and(|c| c.is_ascii_digit())
        && rest.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
    LABEL_MARKS.into_iter().chain([":"]).find(|mark| rest.starts_with(mark) && !is_time)
}

/// The round bracket that `rest` starts with, up to its match.
fn aside(rest: &str) -> Option<&str> {
    if !rest.starts_with(['(', '（']) {
        return None;
    }
    let mut depth = 0;
    let (end, close) = rest.char_indices().find(|&(_, c)| {
        depth += i32::from(matches!(c, '(' | '（')) - i32::from(matches!(c, ')' | '）'));
        depth == 0
    })?;
    Some(&rest[..end + close.len_utf8()])
}

/// Whether an aside may be a condition.
fn qualifies(aside: &str, after: &str) -> bool {
    let inner = aside.trim_matches(['(', ')', '（', '）', '。', ' ']);
    let is_list = inner.contains(['、', '・', '/', ',', '+', '＋']) || inner.contains("など");
    let is_last = !after.chars().any(char::is_alphanumeric);
    // (Plus) and (月3回) at the end of an item are terms; (QR+GPS) and the gloss in 部屋(ルーム)を are not.
    let is_tag = is_last && !is_list && inner.is_ascii() && !inner.eq_ignore_ascii_case("new");
    let is_amount = !is_list && inner.contains(|c: char| c.is_ascii_digit());
    !inner.starts_with('例')
        && (is_tag
            || is_amount
            || inner.starts_with(['要', '別', '※', '*'])
            || inner.ends_with(['中', '時', '用'])
            || QUALIFIERS.iter().any(|word| inner.contains(word) && (is_last || *word != "向け"))
            || Class::of_text(inner).any(Class::CONDITION | Class::PRICE))
}
