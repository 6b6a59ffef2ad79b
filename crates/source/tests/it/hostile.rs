//! Limits, and input that is built to be slow.

use hikifuda_source::{Document, Error, MAX_BYTES, MAX_NESTING};

use crate::{page, texts};

#[test]
fn text_past_the_limit_is_refused() {
    let text = " ".repeat(MAX_BYTES + 1);
    let error = Error::TooLarge { bytes: MAX_BYTES + 1, limit: MAX_BYTES };
    assert_eq!(Document::from_listing(&text), Err(error.clone()));
    assert_eq!(Document::from_html(&text), Err(error));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert_eq!(texts(&page(&("<div>".repeat(MAX_NESTING) + "本文"))), ["本文"]);
    let error = Document::from_html(&"<div>\n".repeat(MAX_NESTING + 1)).unwrap_err();
    assert_eq!(error, Error::TooDeep { line: MAX_NESTING + 1, limit: MAX_NESTING });
}

#[test]
fn tags_that_need_no_end_do_not_nest() {
    for tag in ["<p>", "<li>", "<font>", "<tr><td>", "<dt>", "<a>", "<h2>", "<b>", "<span>"] {
        let document = page(&format!("{tag}本文。<br>").repeat(2 * MAX_NESTING));
        assert_eq!(document.sentences.len(), 2 * MAX_NESTING, "{tag}");
    }
}
