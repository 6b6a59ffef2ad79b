//! Prints how listings and pages are read: `cargo run -p hikifuda-source --example sentences -- FILE...`

use hikifuda_source::Document;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        let text = std::fs::read_to_string(&path)?;
        let document = if path.ends_with(".html") {
            Document::from_html(&text)?
        } else {
            Document::from_listing(&text)?
        };
        println!("== {path}");
        for sentence in &document.sentences {
            let indent = " ".repeat(document.headings(sentence).count());
            let kind = format!("{:?}", sentence.kind);
            let note = if sentence.footnoted { " ※" } else { "" };
            let aside = sentence.aside.map(|aside| format!(" <{aside:?}>")).unwrap_or_default();
            println!("{indent}{} {}{note}{aside}", &kind[..1], sentence.text);
        }
    }
    Ok(())
}
