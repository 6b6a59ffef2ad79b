//! Small valid inputs for the fuzzer to start from.

use std::io::Cursor;

use hikifuda::Vectors;
use hikifuda::synonym::Format;

pub const TOKENIZER_FILE: &str = "pieces.json";

fn bytes<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Vec<u8>> {
    texts.into_iter().map(Vec::from).collect()
}

pub fn listings() -> Vec<Vec<u8>> {
    let fixtures =
        [include_str!("../../../fixtures/kakeibo.txt"), include_str!("../../../fixtures/game.txt")];
    let marked_up = [
        "## 特長\n- **高速**な[検索](https://example.com/a)\n  * ~~旧~~*新*機能(※1)\n> 引用\n1. 手順 — 説明します",
        "<h2>ﾊﾟｽﾞﾙ</h2><ul><li>Ｑ&amp;A：１．５％👨‍👩‍👧<br>「もう迷わない。\n」（注）★5→㍿</li></ul>",
    ];
    bytes(fixtures.into_iter().flat_map(|text| text.split("\n\n")).chain(marked_up))
}

pub fn pages() -> Vec<Vec<u8>> {
    let old = "<title>a|b</title><table><tr><th>甲<th>乙<tr><td><font>丙<td><pre>丁\r\n戊</table><b>告知</b><iframe></iframe>\
               <ruby>引<rt>ひ</rt></ruby><svg/><p style='display:none' class=\"nav btn en\"><label>&#x304A;&nbsp<!-- -->";
    bytes(include_str!("../../../fixtures/bakery.html").split("</section>").chain([old]))
}

pub fn vectors() -> Vec<Vec<u8>> {
    let written = [Format::Finalfusion, Format::Word2Vec, Format::Text].map(|format| {
        let mut file = Cursor::new(Vec::new());
        let vectors =
            Vectors::from_rows(2, [("猫", [1.0, 0.5]), ("犬", [0.5, 1.0]), ("駅", [-1.0, 0.0])]);
        vectors.unwrap().write(&mut file, format).unwrap();
        file.into_inner()
    });
    written.into_iter().chain([fasttext(), "猫 1 0 \r\n東京　駅 0 1e-3\r\n".into()]).collect()
}

/// A fastText model of one word, two dimensions and two buckets.
fn fasttext() -> Vec<u8> {
    let header: [u32; 24] = [
        793_712_314,
        12,
        2,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        2,
        1,
        2,
        0,
        0,
        0,
        1,
        1,
        0,
        0,
        0,
        !0,
        !0,
        u32::from_le_bytes(*b"cat\0"),
    ];
    let mut file: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
    file.extend([0; 10]);
    file.extend([3, 2].into_iter().flat_map(u64::to_le_bytes));
    file.extend([0.5; 6].into_iter().flat_map(f32::to_le_bytes));
    file
}

pub fn copy() -> Vec<Vec<u8>> {
    bytes([
        "業界No.1の家計簿!!\n{KeyWord:家計簿}で★節約　ｶﾝﾀﾝ（無料\n03-0000-0000 👨‍👩‍👧 ¥500~",
        "Campaign,Ad Group,Headline 1,Headline 1 position,Headline 2,Description 1,Path 1,Final URL\n春,甲,見出し,1,\"=見,出し\",説明。,a,https://example.com",
        "キャンペーン名\t広告グループ名\tタイトル1\t説明文1\r\n春\t甲\t見出し\t説明。",
        "type;text\nheadline;見出し\ndescription;説明。",
        "{\"id\":1,\"headlines\":[{\"text\":\"見出し\"}],\"descriptions\":[\"説明。\"]}\n",
    ])
}

pub fn tables() -> Vec<Vec<u8>> {
    let csv = "春の商品\r\n\r\nID,name,TEXT,keywords,url\r\n1,甲,\"記録,\n\"\"共有\"\"\",家計簿;節約,https://example.com\r\n,,\r\n";
    let mut seeds = bytes([
        csv,
        "sep=;\n商品名;説明\n甲;乙",
        "text\tid\n記録\t1",
        "{\"id\":1,\"text\":\"記録\",\"keywords\":[\"a\"]}\n{}",
    ]);
    seeds.push([0xFEFF].into_iter().chain(csv.encode_utf16()).flat_map(u16::to_le_bytes).collect());
    // CP932 and EUC-JP.
    seeds.push(b"text\n\xfb\xfc\x8b\xb4\x89\xae\x82\xc8\x82\xe7500\x89\x7e\x81\x60".into());
    seeds.push(b"text\n\xb5\xad\xcf\xbf\xa4\xc7\xa4\xad\xa4\xde\xa4\xb9".into());
    seeds
}

pub fn settings() -> Vec<Vec<u8>> {
    let rules = include_str!("../../platform/rules.toml").split("\n\n");
    let schemes = [
        r#""scheme":"unigram","scores":[0,0,0,0,0,-1,-2,-3]"#,
        r#""scheme":{"bert":{"lower_case":true,"strip_accents":true}},"scores":[]"#,
    ];
    let tokenizers = schemes.map(|scheme| {
        let specials = r#""specials":{"pad":0,"unknown":1,"cls":2,"sep":3,"mask":4}"#;
        let pieces = r###""pieces":["p","u","c","s","m","▁","パン","##が"]"###;
        format!(r#"{{"version":1,"vocabulary":{{{scheme},{specials},{pieces}}}}}"#)
    });
    bytes(rules.chain(tokenizers.iter().map(String::as_str)))
}
