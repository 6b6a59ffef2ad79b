//! The columns of each importer's file, as data. The bulk writer and the review page both fill them.

use hikifuda_platform::{Field, Platform};
use serde::Serialize;

/// What goes in a column.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind", content = "of")]
pub(crate) enum Cell {
    Fixed(&'static str),
    Campaign,
    AdGroup,
    Name,
    Url,
    Path(usize),
    /// The text of a field's line, counted from 0.
    Text(Field, usize),
    /// That line's position.
    Pin(Field, usize),
    /// All of a field's lines as JSON. A pin is this prefix and its number.
    List(Field, &'static str),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Layout {
    pub columns: Vec<(String, Cell)>,
    /// A row that comes before the ads.
    pub preamble: Option<Vec<&'static str>>,
    /// How a position is written: not pinned, then 1 to 3.
    pub pins: [&'static str; 4],
}

pub(crate) const GOOGLE_AD_TYPE: &str = "Responsive search ad";
pub(crate) const YAHOO_AD_TYPE: &str = "レスポンシブ検索広告";
pub(crate) const HEADLINES: usize = 15;
pub(crate) const DESCRIPTIONS: usize = 4;

impl Layout {
    pub fn of(platform: Platform) -> Option<Self> {
        match platform {
            Platform::Google => Some(google()),
            Platform::Yahoo => Some(yahoo()),
            Platform::Microsoft => Some(microsoft()),
            _ => None,
        }
    }
}

fn named<const N: usize>(columns: [(&str, Cell); N]) -> impl Iterator<Item = (String, Cell)> {
    columns.into_iter().map(|(heading, cell)| (heading.to_owned(), cell))
}

/// A text column and a position column for each line. `#` in a heading is the line's number.
fn lines(
    field: Field,
    count: usize,
    [text, pin]: [&str; 2],
) -> impl Iterator<Item = (String, Cell)> {
    (0..count).flat_map(move |index| {
        let heading = |pattern: &str| pattern.replace('#', &(index + 1).to_string());
        [(heading(text), Cell::Text(field, index)), (heading(pin), Cell::Pin(field, index))]
    })
}

fn google() -> Layout {
    let columns = named([
        ("Campaign", Cell::Campaign),
        ("Ad Group", Cell::AdGroup),
        ("Ad type", Cell::Fixed(GOOGLE_AD_TYPE)),
    ])
    .chain(lines(Field::Headline, HEADLINES, ["Headline #", "Headline # position"]))
    .chain(lines(Field::Description, DESCRIPTIONS, ["Description #", "Description # position"]))
    .chain(named([
        ("Path 1", Cell::Path(0)),
        ("Path 2", Cell::Path(1)),
        ("Final URL", Cell::Url),
        ("Status", Cell::Fixed("Paused")),
    ]));
    Layout { columns: columns.collect(), preamble: None, pins: ["-", "1", "2", "3"] }
}

fn yahoo() -> Layout {
    let columns = named([
        ("キャンペーン名", Cell::Campaign),
        ("広告グループ名", Cell::AdGroup),
        ("コンポーネントの種類", Cell::Fixed("広告")),
        ("配信設定", Cell::Fixed("オフ")),
        ("広告名", Cell::Name),
        ("広告タイプ", Cell::Fixed(YAHOO_AD_TYPE)),
    ])
    .chain(lines(Field::Headline, HEADLINES, ["タイトル#（アセット）", "タイトル#の表示位置"]))
    .chain(lines(Field::Description, DESCRIPTIONS, ["説明文#（アセット）", "説明文#の表示位置"]))
    .chain(named([
        ("ディレクトリ1", Cell::Path(0)),
        ("ディレクトリ2", Cell::Path(1)),
        ("最終リンク先URL", Cell::Url),
    ]));
    Layout {
        columns: columns.collect(),
        preamble: None,
        pins: ["固定しない", "1番目", "2番目", "3番目"],
    }
}

fn microsoft() -> Layout {
    let columns: Vec<_> = named([
        ("Type", Cell::Fixed("Responsive Search Ad")),
        ("Status", Cell::Fixed("Paused")),
        ("Parent Id", Cell::Fixed("")),
        ("Campaign", Cell::Campaign),
        ("Ad Group", Cell::AdGroup),
        ("Name", Cell::Fixed("")),
        ("Final Url", Cell::Url),
        ("Path 1", Cell::Path(0)),
        ("Path 2", Cell::Path(1)),
        ("Headline", Cell::List(Field::Headline, "Headline")),
        ("Description", Cell::List(Field::Description, "Description")),
    ])
    .collect();
    let version = columns.iter().map(|(heading, _)| match heading.as_str() {
        "Type" => "Format Version",
        "Name" => "6.0",
        _ => "",
    });
    Layout { preamble: Some(version.collect()), columns, pins: [""; 4] }
}
