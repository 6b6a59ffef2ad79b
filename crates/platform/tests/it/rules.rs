use hikifuda_platform::Field::{self, *};
use hikifuda_platform::Platform::{self, *};
use hikifuda_platform::{Language, Level, Rule, Rules, Tally, width};

/// A rule, a line that trips it, and a near miss that is wholly clean.
#[rustfmt::skip]
const LINES: &[(Rule, Platform, Field, &str, &str)] = &[
    (Rule::Empty, Google, Headline, " ", "本"),
    (Rule::TooLong, Google, Headline, "毎日の家計簿をもっと手軽に記録A", "毎日の家計簿をもっと手軽に記録"),
    (Rule::TooLong, Microsoft, Path, "家計簿アプリ紹介", "家計簿アプリ集1"),
    (Rule::TooLong, Google, Headline, "{KeyWord:毎日の家計簿}をもっと手軽に記録A", "{KeyWord:毎日の家計簿}をもっと手軽に記録"),
    (Rule::MaybeTooLong, Google, Headline, "毎日の家計簿をもっと手軽に記A…", "毎日の家計簿をもっと手軽に記…"),
    (Rule::MaybeTooLong, Google, Headline, "𠮷田の家計簿をもっと手軽に記録", "𠮷田の家計簿を手軽に記録"),
    (Rule::Emoji, Google, Headline, "㊗️3周年", "祝3周年 ためマル®"),
    (Rule::Emoji, Yahoo, Description, "家族👨‍👩‍👧で", "家族で♪"),
    (Rule::HalfWidthKatakana, Google, Headline, "ｶﾞｲﾄﾞ付き", "ガイド付き"),
    (Rule::ControlCharacter, Google, Headline, "家計\u{200b}簿", "家計 簿"),
    (Rule::Decomposed, Google, Headline, "カ\u{3099}イド", "ガイド"),
    (Rule::Symbol, Google, Headline, "①から選べる", "1から選べる"),
    (Rule::Symbol, Google, Headline, "東京→大阪", "東京～大阪"),
    (Rule::Symbol, Yahoo, Headline, "500円~", "500円～ 東京→大阪"),
    (Rule::Symbol, Yahoo, Headline, "¥500", "￥500"),
    (Rule::Symbol, Yahoo, Headline, "東京　大阪", "東京 大阪"),
    (Rule::Letter, Yahoo, Headline, "caféで一息", "β版で一息"),
    (Rule::Bullet, Google, Headline, "・自動で分類", "記録・分類"),
    (Rule::Formula, Google, Headline, "=家計簿", "記録=節約"),
    (Rule::RepeatedPunctuation, Google, Description, "本当に無料！？", "本当に無料？ C++対応"),
    (Rule::RepeatedPunctuation, Yahoo, Description, "安い！ ！", "安い！早い！"),
    (Rule::RepeatedPunctuation, Yahoo, Headline, "「朝」「夜」", "「朝」と「夜」"),
    (Rule::HeadlineExclamation, Google, Headline, "今すぐ記録！", "今すぐ記録？"),
    (Rule::Brackets, Google, Headline, "【公式 ためマル", "【公式】ためマル（無料)"),
    (Rule::Brackets, Yahoo, Headline, "（公式)ためマル", "（公式）ためマル"),
    (Rule::Space, Yahoo, Headline, "ためマル ", "ため マル"),
    (Rule::CutOff, Google, Description, "撮るだけで、", "撮るだけで、完成"),
    (Rule::PhoneNumber, Google, Headline, "予約は03-0000-0000", "〒060-0001 09:00-18:00"),
    (Rule::PhoneNumber, Microsoft, Description, "０１２００００００００まで", "累計1,000,000,000円 2027.01.02"),
    (Rule::RepeatedWord, Google, Headline, "激安 激安のパン", "一人一人にピカピカのパン"),
    (Rule::RepeatedWord, Microsoft, Headline, "激安激安のパン", "もっと、もっと日本日本酒"),
    (Rule::RepeatedWord, Google, Headline, "パン、パンの店", "【パン】パンの店"),
    (Rule::RepeatedWord, Google, Headline, "セールセールセール", "ワクワクのセール1000000円"),
    (Rule::Capitals, Microsoft, Headline, "BUY NOW 家計簿", "NISAとLINEに対応"),
    (Rule::Superlative, Google, Headline, "最高の家計簿", "最高気温を通知"),
    (Rule::Superlative, Google, Headline, "国内最大の品ぞろえ", "最大4人で最大限に遊ぶ"),
    (Rule::Superlative, Yahoo, Headline, "最高品質のパン", "最大で約3割引"),
    (Rule::Superlative, Google, Headline, "満足度ｎｏ．１", "香水No.19とPiano.1"),
    (Rule::Superlative, Google, Headline, "日本一安い", "日本一周の旅 21位"),
    (Rule::Guarantee, Google, Headline, "満足度100％", "果汁100％ 1100%増"),
    (Rule::Guarantee, Google, Headline, "絶対に確実", "不確実な時代の絶対音感"),
    (Rule::Medical, Google, Headline, "飲むだけでやせる", "貯金を増やせる 敵を退治する"),
    (Rule::PathSlash, Microsoft, Path, "app/top", "app-top"),
    (Rule::FinalUrl, Google, FinalUrl, "example.com", "https://example.com/?a={keyword}"),
];

