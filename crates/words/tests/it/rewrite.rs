use hikifuda_words::{Blank, Corpus, Error, Slogan, Target};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{BAKERY, CARRIER, FIXTURE, has, options, rewrite, try_rewriter, words};

const FOR_BAKERY: Target = Target::Company(BAKERY);

#[test]
fn strength_trades_fluency_for_flavour() {
    let at = |strength, company| {
        let mut options = options(5);
        options.strength = strength;
        let found = rewrite(Target::Company(company), "今日も[元気]をどうぞ。", &options);
        for one in &found {
            assert!((one.score - one.fluency - strength * one.flavour).abs() < 1e-3);
        }
        found.into_iter().map(|one| one.word).collect::<Vec<_>>()
    };
    assert_eq!(at(0.0, BAKERY), at(0.0, CARRIER));
    assert!(has(&at(4.0, BAKERY), "小麦") && !has(&at(0.0, BAKERY), "小麦"));
    assert!(has(&at(4.0, CARRIER), "荷物") && !has(&at(4.0, BAKERY), "荷物"));
}

#[test]
fn a_word_list_steers_and_adds_its_own_words() {
    let about = Target::About("カヌレ\n天然酵母\n食パン");
    assert_eq!(FIXTURE.corpus.lexicon().find("天然酵母"), None);
    assert!(has(&words(about, "今日も[元気]をどうぞ。", 5), "天然酵母"));
    assert!(try_rewriter(about).unwrap().characteristic_words(5).contains(&"カヌレ"));
    assert!(matches!(
        try_rewriter(Target::About("hello, world")),
        Err(Error::NothingCharacteristic)
    ));
}

#[test]
fn without_marks_the_other_business_s_word_goes_everywhere() {
    let best = &rewrite(FOR_BAKERY, "荷物のある朝、荷物のない朝。", &options(3))[0];
    assert_eq!(best.text, "パンのある朝、パンのない朝。");
    assert_eq!(best.changes.len(), 2);
}

#[test]
fn several_marks_are_rewritten_together() {
    for one in rewrite(FOR_BAKERY, "[夢]と［希望］を[選ん]で。", &options(8)) {
        let new: Vec<&str> = one.changes.iter().map(|change| change.to.as_str()).collect();
        assert_eq!(one.text, format!("{}と{}を{}で。", new[0], new[1], new[2]));
        assert!(new[0] != new[1] && one.changes.iter().all(|change| change.from != change.to));
    }
}

#[test]
fn a_banned_word_is_kept_out_in_any_form_and_so_is_the_original() {
    let mut options = options(100);
    options.banned = vec!["包む".into(), "ぱん".into()];
    for (slogan, never) in
        [("未来を[選ん]で。", "包ん"), ("いい[朝]を。", "パン"), ("[小麦]の力。", "小麦")]
    {
        assert!(
            rewrite(FOR_BAKERY, slogan, &options).iter().all(|one| !one.text.contains(never)),
            "{slogan}"
        );
    }
}

#[test]
fn the_best_across_slogans_are_varied_and_in_order() {
    let slogans = ["荷物が好き。", "ああ。", "明日の[天気]。", "空を見る。"]
        .map(|text| Slogan::parse(text).unwrap());
    let found =
        try_rewriter(FOR_BAKERY).unwrap().rewrite_all(&slogans, &options(6), || ()).unwrap();
    let mut sources: Vec<_> = found.iter().map(|one| one.slogan).collect();
    sources.sort_unstable();
    sources.dedup();
    assert_eq!(sources, [0, 2, 3]);
    assert!(found.is_sorted_by(|a, b| a.score >= b.score));
}

#[test]
fn guessing_offers_every_part_of_speech() {
    let rewriter = try_rewriter(FOR_BAKERY).unwrap();
    let guesses = rewriter.guess(&[Blank::new("いい", "を。")], 1.0, 3000).unwrap();
    assert!(["パン", "焼く", "甘い"].iter().all(|word| guesses[0].contains(word)));
}

#[test]
fn unusable_slogans_are_refused() {
    for text in ["いい[朝を。", "いい朝]を。", "[[朝]]を。", "いい[]朝。", "いい朝[。]"]
    {
        assert!(matches!(Slogan::parse(text), Err(Error::Marks(_))), "{text}");
    }
    assert!(matches!(Slogan::parse(&"朝".repeat(201)), Err(Error::TooLong(201))));
    assert!(matches!(Slogan::parse(&"[朝]と".repeat(9)), Err(Error::TooManyMarks(9))));
    assert!(matches!(Slogan::parse("Just [do] it"), Err(Error::NothingToReplace(_))));
}

#[test]
fn a_saved_corpus_reads_back_and_a_damaged_one_is_refused() {
    let bytes = FIXTURE.corpus.to_bytes();
    assert_eq!(Corpus::from_bytes(&bytes, &FIXTURE.tokenizer).unwrap().to_bytes(), bytes);
    let text = String::from_utf8(bytes).unwrap();
    for (from, to) in
        [(r#""version":1"#, r#""version":2"#), (r#""ends":[5"#, r#""ends":[50"#), ("{", "")]
    {
        let damaged = Corpus::from_bytes(text.replacen(from, to, 1).as_bytes(), &FIXTURE.tokenizer);
        assert!(matches!(damaged, Err(Error::Damaged(_))), "{to}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_changes_account_for_every_difference(
        text in "(朝|の|荷物|を|選ん|で|㍿|お|3|日|ハヤテ運輸|ｿﾗﾏﾒ| |\\[朝\\]|\\[の\\]|\\[ﾊ\\]ﾟ|\\PC){1,7}",
    ) {
        let Ok(slogan) = Slogan::parse(&text) else { return Ok(()) };
        let found = match try_rewriter(FOR_BAKERY).unwrap().rewrite(&slogan, &options(3)) {
            Err(Error::NothingToReplace(_)) => return Ok(()),
            other => other.unwrap(),
        };
        for one in found {
            let mut characters: Vec<char> = slogan.text().chars().collect();
            for change in one.changes.iter().rev() {
                characters.splice(change.span[0]..change.span[1], change.to.chars());
            }
            prop_assert_eq!(&characters.into_iter().collect::<String>(), &one.text);
            prop_assert_ne!(slogan.text(), &one.text);
        }
    }
}
