//! The default ad method, from text to a finished set, on the real dictionary.

mod brief;
mod cutting;
mod facts;
mod properties;
mod reading;

use std::sync::LazyLock;

use hikifuda::title::Fault;
use hikifuda::{Ad, AdWriter, Analyzer, Brief, Document, Line};

static WRITER: LazyLock<AdWriter> = LazyLock::new(|| AdWriter::new(Analyzer::installed().unwrap()));

const LISTING: &str = "\
ためマルは、レシートを撮るだけで続けられる家計簿アプリです。

【主な機能】
・レシートをカメラで読み取り、支出を自動で記録します
・毎月の予算をカテゴリごとに管理できます
・支出の変化をグラフでわかりやすく表示します
・家族と家計簿を共有できます
・使いすぎを通知でお知らせします
・銀行口座の残高をまとめて確認できます
・貯金の目標を自由に設定できます
・過去の支出をキーワードで検索できます
・データをCSV形式でエクスポートできます
・ダークモード対応
・写真を添付可能
・支出を最速で集計できます
・ホーム画面のウィジェットから今月の残りを確認できます

広告はありません。アカウント登録は不要です。

【ご注意】
・機種変更の前にバックアップを作成してください
";

fn write(text: &str, brief: &Brief) -> Ad {
    WRITER.write(&Document::from_listing(text).unwrap(), brief).unwrap()
}

fn lines(ad: &Ad) -> impl Iterator<Item = &Line> {
    ad.headlines.iter().chain(&ad.descriptions)
}

/// The lines of `text` that no rule forbids, and whether the scorer lets each into an ad.
fn candidates(text: &str) -> Vec<(String, bool)> {
    let ad = write(text, &Brief { show_work: true, allow_claims: true, ..Brief::default() });
    let verdict = |candidate: &hikifuda::adset::Candidate| match candidate.dropped.as_deref() {
        Some(why) if why == Fault::Weak.to_string() => Some(false),
        Some(why) if !why.starts_with("it repeats") && !why.starts_with("better lines") => None,
        _ => Some(true),
    };
    ad.candidates
        .iter()
        .filter_map(|candidate| Some((candidate.line.text.clone(), verdict(candidate)?)))
        .collect()
}

/// Every line that the grammar makes of `text`, whatever the scorer thinks of it.
fn cut(text: &str) -> Vec<String> {
    candidates(text).into_iter().map(|(line, _)| line).collect()
}

/// The grammar makes `line`.
#[track_caller]
fn assert_cuts(text: &str, line: &str) {
    assert!(cut(text).iter().any(|cut| cut == line), "{text} gives {:?}, not {line}", cut(text));
}

/// The grammar makes `line`, and the scorer lets it into an ad.
#[track_caller]
fn assert_offers(text: &str, line: &str) {
    assert!(
        candidates(text).contains(&(line.to_owned(), true)),
        "{text} gives {:?}, not {line}",
        candidates(text)
    );
}

/// The grammar makes no such line, so no scorer can choose one.
#[track_caller]
fn assert_never(text: &str, is_wrong: impl Fn(&str) -> bool) {
    let wrong: Vec<_> = cut(text).into_iter().filter(|line| is_wrong(line)).collect();
    assert!(wrong.is_empty(), "{text} gives {wrong:?}");
}

/// The characters of `text` that a line's spans cover.
fn source_of(text: &str, line: &Line) -> String {
    line.spans().flat_map(|span| text.chars().skip(span.start).take(span.len())).collect()
}
