use std::io::Read;

use hikifuda_io::{Column, Error, MAX_ROW_BYTES, Table, TextReader};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn open<'a>(name: &str, bytes: impl Read + Send + 'a) -> Result<Table<'a>, Error> {
    let columns = [Column::required("text").or(["本文"]), Column::optional("ad group")];
    Table::new(TextReader::new(bytes, name, None), &columns)
}

/// Each row as `number group text`, or its error.
fn rows(name: &str, bytes: impl Read + Send) -> Vec<String> {
    let show = |row: hikifuda_io::Row| {
        let cell = |name| row.get(name).unwrap_or("-");
        format!("{} {} {}", row.number(), cell("ad group"), cell("text"))
    };
    open(name, bytes).unwrap().map(|row| row.map_or_else(|error| error.to_string(), show)).collect()
}

#[test]
fn one_table_saved_many_ways_reads_the_same() {
    for (file, number) in [
        ("ad group,text\nA,\"千円, 税込\"\n", 2),
        ("TEXT;Ad_Group\r\n千円, 税込;A", 2),
        ("本文\tＡｄ　Ｇｒｏｕｐ\r千円, 税込\tA\r", 2),
        ("ad group, text,\nA, \"千円, 税込\",\n", 2),
        ("春の商品,,\n\n,,\n,AdGroup,Text\n,,\n\r\n,A,\"千円, 税込\"\n  \n", 7),
        ("sep=|\nad group|text|note\nad group|text|note\nA|千円, 税込\n", 4),
        ("\n{\"Text\": \"千円, 税込\", \"ad_group\": \"A\", \"other\": {}}\r\n\n", 2),
    ] {
        assert_eq!(rows("in.csv", file.as_bytes()), [format!("{number} A 千円, 税込")], "{file}");
    }
}

#[test]
fn a_leading_space_is_text_unless_the_header_has_them_too() {
    for (file, text) in [("ad group,text\nA, 朝", " 朝"), ("ad group, text\nA, 朝", "朝")] {
        let row = open("in.csv", file.as_bytes()).unwrap().next().unwrap().unwrap();
        assert_eq!(row.raw("text"), Some(text));
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let file = "text\r\n\"一\r\n二\"\r\n\r\n三\r\n";
    assert_eq!(rows("in.csv", file.as_bytes()), ["2 - 一\r\n二", "4 - 三"]);
}

#[test]
fn a_bad_row_is_named_and_the_rest_go_on() {
    let found = rows("in.csv", "text\n1,000円\n次\n\"開いたまま\n最後\n".as_bytes());
    assert!(found[0].starts_with("row 2: 2 cells under a header of 1"), "{found:?}");
    assert_eq!(found[1], "3 - 次");
    assert!(found[2].starts_with("row 4: a \" opens a cell and is never closed"), "{found:?}");

    let found =
        rows("in.jsonl", "{\"text\": 1}\n{\"text\":\n[]\n{\"text\": [\"a\", \"b\"]}".as_bytes());
    assert!(found[1].starts_with("row 2: not a JSON object") && found[2].starts_with("row 3"));
    assert_eq!([&found[0], &found[3]], ["1 - 1", "4 - a\nb"]);
}

#[test]
fn a_row_with_invalid_bytes_is_not_passed_on() {
    let head = format!("text\n{}", "家計簿を記録する\n".repeat(1000));
    let found = rows("in.csv", head.as_bytes().chain(&b"a\xff\nb\n"[..]));
    assert!(found[1000].starts_with("row 1002: not valid UTF-8"));
    assert_eq!(found[1001], "1003 - b");
}

#[test]
fn an_oversize_row_is_skipped() {
    for (name, head, tail) in
        [("in.csv", "text\n", "\nb\n"), ("in.jsonl", "\n{\"text\":\"", "\"}\n{\"text\":\"b\"}")]
    {
        let long = std::io::repeat(b'a').take(MAX_ROW_BYTES as u64 + 1);
        let found = rows(name, head.as_bytes().chain(long).chain(tail.as_bytes()));
        assert!(found[0].starts_with("row 2: longer than the limit"));
        assert_eq!(found[1], "3 - b");
    }
}

#[test]
fn a_table_that_cannot_be_read_says_why() {
    for (name, file, cause) in [
        ("in.csv", " \n", "is empty"),
        ("in.csv", "ad group,body\nA,本", "no `text` column; it starts with `ad group, body`"),
        ("in.csv", "text,Text\n本,本", "two columns named"),
        ("in.jsonl", "{\"body\": \"本\"}", "no `text` column"),
        ("in.json", "[\n{\"text\": \"本\"}]", "not JSON Lines"),
        ("in.csv", "PK\x03\x04\0\0\0\0\0\0", "not text"),
    ] {
        let message = open(name, file.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_the_csv_crate_writes_is_read_back(
        cells in prop::collection::vec(["[あa,;\t\"\r\n ]{0,8}家", "[あa,;\t\"\r\n ]{0,8}"], 0..6),
        separator in prop::sample::select(&b",\t;"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["text", "ad group"]).unwrap();
        cells.iter().for_each(|row| writer.write_record(row).unwrap());
        let file = writer.into_inner().unwrap();
        let read: Vec<_> = open("in", &file[..]).unwrap().map(|row| row.unwrap().cells().to_vec()).collect();
        prop_assert_eq!(read, cells);
    }
}
