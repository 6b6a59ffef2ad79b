//! The words that mark what does not sell. In each list, `|` parts the words.

use crate::Aside;

/// What may follow a section's name in its heading, outermost first: `権限について`, `対応端末一覧`.
pub const HEADING_TAILS: &[&str] = &[
    "はこちら",
    "について",
    "に関する情報",
    "に関して",
    "のご案内",
    "の説明",
    "の詳細",
    "の用途",
    "一覧",
    "など",
    "等",
];

/// Sections: the verdict, the words that end such a heading, and those that must be the whole of it. In lower case.
pub const HEADINGS: &[(Aside, &str, &str)] = &[
    (
        Aside::Devices,
        "対応端末|推奨端末|対応機種|推奨機種|対応os|推奨os|動作環境|推奨環境|対応環境|利用環境|必要環境|動作条件|対応条件|動作要件|システム要件|必要要件|対応バージョン|動作確認|確認端末|確認済み端末|対応ブラウザ|推奨ブラウザ|推奨スペック|対応デバイス|対象端末",
        "要件|必要条件|必要なもの|互換性|requirements|os",
    ),
    (
        Aside::Permissions,
        "権限|パーミッション|アクセス許可|アクセス権|permissions|permission",
        "許可",
    ),
    (
        Aside::Terms,
        "規約|プライバシーポリシー|個人情報保護方針|個人情報の取り扱い|個人情報の取扱い|使用許諾|許諾契約|特定商取引法|基づく表記|基づく表示|利用条件|購読条件|プションの条件|自動更新|自動継続課金|解約方法|キャンセルポリシー|課金方法|privacy policy|terms of use|terms of service",
        "解約|返金|返品|terms|eula",
    ),
    (
        Aside::Caution,
        "注意事項|ご注意|の注意|な注意|注意点|注意書き|免責事項|免責条項|免責|おことわり|お断り|制限事項|既知の問題|既知の不具合|留意事項|留意点|禁止事項|トラブルシューティング|disclaimer|ご利用にあたって|ご利用の前に|ご注意ください",
        "注意|警告|重要|備考|補足|注記|注釈|制限|制約|note|notes|warning|caution",
    ),
    (
        Aside::Contact,
        "問い合わせ|問合せ|問合わせ|問い合せ|問い合わせ先|問合せ先|ご連絡先|サポート窓口|ご意見|ご要望|不具合報告|バグ報告|営業時間|受付時間|診療時間|定休日|休診日|電話番号|公式sns|公式アカウント|公式twitter|交通アクセス",
        "フィードバック|アクセス|住所|所在地|電話|tel|fax|e-mail|email|mail|メールアドレス|contact|contact us|feedback|twitter|facebook|instagram|reddit|telegram|discord",
    ),
    (
        Aside::News,
        "更新履歴|変更履歴|更新内容|更新情報|変更点|リリースノート|アップデート情報|アップデート内容|バージョン履歴|新着情報|最新情報|今後の予定|実装予定|予定の機能|changelog|what's new",
        "ロードマップ|お知らせ|重要なお知らせ|最新のお知らせ|トピックス|news|topics|todo|ver|version|バージョン|v",
    ),
    (
        Aside::Credits,
        "クレジット|謝辞|著作権|権利表記|商標|使用素材|素材提供|アイコン提供|画像提供|音源|使用ライブラリ|貢献者|翻訳者|出演声優|special thanks|credits|copyright",
        "ライセンス|ライセンス情報|ソースコード|開発者|作者|出典|参考文献|声優|キャスト|license|source code|github|cv",
    ),
    (Aside::Campaign, "開催期間|キャンペーン期間|実施期間|応募期間|応募方法", ""),
    (
        Aside::Link,
        "公式サイト|公式ページ|関連リンク|公式ホームページ",
        "リンク|ウェブサイト|ホームページ|url|links|website",
    ),
    (
        Aside::Appeal,
        "お願い|寄付|寄附|ご支援|ご協力|翻訳に協力|翻訳協力|開発支援|donate|donation|contributing",
        "貢献|貢献する|支援|contribute",
    ),
    (
        Aside::Testimonial,
        "様の声|さまの声|者の声|ユーザーの声|メディアの声|生の声|喜びの声|保護者の声|体験談|体験記|ユーザーレビュー|ご感想|testimonials",
        "口コミ|クチコミ|レビュー|voice|voices|reviews",
    ),
    (Aside::Keywords, "検索キーワード|関連キーワード|検索ワード", "キーワード|keywords"),
    (Aside::Question, "よくある質問|よくあるご質問|faq|q&a", ""),
    (
        Aside::Profile,
        "会社概要|企業概要|会社情報|企業情報|法人概要|事務所概要|店舗情報|店舗概要|教室概要|運営会社|沿革|略歴|経歴|資本金|従業員数|取引銀行|主要取引先|代表取締役|代表者|設立年月日",
        "会社名|社名|商号|名称|屋号|設立|創業|創立|代表|代表者名|役員|本社|本社所在地|社員数|売上高|取引先|許認可|プロフィール|company|profile",
    ),
    (
        Aside::Form,
        "フォーム入力|入力フォーム|問い合わせフォーム|問合せフォーム|申し込みフォーム|申込フォーム|予約フォーム",
        "お名前|氏名|フリガナ|ふりがな|問い合わせ内容|お問い合わせ内容",
    ),
    (
        Aside::OtherProducts,
        "他のアプリ|他のゲーム|関連アプリ|姉妹アプリ|関連商品|関連記事|おすすめアプリ",
        "",
    ),
];

