use hikifuda_platform::Platform::{self, *};
use hikifuda_platform::{Field, Language, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn safe_fixes_leave_a_clean_line() {
    for (platform, line, fixed) in [
        (Google, "ｶﾞｲﾄﾞ付き！！", "ガイド付き"),
        (Google, "★・簡単✨便利★", "簡単 便利"),
        (Google, "安い！早い！", "安い 早い"),
        (Google, "本当に無料！？", "本当に無料？"),
        (Google, "あと少し・・・", "あと少し…"),
        (Google, "第Ⅲ期 ㈱引札", "第III期 (株)引札"),
        (Google, "{KeyWord:ｶﾞｲﾄﾞ}付き", "{KeyWord:ガイド}付き"),
        (Yahoo, " ¥500~　（税込) ", "￥500～ （税込）"),
    ] {
        let rules = Rules::builtin(platform);
        assert_eq!(rules.fix(line, Field::Headline), fixed);
        assert_eq!(rules.check_line(fixed, Field::Headline), []);
    }
}

#[test]
fn a_fix_that_could_change_a_fact_is_not_made() {
    for line in [
        "①2名まで",
        "10²通り",
        "評価★4.5",
        "評価★★★☆☆",
        "広告❌",
        "東京→大阪",
        "1..5倍",
        "Yahoo!対応",
        "🎉",
        "日本一",
    ] {
        let rules = Rules::builtin(Google);
        assert_ne!(rules.check_line(line, Field::Headline), [], "{line}");
        assert_eq!(rules.fix(line, Field::Headline), line);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_sound_spans_and_a_fix_that_keeps_its_words(
        line in r"([家計最高𠮷あA0 　！?。、・.+\-~★（）()「」{}ｶﾞ✨\u{fe0f}\u{200d}\u{3099}\n]|\{KeyWord:|\PC){0,24}",
        platform in prop::sample::select(&Platform::ALL[..]),
    ) {
        let rules = Rules::builtin(platform);
        for finding in rules.check_line(&line, Field::Headline) {
            let [start, end] = finding.span;
            prop_assert!(start <= end && end <= line.chars().count());
            if finding.fix.is_some() {
                prop_assert_eq!(line.chars().take(end).skip(start).collect::<String>(), &*finding.found);
            }
            prop_assert!(!finding.message(Language::Japanese).is_empty());
        }
        let fixed = rules.fix(&line, Field::Headline);
        prop_assert_eq!(&rules.fix(&fixed, Field::Headline), &fixed);
        let words = |text: &str| text.matches(['家', '計', '最', '𠮷']).collect::<String>();
        prop_assert_eq!(words(&fixed), words(&line));
    }
}
