//! The arguments of `hikifuda ads`.

use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;

use crate::dictionary::DictArg;
use crate::input::EncodingArg;
use crate::paper::PaperArgs;
use crate::rules::RulesArgs;

const EXAMPLES: &str = "\
Examples:
  hikifuda ads listing.txt --name ためマル --keyword 家計簿
  hikifuda ads page.html --platform yahoo --url https://example.com/ -o upload.csv
  hikifuda ads products.csv -o review.html      pick lines in a browser, then download
  hikifuda ads products.jsonl --variants 3 --format json

A .csv, .tsv or .jsonl input is a batch. It needs a `text` column, and may have id, name,
keywords, campaign, ad group, final url, path 1, headline 1 and more, in English or Japanese.

Exit status: 0 done, 1 a row failed or an ad was refused, 2 unusable input or arguments.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Aligned lines with their widths
    Table,
    /// One JSON object a line
    Json,
    /// The platform's bulk upload file
    Csv,
    /// A review page
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// A finished set that keeps to the platform's rules
    Default,
    /// Every line of the search-ad paper's method
    Paper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// One store listing
    Listing,
    /// One web page
    Html,
    /// A table of products: CSV, TSV or JSON Lines
    Batch,
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A listing, a web page or a table of products; `-` is standard input
    pub input: PathBuf,
    #[command(flatten)]
    pub rules: RulesArgs,
    /// What to output [default: by the extension of -o, else table]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, which appears only when whole
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How to write
    #[arg(long, value_enum, ignore_case = true, default_value = "default")]
    pub method: Method,
    /// Up to this many distinct ads for each product
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=100))]
    pub variants: Option<usize>,
    /// Word vectors for swaps: word2vec, text, fastText or finalfusion
    #[arg(long, value_name = "FILE")]
    pub vectors: Option<PathBuf>,
    /// Also list every candidate, with its score and why it was dropped
    #[arg(long)]
    pub all: bool,

    /// The product's name [default: inferred]
    #[arg(long, help_heading = "The product")]
    pub name: Option<String>,
    /// A word to feature where the source supports it; may be repeated
    #[arg(long = "keyword", short, value_name = "WORD", help_heading = "The product")]
    pub keywords: Vec<String>,
    /// A word that no line may hold; may be repeated
    #[arg(long = "ban", alias = "banned", value_name = "WORD", help_heading = "The product")]
    pub banned: Vec<String>,
    /// A name that is never cut or swapped; may be repeated
    #[arg(
        long = "protect",
        alias = "protected",
        value_name = "NAME",
        help_heading = "The product"
    )]
    pub protected: Vec<String>,
    /// Keep lines with claims that need evidence, such as 日本一
    #[arg(long, help_heading = "The product")]
    pub allow_claims: bool,

    /// The final URL
    #[arg(long, alias = "final-url", help_heading = DESTINATION)]
    pub url: Option<String>,
    /// The campaign's name
    #[arg(long, value_name = "NAME", default_value = "hikifuda", help_heading = DESTINATION)]
    pub campaign: String,
    /// The ad group's name [default: the product's name, else its id]
    #[arg(long, value_name = "NAME", help_heading = DESTINATION)]
    pub ad_group: Option<String>,
    /// The first piece shown after the domain
    #[arg(long, value_name = "TEXT", help_heading = DESTINATION)]
    pub path1: Option<String>,
    /// The second piece
    #[arg(long, value_name = "TEXT", requires = "path1", help_heading = DESTINATION)]
    pub path2: Option<String>,

    /// What the input is [default: by its extension, else by how it starts]
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true)]
    pub read_as: Option<Kind>,
    #[command(flatten)]
    pub encoding: EncodingArg,
    #[command(flatten)]
    pub dict: DictArg,
    /// Threads for a batch [default: all cores]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub paper: PaperArgs,
}

const DESTINATION: &str = "Bulk files and the review page (a batch's own columns win)";

impl Args {
    pub fn format(&self) -> Format {
        self.format.unwrap_or(match self.output.as_deref().map(extension).as_deref() {
            Some("csv") => Format::Csv,
            Some("html" | "htm") => Format::Html,
            Some("json" | "jsonl" | "ndjson") => Format::Json,
            _ => Format::Table,
        })
    }

    /// Every file that is read, none of which `-o` may replace.
    pub fn inputs(&self) -> Vec<&Path> {
        let others = [&self.vectors, &self.rules.rules, &self.dict.dict];
        others.into_iter().flatten().chain([&self.input]).map(PathBuf::as_path).collect()
    }
}

/// A path's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
