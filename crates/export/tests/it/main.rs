//! Sheets, bulk files and the page, from outside. The page's script is tested with the program.

mod bulk;
mod copy;
mod products;

use hikifuda_export::{CopyReader, Entry};
use hikifuda_io::TextReader;
use hikifuda_platform::Field;

fn reader<'a>(name: &str, bytes: &'a [u8]) -> CopyReader<'a> {
    CopyReader::new(TextReader::new(bytes, name, None), Field::Headline).unwrap()
}

/// The entries that hold text.
fn entries(name: &str, bytes: &[u8]) -> Vec<Entry> {
    reader(name, bytes).map(Result::unwrap).filter(|entry| !entry.lines.is_empty()).collect()
}
