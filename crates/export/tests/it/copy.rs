use hikifuda_export::{CopyReader, CopyWriter, MAX_LINE_BYTES};
use hikifuda_io::TextReader;
use hikifuda_platform::{Field, Platform, Rule, Rules};

use crate::{entries, reader};

/// Each entry's lines as `row field text`, joined by `/`.
fn read(name: &str, file: &str) -> Vec<String> {
    let show = |entry: hikifuda_export::Entry| {
        let lines =
            entry.lines.iter().map(|l| format!("{} {} {}", l.row, l.asset.field, l.asset.text));
        lines.collect::<Vec<_>>().join("/")
    };
    entries(name, file.as_bytes()).into_iter().map(show).collect()
}

fn fixed(name: &str, file: &str) -> String {
    let reader = reader(name, file.as_bytes());
    let mut writer = CopyWriter::new(Vec::new(), &reader).unwrap();
    for mut entry in reader.map(Result::unwrap) {
        entry.fix(Rules::builtin(Platform::Google));
        writer.write(&entry).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn plain_lines_are_never_taken_for_a_table() {
    let found = read("lines.txt", "{KeyWord:本}を,今\r\n\r見出し\ntext");
    assert_eq!(found, ["1 headline {KeyWord:本}を,今", "3 headline 見出し", "4 headline text"]);
    assert_eq!(read("lines.txt", "説明文\n朝"), ["1 headline 説明文", "2 headline 朝"]);
    assert_eq!(read("lines.csv", "朝\n昼\n"), ["1 headline 朝", "2 headline 昼"]);
}

#[test]
fn a_table_of_lines_groups_them_into_ads() {
    let file = "広告,種類,広告文\nA,見出し,朝\nA,Description,昼\nB,,夜\n,,晩\n";
    assert_eq!(
        read("a.csv", file),
        ["2 headline 朝/3 description 昼", "4 headline 夜", "5 headline 晩"]
    );
    assert_eq!(read("a.csv", "見出し,説明文\n朝,昼\n"), ["2 headline 朝/2 description 昼"]);
}

#[test]
fn an_editor_export_is_read_among_its_other_rows() {
    let file = "\u{feff}Campaign\tKeyword\tAd type\tHEADLINE 1\tHeadline 2\tDescription 1\tFinal URL\n\
                春\t家計簿\t\t\t\t\thttps://example.com\n\
                春\t\tExpanded text ad\t朝\t昼\t\t\n\
                春\t\tResponsive search ad\t朝\t朝\t夜\t\n";
    let bytes: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [ad] = &entries("export.csv", &bytes)[..] else { panic!() };
    let found = ad.check(Rules::builtin(Platform::Google));
    let rules: Vec<_> = found.errors().map(|finding| finding.rule).collect();
    assert_eq!(
        (ad.row, rules),
        (4, vec![Rule::Duplicate, Rule::FinalUrl, Rule::TooFew, Rule::TooFew])
    );
}

#[test]
fn an_erased_line_is_no_line() {
    assert_eq!(read("a.csv", "Headline 1,Headline 2\n朝,[]"), ["2 headline 朝"]);
}

#[test]
fn fixing_keeps_the_rest_of_the_file() {
    assert_eq!(fixed("a.txt", "朝！\n\n昼\n"), "朝\n\n昼\n");
    assert_eq!(
        fixed("a.csv", "Note;Headline 1;Keyword\nｱ;ｱ;\n;;+ｱ\n"),
        "\u{feff}Note;Headline 1;Keyword\r\nｱ;ア;\r\n;;+ｱ\r\n"
    );
    let microsoft =
        "Type\tParent Id\tText\tHeadline\nResponsive Search Ad\t\t\t[{\"id\":7,\"text\":\"ｱ\"}]";
    assert!(fixed("a.tsv", microsoft).contains(r#"[{""id"":7,""text"":""ア""}]"#));
}

#[test]
fn an_unusable_row_is_named_and_the_next_is_read() {
    let long = format!("{}\n朝", "a".repeat(MAX_LINE_BYTES + 1));
    for (name, file, row) in [
        ("a.txt", &*long, 1),
        ("a.csv", "Headline 1,Headline 1 position\n朝,4\n昼,２\n", 2),
        ("a.csv", "text,field\n朝,titel\n昼,\n", 2),
        ("a.jsonl", "{\"headlines\": [{\"txt\": 1}]}\n{\"headlines\": [\"朝\", \"昼\"]}", 1),
    ] {
        let found: Vec<_> =
            reader(name, file.as_bytes()).map(|entry| entry.err().and_then(|e| e.row())).collect();
        assert_eq!(found, [Some(row), None], "{name}");
    }
    let unknown =
        CopyReader::new(TextReader::new(&b"a,b\n1,2"[..], "a.csv", None), Field::Headline);
    assert!(unknown.unwrap_err().to_string().contains("no `text` column"));
}
