//! Finding the product's name.

use hikifuda_morph::{is_hiragana, is_katakana};

use crate::grammar::Class;

/// Names that sentences often start with, which are not the product's.
const OTHERS: [&str; 14] = [
    "Android",
    "iOS",
    "iPhone",
    "iPad",
    "Google",
    "Apple",
    "AI",
    "PC",
    "Web",
    "UI",
    "Windows",
    "Mac",
    "アプリ",
    "ユーザー",
];

/// The name itself, out of a store or page title: `ためマル - かんたん家計簿` gives `ためマル`.
pub fn brand(title: &str) -> &str {
    let marks =
        [" - ", " – ", " — ", ":", "：", "|", "｜", "(", "（", "【", " / ", "～", "〜", "　"];
    let end = marks.iter().filter_map(|mark| title.find(mark)).filter(|&at| at > 0).min();
    title[..end.unwrap_or(title.len())].trim()
}

/// The product's name, as the first few of `sentences` give it: `ためマルは、家計簿アプリです`, `家計簿アプリ「ためマル」`.
pub fn infer_name<'a>(sentences: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    sentences.into_iter().take(8).find_map(|sentence| topic(sentence).or_else(|| quoted(sentence)))
}

fn topic(sentence: &str) -> Option<&str> {
    let end = ["は", "では", "とは", "を使", "なら"]
        .iter()
        .filter_map(|particle| sentence.find(particle))
        .min()?;
    let (whole, rest) = (sentence[..end].trim(), &sentence[end..]);
    let name = whole.trim_matches(['「', '」', '『', '』']);
    let is_latin = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.is_ascii()
        && name.split(' ').count() <= 4;
    let is_defined = rest.starts_with(['は', 'と'])
        && ends_in_product(rest.trim_end_matches(['。', '！', '!']).trim_end_matches("です"));
    let is_word = name.len() + 6 == whole.len()
        || name.chars().all(is_katakana)
        || !name.contains(['、', 'の', 'を', 'が', 'に', 'れ', 'で'])
            && name.chars().count() <= 10
            && !name.ends_with(is_hiragana)
            && !Class::of_text(name).any(Class::PRODUCT);
    let is_plain =
        !name.contains(['「', '」', '(', '（', ':', '：', '・']) && !name.starts_with(['本', '当']);
    ((2..=24).contains(&name.chars().count())
        && is_plain
        && !OTHERS.contains(&name)
        && (is_latin || is_word && is_defined))
        .then_some(name)
}

fn quoted(sentence: &str) -> Option<&str> {
    let (before, rest) = sentence.split_once(['「', '『'])?;
    let (name, _) = rest.split_once(['」', '』'])?;
    (ends_in_product(before) && (2..=24).contains(&name.chars().count())).then_some(name)
}

fn ends_in_product(text: &str) -> bool {
    let last_word = text.rsplit(is_hiragana).next().unwrap_or_default();
    Class::of_text(last_word).any(Class::PRODUCT)
}
