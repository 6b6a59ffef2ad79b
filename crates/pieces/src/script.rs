//! Which characters Japanese is written with.

use std::sync::LazyLock;

/// Whether each character of the basic plane is in JIS X 0208, the set that everyday Japanese
/// keeps to. It leaves out simplified Chinese (们, 这) and most other Chinese-only forms.
static IN_JIS: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let codes: Vec<u8> =
        (0xA1..=0xF4).flat_map(|row| (0xA1..=0xFE).flat_map(move |cell| [row, cell])).collect();
    let mut table = vec![false; 0x1_0000];
    for c in encoding_rs::EUC_JP.decode_without_bom_handling(&codes).0.chars() {
        table[c as usize] = c != char::REPLACEMENT_CHARACTER;
    }
    table
});

fn in_jis(c: char) -> bool {
    IN_JIS.get(c as usize).copied().unwrap_or(false)
}

/// Kana, a kanji used in Japan, or a mark that is part of a word (ー, 々).
pub(crate) fn is_japanese_letter(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' | '々' | 'ゝ' | 'ゞ')
        || (matches!(c, '一'..='鿿') && in_jis(c))
}

/// A digit, punctuation or a symbol that turns up in Japanese text.
pub(crate) fn is_japanese_sign(c: char) -> bool {
    !c.is_alphabetic() && (c.is_ascii() || c == '〜' || in_jis(c))
}
