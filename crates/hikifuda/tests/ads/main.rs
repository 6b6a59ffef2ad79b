//! The default ad method, from text to a finished set, on the real dictionary.

mod brief;
mod cutting;
mod facts;
mod properties;
mod reading;

use std::sync::LazyLock;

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
・日本一のわかりやすさで節約を応援します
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

/// Every line that any ad of `text` could hold, chosen or not.
fn offered(text: &str) -> Vec<String> {
    let ad = write(text, &Brief { show_work: true, allow_claims: true, ..Brief::default() });
    let is_open = |why: &str| why.starts_with("it repeats") || why.starts_with("better lines");
    let open =
        ad.candidates.iter().filter(|candidate| candidate.dropped.as_deref().is_none_or(is_open));
    open.map(|candidate| candidate.line.text.clone()).collect()
}

#[track_caller]
fn assert_offers(text: &str, line: &str) {
    let offered = offered(text);
    assert!(offered.iter().any(|offer| offer == line), "{text} gives {offered:?}, not {line}");
}

#[track_caller]
fn assert_never(text: &str, is_wrong: impl Fn(&str) -> bool) {
    let wrong: Vec<_> = offered(text).into_iter().filter(|offer| is_wrong(offer)).collect();
    assert!(wrong.is_empty(), "{text} gives {wrong:?}");
}

/// The characters of `text` that a line's spans cover.
fn source_of(text: &str, line: &Line) -> String {
    line.spans().flat_map(|span| text.chars().skip(span.start).take(span.len())).collect()
}
