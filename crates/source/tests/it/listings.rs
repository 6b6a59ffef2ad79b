//! Where sentences begin and end, and what is left of them.

use hikifuda_source::{Aside, Kind};

use crate::{check, find, listing, origin, texts};

#[test]
#[rustfmt::skip]
fn sentences_end_outside_brackets() {
    check(listing, &[
        ("「もう迷わない。すぐ着く！」と評判の地図アプリです。本当に無料！？試してみよう。",
         "「もう迷わない。すぐ着く！」と評判の地図アプリです。|本当に無料！？|試してみよう。"),
        ("簡単！と評判です。", "簡単！と評判です。"),
        ("人気のゴー！ゴー列車で遊ぼう", "人気のゴー！ゴー列車で遊ぼう"),
        ("記録できます 共有もできます", "記録できます|共有もできます"),
        ("記録できます．共有も，できます．", "記録できます。|共有も、できます。"),
        ("すぐ使えます（登録は不要です。）毎日どうぞ。", "すぐ使えます（登録は不要です。）|毎日どうぞ。"),
        ("毎朝届きます。受け取りは玄関で — 留守でも安心です。", "毎朝届きます。|受け取りは玄関で|留守でも安心です。"),
        ("便利です。三つの味――塩、味噌、醤油――から選べます。", "便利です。|三つの味―塩、味噌、醤油―から選べます。"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_lone_bracket_swallows_nothing() {
    check(listing, &[
        ("1）写真を撮る\n「自動で仕分け\nレシートを撮るだけ　家計簿が完成!", "写真を撮る|自動で仕分け|レシートを撮るだけ 家計簿が完成!"),
        ("毎日更新）通知も届きます。（準備は不要。", "毎日更新|通知も届きます。|準備は不要。"),
        ("「もう迷わない\nすぐ着く」と評判です。", "「もう迷わないすぐ着く」と評判です。"),
    ]);
}

#[test]
#[rustfmt::skip]
fn wrapped_lines_are_joined() {
    check(listing, &[
        ("このアプリは毎日の支出を自動で記録し、家計の見\n直しを手伝います。", "このアプリは毎日の支出を自動で記録し、家計の見直しを手伝います。"),
        ("毎日の\n小さな発見を\n写真に残そう。", "毎日の小さな発見を写真に残そう。"),
        ("歩くだけで貯まる\n歩数計アプリです。", "歩くだけで貯まる歩数計アプリです。"),
        ("データを移動\r\nできます。", "データを移動できます。"),
        ("初回のみ\n送料無料", "初回のみ送料無料"),
        ("・写真を撮るだけで、\n　家計簿が完成\n・広告なし", "写真を撮るだけで、家計簿が完成|広告なし"),
        ("あの日の味を、\n\nもう一度。", "あの日の味を、もう一度。"),
    ]);
}

#[test]
#[rustfmt::skip]
fn lists_and_headings_are_not_joined() {
    check(listing, &[
        ("レシートを自動で読み取り\nグラフで支出を確認\n家族と共有できる", "レシートを自動で読み取り|グラフで支出を確認|家族と共有できる"),
        ("もっと手軽に\nもっと自由に\nもっと確実に", "もっと手軽に|もっと自由に|もっと確実に"),
        ("■毎日をもっと自由に\n好きな曲を持ち出せます。", "毎日をもっと自由に|好きな曲を持ち出せます。"),
        ("家計の管理をシンプルに\n封筒に分けるだけで、今月あといくら使えるかがひと目でわかります。",
         "家計の管理をシンプルに|封筒に分けるだけで、今月あといくら使えるかがひと目でわかります。"),
        ("記録はあなたのもの\n端末にだけ保存します。", "記録はあなたのもの|端末にだけ保存します。"),
    ]);
}

#[test]
#[rustfmt::skip]
fn ornament_goes_and_never_glues() {
    check(listing, &[
        ("㊗️3周年！", "3周年！"),
        ("👨‍👩‍👧 家族で共有 🇯🇵", "家族で共有"),
        ("1️⃣ 写真を撮る\n② 確かめる\nSTEP3：送る", "写真を撮る|確かめる|送る"),
        ("簡単操作★毎日更新♪広告なし(^_^)登録不要", "簡単操作|毎日更新|広告なし|登録不要"),
        ("写真📷を撮るだけ", "写真を撮るだけ"),
        ("初回のみ★送料無料", "初回のみ 送料無料"),
        ("+++【価格】+++\n━━━━━━\n＜＜新機能＞＞\n◆◇遊び方◇◆\n＼ 今すぐ体験 ／", "価格|新機能|遊び方|今すぐ体験"),
        ("ﾊﾟｽﾞﾙがＮｏ．１、１，０００問", "パズルがNo.1、1,000問"),
        ("ハ\u{309A}ス\u{3099}ルで脳\u{200B}トレ", "パズルで脳トレ"),
        ("Face ID で 3 秒ロック解除", "Face IDで3秒ロック解除"),
    ]);
}

#[test]
#[rustfmt::skip]
fn signs_that_state_facts_stay() {
    check(listing, &[
        ("-5℃でも動作", "-5℃でも動作"),
        ("1.5倍速で再生", "1.5倍速で再生"),
        ("月額500円 → 300円", "月額500円→300円"),
        ("★5キャラが登場", "★5キャラが登場"),
        ("C++の基礎を10:00から学ぶ", "C++の基礎を10:00から学ぶ"),
        ("1日330円～", "1日330円～"),
    ]);
}

#[test]
#[rustfmt::skip]
fn markup_is_read_as_the_store_shows_it() {
    check(listing, &[
        ("<b>速い</b>検索<br>Q&amp;A &lt;初級&gt;編<ul><li>広告なし<li>登録不要</ul>", "速い検索|Q&A <初級>編|広告なし|登録不要"),
        ("## 特長\n- **高速**な[検索](https://example.com/a)\n- *軽い*動作 ![図](a.png)\n- `CSV`出力", "特長|高速な検索|軽い動作|CSV出力"),
        ("月額<s>980円</s>480円\n\n年額~~9800円~~4800円", "月額480円|年額4800円"),
        ("<Pro版の機能>\n1 < 2 も解ける", "Pro版の機能|1 < 2も解ける"),
    ]);
    let document = listing("<h2>特長</h2><ul><li>広告なし</li></ul><p>すぐ使えます。</p>");
    let kinds: Vec<_> = document.sentences.iter().map(|sentence| sentence.kind).collect();
    assert_eq!(kinds, [Kind::Heading, Kind::Item, Kind::Prose]);
}

#[test]
fn numbers_stay_whole_and_addresses_leave_no_piece() {
    let document = listing("還元率は１．５％です。詳細はhttps://example.com/a?b=1をご覧ください。");
    assert_eq!(texts(&document), ["還元率は1.5%です。", "詳細はをご覧ください。"]);
    assert_eq!(document.sentences[0].aside, None);
    assert_eq!(document.sentences[1].aside, Some(Aside::Link));
    let document = listing(
        "質問は help@example.com へ\n\n地図（https://example.com）で探せます。Example.comと連携",
    );
    assert_eq!(texts(&document), ["質問はへ", "地図で探せます。", "Example.comと連携"]);
    assert_eq!(document.selling().count(), 2);
}

#[test]
fn a_text_without_a_break_is_one_sentence() {
    let text = "毎日の歩数を記録できる".repeat(1500);
    let document = listing(&text);
    assert_eq!(texts(&document), [&text]);
    assert_eq!(document.sentences[0].spans(text.len() - 9..text.len()), [[16_497, 16_500]]);
}

#[test]
fn spans_cut_the_original() {
    let document = listing("あと少し…⑩分で㍿の帳簿が完成");
    let sentence = find(&document, "あと少し…⑩分で㍿の帳簿が完成");
    assert_eq!(origin(&document, sentence, "㍿の帳簿"), ["㍿の帳簿"]);

    let document = listing("🎉𠮷田の<b>ﾊﾟﾝ</b>&amp;菓子を、\r\n毎朝お届け");
    let sentence = find(&document, "𠮷田のパン&菓子を、毎朝お届け");
    assert_eq!(origin(&document, sentence, "𠮷田のパン"), ["𠮷田の", "ﾊﾟﾝ"]);
    assert_eq!(origin(&document, sentence, "&菓子を、毎朝"), ["&amp;菓子を、", "毎朝"]);
    assert!(sentence.spans(3000..4000).is_empty());
}
