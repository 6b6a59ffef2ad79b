//! Negation, conditions, limits, prices and hedges survive, or the line is dropped.

use crate::{assert_cuts, assert_never, assert_offers};

#[test]
fn a_negation_survives() {
    assert_never("追加料金がかかることはありません", |line| {
        !line.contains("ない") && !line.contains("ません")
    });
    assert_offers("追加料金がかかることはありません", "追加料金がかからない");
    assert_never("写真を収集したり、動画を共有したりしません。", |line| {
        line.ends_with("収集") || line.ends_with("共有")
    });
    assert_never("写真を編集することはできません。", |_| true);
    assert_offers("写真を編集することができます。", "写真を編集できる");
}

#[test]
fn a_denial_keeps_what_it_is_about() {
    assert_never("全画面で表示される迷惑な動画広告はありません。", |line| {
        !line.contains("全画面")
    });
    assert_offers(
        "広告や面倒なアカウント登録の手続きはありません。",
        "広告や面倒なアカウント登録の手続きはありません。",
    );
    assert_cuts("広告はありません。", "広告なし");
}

#[test]
fn a_limit_on_a_price_survives() {
    assert_never("初回のみ送料無料でお届け", |line| !line.contains("初回のみ"));
    assert_offers("初回のみ送料無料でお届け", "初回のみ送料無料でお届け");
    for text in [
        "5,000円以上ご購入のお客様には、全国どこでも送料無料でお届けします。",
        "アプリから新しく注文すると、全国どこでも送料無料でお届けします。",
        "初回限定: 全国どこでも送料無料でお届けします",
        "全国どこでも送料無料でお届けします。ただし離島は除きます。",
        "全国どこでも送料無料でお届けします※\n※初回のみ",
    ] {
        assert_never(text, |line| {
            line.contains("無料") && !line.contains("5,000円以上") && !line.contains("注文すると")
        });
    }
    assert_offers("全国どこでも送料無料でお届けします。", "全国どこでも送料無料でお届け");
}

#[test]
fn a_price_and_its_audience_are_never_reversed() {
    assert_never("初心者でも無料で遊べる", |line| {
        line.contains("有料") || line.contains("上級者")
    });
    assert_offers("初心者でも無料で遊べる", "初心者でも無料で遊べる");
}

#[test]
fn a_price_is_not_dropped_from_what_it_buys() {
    assert_never("月額500円で、人気の漫画を好きなだけ読めます。", |line| {
        !line.contains("月額500円")
    });
}

#[test]
fn a_paid_or_unfinished_feature_is_not_offered_as_a_given() {
    for text in [
        "プレミアム会員になると、すべての写真をクラウドにバックアップできます。",
        "写真をクラウドにバックアップできます（Pro版のみ）",
        "写真をクラウドにバックアップできます。この機能は有料です。",
        "【Pro版の機能】\n・写真をクラウドにバックアップできます",
        "【今後の予定】\n・写真をクラウドにバックアップできます",
        "・写真をクラウドにバックアップできます\n\nPro版では、バックアップが使えます。",
    ] {
        assert_never(text, |line| line.contains("写真") && !line.contains("プレミアム"));
    }
    assert_offers(
        "【機能】\n・写真をバックアップできます（JPEG、PNGなど）",
        "写真をバックアップできる",
    );
}

#[test]
fn a_condition_or_bound_survives() {
    assert_never(
        "ログインすると、すべての端末で写真を同期できます。",
        |line| !line.contains("ログインすると"),
    );
    assert_never(
        "お気に入りの写真を最大100枚までクラウドに保存できます。",
        |line| !line.contains("最大100枚まで"),
    );
    assert_never(
        "ほとんどの動画ファイルをそのまますぐに再生できます。",
        |line| !line.contains("ほとんど"),
    );
    assert_offers("写真を最大100枚まで保存できます。", "写真を最大100枚まで保存できる");
}

#[test]
fn a_hedge_gives_no_line() {
    assert_never("毎日の睡眠を改善できるかもしれません。", |_| true);
    assert_never("毎日の睡眠を改善できる場合があります。", |_| true);
    assert_offers("毎日の睡眠を改善できます。", "毎日の睡眠を改善できる");
}

#[test]
fn who_or_what_an_offer_is_for_survives() {
    assert_never(
        "資格のない方には、研修の教材を自宅へお届けします。",
        |line| !line.contains("方には"),
    );
    assert_never(
        "14時までのご注文は、倉庫からその日のうちに発送します。",
        |line| !line.contains("14時まで"),
    );
    assert_never(
        "ダウンロード済みの本は、機内モードでも続きを読めます。",
        |line| !line.contains("済み"),
    );
}

#[test]
fn a_cut_never_joins_what_the_source_kept_apart() {
    assert_never("トークは、相手のいない英会話アプリです。", |line| {
        line.contains("相手の英会話")
    });
    assert_never(
        "カードの表面と裏面の写真をまとめて保存できます。",
        |line| line.contains("表面と写真"),
    );
    assert_never("目的と予算にぴったりの宿がすぐに見つかります。", |line| {
        line.contains("予算に宿")
    });
}