type Lines = &'static [(Field, &'static str)];

/// A rule, lines that trip it together, and lines that do not.
#[rustfmt::skip]
const ADS: &[(Rule, Platform, Lines, Lines)] = &[
    (Rule::TooFew, GoogleApp, &[(Headline, "朝")], &[(Headline, "朝"), (Description, "昼")]),
    (Rule::TooMany, Google, &[(Path, "a"), (Path, "b"), (Path, "c")], &[(Path, "a"), (Path, "b")]),
    (Rule::PathOrder, Yahoo, &[(Path, ""), (Path, "b")], &[(Path, "a"), (Path, "")]),
    (Rule::ShortHeadline, GooglePmax, &[(Headline, "家計簿を手軽にA1")], &[(Headline, "家計簿を手軽にA")]),
    (Rule::Duplicate, Microsoft, &[(Headline, "ＡＩで記録"), (Headline, "aiで記録")], &[(Headline, "AIで記録"), (Description, "AIで記録")]),
    (Rule::ExclamationCount, Google, &[(Description, "朝！"), (Description, "昼!")], &[(Description, "朝！"), (Description, "昼？")]),
    (Rule::SymbolCount, Yahoo, &[(Headline, "朝！昼？"), (Description, "夜!")], &[(Headline, "朝！昼？"), (Description, "夜、夕、晩、5%")]),
    (Rule::BracketCount, Yahoo, &[(Headline, "【朝】と「昼」"), (Description, "(夜)")], &[(Headline, "【朝】"), (Description, "(夜)")]),
];

fn breaks(rule: Rule, platform: Platform, lines: Lines) -> bool {
    let found = Rules::builtin(platform).check_ad(lines.iter().copied());
    found.errors().any(|finding| finding.rule == rule)
}

#[test]
fn each_line_rule_trips_and_has_a_near_miss() {
    for &(rule, platform, field, bad, good) in LINES {
        let rules = Rules::builtin(platform);
        let findings = rules.check_line(bad, field);
        assert!(
            !findings.is_empty() && findings.iter().all(|f| f.rule == rule),
            "{bad}: {findings:?}"
        );
        assert_ne!(findings[0].message(Language::Japanese), findings[0].message(Language::English));
        assert_eq!(rules.check_line(good, field), [], "{good}");
    }
}

#[test]
fn each_ad_rule_trips_and_has_a_near_miss() {
    for &(rule, platform, bad, good) in ADS {
        assert!(breaks(rule, platform, bad) && !breaks(rule, platform, good), "{rule}");
    }
}

#[test]
fn the_tables_above_miss_no_rule() {
    let covered =
        |rule| LINES.iter().any(|row| row.0 == rule) || ADS.iter().any(|row| row.0 == rule);
    let missed: Vec<_> = Rule::ALL.iter().filter(|&&rule| !covered(rule)).collect();
    // No word is banned until a rules file says so: see `overrides`.
    assert_eq!(missed, [&Rule::BannedWord]);
}

#[test]
fn a_tally_and_the_shares_agree_with_the_whole_ad_check() {
    let together = [Rule::Duplicate, Rule::ExclamationCount, Rule::SymbolCount, Rule::BracketCount];
    for &(rule, platform, bad, good) in ADS.iter().filter(|row| together.contains(&row.0)) {
        let rules = Rules::builtin(platform);
        for (lines, expected) in [(bad, Some(rule)), (good, None)] {
            let mut tally = Tally::new(rules);
            tally.add(lines[0].1, lines[0].0);
            assert_eq!(tally.conflict(lines[1].1, lines[1].0), expected);

            let shares: Vec<_> =
                lines.iter().flat_map(|line| rules.shares(line.1, line.0)).collect();
            let overdrawn = shares.iter().find(|share| {
                let same = shares
                    .iter()
                    .filter(|other| (other.rule, &other.key) == (share.rule, &share.key));
                same.map(|other| other.used).sum::<usize>() > share.limit
            });
            assert_eq!(overdrawn.map(|share| share.rule), expected);
        }
    }
}

#[test]
fn claims_are_warnings_that_a_generator_may_allow() {
    let rules = Rules::builtin(Yahoo);
    let finding = rules.objection("𠮷田は日本一", Headline, false).unwrap();
    assert_eq!((finding.level, finding.span), (Level::Warning, [3, 6]));
    assert_eq!(rules.objection("𠮷田は日本一", Headline, true), None);
}

#[test]
fn widths_follow_the_platform() {
    assert_eq!([width("AIで家計簿をもっと手軽に記録"), width("é…𠮷")], [28, 8]);
    assert_eq!([Google, Yahoo].map(|platform| Rules::builtin(platform).width("ｶﾅ")), [2, 4]);
}
