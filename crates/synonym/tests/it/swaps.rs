use std::sync::LazyLock;

use hikifuda_synonym::{Context, Evidence, Thesaurus, Vectors};

use crate::ANALYZER;

static THESAURUS: LazyLock<Thesaurus> = LazyLock::new(|| Thesaurus::new(&ANALYZER).unwrap());

fn reworded_in(line: &str, context: Context<'_>) -> Vec<String> {
    THESAURUS.swaps(&[line], &context).unwrap()[0].iter().map(|swap| swap.apply(line)).collect()
}

fn reworded(line: &str) -> Vec<String> {
    reworded_in(line, Context::default())
}

/// Vectors in which the two words of each pair are each other's nearest. The first is the commoner.
fn paired(pairs: &[[&str; 2]]) -> Vectors {
    let rows = pairs.iter().enumerate().flat_map(|(axis, pair)| {
        let vector: Vec<_> = (0..pairs.len()).map(|at| f32::from(at == axis)).collect();
        pair.map(|word| (word, vector.clone()))
    });
    Vectors::from_rows(pairs.len(), rows).unwrap()
}

#[test]
fn a_predicate_keeps_its_form() {
    for (line, expected) in [
        ("写真を選択して印をつける", "写真を選んで印をつける"),
        ("テーマを選んだら完成", "テーマを選択したら完成"),
        ("テーマを選べます", "テーマを選択できます"),
        ("配色を変更できる", "配色を変えられる"),
        ("学習を続けられます", "学習を継続できます"),
        ("年賀状を作成しよう", "年賀状を作ろう"),
        ("年賀状を作成しましょう", "年賀状を作りましょう"),
        ("年賀状を作成すれば安心", "年賀状を作れば安心"),
        ("紛失を防止した", "紛失を防いだ"),
        ("年賀状を作成", "年賀状を作る"),
        ("旅のお供に最適", "旅のお供にぴったり"),
        ("家族と共有", "家族とシェア"),
        ("カンタンに記録", "手軽に記録"),
    ] {
        assert_eq!(reworded(line), [expected]);
    }
}

#[test]
fn a_predicate_whose_shape_does_not_carry_over_stays() {
    for line in [
        "年賀状を作成。",
        "年賀状の作成が得意",
        "年賀状を編集、作成できます",
        "自動作成できます",
        "年賀状が作成されます",
        "履歴を作成しません",
        "テーマを選びやすい",
        "ご利用いただけます",
        "気を使う",
    ] {
        assert_eq!(reworded(line), [""; 0], "{line}");
    }
}

#[test]
fn names_compounds_and_conditions_stay() {
    assert_eq!(reworded("友達に見せる"), ["友人に見せる"]);
    for line in [
        "「友達の輪」で遊ぶ",
        "友達申請が届く",
        "女友達に見せる",
        "友達のみ見られる",
        "友達3人で遊ぶ",
        "Google 地図で探す",
    ] {
        assert_eq!(reworded(line), [""; 0], "{line}");
    }
    let named = Context { protected: &["みんなの友達"], ..Context::default() };
    assert_eq!(reworded_in("みんなの友達を始動", named), [""; 0]);
}

#[test]
fn a_word_that_the_line_has_is_not_brought_in() {
    assert_eq!(reworded("友達や友人に見せる"), [""; 0]);
}

#[test]
fn the_nearest_word_brings_no_opposite_sibling_or_price() {
    let vectors = paired(&[
        ["有料", "無料"],
        ["上級者", "初心者"],
        ["不便", "便利"],
        ["Android", "iPhone"],
        ["出力", "入力"],
        ["値段", "料金"],
    ]);
    let context = Context { vectors: Some(&vectors), ..Context::default() };
    assert_eq!(
        reworded_in("初心者でも無料で遊べる", context),
        ["ビギナーでも無料で遊べる", "初心者でも無料で楽しめる"]
    );
    assert_eq!(reworded_in("iPhoneで入力が便利、料金は500円", context), [""; 0]);
}

#[test]
fn vectors_vouch_for_a_commoner_synonym_from_the_dictionary() {
    let line = "火災に備える";
    assert_eq!(reworded(line), [""; 0]);
    let vectors = paired(&[["火事", "火災"]]);
    let context = Context { vectors: Some(&vectors), ..Context::default() };
    let swaps = THESAURUS.swaps(&[line, "火事に備える"], &context).unwrap();
    assert_eq!((&*swaps[0][0].replacement, swaps[0][0].evidence), ("火事", Evidence::Neighbour));
    assert_eq!(swaps[1], []);
}

#[test]
fn vectors_rank_the_synonyms_by_the_rest_of_the_line() {
    let line = "駅前の美容室へ";
    for (near, far) in [("美容院", "ヘアサロン"), ("ヘアサロン", "美容院")] {
        let rows =
            [("駅前", [1.0, 0.0]), ("美容室", [1.0, 1.0]), (near, [1.0, 0.5]), (far, [0.2, 1.0])];
        let vectors = Vectors::from_rows(2, rows).unwrap();
        let found = reworded_in(line, Context { vectors: Some(&vectors), ..Context::default() });
        assert_eq!(found, [near, far].map(|word| format!("駅前の{word}へ")));
    }
}

#[test]
fn the_source_vouches_for_its_own_abbreviations() {
    let source = Context {
        sentences: &["クレジットカードが使えます。"], ..Context::default()
    };
    assert_eq!(reworded_in("クレカで払う", source), ["クレジットカードで払う"]);
    assert_eq!(reworded("クレカで払う"), [""; 0]);
}

#[test]
fn a_keyword_comes_first_and_is_never_taken_out() {
    let with = |keywords| Context { keywords, ..Context::default() };
    assert_eq!(
        reworded_in("引っ越しを簡単に", with(&["転居"])),
        ["転居を簡単に", "引っ越しを手軽に"]
    );
    assert_eq!(reworded_in("引っ越しを簡単に", with(&["簡単"])), [""; 0]);
    assert_eq!(reworded_in("ウェブサイトを開設", with(&["ホームページ"]))[0], "ホームページを開設");
    assert_eq!(reworded_in("無料で遊ぶ", with(&["無償", "有料"])), [""; 0]);
}

#[test]
fn a_respelling_is_no_swap() {
    let context = Context { keywords: &["引越し", "くるま"], ..Context::default() };
    assert_eq!(reworded_in("引っ越しは車で", context), [""; 0]);
}
