use hikifuda_adset::{Ad, Brief, Line};
use hikifuda_export::{Asset, Product, Products, Review, ReviewPage};
use hikifuda_io::TextReader;
use hikifuda_platform::{Field, Language, Platform, Rules};

fn products(name: &str, bytes: &[u8]) -> Vec<Product> {
    Products::new(TextReader::new(bytes, name, None)).unwrap().map(Result::unwrap).collect()
}

fn lines<const N: usize>(texts: [&str; N]) -> Vec<Line> {
    texts.map(|text| Line { text: text.into(), ..Line::default() }).into()
}

#[test]
fn a_two_line_cp932_csv_is_read_correctly() {
    let bytes = encoding_rs::SHIFT_JIS.encode("text\r\n髙橋屋なら500円～\r\n").0;
    assert_eq!(products("a.csv", &bytes)[0].text, "髙橋屋なら500円～");
}

#[test]
fn english_and_japanese_headers_give_the_same_product() {
    let japanese = "商品ID,商品名,本文,キーワード,キャンペーン,広告グループ,最終ページURL,固定見出し2\n\
                    7,ためマル,記録,家計簿、節約,春,アプリ,https://example.com,\"朝、1,000円\"";
    let english = "\n".to_owned()
        + r#"{"id":7,"name":"ためマル","text":"記録","keywords":["家計簿","節約"],"campaign":"春","#
        + r#""ad_group":"アフ\u309aリ","final_url":"https://example.com","headline_2":"朝、1,000円"}"#;
    let found = products("a.csv", japanese.as_bytes());
    assert_eq!(found, products("a.jsonl", english.as_bytes()));
    assert_eq!(found[0].keywords, ["家計簿", "節約"]);
    assert_eq!(found[0].destination.url, "https://example.com");
    assert_eq!(
        found[0].own_lines,
        [Asset { pin: Some(2), ..Asset::new(Field::Headline, "朝、1,000円") }]
    );
}

#[test]
fn a_listing_is_not_taken_for_a_sheet() {
    let starts = |text: &str| Products::starts(&mut TextReader::new(text.as_bytes(), "-", None));
    assert!(starts("id,本文\n1,記録") && starts("{\"text\": \"記録\"}"));
    assert!(
        !starts("説明\n記録できます。")
            && !starts("Description\n記録できます。")
            && !starts("Hello, world\ntext")
    );
}

#[test]
fn the_operators_lines_come_first_and_displace_what_conflicts() {
    let own_lines = vec![Asset::new(Field::Description, "朝！")];
    let product = Product { own_lines, ..Product::default() };
    let mut ad = Ad { descriptions: lines(["昼！", "★", "夜。"]), ..Ad::default() };
    product.settle(&mut ad, &Brief { show_work: true, ..Brief::default() });
    assert!(ad.descriptions.iter().map(|line| &line.text).eq(["朝！", "夜。"]));
    assert_eq!(ad.spare_descriptions, lines(["昼！"]));

    let rules = Rules::builtin(Platform::Google);
    assert!(product.check_own_lines(rules).is_ok());
    let shouting = Product { own_lines: vec![Asset::new(Field::Headline, "朝！")], ..product };
    assert!(shouting.check_own_lines(rules).is_err());
}

#[test]
fn markup_in_any_text_never_reaches_the_page_as_markup() {
    let page = |text: &str| {
        let ad = Ad { headlines: lines([text]), notes: vec![text.into()], ..Ad::default() };
        let destination =
            &hikifuda_export::Destination { campaign: text.into(), ..Default::default() };
        let mut page =
            ReviewPage::new(Vec::new(), Rules::builtin(Platform::Google), Language::English)
                .unwrap();
        page.add(&Review {
            label: text,
            ad: &ad,
            source: text,
            paragraphs: &[],
            destination,
            pinned: &[],
        })
        .unwrap();
        String::from_utf8(page.finish().unwrap()).unwrap()
    };
    assert_eq!(page("</script><!--<script>").matches('<').count(), page("本").matches('<').count());
}
