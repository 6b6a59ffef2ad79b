//! Shows how a listing or a page is read, before any ad is written from it.
//!
//!     cargo run -p hikifuda-examples --example sentences -- [FILE...]
//!
//! Each sentence is indented under its headings. `※` marks one that a note limits, and `<Why>` one that does not sell.

use hikifuda::Document;
use hikifuda::io::TextReader;
use hikifuda::source::MAX_BYTES;

fn main() -> anyhow::Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    if paths.is_empty() {
        show(&Document::from_html(include_str!("../../fixtures/bakery.html"))?);
    }
    for path in paths {
        // The reader works out the encoding.
        let text = TextReader::open(&path, None)?.read_all(MAX_BYTES)?;
        let read =
            if path.ends_with(".html") { Document::from_html } else { Document::from_listing };
        println!("== {path}");
        show(&read(&text)?);
    }
    Ok(())
}

fn show(document: &Document) {
    for sentence in &document.sentences {
        let indent = "  ".repeat(document.headings(sentence).count());
        let kind = format!("{:?}", sentence.kind);
        let note = if sentence.footnoted { " ※" } else { "" };
        let aside = sentence.aside.map(|aside| format!(" <{aside:?}>")).unwrap_or_default();
        println!("{kind:8}{indent}{}{note}{aside}", sentence.text);
    }
}
