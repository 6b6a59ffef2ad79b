use std::io::{BufRead, Read};

use hikifuda_io::{Encoding, Error, TextReader};

fn read(bytes: &[u8], label: Option<&str>) -> Result<String, Error> {
    TextReader::new(bytes, "input", label.map(|label| label.parse().unwrap())).read_all(4 << 20)
}

#[test]
fn each_japanese_encoding_is_read_without_being_named() {
    let text = "id,text\r\n1,髙橋屋なら500円～\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
    };
    for bytes in [
        text.as_bytes().to_vec(),
        format!("\u{feff}{text}").into_bytes(),
        encoding_rs::SHIFT_JIS.encode(text).0.into_owned(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(read(&bytes, None).unwrap(), text);
    }
    let text = "レシートを撮るだけ";
    assert_eq!(read(&encoding_rs::EUC_JP.encode(text).0, None).unwrap(), text);
}

#[test]
fn the_choice_waits_for_the_first_japanese_however_late() {
    for length in [(256 << 10) - 1, 256 << 10, 700_001] {
        let text = "a".repeat(length) + &"家計簿を記録する。".repeat(40_000);
        assert!(read(&encoding_rs::SHIFT_JIS.encode(&text).0, None).unwrap() == text);
        let lines = TextReader::new(text.as_bytes(), "input", None).lines();
        assert!(lines.map(Result::unwrap).eq([text.clone()]));
    }
}

#[test]
fn a_named_encoding_wins() {
    let bytes: Vec<u8> = "plain 引札".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(matches!(read(&bytes, None), Err(Error::NotText { .. })));
    assert_eq!(read(&bytes, Some("UTF-16")).unwrap(), "plain 引札");
    assert_eq!("CP932".parse::<Encoding>().unwrap(), "sjis".parse().unwrap());
    assert!("klingon".parse::<Encoding>().unwrap_err().to_string().contains("cp932"));
}

#[test]
fn damage_is_named_by_line() {
    let mut bytes = "家計簿を記録する\n".repeat(1000).into_bytes();
    bytes.extend(b"\xff\n");
    assert!(matches!(read(&bytes, None), Err(Error::Malformed { line: 1001, .. })));
    assert!(read(&bytes, Some("utf-8")).unwrap().ends_with("\u{fffd}\n"));
}

#[test]
fn an_endless_input_is_refused_at_the_limit() {
    let endless = TextReader::new(std::io::repeat(b'a'), "input", None);
    assert!(matches!(endless.read_all(1 << 20), Err(Error::TooLarge { .. })));
    let exact = TextReader::new(std::io::repeat(b'a').take(1 << 20), "input", None);
    assert_eq!(exact.read_all(1 << 20).unwrap().len(), 1 << 20);
}
