//! Classes of characters.

pub fn is_hiragana(ch: char) -> bool {
    matches!(ch, 'ぁ'..='ゖ' | 'ゝ' | 'ゞ')
}

pub fn is_katakana(ch: char) -> bool {
    matches!(ch, 'ァ'..='ヺ' | 'ー' | 'ヽ' | 'ヾ')
}

pub fn is_kanji(ch: char) -> bool {
    matches!(ch, '\u{4E00}'..='\u{9FFF}' | '々' | '〆' | '〇' | '\u{3400}'..='\u{4DBF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

pub fn is_japanese(ch: char) -> bool {
    is_hiragana(ch) || is_katakana(ch) || is_kanji(ch)
}

/// A letter or digit of any script.
pub fn is_word(ch: char) -> bool {
    is_japanese(ch) || (ch.is_alphanumeric() && !is_decoration(ch))
}

pub fn is_full_stop(ch: char) -> bool {
    matches!(ch, '。' | '!' | '?' | '！' | '？')
}

pub fn is_colon(ch: char) -> bool {
    matches!(ch, ':' | '：')
}

pub fn is_dash(ch: char) -> bool {
    matches!(ch, '-' | '–' | '—' | '―')
}

/// A character that no word starts with.
pub fn is_trailing_kana(ch: char) -> bool {
    matches!(
        ch,
        'ー' | 'ァ'
            | 'ィ'
            | 'ゥ'
            | 'ェ'
            | 'ォ'
            | 'ッ'
            | 'ャ'
            | 'ュ'
            | 'ョ'
            | 'ン'
            | 'ヶ'
            | 'っ'
            | 'ゃ'
            | 'ゅ'
            | 'ょ'
            | 'ん'
            | '々'
    )
}

/// Emoji, shapes, stars, notes, arrows, ruled lines and icon-font characters.
pub fn is_decoration(ch: char) -> bool {
    matches!(ch,
        '|' | '¦' | '•' | '‣' | '⁃' | '‖' | 'ℹ' | '⁂' | '〓' | '〠' | '〽' | '㊗' | '㊙' | '\u{FFFC}' | '\u{FFFD}'
        | '\u{2190}'..='\u{21FF}' | '\u{2300}'..='\u{23FF}' | '\u{2500}'..='\u{2775}' | '\u{2794}'..='\u{27BF}'
        | '\u{27F0}'..='\u{297F}' | '\u{2B00}'..='\u{2BFF}' | '\u{E000}'..='\u{F8FF}' | '\u{FFE8}'..='\u{FFEE}'
        | '\u{1F000}'..='\u{1FAFF}')
}

/// Punctuation that is ornament in a run or at the edge of a line: `+++`, `--`, `==`.
pub fn is_rule(ch: char) -> bool {
    matches!(
        ch,
        '-' | '='
            | '*'
            | '+'
            | '~'
            | '_'
            | '#'
            | '/'
            | '\\'
            | '‐'
            | '–'
            | '—'
            | '―'
            | '−'
            | '〜'
            | '～'
            | '￣'
            | '゜'
            | '∴'
            | '∵'
    )
}

/// Characters that take no room: controls, joiners, variation selectors, direction marks and emoji tags.
pub fn is_invisible(ch: char) -> bool {
    matches!(ch,
        '\0'..='\u{1F}' | '\u{7F}'..='\u{9F}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0000}'..='\u{E01EF}' | '®' | '™' | '℠')
}
