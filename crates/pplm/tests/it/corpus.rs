use std::fs;

use hikifuda_pplm::{MAX_SLOGAN_CHARS, Mask, Ranks, Slogan, Slot};

use crate::{ANALYZER, assert_refused, training_masks};

fn file(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    file
}

#[test]
fn a_slot_keeps_every_other_byte() {
    let slot = Slot::parse(" 𠮷村の ﾊﾟﾝで、いい［朝］を。").unwrap();
    assert_eq!(slot.fill("夜"), " 𠮷村の ﾊﾟﾝで、いい夜を。");
    assert_eq!(Slot::new(slot.text(), 12..13).unwrap(), slot);
    assert_eq!(Slot::parse("想いは一番[]。").unwrap().fill("甘い"), "想いは一番甘い。");
}

#[test]
fn an_unusable_slogan_is_refused() {
    assert_refused(Slot::parse("想いは一番重い。"), "no marked word");
    assert_refused(Slot::parse("[想い]は一番[重い]。"), "several");
    assert_refused(Slot::parse("想いは一番]重い[。"), "partner");
    assert_refused(Slot::parse("想いは一番[重い。"), "partner");
    assert_refused(Slot::parse("Just [do] it."), "no Japanese");
    assert_refused(Slot::parse(""), "no Japanese");
    assert_refused(Slot::new("重い。", 2..4), "3 characters");
    let longest = format!("[朝]{}", "あ".repeat(MAX_SLOGAN_CHARS - 1));
    assert!(Slot::parse(&longest).is_ok());
    assert_refused(Slot::parse(&format!("{longest}。")), "201 characters");
}

#[test]
fn only_nouns_verbs_and_adjectives_are_masked() {
    let slogan = Slogan {
        company: "甲".into(),
        text: "石けんは、あなたのカードをまるくします。".into(),
    };
    let masks = slogan.masks(&ANALYZER).unwrap();
    let words: Vec<_> = masks.iter().map(|mask| mask.slot.word()).collect();
    assert_eq!(words, ["石けん", "カード", "まるく"]);
}

#[test]
fn masks_come_by_offsets_by_brackets_or_by_analysis() {
    let read = |text: &str| Mask::read(file(text), Some(&ANALYZER)).unwrap();
    let offsets =
        read(r#"{"company": "甲", "text": "𠮷いい朝だ", "start": 3, "end": 4, "word": "朝"}"#);
    assert_eq!(offsets, read("company,text\n甲,𠮷いい[朝]だ\n"));
    assert_eq!(
        read("Company\tText\n甲\t朝の駅。\n"),
        read("企業,コピー\n甲,[朝]の駅。\n甲,朝の[駅]。")
    );
}

#[test]
fn a_bad_row_is_named() {
    let masks = |row: &str| Mask::read(file(&format!("company,text,start,end,word\n{row}")), None);
    assert_refused(masks("甲,朝の駅。,0,1,駅"), "are 朝");
    assert_refused(masks("甲,朝の駅。,0,9,"), "4 characters");
    assert_refused(masks("甲,朝の駅。,-1,1,"), "`start`");
    assert_refused(masks("甲,朝の駅。,,,"), "no marked word");
    assert_refused(masks(""), "no masked word");
    assert_refused(Slogan::read(file("company,text\n甲,hello\n")), "no Japanese");
    assert_refused(Slogan::read(file("company,text\n,朝\n")), "`company`");
    assert_refused(Slogan::read(file(&format!("company,text\n甲,{}", "朝".repeat(999)))), "999");
}

#[test]
fn a_sample_follows_its_seed() {
    let all = training_masks(100);
    let sample = |limit, seed| Mask::sample(all.clone(), limit, seed);
    assert_eq!(sample(10, 3), sample(50, 3)[..10]);
    assert_ne!(sample(10, 3), sample(10, 4));
}

#[test]
fn the_paired_interval_counts_slogans_and_not_their_masks() {
    let mask =
        |n: usize| Mask { company: "甲".into(), slot: Slot::parse(&format!("[朝]{n}")).unwrap() };
    let masks: Vec<_> = (0..100).map(mask).collect();
    // 30 wins, 10 losses and 60 ties: a mean of 20, and a standard error of 100 * sqrt(36 / 9900).
    let ours = Ranks((0..100).map(|n| (n < 30).then_some(5)).collect());
    let theirs = Ranks((0..100).map(|n| Some(if n < 90 { 6 } else { 1 })).collect());
    assert_eq!([ours.accuracy(4), ours.accuracy(5), theirs.accuracy(5)], [0.0, 30.0, 10.0]);
    let gain = ours.gain_over(&theirs, &masks, 5);
    assert_eq!(gain.points, 20.0);
    assert!((gain.low - 8.181).abs() < 1e-3 && (gain.high - 31.819).abs() < 1e-3);

    let twice = |ranks: &Ranks| Ranks(ranks.0.repeat(2));
    let repeated = twice(&ours).gain_over(&twice(&theirs), &[masks.clone(), masks].concat(), 5);
    assert!((repeated.low - gain.low).abs() < 1e-9);
}
