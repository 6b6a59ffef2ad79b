//! Applying the findings' fixes.

use std::borrow::Cow;

use crate::{Field, Rules};

/// One fix can uncover another, as deleting the star of `★・特集` does. This many rounds is ample.
const ROUNDS: usize = 8;

impl Rules {
    /// `text` with every safe fix applied. Words, numbers and claims are never changed, and a
    /// line is never shortened to fit or emptied.
    pub fn fix<'a>(&self, text: &'a str, field: Field) -> Cow<'a, str> {
        let mut current = Cow::Borrowed(text);
        for _ in 0..ROUNDS {
            let findings = self.check_line(&current, field);
            let fixes = findings.iter().filter_map(|f| Some((f.span, f.fix.as_deref()?)));
            let (mut fixed, mut chars, mut place) = (String::new(), current.chars(), 0);
            for ([start, end], fix) in fixes {
                if start >= place {
                    fixed.extend(chars.by_ref().take(start - place));
                    chars.by_ref().take(end - start).for_each(drop);
                    fixed.push_str(fix);
                    place = end;
                }
            }
            if place == 0 {
                break;
            }
            fixed.extend(chars);
            if fixed.trim().is_empty() {
                return Cow::Borrowed(text);
            }
            current = Cow::Owned(fixed);
        }
        current
    }
}
