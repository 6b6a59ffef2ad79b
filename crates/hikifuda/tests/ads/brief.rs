//! The set, and what the operator asks of it.

use hikifuda::{Ad, Brief, Platform};

use crate::{LISTING, lines, write};

fn holds(ad: &Ad, word: &str) -> bool {
    lines(ad).any(|line| line.text.contains(word))
}

#[test]
fn a_listing_gives_a_full_set_that_starts_with_the_product() {
    let ad = write(LISTING, &Brief::default());
    assert_eq!(ad.name.as_deref(), Some("ためマル"));
    assert!(ad.headlines[0].text.contains("家計簿アプリ"), "{ad:?}");
    assert!(ad.headlines.len() >= 12 && ad.descriptions.len() == 4, "{ad:?}");
    assert!(!holds(&ad, "機種変更"));
}

#[test]
fn a_thin_source_gives_few_lines_and_says_so() {
    let ad = write("写真を家族と共有できます。家族と写真をシェアできます。", &Brief::default());
    assert_eq!(ad.headlines.len(), 1, "{ad:?}");
    assert!(ad.notes[0].contains("too few good headlines"), "{ad:?}");
}

#[test]
fn a_keyword_is_featured_only_where_the_source_has_it() {
    let brief = Brief {
        keywords: vec!["ｃｓｖ".into(), "投資".into()],
        ..Brief::new(Platform::GoogleApp)
    };
    assert!(!holds(
        &write(LISTING, &Brief::new(Platform::GoogleApp)),
        "CSV形式でエクスポートできる"
    ));
    let ad = write(LISTING, &brief);
    assert!(ad.headlines.iter().any(|line| line.text.contains("CSV")), "{ad:?}");
    assert!(!holds(&ad, "投資") && ad.notes.iter().any(|note| note.contains("投資")));
}

#[test]
fn a_banned_word_is_left_out() {
    assert!(holds(&write(LISTING, &Brief::default()), "家族"));
    assert!(!holds(
        &write(LISTING, &Brief { banned: vec!["家族".into()], ..Brief::default() }),
        "家族"
    ));
}

#[test]
fn a_claim_needs_asking_for() {
    let text = "毎月の支出を最速で集計できます。";
    assert!(!holds(&write(text, &Brief::default()), "最速"));
    assert!(holds(&write(text, &Brief { allow_claims: true, ..Brief::default() }), "最速"));
}

#[test]
fn a_protected_name_is_not_cut() {
    let text = "となりの森のおいしいレシピ図鑑を家族と共有できます。";
    let is_cut = |ad: &Ad| {
        ad.headlines.iter().any(|line| line.text.contains("図鑑") && !line.text.contains("となり"))
    };
    assert!(is_cut(&write(text, &Brief::default())));
    assert!(!is_cut(&write(
        text,
        &Brief {
            protected: vec!["となりの森のおいしいレシピ図鑑".into()], ..Brief::default()
        }
    )));
}

#[test]
fn a_given_name_loses_its_store_tagline() {
    let ad = write(
        "支出を記録できます。",
        &Brief { name: Some("Tame - かんたん家計簿".into()), ..Brief::default() },
    );
    assert_eq!(ad.headlines[0].text, "Tameで支出を記録できる");
}

#[test]
fn the_work_says_why_each_line_was_dropped() {
    let ad = write(LISTING, &Brief { show_work: true, ..Brief::default() });
    let why = |word: &str| {
        ad.candidates
            .iter()
            .find(|candidate| candidate.line.text.contains(word))
            .unwrap()
            .dropped
            .clone()
            .unwrap()
    };
    assert!(why("機種変更").contains("does not sell"));
    assert!(why("最速").contains("evidence"));
    assert_eq!(ad.headlines, write(LISTING, &Brief::default()).headlines);
    assert!(!ad.network.unwrap().edges.is_empty());
}

#[test]
fn performance_max_gets_a_short_headline_and_long_ones() {
    let ad = write(LISTING, &Brief::new(Platform::GooglePmax));
    assert!(ad.headlines.iter().any(|line| line.width <= 15), "{ad:?}");
    assert!(
        (1..=5).contains(&ad.long_headlines.len()) && !ad.long_headlines[0].text.ends_with('。'),
        "{ad:?}"
    );
    assert!(write(LISTING, &Brief::default()).long_headlines.is_empty());
}

#[test]
fn short_sentences_are_joined_into_a_description() {
    let ad = write(LISTING, &Brief::default());
    let is_joined =
        |line: &&hikifuda::Line| line.text.matches('。').count() == 2 && line.source.len() >= 2;
    assert!(ad.descriptions.iter().any(|line| is_joined(&line)), "{:?}", ad.descriptions);
}
