//! What holds for any text.

use hikifuda::platform::width;
use hikifuda::{Brief, Document, Platform, Role};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{LISTING, WRITER, lines, source_of};

const PIECES: &[&str] = &[
    "写真を",
    "動画や",
    "家族と",
    "簡単に",
    "タグで",
    "共有できます",
    "保存し",
    "残せます",
    "便利な",
    "家計簿アプリです",
    "広告は",
    "ありません",
    "最大5枚まで",
    "無料で",
    "データの",
    "管理",
    "、",
    "。",
    "。",
    "！",
    "\n",
    "\n・",
    "「",
    "」",
    "【",
    "】",
    "（",
    "）",
    "(",
    ")",
    "\"",
    "：",
    " ",
    "・",
    "Tame",
    "は",
    "たり",
    "お",
    "㍿",
    "𠮷",
    "😀",
    "★",
    "ｶﾅ",
    "…",
    "※",
    "<b>",
    "&amp;",
    "7.5%",
    "～",
    "なし",
    "ください",
    "中",
];

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![30 => select(PIECES).prop_map(str::to_owned), 1 => "\\PC{1,3}"];
    prop::collection::vec(piece, 0..40)
        .prop_map(|pieces| pieces.concat() + "\n\n旅の思い出を記録できます。")
}

fn is_balanced(text: &str) -> bool {
    ["「」", "【】", "（）", "()", "『』"].iter().all(|pair| {
        let [open, close] = [pair.chars().next(), pair.chars().nth(1)];
        let step = |depth: u32, c| {
            if Some(c) == close {
                depth.checked_sub(1)
            } else {
                Some(depth + u32::from(Some(c) == open))
            }
        };
        text.chars().try_fold(0, step) == Some(0)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_line_fits_is_balanced_and_points_into_the_text(text in text(), platform in select(&Platform::ALL[..])) {
        let brief = Brief::new(platform);
        let ad = WRITER.write(&Document::from_listing(&text).unwrap(), &brief).unwrap();
        let length = text.chars().count();
        for (role, lines) in [(Role::Headline, &ad.headlines), (Role::Description, &ad.descriptions)] {
            let limits = brief.rules.limits(role.field());
            prop_assert!(lines.len() <= limits.max);
            for line in lines {
                prop_assert!(line.width == width(&line.text) && line.width <= limits.width, "{line:?}");
                prop_assert!(is_balanced(&line.text), "{line:?}");
                prop_assert!(!line.source.is_empty() && line.spans().all(|span| span.start < span.end && span.end <= length), "{line:?}");
            }
        }
        for line in lines(&ad) {
            let source = source_of(&text, line);
            for word in ["写真", "動画", "家族", "思い出", "最大5枚", "無料"] {
                let is_name = ad.name.as_deref().is_some_and(|name| name.contains(word));
                prop_assert!(!line.text.contains(word) || source.contains(word) || is_name || line.text.ends_with("アプリ"), "{line:?} from {source}");
            }
        }
        let fields = ad.headlines.iter().map(|line| (Role::Headline, line)).chain(ad.descriptions.iter().map(|line| (Role::Description, line)));
        let findings = brief.rules.check_ad(fields.map(|(role, line)| (role.field(), line.text.as_str())));
        prop_assert!(findings.lines.iter().all(Vec::is_empty), "{findings:?}");
    }
}

#[test]
fn threads_that_share_a_writer_give_the_same_ad() {
    let write =
        || WRITER.write(&Document::from_listing(LISTING).unwrap(), &Brief::default()).unwrap();
    let alone = write();
    std::thread::scope(|scope| {
        for thread in [(); 4].map(|()| scope.spawn(write)) {
            assert_eq!(thread.join().unwrap(), alone);
        }
    });
}
