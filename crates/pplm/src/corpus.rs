//! Slogans to train on, and masked words to evaluate on.

use std::path::Path;

use hikifuda_io::{Column, Row, Table, TextReader};
use hikifuda_morph::{Analyzer, Pos, has_japanese};
use rand::seq::SliceRandom;

use crate::slot::check_length;
use crate::train::stream;
use crate::{Error, Result, Slot};

/// A slogan, and the company that it is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slogan {
    /// The company's name.
    pub company: String,
    /// The slogan.
    pub text: String,
}

/// A word of a company's slogan, for a model to recover.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mask {
    /// The company's name.
    pub company: String,
    /// The slogan and the word.
    pub slot: Slot,
}

fn table<'a>(input: TextReader<'a>, more: &[Column]) -> Result<Table<'a>> {
    let company = Column::required("company").or(["企業", "企業名", "会社", "会社名"]);
    let text = Column::required("text").or(["slogan", "キャッチコピー", "コピー", "本文"]);
    Ok(Table::new(input, &[&[company, text], more].concat())?)
}

/// Names the row in an error about its content.
fn in_row<T>(row: &Row, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|error| match error {
        Error::File(_) => error,
        other => row.error(other.to_string()).into(),
    })
}

impl Slogan {
    /// Reads a CSV, TSV or JSON Lines table with the columns `company` and `text`.
    ///
    /// # Errors
    ///
    /// The table is unreadable or has no Japanese slogan, or a row is incomplete or too long.
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        Self::read_from(TextReader::open(path.as_ref(), None)?)
    }

    /// As [`read`](Self::read), from any text.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_from(input: TextReader) -> Result<Vec<Self>> {
        let mut slogans = Vec::new();
        for row in table(input, &[])? {
            let row = row?;
            let (company, text) = (row.require("company")?, row.require("text")?);
            in_row(&row, check_length(text))?;
            slogans.push(Self { company: company.to_owned(), text: text.to_owned() });
        }
        if !slogans.iter().any(|slogan| has_japanese(&slogan.text)) {
            return Err(Error::TooLittle(
                "the corpus has no Japanese slogan; give a table with the columns company and text, and one slogan a row",
            ));
        }
        Ok(slogans)
    }

    /// One mask for each Japanese noun, verb and adjective, as in the paper's table 1.
    ///
    /// # Errors
    ///
    /// The slogan is too long, or the dictionary is damaged.
    pub fn masks(&self, analyzer: &Analyzer) -> Result<Vec<Mask>> {
        check_length(&self.text)?;
        let is_content = |pos: Pos| {
            pos.is_noun() || matches!(pos, Pos::Verb | Pos::Adjective | Pos::NaAdjective)
        };
        let words = analyzer.analyze(&self.text)?;
        let words = words.iter().filter(|word| is_content(word.pos) && has_japanese(word.surface));
        let slots = words.map(|word| Slot::at_bytes(&self.text, word.range()));
        Ok(slots.map(|slot| Mask { company: self.company.clone(), slot }).collect())
    }
}

impl Mask {
    /// Reads a table with the columns `company` and `text`. A row's word is given by `start` and
    /// `end`, in characters, or by brackets in the text. With an `analyzer`, a row that has neither
    /// gives all its [`Slogan::masks`].
    ///
    /// # Errors
    ///
    /// The table is unreadable or empty, or a row names no word, or one that its `word` is not.
    pub fn read(path: impl AsRef<Path>, analyzer: Option<&Analyzer>) -> Result<Vec<Self>> {
        Self::read_from(TextReader::open(path.as_ref(), None)?, analyzer)
    }

    /// As [`read`](Self::read), from any text.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_from(input: TextReader, analyzer: Option<&Analyzer>) -> Result<Vec<Self>> {
        let mut masks = Vec::new();
        for row in table(input, &["start", "end", "word"].map(Column::optional))? {
            let row = row?;
            masks.extend(in_row(&row, Self::of_row(&row, analyzer))?);
        }
        if masks.is_empty() {
            return Err(Error::TooLittle(
                "the file has no masked word; give rows with company, text, start and end",
            ));
        }
        Ok(masks)
    }

    fn of_row(row: &Row, analyzer: Option<&Analyzer>) -> Result<Vec<Self>> {
        let (company, text) = (row.require("company")?.to_owned(), row.require("text")?);
        let offset = |column: &str| -> Result<usize> {
            let problem = || row.error(format!("`{column}` is not a count of characters")).into();
            row.require(column)?.parse().map_err(|_| problem())
        };
        let slot = if row.get("start").or(row.get("end")).is_some() {
            Slot::new(row.raw("text").unwrap_or(text), offset("start")?..offset("end")?)?
        } else if let Some(analyzer) = analyzer.filter(|_| !Slot::is_marked(text)) {
            return Slogan { company, text: text.to_owned() }.masks(analyzer);
        } else {
            Slot::parse(text)?
        };
        match row.get("word") {
            Some(word) if word != slot.word() => {
                let found = slot.word();
                let problem = format!("the masked characters are {found}, but `word` is {word}");
                Err(row.error(problem).into())
            }
            _ => Ok(vec![Self { company, slot }]),
        }
    }

    /// A seeded random sample of at most `limit` masks. With one seed, a smaller sample is the
    /// start of a larger one.
    pub fn sample(mut masks: Vec<Self>, limit: usize, seed: u64) -> Vec<Self> {
        masks.shuffle(&mut stream(seed, 5, 0));
        masks.truncate(limit);
        masks
    }
}
