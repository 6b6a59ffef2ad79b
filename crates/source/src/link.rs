//! Web and mail addresses.

use crate::glyph::{Glyph, Text};

fn in_name(ch: char) -> bool {
    ch.is_ascii_alphanumeric() || matches!(ch, '.' | '-' | '_' | '+')
}

/// The length of the address at the start of a text. A bare `Example.com` is a name, and stays.
pub fn length(text: &[Glyph]) -> Option<usize> {
    let name = text.iter().take(80).take_while(|glyph| in_name(glyph.ch)).count();
    let (host, rest) = text.split_at(name);
    let is_address = match rest.at(0) {
        ':' | '：' => rest[1..].opens("//") || host.opens("mailto"),
        '@' => rest[1..]
            .iter()
            .take(80)
            .take_while(|glyph| in_name(glyph.ch))
            .any(|glyph| glyph.ch == '.'),
        '/' => host.closes_any(&[
            ".com", ".jp", ".org", ".net", ".io", ".me", ".app", ".dev", ".ly", ".gg", ".co", ".be",
        ]),
        _ => false,
    };
    if !is_address && !host.opens("www.") {
        return None;
    }
    let in_address = |ch: char| ch.is_ascii_graphic() && !"()[]<>\"".contains(ch);
    let from = name + usize::from(rest.at(0) == '：');
    let end = from + text.run(from, in_address);
    Some(end - text[..end].iter().rev().take_while(|glyph| ".,!?".contains(glyph.ch)).count())
}

/// For `[text](address)` at the start of a text, the index of `]` and the length of the whole.
pub fn markdown(text: &[Glyph]) -> Option<(usize, usize)> {
    let close =
        1 + text.iter().skip(1).take(200).position(|glyph| matches!(glyph.ch, '[' | ']'))?;
    if !text[close..].opens("](") {
        return None;
    }
    let target =
        text[close + 2..].iter().take(500).position(|glyph| matches!(glyph.ch, ')' | '['))?;
    let end = close + 2 + target;
    (text.at(end) == ')' && text[close + 2..end].has(|ch| matches!(ch, '/' | '.' | '#')))
        .then_some((close, end + 1))
}
