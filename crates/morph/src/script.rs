//! The scripts of Japanese.

/// Whether `c` is hiragana.
pub fn is_hiragana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ゝ' | 'ゞ')
}

/// Whether `c` is full-width katakana, or the long vowel mark.
pub fn is_katakana(c: char) -> bool {
    matches!(c, 'ァ'..='ヺ' | 'ー'..='ヾ')
}

/// Whether `c` is a kanji, or the repeat mark 々.
pub fn is_kanji(c: char) -> bool {
    matches!(c, '々' | '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// Whether `text` holds any kana or kanji.
pub fn has_japanese(text: &str) -> bool {
    text.chars().any(|c| is_hiragana(c) || is_katakana(c) || is_kanji(c) || matches!(c, 'ｦ'..='ﾝ'))
}
