//! `ads --method paper`.

use serde_json::{Value, json};

use crate::{Folder, texts};

/// The paper's two example sentences, which share two nouns of four, and one that shares none.
const LISTING: &str = "対応端末をご確認ください。\n簡単協力バトルで仲間を増やそう。\nギルドバトルで仲間と勝利を掴もう。\n";

fn paper(folder: &Folder, listing: &str, flags: &str) -> Value {
    let arguments = format!("ads - --method paper --format json {flags}");
    folder.pipe(listing, arguments.trim_end()).exits(0).json().remove(0)
}

#[test]
fn the_papers_two_sentences_have_a_similarity_of_one_half() {
    let edges = |flags| paper(&Folder::new(), LISTING, flags)["network"]["edges"].clone();
    assert_eq!(edges("--all --threshold 0.5"), json!([[1, 2]]));
    assert_eq!(edges("--all --threshold 0.501"), json!([]));
    // Under tf-idf the shared nouns weigh less: the cosine is 0.12.
    assert_eq!(edges("--all --weights tfidf"), json!([]));
}

#[test]
fn the_most_linked_sentences_that_fit_are_the_descriptions() {
    let ad = paper(&Folder::new(), LISTING, "--sentences 2 --description-max 16");
    assert_eq!(texts(&ad["descriptions"]), ["簡単協力バトルで仲間を増やそう。"]);
    assert!(texts(&ad["headlines"]).contains(&"バトルで仲間と勝利を掴もう"));
    assert!(texts(&ad["headlines"]).iter().all(|title| !title.contains("端末")));
}

#[test]
fn the_papers_title_is_turned_and_keeps_its_source() {
    let ad = paper(&Folder::new(), "★悩みを<b>打ち明けられる</b>。", "");
    assert_eq!(texts(&ad["headlines"]), ["悩みを打ち明けられる", "打ち明けられる悩み"]);
    assert_eq!(ad["headlines"][1]["source"], json!([[7, 14], [1, 3]]));
    let ad = paper(&Folder::new(), "悩みを打ち明けられる。", "--no-nominalise");
    assert_eq!(texts(&ad["headlines"]), ["悩みを打ち明けられる"]);
}

#[test]
fn each_title_is_paired_with_its_own_sentence() {
    let ad = paper(&Folder::new(), LISTING, "--title-min 4 --title-max 8");
    let (titles, descriptions) = (texts(&ad["headlines"]), texts(&ad["descriptions"]));
    let pairs: Vec<[usize; 2]> = serde_json::from_value(ad["pairs"].clone()).unwrap();
    assert_eq!(pairs.len(), titles.len());
    let partner =
        |title| descriptions[pairs.iter().find(|pair| titles[pair[0]] == title).unwrap()[1]];
    assert_eq!(partner("対応端末"), "対応端末をご確認ください。");
    assert_eq!(partner("仲間と勝利"), "ギルドバトルで仲間と勝利を掴もう。");
}

#[test]
fn each_noun_is_swapped_for_its_nearest_nouns_whatever_they_mean() {
    let folder = Folder::new();
    folder.write("words.txt", "無料 9 0\n遊ぶ 9 1\n有料 9 2\n格安 9 3\n写真 0 9\n");
    let ad = paper(&folder, "今なら誰でも無料で遊べる。", "--vectors words.txt --neighbours 2");
    let expected = ["無料", "有料", "格安"].map(|word| format!("今なら誰でも{word}で遊べる。"));
    assert_eq!(texts(&ad["descriptions"]), expected);
    assert_eq!(
        ad["descriptions"][1]["swaps"],
        json!([{"from": "無料", "to": "有料", "span": [6, 8]}])
    );
    assert!(texts(&ad["headlines"]).contains(&"遊べる今なら誰でも有料"));
}

#[test]
fn unusable_input_and_settings_are_refused() {
    let folder = Folder::new();
    folder.pipe("", "ads - --method paper").exits(2).says("empty");
    folder.pipe("Only English.", "ads - --method paper").exits(2).says("no Japanese");
    folder.pipe(LISTING, "ads - --method paper --title-min 20").exits(2).says("above --title-max");
    folder.pipe(LISTING, "ads - --method paper --threshold NaN").exits(2).says("from 0 to 1");
    folder
        .pipe(LISTING, "ads - --method paper --vectors none.bin")
        .exits(2)
        .says("cannot read none.bin");
}
