//! How long a line is, as the platforms count.

use unicode_width::UnicodeWidthChar;

use crate::chars::is_half_width_katakana;

/// The width of `text`: 1 for a half-width character and 2 for a full-width one.
///
/// Counters disagree about characters such as `…`, `é` (1 or 2) and `𠮷` (2 or 4). This is the
/// larger count, so a line that fits by it fits everywhere.
///
/// ```
/// assert_eq!(hikifuda_platform::width("AIで家計簿をもっと手軽に記録"), 28);
/// ```
#[inline]
pub fn width(text: &str) -> usize {
    // By the first byte of each character: ASCII 1, beyond the BMP 4, any other 2.
    let of =
        |byte: u8| u8::from(byte < 0x80) + 2 * (u8::from(byte >= 0xc0) + u8::from(byte >= 0xf0));
    text.bytes().map(|byte| usize::from(of(byte))).sum()
}

/// The larger count of one character, where half-width katakana counts as `katakana`.
pub(crate) fn larger(c: char, katakana: usize) -> usize {
    if is_half_width_katakana(c) { katakana } else { width(c.encode_utf8(&mut [0; 4])) }
}

/// The smaller count of one character.
pub(crate) fn smaller(c: char, katakana: usize) -> usize {
    if is_half_width_katakana(c) { katakana } else { c.width().unwrap_or(0) }
}
