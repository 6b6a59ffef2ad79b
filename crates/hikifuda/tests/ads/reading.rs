//! Awkward text still gives clean lines that point back to it.

use hikifuda::{Brief, Document, Error};

use crate::{WRITER, assert_never, assert_offers, lines, source_of, write};

#[test]
fn a_quotation_is_whole_or_absent() {
    let text = "「もう迷わない。すぐ着く！」と評判の地図アプリです。本当に無料！？試してみよう。";
    assert_never(text, |line| line.contains('「') != line.contains('」'));
    assert!(lines(&write(text, &Brief::default())).any(|line| line.text.contains("地図アプリ")));
}

#[test]
fn an_open_bracket_does_not_swallow_later_lines() {
    assert_offers(
        "1）写真を撮る\n「自動で仕分け\n毎月の支出を自動で集計!",
        "毎月の支出を自動で集計",
    );
}

#[test]
fn a_wrapped_sentence_is_one() {
    assert_offers(
        "撮りためた旅の写真を、\n自動で整理できます。",
        "撮りためた旅の写真を、自動で整理できます。",
    );
}

#[test]
fn no_line_holds_a_piece_of_a_number_or_an_address() {
    let text =
        "還元率は１．５％です。詳細はhttps://example.com/a?b=1をご覧ください。写真を共有できます。";
    assert_never(text, |line| {
        line.contains("5％") && !line.contains("1.5")
            || line.contains("example")
            || line.contains("b=1")
    });
    assert_offers(text, "写真を共有できる");
}

#[test]
fn a_run_on_past_sudachis_limit_does_not_stop_the_rest() {
    assert_offers(
        &format!("{}\n\n写真を共有できます。", "毎日の歩数を記録できる".repeat(1500)),
        "写真を共有できる",
    );
}

#[test]
fn markup_and_emoji_go_and_spans_still_cut_the_original() {
    let text = "あと少し…⑩分で㍿の帳簿が完成\n\n㊗️<b>写真</b>を家族と共有できます";
    let ad = write(text, &Brief::default());
    let line = lines(&ad).find(|line| line.text == "写真を家族と共有できる").unwrap();
    assert_eq!(source_of(text, line), "写真を家族と共有できます");
}

#[test]
fn a_page_gives_lines_from_its_body_alone() {
    let html = "<nav>写真を検索できます</nav><main><p>毎月の支出を自動で集計できます。</p></main>";
    let ad = WRITER.write(&Document::from_html(html).unwrap(), &Brief::default()).unwrap();
    assert_eq!(source_of(html, &ad.headlines[0]), "毎月の支出を自動で集計できます");
    assert!(lines(&ad).all(|line| !line.text.contains("写真")));
}

#[test]
fn text_without_japanese_is_an_error() {
    let write = |text| WRITER.write(&Document::from_listing(text).unwrap(), &Brief::default());
    assert!(matches!(write(" \n"), Err(Error::Empty)));
    assert!(matches!(write("A simple budget app."), Err(Error::NoJapanese)));
}
