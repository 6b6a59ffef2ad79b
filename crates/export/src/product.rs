//! The operator's spreadsheet of products.

use hikifuda_adset::{Ad, Brief, Line};
use hikifuda_io::{Column, Row, Table, TextReader};
use hikifuda_platform::{Field, Finding, Rule, Rules, Tally};
use unicode_normalization::UnicodeNormalization;

use crate::cell::unguard;
use crate::{Asset, Destination, Error, Result};

/// One thing to advertise, and what the operator wants of its ad.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Product {
    /// Its row in the sheet. 0 if it came from none.
    pub row: u64,
    /// The operator's key for it, or else its row's number.
    pub id: String,
    /// Its listing or page.
    pub text: String,
    /// Its name.
    pub name: Option<String>,
    /// Words to feature.
    pub keywords: Vec<String>,
    /// Words to keep out.
    pub banned: Vec<String>,
    /// Names that are never cut or swapped.
    pub protected: Vec<String>,
    /// Where its ad goes.
    pub destination: Destination,
    /// Lines written by hand, which every ad for it includes.
    pub own_lines: Vec<Asset>,
}

impl Product {
    /// Checks the operator's own lines, alone and together.
    ///
    /// # Errors
    /// [`Error::Refused`] if no ad could hold them.
    pub fn check_own_lines(&self, rules: &Rules) -> Result<()> {
        let found = rules.check_ad(self.own_lines.iter().map(|asset| (asset.field, &*asset.text)));
        let is_fault = |f: &&Finding| !matches!(f.rule, Rule::TooFew | Rule::ShortHeadline);
        let faults: Vec<_> = found.errors().filter(is_fault).cloned().collect();
        if faults.is_empty() { Ok(()) } else { Err(Error::Refused(faults)) }
    }

    /// Makes `ad` one set that keeps to `brief`: the operator's own lines, then each generated
    /// line that still fits. Sound lines that do not fit become spares, if the brief keeps any.
    pub fn settle(&self, ad: &mut Ad, brief: &Brief) {
        let rules = &*brief.rules;
        let mut tally = Tally::new(rules);
        self.own_lines.iter().for_each(|own| tally.add(&own.text, own.field));
        ad.pairs.clear();
        for (field, lines, spares) in [
            (Field::Headline, &mut ad.headlines, &mut ad.spare_headlines),
            (Field::Description, &mut ad.descriptions, &mut ad.spare_descriptions),
        ] {
            let own = self.own_lines.iter().filter(|own| own.field == field);
            let own = own.map(|Asset { text, .. }| Line {
                text: text.clone(),
                width: rules.width(text),
                ..Line::default()
            });
            for line in std::mem::replace(lines, own.collect()) {
                if rules.objection(&line.text, field, brief.allow_claims).is_some() {
                    continue;
                }
                match tally.conflict(&line.text, field) {
                    None => {
                        tally.add(&line.text, field);
                        lines.push(line);
                    }
                    Some(_) if brief.show_work => spares.push(line),
                    Some(_) => {}
                }
            }
        }
    }
}

/// The rows of a CSV, TSV or JSON Lines file of products, read one at a time.
#[derive(Debug)]
pub struct Products<'a>(Table<'a>);

impl<'a> Products<'a> {
    /// Finds the header.
    ///
    /// # Errors
    /// The input is unreadable or empty, or has no `text` column.
    pub fn new(input: TextReader<'a>) -> Result<Self> {
        Ok(Self(Table::new(input, &columns())?))
    }

    /// Whether a stream with no file name is a sheet of products, and not one listing: it is JSON
    /// Lines, or its first row is a header.
    pub fn starts(input: &mut TextReader) -> bool {
        let first_line = input.peek().ok().and_then(|top| top.lines().next()).unwrap_or_default();
        // A listing may well open with the bare heading 説明.
        let may_be_header = first_line.contains([',', '\t', ';', '{']) || first_line == "text";
        may_be_header && Table::header_row(input, &columns()).is_some_and(|row| row <= 1)
    }
}

impl Iterator for Products<'_> {
    /// After an error that has a [`row`](Error::row), the next row can be read.
    type Item = Result<Product>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.and_then(|row| product(&row)).map_err(Error::from))
    }
}

