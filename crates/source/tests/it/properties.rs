//! What holds for any text.

use hikifuda_source::Document;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

/// Pieces that the rules look for, which `¦` parts.
const PIECES: &str = "記録¦できます¦の¦を¦ア¦ｶ¦ﾞ¦𠮷¦a¦Q¦1¦２¦。¦！¦、¦.¦．¦・¦…¦:¦ ¦　¦\t¦\n¦\n\n¦\r\n¦「¦」¦(¦）¦【¦】¦[¦]¦\"¦<¦>¦\
    ※¦*¦**¦~~¦_¦#¦-¦ - ¦――¦■¦★¦→¦✨¦\u{FE0F}¦\u{20E3}¦\u{1}¦①¦注¦権限¦以下¦ただし¦https://a.jp/¦a@b.jp¦](/a)¦&amp;¦&#¦&¦\
    <b>¦</b>¦<br>¦<p>¦</p>¦<li>¦<ul>¦</ul>¦<h2>¦</h2>¦<td>¦<th>¦<table>¦<sup>¦<pre>¦<a>¦<title>¦</title>¦<!--¦-->¦\
    <meta name=description content=";

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        20 => prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

fn is_balanced(text: &str) -> bool {
    let mut open = Vec::new();
    for ch in text.chars() {
        match ch {
            '「' => open.push('」'),
            '【' => open.push('】'),
            '(' | '（' => open.push(')'),
            '」' | '】' | ')' | '）' if open.pop() != Some(if ch == '）' { ')' } else { ch }) =>
            {
                return false;
            }
            _ => {}
        }
    }
    open.is_empty()
}

fn check(document: &Document) -> Result<(), TestCaseError> {
    let original: Vec<char> = document.original.chars().collect();
    for (index, sentence) in document.sentences.iter().enumerate() {
        let text = &sentence.text;
        prop_assert!(
            !text.is_empty() && text.trim() == text && !text.contains(char::is_control),
            "{text:?}"
        );
        prop_assert!(is_balanced(text) && !text.contains(['✨', '■', '※', '\u{FE0F}']), "{text:?}");
        prop_assert!(sentence.heading.is_none_or(|heading| heading < index));
        let spans = sentence.source();
        prop_assert!(
            spans.iter().all(|&[start, end]| start < end && end <= original.len()),
            "{spans:?}"
        );
        prop_assert!(spans.windows(2).all(|pair| pair[0][1] < pair[1][0]), "{spans:?}");
        for (at, ch) in text.char_indices().filter(|(_, ch)| ch.is_alphanumeric()) {
            let [start, end] = sentence.spans(at..at + ch.len_utf8())[0];
            let source: String = original[start..end].iter().collect();
            let folded: String = source.nfkc().collect();
            prop_assert!(
                source.starts_with('&')
                    || source.contains(ch)
                    || folded.contains(ch)
                    || end - start > 1,
                "{ch} from {source}"
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sentences_are_clean_and_point_back(text in text()) {
        check(&Document::from_listing(&text).unwrap())?;
        check(&Document::from_html(&text).unwrap())?;
    }

    #[test]
    fn no_word_is_lost(gaps in prop::collection::vec(prop::sample::select(
        vec!["。", "\n", "\n\n", "「", "」", "（", "★", "\n・", "\n■", "：", " - ", "※", "、\n", "\n【", "】", "<br>"]), 1..20),
    ) {
        let text: String = gaps.iter().map(|gap| format!("記録{gap}")).collect();
        let document = Document::from_listing(&text).unwrap();
        let kept: usize = document.sentences.iter().map(|sentence| sentence.text.matches("記録").count()).sum();
        prop_assert_eq!(kept, gaps.len());
    }
}