/// A sentence gets the verdict if it holds a word of each group in `all`, and none of `unless`.
pub struct Rule {
    pub aside: Aside,
    pub all: &'static [&'static str],
    pub unless: &'static str,
}

const fn rule(aside: Aside, all: &'static [&'static str], unless: &'static str) -> Rule {
    Rule { aside, all, unless }
}

/// The first rule that fits decides.
pub const RULES: &[Rule] = &[
    // iOS 16以降に対応
    rule(
        Aside::Devices,
        &[
            "iOS|Android|iPhone|iPad|macOS|Windows|watchOS|OS ",
            "以降|以上が必要|以上に対応|以上の端末|以上で動作|以上が必須|未満",
        ],
        "",
    ),
    rule(
        Aside::Devices,
        &[
            "推奨端末|推奨環境|動作環境|対応機種|対応端末|動作保証|動作確認|一部の端末|一部端末|一部の機種|機種によって|端末によって",
        ],
        "",
    ),
    // カメラの権限を使用します; but 不要な権限はありません
    rule(
        Aside::Permissions,
        &[
            "権限|パーミッション|アクセス許可|アクセス権|の許可|を許可",
            "必要|必須|要求|使用します|使用され|利用します|求め|してください|付与",
        ],
        "不要|不必要|ません|なし|ない|最小限|最低限|できます",
    ),
    rule(
        Aside::Permissions,
        &["android.permission|AccessibilityService|_EXTERNAL_STORAGE|ACCESS_"],
        "",
    ),
    rule(
        Aside::Terms,
        &[
            "利用規約|プライバシーポリシー|使用許諾|特定商取引|個人情報保護方針|同意したもの|同意の上|同意のうえ|Privacy Policy|Terms of",
        ],
        "",
    ),
    // 購読は自動的に更新されます
    rule(
        Aside::Terms,
        &[
            "購読|サブスクリプション|期間終了|期間の終了|課金|定期購入|24時間",
            "自動更新|自動的に更新|自動で更新|自動継続|自動的に課金|自動で課金|請求され|解約され|キャンセルしない|解約しない",
        ],
        "",
    ),
    rule(
        Aside::Terms,
        &[
            "アカウントに課金|アカウントに請求|に請求されます|返金はでき|返金には応じ|払い戻しはでき",
        ],
        "",
    ),
    rule(
        Aside::Caution,
        &[
            "ご了承|ご容赦|ご注意|注意してください|ご留意|ご遠慮|責任を負|責任も負|責任は負|自己責任|自らの責任|保証しません|保証するものでは|保証はありません|保証できません|かねます|予告なく|場合がございます|場合があります|場合もあります|可能性があります|おそれがあります|恐れがあります|個人差|個人の感想|はイメージです|開発中のもの|申し訳|一部有料|関係ありません|無関係|関係にはありません|保証されません|提携していません",
        ],
        "",
    ),
    // サーバーが必要です; but 登録は必要ありません
    rule(
        Aside::Caution,
        &[
            "が必要です|が必要となり|が必要になります|が必須です|動作しません|非公式です|公式アプリではありません|英語表示です|表示は英語です",
        ],
        "",
    ),
    rule(
        Aside::Credits,
        &[
            "©|(C)|(c)|Ⓒ|ⓒ|Copyright|All Rights Reserved|All rights reserved|登録商標|の商標|著作権は|に帰属|許諾を得て|許諾を受け|GPL|MITライセンス|Apache License|に感謝|(TM)|CRIWARE|のフォーク|CC BY",
        ],
        "",
    ),
    rule(
        Aside::Credits,
        &["ライセンス", "の下で|のもとで|に基づ|で公開|で提供|で配布|されています"],
        "",
    ),
    rule(
        Aside::Credits,
        &["ソースコード|ソース コード", "訪れ|GitHub|Github|GitLab|入手|こちら|参照|ご覧"],
        "",
    ),
    rule(
        Aside::Appeal,
        &[
            "寄付|寄附|カンパ|ご支援|ご協力|翻訳|貢献|プルリクエスト",
            "お願い|歓迎|募集|協力して|手伝って|ご検討|検討して|いただける|いただけれ|Weblate|Crowdin|Transifex",
        ],
        "不要",
    ),
    rule(
        Aside::Appeal,
        &["レビュー|評価|フォロー", "お願い|励みに|してください|いただけると|いただければ"],
        "プレビュー",
    ),
    // 不具合はメールでご連絡ください
    rule(
        Aside::Contact,
        &[
            "不具合|バグ|ご意見|ご要望|ご質問|ご不明|フィードバック|問題が|問題を|提案が",
            "ご連絡|連絡して|どうぞ|」まで|お寄せ|ご報告|報告して|お知らせください|問い合わせ|お送り|お待ちして|歓迎|までお願い",
        ],
        "",
    ),
    rule(
        Aside::Contact,
        &[
            "〒|TEL|Tel:|Tel.|FAX|受付時間|営業時間|定休日|お問い合わせは|お問合せは|お問い合わせ先|問い合わせフォーム",
        ],
        "HOTEL|営業時間外",
    ),
    rule(
        Aside::News,
        &["不具合|バグ|クラッシュ|問題", "修正しました|を修正|の修正|修正されました"],
        "できます|できる",
    ),
    rule(
        Aside::News,
        &[
            "Ver.|ver.|バージョン|今後|将来|次回",
            "追加しました|を追加！|変更しました|対応しました|予定です|予定しています",
        ],
        "",
    ),
    rule(
        Aside::Campaign,
        &[
            "期間限定|今だけ|今月限定|本日限り|今月末|キャンペーン実施中|キャンペーン中|キャンペーン開催|セール開催中|セール中|放映中|事前登録",
        ],
        "",
    ),
    rule(
        Aside::Link,
        &[
            "はこちら|はコチラ|こちらからどうぞ|こちらからご|こちらから確認|こちらをご|こちらをクリック|こちらまで|こちらの記事|以下のリンク|下記URL|下記のURL|以下のURL|続きを読む|もっと見る|詳しく見る|詳細を見る|ページの先頭|ページトップ",
        ],
        "",
    ),
    rule(
        Aside::Link,
        &[
            "詳しくは|詳細は|詳細について|については|.com|.org|.jp|公式サイト|ウェブサイト|ホームページ",
            "ご覧ください|ご覧下さい|ご確認ください|参照|確認してください|にアクセスして",
        ],
        "",
    ),
    rule(
        Aside::Form,
        &[
            "必須項目|入力してください|ご入力ください|ご記入ください|選択してください|送信ボタン|JavaScriptを有効|Cookieを使用",
        ],
        "",
    ),
    // 本アプリは医療機器ではありません
    rule(
        Aside::Caution,
        &[
            "本アプリ|当アプリ|本サービス|本製品|本品|診断|治療|助言|保証",
            "ではありません|代替しません|代わりにはなりません",
        ],
        "だけでは",
    ),
    // 動かない場合は再起動してください
    rule(Aside::Caution, &["ない場合|問題が|場合は、設定", "てください|て下さい"], ""),
    rule(Aside::Caution, &["別途|には、|ためには", "必要があります"], "ありますか"),
    rule(
        Aside::Terms,
        &["解約", "アカウントの設定|アカウント設定|Apple Account|Apple ID|Google Play"],
        "",
    ),
    // 新機能を追加予定です
    rule(
        Aside::News,
        &[
            "を予定しています|追加予定|対応予定|公開予定|リリース予定|予定です|近日|準備中|開発中です",
        ],
        "",
    ),
    rule(Aside::Button, &["本文へスキップ|バナースペース|Skip to"], ""),
];
