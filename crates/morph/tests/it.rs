//! The analyser on the real dictionary.

use std::io::Read;
use std::sync::LazyLock;

use hikifuda_morph::{Analyzer, Error, Form, Pos, Units, cached_dictionary_path};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static ANALYZER: LazyLock<Analyzer> = LazyLock::new(|| Analyzer::installed().unwrap());

fn surfaces<'a>(analyzer: &Analyzer, text: &'a str) -> Vec<&'a str> {
    analyzer.analyze(text).unwrap().iter().map(|word| word.surface).collect()
}

#[test]
fn words_carry_their_lemma_and_normal_form() {
    let words = ANALYZER.analyze("カンタンに1,200円を記録できます").unwrap();
    let seen: Vec<_> = words.iter().map(|word| (word.lemma(), word.normal(), word.pos)).collect();
    assert_eq!(seen[0], ("カンタン", "簡単", Pos::NaAdjective));
    assert_eq!(seen[2], ("1,200", "1200", Pos::Numeral));
    assert_eq!(seen[6], ("できる", "出来る", Pos::LightVerb));
}

#[test]
fn units_split_compounds() {
    assert_eq!(
        surfaces(&ANALYZER.with_units(Units::Short), "選挙管理委員会"),
        ["選挙", "管理", "委員", "会"]
    );
    assert_eq!(surfaces(&ANALYZER, "選挙管理委員会"), ["選挙管理委員会"]);
}

#[test]
fn text_past_sudachis_limit_is_cut_as_a_short_one_is() {
    let once = surfaces(&ANALYZER, "毎日の歩数を記録できる");
    assert_eq!(surfaces(&ANALYZER, &"毎日の歩数を記録できる".repeat(1500)), once.repeat(1500));
    let growing = "\u{FDFA}".repeat(5000);
    assert_eq!(surfaces(&ANALYZER, &growing).concat(), growing);
}

#[test]
fn a_character_that_normalises_to_several_words_gives_no_empty_one() {
    let text = "あと少し…⑩分で㍿の帳簿が完成";
    let words = surfaces(&ANALYZER, text);
    assert!(words.contains(&"㍿") && !words.contains(&""), "{words:?}");
    assert_eq!(words.concat(), text);
}

#[test]
fn inflection_agrees_with_the_dictionary() {
    use Form::*;
    for lemma in [
        "書く",
        "行く",
        "泳ぐ",
        "話す",
        "待つ",
        "選ぶ",
        "読む",
        "作る",
        "使う",
        "貯める",
        "する",
        "来る",
    ] {
        let entries = ANALYZER.lookup(lemma).unwrap();
        let verb = entries.iter().filter(|entry| entry.pos.is_verb() && entry.lemma() == lemma);
        let conjugation = verb.min_by_key(|entry| entry.cost()).unwrap().conjugation;
        for form in [Irrealis, Continuative, Euphonic, Conditional, Imperative, Volitional] {
            let inflected = conjugation.inflect(lemma, form).unwrap();
            let listed = ANALYZER.lookup(&inflected).unwrap();
            let is_form = |found: Form| found == form || (form, found) == (Euphonic, Continuative);
            assert!(
                listed.iter().any(|entry| entry.lemma() == lemma && is_form(entry.form)),
                "{inflected} {form:?}"
            );
        }
    }
    let sweet = &ANALYZER.analyze("甘い").unwrap()[0];
    assert_eq!(sweet.inflected(Euphonic).as_deref(), Some("甘かっ"));
    assert_eq!(sweet.inflected(Imperative), Option::None);
}

#[test]
fn synonyms_share_a_group() {
    let groups = |text| {
        ANALYZER
            .entry(&ANALYZER.analyze(text).unwrap()[0])
            .unwrap()
            .unwrap()
            .synonym_groups()
            .to_vec()
    };
    assert!(groups("値段").iter().any(|group| groups("価格").contains(group)));
}

#[test]
fn a_missing_or_damaged_dictionary_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("system.dic");
    assert!(matches!(Analyzer::open(&path), Err(Error::Unreadable { .. })));
    let real = std::env::var_os("HIKIFUDA_DICT")
        .map_or_else(|| cached_dictionary_path().unwrap(), Into::into);
    let mut head = Vec::new();
    std::fs::File::open(&real).unwrap().take(1 << 20).read_to_end(&mut head).unwrap();
    for bytes in [&[][..], b"not a dictionary", &head[..20], &head[..300], &head] {
        std::fs::write(&path, bytes).unwrap();
        assert!(
            matches!(Analyzer::open(&path), Err(Error::Damaged { .. })),
            "{} bytes",
            bytes.len()
        );
    }
    std::fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_len(real.metadata().unwrap().len())
        .unwrap();
    assert!(
        matches!(Analyzer::open(&path), Err(Error::Damaged { .. })),
        "zeros after the first megabyte"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn words_tile_any_text(text in "(\\PC|[ぁ-んァ-ヶ一-鿿0-9,.㍿ｶﾞ\\n ]){0,40}") {
        let words = ANALYZER.analyze(&text).unwrap();
        prop_assert!(words.iter().all(|word| !word.surface.is_empty() && &text[word.range()] == word.surface));
        prop_assert_eq!(words.iter().map(|word| word.surface).collect::<String>(), text.as_str());
    }
}
