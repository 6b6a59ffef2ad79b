use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::{Folder, listing, texts};

#[test]
fn a_listing_gives_lines_that_point_into_it() {
    let source: Vec<char> = listing().chars().collect();
    let [ad] = &Folder::new().pipe(&listing(), "ads - --format json").exits(0).json()[..] else {
        panic!()
    };
    assert!(texts(&ad["headlines"]).len() >= 3 && texts(&ad["descriptions"]).len() >= 2);
    for line in ad["headlines"].as_array().unwrap() {
        let text = line["text"].as_str().unwrap();
        assert_eq!(line["width"], hikifuda_platform::width(text));
        let [start, end] = [0, 1].map(|end| line["source"][0][end].as_u64().unwrap() as usize);
        assert!(source[start..end].iter().any(|&c| text.contains(c)), "{text}");
    }
}

#[test]
fn the_operators_words_reach_the_writer() {
    let folder = Folder::new();
    let json = |flags| {
        folder.pipe(&listing(), &format!("ads - --format json{flags}")).exits(0).json().remove(0)
    };
    let has = |flags, word| texts(&json(flags)["headlines"]).concat().contains(word);
    assert!(has("", "レシート") && !has(" --ban レシート", "レシート"));
    assert!(json(" --keyword 宇宙旅行")["notes"].to_string().contains("宇宙旅行"));
    assert!(json(" --all")["candidates"].is_array() && json("")["candidates"].is_null());
}

#[test]
fn a_page_is_read_without_its_navigation() {
    let folder = Folder::new();
    let page =
        format!("<html><nav>会社の地図を表示できます。</nav><p>{}", listing().replace('\n', "<p>"));
    folder.write("PAGE.HTML", encoding_rs::SHIFT_JIS.encode(&page).0);
    let from_file = folder.run("ads PAGE.HTML --all").exits(0).out;
    assert!(from_file.contains("レシート") && !from_file.contains("地図"));
    assert_eq!(folder.pipe(&page, "ads - --all").out, from_file);
}

#[test]
fn the_table_lines_up() {
    let table = Folder::new().pipe(&listing(), "ads - --all").exits(0).out;
    let candidates = table.split("\n\n").nth(2).unwrap();
    let column = |line: &str| line[..line.rfind("  ").unwrap()].width();
    let mut rows =
        candidates.lines().filter(|line| line.ends_with("chosen") || line.ends_with("outcome"));
    let first = column(rows.next().unwrap());
    assert!(rows.clone().count() >= 3 && rows.all(|line| column(line) == first), "{candidates}");
}

#[test]
fn each_bulk_file_is_read_back_and_passes_the_checker() {
    let folder = Folder::new();
    for platform in ["google", "yahoo", "microsoft"] {
        folder.run(&format!("ads products.csv --platform {platform} -o upload.csv")).exits(0);
        let lines = folder.run("check upload.csv --format json").exits(0).says(platform).json();
        assert_eq!(
            (&lines[0]["text"], &lines[0]["ad"]),
            (&json!("家計簿アプリ ためマル"), &json!("家計簿アプリ"))
        );
        assert_eq!(lines.last().unwrap()["ad"], "歩数計アプリ");
    }
}

#[test]
fn the_json_of_every_platform_passes_the_checker() {
    let folder = Folder::new();
    for platform in hikifuda_platform::Platform::ALL {
        let json = folder
            .pipe(&listing(), &format!("ads - --format json --platform {platform}"))
            .exits(0)
            .out;
        folder.pipe(&json, &format!("check - --platform {platform}")).exits(0).says("warnings 0");
    }
    assert!(folder.pipe(&listing(), "ads - --platform google-pmax").out.contains("long-headline"));
}

#[test]
fn the_papers_lines_are_narrowed_to_one_ad_for_a_bulk_file() {
    let folder = Folder::new();
    let all = folder.pipe(&listing(), "ads - --method paper --format json").exits(0).json();
    assert!(texts(&all[0]["headlines"]).len() > 15);
    folder
        .pipe(&listing(), "ads - --method paper --url https://example.com -o upload.csv")
        .exits(0);
    folder.run("check upload.csv").exits(0);
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let rows = (0..150).map(|id| {
        let text: String =
            listing().lines().skip(id % 9).take(1 + id % 7 * 3).collect::<Vec<_>>().join("\n");
        format!("{}\n", json!({"id": format!("p{id}"), "text": text + "\n支出を記録できます。"}))
    });
    let folder = Folder::new();
    folder.write("many.jsonl", rows.collect::<String>());
    let ran = folder.run("ads many.jsonl --format json --threads 4").exits(0);
    assert!(
        ran.json().iter().map(|ad| ad["id"].clone()).eq((0..150).map(|id| json!(format!("p{id}"))))
    );
    assert_eq!(folder.run("ads many.jsonl --format json --threads 1").out, ran.out);
}

#[test]
fn a_bad_row_is_reported_by_number_while_the_rest_go_on() {
    let folder = Folder::new();
    let text = listing();
    folder.write(
        "mixed.csv",
        format!(
            "春の商品\n\nid,text,url,headline 1\na,\"{text}\",https://example.com\nb,\nc,Only English.\n\
             d,記録。,https://example.com\ne,\"{text}\"\nf,\"{text}\",https://example.com,今すぐ！\n"
        ),
    );
    let ran = folder.run("ads mixed.csv --format json").exits(1);
    assert!(ran.json().iter().map(|ad| &ad["id"]).eq(["a", "d", "e"].iter()));
    ran.says("row 5: `text` is empty")
        .says("row 6: the input holds no Japanese")
        .says("row 9: a headline may not");

    let ran = folder.run("ads mixed.csv -o upload.csv").exits(1);
    ran.says("row 7: d is not written: headlines")
        .says("row 8: e is not written: the final URL is missing");
    assert_eq!(folder.read("upload.csv").lines().count(), 2);
}

#[test]
fn unusable_input_names_its_cause_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("header.csv", "id,text\n");
    folder.write("bad.dic", "not a dictionary");
    for (input, arguments, cause) in [
        (" \n", "-", "empty"),
        ("Only English.", "-", "no Japanese"),
        ("", "missing.txt", "cannot read missing.txt"),
        ("", "header.csv", "no rows"),
        ("", "headlines.txt --read-as batch", "no `text` column"),
        ("", "headlines.txt --format csv", "give --url"),
        ("", "headlines.txt --url example.com", "--url: the final URL must"),
        ("", "headlines.txt --threshold 0.5", "--method paper"),
        ("", "headlines.txt --dict bad.dic", "damaged"),
        ("", "headlines.txt --vectors missing.vec", "missing.vec"),
        ("", "products.csv --platform google-app --format csv", "no bulk file"),
    ] {
        folder.pipe(input, &format!("ads {arguments} -o out")).exits(2).says(cause);
        assert!(!folder.has("out"));
    }
    folder.run("ads products.csv -o products.csv").exits(2).says("replace the input");
}
