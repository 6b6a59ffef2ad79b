//! Columns, and finding them among a file's headings.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// A column to read, and the headings that it may have.
///
/// Headings match in any letter case and width, with or without spaces, `_` and `-`.
#[derive(Clone, Debug)]
pub struct Column {
    /// The name, then the aliases, most preferred first.
    pub(super) names: Vec<String>,
    pub(super) required: bool,
}

impl Column {
    /// A column that the header must have.
    pub fn required(name: impl Into<String>) -> Self {
        Self { names: vec![name.into()], required: true }
    }

    /// A column that may be absent.
    pub fn optional(name: impl Into<String>) -> Self {
        Self { required: false, ..Self::required(name) }
    }

    /// Adds other headings for it. Where a file has several, the earliest in this list is read.
    pub fn or(mut self, aliases: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.names.extend(aliases.into_iter().map(Into::into));
        self
    }
}

/// A heading, reduced to what tells it from others.
pub(super) fn key(heading: &str) -> String {
    heading.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The columns, ready for matching.
#[derive(Debug)]
pub(super) struct Schema {
    pub columns: Vec<Column>,
    keys: Vec<Vec<String>>,
    indices: HashMap<String, usize>,
}

/// For each column, its place among a row's cells.
pub(super) type Places = Vec<Option<usize>>;

impl Schema {
    pub fn new(columns: &[Column]) -> Self {
        let keys = columns.iter().map(|c| c.names.iter().map(|name| key(name)).collect()).collect();
        let indices = columns.iter().map(|column| column.names[0].clone()).zip(0..).collect();
        Self { columns: columns.to_vec(), keys, indices }
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    pub fn places(&self, headings: &[impl AsRef<str>]) -> Places {
        // A long cell is data, and not worth normalising.
        let short = |heading: &str| if heading.len() > 120 { String::new() } else { key(heading) };
        let found: Vec<String> = headings.iter().map(|heading| short(heading.as_ref())).collect();
        let place = |key: &String| found.iter().position(|heading| heading == key);
        self.keys.iter().map(|keys| keys.iter().find_map(place)).collect()
    }

    /// The first required column that has no place.
    pub fn missing(&self, places: &Places) -> Option<&Column> {
        let mut columns = self.columns.iter().zip(places);
        columns.find(|(column, place)| column.required && place.is_none()).map(|pair| pair.0)
    }
}
