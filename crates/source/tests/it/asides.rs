//! What does not sell, each beside something like it that does.

use hikifuda_source::Aside::{self, *};

use crate::{find, listing, page};

#[test]
#[rustfmt::skip]
fn sentences_are_judged_by_their_words() {
    let cases: &[(Aside, &str, &str)] = &[
        (Devices, "iOS 16以降に対応しています。", "iPhoneとiPadで同期できます。"),
        (Permissions, "カメラの権限を使用します。", "不要な権限は要求しません。"),
        (Terms, "購読は期間の終了時に自動更新されます。", "天気は自動更新されます。"),
        (Caution, "効果には個人差があります。", "個人の予定も管理できます。"),
        (Caution, "サーバーの用意が必要です。", "登録は必要ありません。"),
        (Contact, "不具合はメールでご連絡ください。", "連絡先をまとめて管理できます。"),
        (Contact, "03-0000-0000までどうぞ", "3000円からご用意"),
        (News, "起動時の不具合を修正しました。", "写真の傾きを修正できます。"),
        (News, "同期機能を追加予定です。", "予定を家族と共有できます。"),
        (Credits, "© 2026 ためマル", "オープンソースで安心です。"),
        (Campaign, "3月31日まで全品半額！", "1日3分で続けられます。"),
        (Link, "詳しくはこちら", "こちらからの営業は一切しません。"),
        (Appeal, "翻訳へのご協力を歓迎します。", "30の言語に翻訳できます。"),
        (Testimonial, "「毎日使っています。手放せません。」", "「ためマル」で節約"),
        (Question, "Q1. 無料で使えますか？", "QRコードで共有"),
        (Keywords, "#家計簿 #節約", "C#の基礎を学ぶ"),
        (Caution, "本アプリは医療機器ではありません。", "難しくはありません。"),
        (Credits, "(C)2026 ためマル", "ビタミンCを配合"),
        (Incomplete, "ゴールの⭐を目指そう", "ゴール⭐を目指そう"),
    ];
    for &(aside, is, is_not) in cases {
        assert_eq!(listing(is).sentences[0].aside, Some(aside), "{is}");
        assert_eq!(listing(is_not).sentences[0].aside, None, "{is_not}");
    }
}

#[test]
#[rustfmt::skip]
fn sections_are_judged_by_their_headings() {
    let cases = [
        ("【対応端末】", Some(Devices)), ("■権限について", Some(Permissions)), ("▼ご利用上の注意", Some(Caution)),
        ("更新履歴", Some(News)), ("▼Ver.2.1の新機能", Some(News)), ("お客様の声:", Some(Testimonial)), ("＜会社概要＞", Some(Profile)),
        ("◆その他の当社のゲーム◆", Some(OtherProducts)), ("<b>寄付のお願い</b>", Some(Appeal)),
        ("■プライバシー重視", None), ("■不要な権限なし", None), ("【連絡先の管理】", None), ("■成長ロードマップ", None),
    ];
    for (heading, aside) in cases {
        let document = listing(&format!("{heading}\n・写真の保存\n\n【機能】\n・歩数の記録"));
        assert_eq!(find(&document, "写真の保存").aside, aside, "{heading}");
        assert_eq!(find(&document, "歩数の記録").aside, None, "{heading}");
    }
    assert_eq!(find(&listing("以下の権限を使用します。\n・カメラ"), "カメラ").aside, Some(Permissions));
}

#[test]
fn pages_are_judged_by_their_markup() {
    let document = page(
        "<p>毎朝焼いて<a href=/a>お届け</a>します。</p><a href=/b>今すぐ注文</a><button>送信する</button>
         <a href=/c><div>石窯で焼き上げます。</div></a><label>ご希望の日</label><blockquote>家族で愛用</blockquote>
         <table><tr><td>資本金<td>300万円<tr><td>配達<td>市内は毎日</table>
         <table><tr><th>機能<th>無料<th>有料<tr><td>保存<td>10件まで<td>無制限</table>
         <h2>よくある質問</h2><h3>日持ちしますか？</h3><p>冷凍で一か月もちます。",
    );
    for (text, aside) in [
        ("毎朝焼いてお届けします。", None),
        ("今すぐ注文", Some(Button)),
        ("送信する", Some(Button)),
        ("石窯で焼き上げます。", None),
        ("ご希望の日", Some(Form)),
        ("家族で愛用", Some(Testimonial)),
        ("300万円", Some(Profile)),
        ("市内は毎日", None),
        ("無制限", Some(Table)),
        ("日持ちしますか？", Some(Question)),
        ("冷凍で一か月もちます。", None),
    ] {
        assert_eq!(find(&document, text).aside, aside, "{text}");
    }
}
