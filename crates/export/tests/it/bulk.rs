use hikifuda_export::{Asset, BulkAd, BulkWriter, Destination, Error};
use hikifuda_platform::{Field, Platform, Rule, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{entries, reader};

const IMPORTERS: [Platform; 3] = [Platform::Google, Platform::Yahoo, Platform::Microsoft];

fn ad() -> BulkAd {
    let mut ad = BulkAd::new(Destination {
        campaign: "春, \"新\"生活".into(),
        ad_group: "家計簿".into(),
        url: "https://example.com/?a=1,2".into(),
        paths: ["アプリ".into(), String::new()],
    });
    ad.assets.extend(
        ["ためマル", "月1,000円の節約", "\"撮る\"だけ"].map(|t| Asset::new(Field::Headline, t)),
    );
    ad.assets.extend(["支出を記録。", "家族と共有。"].map(|t| Asset::new(Field::Description, t)));
    (ad.assets[0].pin, ad.assets[4].pin) = (Some(3), Some(1));
    ad
}

fn file(platform: Platform, ad: &BulkAd) -> Result<String, Error> {
    let mut writer = BulkWriter::new(Vec::new(), Rules::builtin(platform))?;
    writer.write(ad)?;
    Ok(String::from_utf8(writer.finish()?).unwrap())
}

#[test]
fn each_file_reads_back_as_the_ad_and_passes() {
    for platform in IMPORTERS {
        let file = file(platform, &ad()).unwrap();
        assert!(file.starts_with('\u{feff}') && file.ends_with("\r\n"));
        assert_eq!(reader("standard input", file.as_bytes()).platform(), Some(platform));
        let [entry] = &entries("upload.csv", file.as_bytes())[..] else { panic!("{file}") };
        assert_eq!(entry.to_bulk_ad(), ad());
        assert!(entry.is_ad && entry.check(Rules::builtin(platform)).errors().count() == 0);
    }
}

#[test]
fn each_file_is_paused_and_in_its_importers_words() {
    let expected: [&[&str]; 3] = [
        &[
            "Campaign,Ad Group,Ad type,Headline 1,Headline 1 position,",
            ",Responsive search ad,ためマル,3,",
            ",Paused\r\n",
        ],
        &[
            "タイトル15（アセット）,タイトル15の表示位置,説明文1（アセット）",
            ",広告,オフ,家計簿,レスポンシブ検索広告,ためマル,3番目,",
            "固定しない",
        ],
        &[
            "\u{feff}Type,",
            "\r\nFormat Version,,,,,6.0,",
            "\r\nResponsive Search Ad,Paused,",
            r#"[{""text"":""ためマル"",""pinnedField"":""Headline3""},"#,
        ],
    ];
    for (platform, parts) in IMPORTERS.into_iter().zip(expected) {
        let file = file(platform, &ad()).unwrap();
        parts.iter().for_each(|part| assert!(file.contains(part), "{part} in {file}"));
    }
}

#[test]
fn an_ad_that_the_importer_would_refuse_is_not_written() {
    let mut writer = BulkWriter::new(Vec::new(), Rules::builtin(Platform::Google)).unwrap();
    let mut refuse = |change: fn(&mut BulkAd)| {
        let mut ad = ad();
        change(&mut ad);
        writer.write(&ad).unwrap_err()
    };
    assert!(
        matches!(refuse(|ad| ad.destination.url.clear()), Error::Refused(why) if why[0].rule == Rule::FinalUrl)
    );
    assert!(
        matches!(refuse(|ad| _ = ad.assets.pop()), Error::Refused(why) if why[0].rule == Rule::TooFew)
    );
    assert!(matches!(refuse(|ad| ad.destination.campaign.clear()), Error::Unplaceable(_)));
    assert!(matches!(refuse(|ad| ad.assets[4].pin = Some(3)), Error::Unplaceable(_)));
    assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap().lines().count(), 1);
    assert!(matches!(file(Platform::GoogleApp, &ad()), Err(Error::NoBulkFile(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_cell_that_starts_like_a_formula_stays_text(
        name in "'?[=+@＝-][A1(),\"']{1,6}",
        platform in prop::sample::select(&IMPORTERS[..]),
    ) {
        let mut ad = ad();
        ad.destination.ad_group = name;
        ad.assets[1].text = "-5度でも快適".into();
        let file = file(platform, &ad).unwrap();
        for record in csv::Reader::from_reader(file.as_bytes()).records() {
            // A lone hyphen is Google's "not pinned", and no formula.
            prop_assert!(!record.unwrap().iter().any(|cell| cell != "-" && cell.starts_with(['=', '+', '-', '@', '＝'])));
        }
        prop_assert_eq!(entries("upload.csv", file.as_bytes())[0].to_bulk_ad(), ad);
    }
}
