//! Reads listings and pages through the public interface.

mod asides;
mod hostile;
mod listings;
mod outlines;
mod pages;
mod properties;

use hikifuda_source::{Document, Sentence};

fn listing(text: &str) -> Document {
    Document::from_listing(text).unwrap()
}

fn page(html: &str) -> Document {
    Document::from_html(html).unwrap()
}

fn texts(document: &Document) -> Vec<&str> {
    document.sentences.iter().map(|sentence| sentence.text.as_str()).collect()
}

fn find<'a>(document: &'a Document, text: &str) -> &'a Sentence {
    let found = document.sentences.iter().find(|sentence| sentence.text == text);
    found.unwrap_or_else(|| panic!("no `{text}` in {:?}", texts(document)))
}

/// The pieces of the original that a word of a sentence came from.
fn origin(document: &Document, sentence: &Sentence, word: &str) -> Vec<String> {
    let at = sentence.text.find(word).unwrap();
    let cut = |[start, end]: [usize; 2]| document.original.chars().take(end).skip(start).collect();
    sentence.spans(at..at + word.len()).into_iter().map(cut).collect()
}

/// Checks each source against its sentences, which `|` parts, and reports every miss at once.
fn check(read: fn(&str) -> Document, cases: &[(&str, &str)]) {
    let misses: Vec<_> = cases
        .iter()
        .map(|&(source, expected)| (source, expected, texts(&read(source)).join("|")))
        .filter(|(_, expected, found)| expected != found)
        .collect();
    assert!(misses.is_empty(), "source, expected, found: {misses:#?}");
}
