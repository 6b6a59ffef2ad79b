//! The review page in a real browser: `cargo test -p hikifuda-cli -- --ignored browser`.
//!
//! Screenshots are left in Cargo's `target/tmp`.

use serde_json::json;

use crate::chromium::Chromium;
use crate::{Folder, listing};

fn open(folder: &Folder, arguments: &str) -> Chromium {
    folder.run(&format!("ads {arguments} -o review.html")).exits(0);
    Chromium::open(&folder.0.path().join("review.html"))
}

fn await_download(page: &mut Chromium) {
    page.wait_for(|event| {
        event["method"] == "Browser.downloadProgress" && event["params"]["state"] == "completed"
    });
}

fn keep_screenshot(page: &mut Chromium, name: &str) {
    std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), page.screenshot()).unwrap();
}

/// The page asked for nothing but itself, and its script neither failed nor was blocked.
fn assert_quiet(page: &Chromium) {
    let of =
        |method: &'static str| page.events.iter().filter(move |event| event["method"] == method);
    let urls = of("Network.requestWillBeSent")
        .map(|event| event["params"]["request"]["url"].as_str().unwrap());
    let urls: Vec<_> =
        urls.filter(|url| !url.starts_with("data:") && !url.starts_with("blob:")).collect();
    assert!(matches!(urls[..], [url] if url.ends_with("review.html")), "{urls:?}");
    assert_eq!(of("Runtime.exceptionThrown").chain(of("Log.entryAdded")).next(), None);
}

#[test]
#[ignore = "needs Chromium"]
fn lines_ticked_on_the_page_download_as_a_file_that_passes_check() {
    let folder = Folder::new();
    let mut page = open(&folder, "products.csv");
    let row = |number: u32, part: &str| format!("#headline .chosen li:nth-child({number}) {part}");

    page.tab_to(&row(3, "input"));
    let (line, source) = (page.text(&row(3, "label")), page.text("#source .active"));
    assert!(
        listing().contains(source.split('|').next().unwrap())
            && source.chars().any(|c| line.contains(c))
    );
    assert!(
        page.text("#preview-headlines").starts_with(&format!("家計簿アプリ ためマル | {line}"))
    );
    assert!(
        page.eval("all('#network circle').length > 5 && all('#network line').length > 0") == true
    );
    keep_screenshot(&mut page, "review.png");

    // From the keyboard: untick one line, swap the next, and pin the newcomer.
    page.press(" ");
    page.tab_to(&row(4, "button"));
    let swapped_out = page.text(&row(4, "label"));
    page.press("Enter");
    let swapped_in = page.text(&row(4, "label"));
    page.eval(&format!("q({:?}).focus()", row(4, "select")));
    page.press("ArrowDown");
    // With the mouse: tick a runner-up.
    page.click("#headline summary");
    page.click("#headline .spare input");
    let ticked = page.text("#headline .spare li:first-child label");
    page.tab_to("#download");
    page.press("Enter");
    await_download(&mut page);

    let lines = folder.run("check hikifuda-google.csv --format json").exits(0).json();
    let has =
        |text: &str| lines.iter().any(|line| line["text"] == text && line["field"] == "headline");
    assert_eq!(
        [&line, &swapped_out, &swapped_in, &ticked].map(|text| has(text)),
        [false, false, true, true]
    );
    assert!(folder.read("hikifuda-google.csv").contains(&format!(",{swapped_in},1,")));

    page.resize(360, 740);
    page.click(&row(5, "label"));
    assert_eq!(page.eval("document.documentElement.scrollWidth <= 360"), true);
    page.eval("scrollTo(0, 0)");
    keep_screenshot(&mut page, "review-narrow.png");
    assert_quiet(&page);
}

#[test]
#[ignore = "needs Chromium"]
fn an_untouched_page_downloads_the_programs_own_bulk_file() {
    let name = "</script><script>document.title='ran'</script><img src=x>";
    let row = json!({"id": "=1+1", "name": name, "text": format!("{}\n{name}", listing()), "campaign": "@春, \"新\"",
                     "url": "https://example.com/", "path 1": "家計簿", "headline 2": "月1,000円の節約"});
    for platform in ["google", "yahoo", "microsoft"] {
        let folder = Folder::new();
        folder.write("one.jsonl", row.to_string());
        let mut page = open(&folder, &format!("one.jsonl --platform {platform} --lang ja"));
        assert!(page.text("#ads").contains(name) && page.text("#source").contains(name));
        assert_eq!(page.eval("document.title != 'ran' && !q('img')"), true);
        page.click("#download");
        await_download(&mut page);
        let expected =
            folder.run(&format!("ads one.jsonl --platform {platform} --format csv")).exits(0).out;
        assert_eq!(folder.read(&format!("hikifuda-{platform}.csv")), expected);
        assert_quiet(&page);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn an_ad_that_would_be_refused_cannot_be_downloaded() {
    let folder = Folder::new();
    folder.write("page.html", format!("<p>𠮷田のお店<p>{}", listing().replace('\n', "<p>")));
    let mut page = open(&folder, "page.html");
    let is_ready = |page: &mut Chromium| page.eval("q('#download').ariaDisabled") == "false";
    assert!(
        !page.text("#source").contains("<p>") && page.text("#source .used").contains("レシート")
    );
    assert!(!is_ready(&mut page) && page.text("#problems") == "Final URL is empty");
    page.click("#url");
    page.type_text("https://example.com/");
    assert!(is_ready(&mut page));
    page.eval("all('#description .chosen input').slice(1).forEach(box => box.click())");
    assert!(!is_ready(&mut page) && page.text("#problems").starts_with("Descriptions: 1 ticked"));
    assert_quiet(&page);
}
