//! Lines are cut on phrase structure, and shortened as a copywriter would.

use crate::{assert_cuts, assert_never, assert_offers};

#[test]
fn polite_endings_become_plain_or_noun_endings() {
    assert_cuts("毎日の歩数を記録できます。", "毎日の歩数を記録できる");
    assert_cuts("撮った写真を自動で整理します。", "撮った写真を自動で整理");
    assert_cuts("旅の思い出を写真で残すことができます。", "旅の思い出を写真で残せる");
    assert_cuts("家族と予定を共有しましょう。", "家族と予定を共有しよう");
    assert_cuts("写真が自動で保存されます。", "写真を自動で保存");
    assert_cuts("人気のレシピを無料でお使いいただけます。", "人気のレシピを無料で使える");
}

#[test]
fn optional_words_go_and_needed_arguments_stay() {
    let text = "また、このアプリでは、タグを使って写真を簡単に整理することができます。";
    assert_cuts(text, "タグで写真を簡単に整理できる");
    assert_never(text, |line| line.contains("また") || line.contains("この"));
    let text = "スマホで撮影した長い動画をワンタップで軽いGIFアニメーションに変換できます。";
    assert_never(text, |line| line.contains("動画を") && !line.contains("に変換"));
}

#[test]
fn each_clause_of_a_sentence_can_give_a_line() {
    let text = "写真をアルバムに整理したり、動画を家族と共有したりできます。";
    assert_cuts(text, "写真をアルバムに整理できる");
    assert_cuts(text, "動画を家族と共有できる");
}

#[test]
fn an_item_of_a_list_can_stand_for_it_unless_the_verb_needs_both() {
    assert_cuts("写真やボイスレコーディングデータを簡単に共有できます。", "写真を簡単に共有できる");
    assert_never(
        "全国の熟練した職人と地元の工務店をすばやくつなぎます。",
        |line| !line.contains("職人と"),
    );
}

#[test]
fn a_feature_in_a_list_becomes_a_statement() {
    assert_cuts("【機能】\n・ダークモード\n・履歴の削除", "ダークモードを搭載");
    assert_cuts("【機能】\n・ダークモード\n・履歴の削除", "履歴を削除できる");
}

#[test]
fn the_name_and_the_kind_of_product_are_joined_to_a_benefit() {
    let text = "Tameは、シンプルな家計簿アプリです。支出を記録できます。広告はありません。";
    assert_cuts(text, "家計簿アプリ「Tame」");
    assert_cuts(text, "Tameで支出を記録できる");
    assert_cuts(text, "広告なしの家計簿アプリ");
}

#[test]
fn only_what_can_be_acted_on_ends_in_its_noun() {
    assert_never("仲間と強敵に挑む", |line| {
        line.contains("挑む仲間") || line.contains("挑む強敵")
    });
    assert_offers("仲間と強敵に挑もう", "仲間と強敵に挑もう");
    assert_cuts("悩みを打ち明けられる", "打ち明けられる悩み");
}

#[test]
fn a_number_keeps_its_digits_and_unit() {
    let is_broken = |line: &str| {
        line.starts_with(['.', '%', '5']) || line.contains('5') && !line.contains("7.5%")
    };
    assert_never("全品7.5%オフ!!今すぐ貯める", is_broken);
    assert_offers(
        "食品を全品7.5%オフで購入できます!!今すぐ貯める",
        "食品を全品7.5%オフで購入できる",
    );
}

#[test]
fn a_name_is_never_cut() {
    let is_piece =
        |line: &str| (line.contains("ため") || line.contains("マル")) && !line.contains("ためマル");
    assert_never("家計簿アプリ「ためマル」で節約", is_piece);
    assert_offers("「ためマル」で食費を節約", "「ためマル」で食費を節約");
}

#[test]
fn what_does_not_sell_gives_nothing() {
    for text in [
        "設定画面から写真を選択してください。",
        "写真を整理するには登録する必要があります。",
        "写真の整理に困っていませんか？",
        "大切な写真を削除してしまいます。",
        "写真を保存できない場合があります。",
    ] {
        assert_never(text, |_| true);
    }
}

#[test]
fn a_question_inside_a_sentence_stays_whole() {
    let text = "今月あといくら使えるかをひと目でお知らせします。";
    assert_never(text, |line| line.contains("使えるか") && !line.contains("あといくら"));
    assert_cuts("誰が読んだかをひと目で確認できます。", "誰が読んだかをひと目で確認");
}

#[test]
fn a_potential_verb_is_not_taken_for_an_order() {
    assert_cuts("誰でも簡単に韓国史を学べます。", "誰でも簡単に韓国史を学べる");
    assert_cuts("家計簿をPDFで書き出せます。", "家計簿をPDFで書き出せる");
}

#[test]
fn a_describing_clause_keeps_its_point() {
    let text = "当院は、痛みの少ない治療を心がけている歯科医院です。";
    assert_never(text, |line| line.starts_with("治療を"));
}

#[test]
fn a_latin_name_is_not_taken_for_a_credit() {
    assert_cuts("Baby Noteなら、大切な瞬間を簡単に記録できます。", "大切な瞬間を簡単に記録できる");
}

#[test]
fn what_the_product_is_can_stand_without_its_long_description() {
    assert_cuts("北海道十勝産の小豆をたっぷり使った、どら焼きの専門店です。", "どら焼きの専門店");
    assert_cuts("つい休憩を取り忘れてしまう方のための集中タイマーです。", "集中タイマー");
}

#[test]
fn a_need_and_its_answer_each_give_a_line() {
    let text = "簿記の資格を短期間で取得するなら、ひばり学院の簿記講座。";
    assert_cuts(text, "簿記の資格を短期間で取得");
    assert_cuts(text, "ひばり学院の簿記講座");
}

#[test]
fn copy_that_leaves_out_its_verb_keeps_its_arguments() {
    assert_cuts("旅の予約をひとつの画面に。", "旅の予約をひとつの画面に");
    assert_never(
        "海外旅行のすべての予約確認メールをひとつの画面に。",
        |line| line.ends_with('に') && !line.contains('を'),
    );
}
