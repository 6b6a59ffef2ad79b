//! Headings, blocks and footnotes.

use hikifuda_source::{Document, Kind};

use crate::{find, listing, page};

fn headings<'a>(document: &'a Document, text: &str) -> Vec<&'a str> {
    document.headings(find(document, text)).map(|heading| heading.text.as_str()).collect()
}

#[test]
fn headings_nest_by_their_style() {
    let document = listing(
        "【無料版】\n■記録\n・歩数を記録\n■共有\n・家族に送る\n\n【Pro版】\n■分析\n・月ごとのグラフ",
    );
    assert_eq!(headings(&document, "家族に送る"), ["共有", "無料版"]);
    assert_eq!(headings(&document, "月ごとのグラフ"), ["分析", "Pro版"]);
}

#[test]
fn lead_ins_govern_their_lists_and_no_further() {
    for lead in [
        "こんな方におすすめ",
        "Pro版の機能:",
        "以下はできません",
        "有料プランでは、さらに便利になります。",
    ] {
        let document = listing(&format!(
            "家計簿です。\n\n{lead}\n・CSV出力\n・自動同期\n\n今すぐ始めましょう。"
        ));
        assert_eq!(headings(&document, "自動同期"), [lead.trim_end_matches(':')]);
        assert!(headings(&document, "今すぐ始めましょう。").is_empty());
    }
}

#[test]
fn a_list_keeps_its_heading_across_prose() {
    let document = listing("■Pro版\n・時間割\n\n休講がわかります。\n\n・課題の一覧");
    assert_eq!(headings(&document, "課題の一覧"), ["Pro版"]);
}

#[test]
fn items_and_labels_govern() {
    let document = listing(
        "- 会員限定\n  - 送料無料\n- 同期: どの端末でも読めます\n- 広告なし\n\n【初回限定】全品が半額",
    );
    assert_eq!(headings(&document, "送料無料"), ["会員限定"]);
    assert_eq!(headings(&document, "どの端末でも読めます"), ["同期"]);
    assert!(headings(&document, "広告なし").is_empty());
    assert_eq!(headings(&document, "全品が半額"), ["初回限定"]);
    for source in ["Pro版 - 広告なし", "Pro版▶広告なし", "Pro版｜広告なし", "Pro版\t広告なし"]
    {
        assert_eq!(headings(&listing(source), "広告なし"), ["Pro版"], "{source}");
    }
}

#[test]
fn a_mark_makes_a_heading_only_over_a_body() {
    let document = listing("●写真で記録\n撮るだけです。\n\n●広告なし\n●登録不要\n\nどうぞ。");
    let kinds: Vec<_> = document.sentences.iter().map(|sentence| sentence.kind).collect();
    assert_eq!(kinds, [Kind::Heading, Kind::Prose, Kind::Item, Kind::Item, Kind::Prose]);
}

#[test]
fn a_mark_alone_does_not_say_who_governs() {
    let document = listing(
        "💎プレミアム機能\n🔔通知の設定\n📊月ごとの分析\n\n◆Pro版\n・広告なし\n\n◆登録は不要です。",
    );
    assert_eq!(headings(&document, "月ごとの分析"), ["プレミアム機能"]);
    assert!(headings(&document, "登録は不要です。").is_empty());
}

#[test]
fn blocks_are_paragraphs_and_items() {
    let document = listing("軽い。\n速い。\n\n安い。\n・記録。保存。\n・共有");
    let blocks: Vec<_> = document.sentences.iter().map(|sentence| sentence.block).collect();
    assert_eq!(blocks, [0, 0, 1, 2, 2, 3]);
}

#[test]
fn a_heading_ends_with_its_section() {
    let document = page(
        "<section><h2>Pro版</h2><ul><li>分析<ul><li>週報</ul></ul></section><p>毎日使えます。",
    );
    assert_eq!(headings(&document, "週報"), ["分析", "Pro版"]);
    assert!(headings(&document, "毎日使えます。").is_empty());
}

#[test]
fn notes_mark_what_they_limit() {
    for source in [
        "送料無料※",
        "送料無料*",
        "送料無料(※1)",
        "送料無料 ※沖縄を除く",
        "送料無料\n※沖縄を除く",
        "・送料無料\n(注)沖縄を除く",
        "送料無料\n＊沖縄を除く",
        "送料無料\nただし沖縄は除きます。",
    ] {
        let document = listing(source);
        assert!(find(&document, "送料無料").footnoted, "{source}");
        assert!(!document.selling().any(|sentence| sentence.text == "沖縄を除く"), "{source}");
    }
    assert!(find(&listing("満足度1位※1の教室です。"), "満足度1位の教室です。").footnoted);
    assert!(find(&page("満足度1位<sup>2</sup>の教室"), "満足度1位の教室").footnoted);
    assert!(find(&listing("同期できます。(要ログイン)"), "同期できます。").footnoted);
    assert!(!find(&listing("* 送料無料\n* 毎日発送"), "送料無料").footnoted);
    assert!(!find(&listing("送料無料\n\n※写真は一例です"), "送料無料").footnoted);
}