/// Columns of hand-written lines: the heading, its aliases, the field, and the position.
#[rustfmt::skip]
const OWN_LINES: [(&str, &[&str], Field, Position); 9] = [
    ("headline 1", &["pinned headline 1", "固定見出し1", "見出し1", "タイトル1"], Field::Headline, Position::At(1)),
    ("headline 2", &["pinned headline 2", "固定見出し2", "見出し2", "タイトル2"], Field::Headline, Position::At(2)),
    ("headline 3", &["pinned headline 3", "固定見出し3", "見出し3", "タイトル3"], Field::Headline, Position::At(3)),
    ("pinned headlines", &["pinned headline", "pinned", "pin", "固定見出し", "固定タイトル", "固定"], Field::Headline, Position::InOrder),
    ("headlines", &["追加見出し"], Field::Headline, Position::Free),
    ("description 1", &["pinned description 1", "固定説明文1", "説明文1"], Field::Description, Position::At(1)),
    ("description 2", &["pinned description 2", "固定説明文2", "説明文2"], Field::Description, Position::At(2)),
    ("pinned descriptions", &["pinned description", "固定説明文"], Field::Description, Position::InOrder),
    ("descriptions", &["追加説明文"], Field::Description, Position::Free),
];

#[derive(Clone, Copy)]
enum Position {
    At(u8),
    InOrder,
    Free,
}

/// The columns of a [`Destination`], which bulk files share.
pub(crate) fn destination_columns() -> [Column; 5] {
    [
        Column::optional("campaign").or(["campaign name", "キャンペーン名", "キャンペーン"]),
        Column::optional("ad group").or([
            "ad group name",
            "asset group",
            "広告グループ名",
            "広告グループ",
        ]),
        Column::optional("final url").or([
            "最終ページURL",
            "最終リンク先URL",
            "最終URL",
            "リンク先URL",
            "リンク先",
            "landing page",
            "url",
        ]),
        Column::optional("path 1").or(["パス1", "ディレクトリ1"]),
        Column::optional("path 2").or(["パス2", "ディレクトリ2"]),
    ]
}

fn columns() -> Vec<Column> {
    let own =
        OWN_LINES.map(|(name, aliases, ..)| Column::optional(name).or(aliases.iter().copied()));
    let described = [
        Column::required("text").or([
            "本文",
            "商品説明",
            "説明",
            "description",
            "テキスト",
            "商品説明文",
            "紹介文",
            "説明文",
            "listing",
            "body",
        ]),
        Column::optional("id").or([
            "商品ID",
            "商品コード",
            "商品番号",
            "管理番号",
            "product id",
            "sku",
            "番号",
        ]),
        Column::optional("name").or([
            "商品名",
            "product name",
            "製品名",
            "アプリ名",
            "サービス名",
            "名称",
            "名前",
            "product",
        ]),
        Column::optional("keywords").or(["keyword", "キーワード"]),
        Column::optional("banned").or(["banned words", "禁止語", "禁止ワード", "NGワード"]),
        Column::optional("protected").or(["protected names", "保護語", "固有名"]),
    ];
    described.into_iter().chain(destination_columns()).chain(own).collect()
}

/// Text copied from a Mac's file names has each voicing mark apart from its kana.
fn composed(text: &str) -> String {
    if text.contains(['\u{3099}', '\u{309a}']) { text.nfc().collect() } else { text.to_owned() }
}

fn product(row: &Row) -> hikifuda_io::Result<Product> {
    row.require("text")?;
    let cell = |column| row.get(column).map(|cell| composed(unguard(cell)));
    let list = |column| row.list(column).map(composed).collect();
    let [campaign, ad_group, url, first, second] =
        ["campaign", "ad group", "final url", "path 1", "path 2"]
            .map(|c| cell(c).unwrap_or_default());
    let mut own_lines = Vec::new();
    for (column, _, field, position) in OWN_LINES {
        // Commas belong to the text here, so only line breaks and bars part the lines.
        let lines = row.raw(column).unwrap_or_default().split(['\n', '\r', '|']).map(str::trim);
        for (text, number) in lines.filter(|text| !text.is_empty()).zip(1_usize..) {
            let pin = match position {
                Position::At(position) => Some(position),
                Position::Free => None,
                Position::InOrder if number <= Asset::positions(field).into() => Some(number as u8),
                Position::InOrder => {
                    let most = Asset::positions(field);
                    return Err(row.error(format!("`{column}` may hold at most {most} lines")));
                }
            };
            own_lines.push(Asset { pin, ..Asset::new(field, composed(unguard(text))) });
        }
    }
    Ok(Product {
        row: row.number(),
        id: cell("id").unwrap_or_else(|| row.number().to_string()),
        // Untrimmed, so that spans count from the start of the cell.
        text: row.raw("text").unwrap_or_default().to_owned(),
        name: cell("name"),
        keywords: list("keywords"),
        banned: list("banned"),
        protected: list("protected"),
        destination: Destination { campaign, ad_group, url, paths: [first, second] },
        own_lines,
    })
}
