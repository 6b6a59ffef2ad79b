//! Web pages.

use hikifuda_source::Kind;

use crate::{check, find, origin, page, texts};

#[test]
#[rustfmt::skip]
fn only_the_content_is_read() {
    check(page, &[
        ("<nav>案内</nav><script>let a = '<p>値</p>'</script><style>p{}</style><!-- 注 --><p>本文<footer>脚注</footer>", "本文"),
        ("<body class='has-sidebar nav'><ul id=globalNavi><li>案内</ul><p>本文<div class=footer-inner>脚注</div>", "本文"),
        ("<p hidden>隠す<p style='DISPLAY: none'>隠す<p>本文<svg><title>図</title><path/></svg>です", "本文です"),
        ("<ruby>引札<rt>ひきふだ</rt></ruby>が<del>980円</del>480円", "引札が480円"),
        ("<noscript><img></noscript><select><option>東京<option>大阪</select><p>本文", "本文"),
    ]);
}

#[test]
#[rustfmt::skip]
fn lines_break_where_a_reader_sees_an_end() {
    check(page, &[
        ("<p>間口の狭い土地や<br>\n  車2台分の土地でも<br>家が建ちます。<br>ご相談ください。", "間口の狭い土地や車2台分の土地でも家が建ちます。|ご相談ください。"),
        ("<h1>毎日の食卓を<br>もっと豊かに</h1><h2>石窯で焼く<br>天然酵母パン</h2>", "毎日の食卓をもっと豊かに|石窯で焼く天然酵母パン"),
        ("<p>丁寧に焼いて、\n     毎朝<em>お届け</em>します。", "丁寧に焼いて、毎朝お届けします。"),
        ("<span class=badge>送料無料</span><span class=badge>翌日発送</span>", "送料無料|翌日発送"),
        ("<ul><li>国産小麦<li>天然酵母</ul><table><tr><td>食パン<td>角型</table>", "国産小麦|天然酵母|食パン|角型"),
        ("<pre>国産小麦\n天然酵母</pre>", "国産小麦|天然酵母"),
        ("<P>パン&amp;菓子&nbsp;&#12354;&#x3044;</B></DIV><p>終わり<a href=", "パン&菓子 あい|終わり"),
    ]);
}

#[test]
fn a_page_says_what_it_is_called() {
    let document = page(
        "<meta property=og:description content=予備><meta content=\"毎朝焼きたて。&quot;駅前&quot;のパン屋です。\" name=Description>
         <title>こむぎ堂 | 天然酵母のパン</title><meta property='og:site_name' content='ＫＯＭＵＧＩ堂'><p>本文",
    );
    assert_eq!(document.title.as_deref(), Some("こむぎ堂 | 天然酵母のパン"));
    assert_eq!(document.site_name.as_deref(), Some("KOMUGI堂"));
    assert_eq!(
        texts(&document),
        ["こむぎ堂", "天然酵母のパン", "毎朝焼きたて。", "\"駅前\"のパン屋です。", "本文"]
    );
    let kinds: Vec<_> = document.sentences.iter().map(|sentence| sentence.kind).collect();
    assert_eq!(kinds, [Kind::Title, Kind::Title, Kind::Summary, Kind::Summary, Kind::Prose]);
    assert_eq!(origin(&document, &document.sentences[3], "\"駅前"), ["&quot;駅前"]);
}

#[test]
#[rustfmt::skip]
fn attribute_values_are_read_whole_however_they_are_quoted() {
    check(page, &[
        ("<meta name=description content=焼きたて>", "焼きたて"),
        ("<meta content=焼きたて name=description>", "焼きたて"),
        ("<meta name=description content = '&lt;新&gt;焼きたて\r\nです&amp;' />", "<新>焼きたてです&"),
        ("<meta name=description content=\"\"><meta name=description>", ""),
    ]);
}

#[test]
fn spans_point_into_the_html_as_given() {
    let document = page(
        "\u{FEFF}<!doctype html>\r\n<p title='𠮷'>𠮷田の<b>ﾊﾟﾝ</b>を、<br>\r\n毎朝&#x304A;届け</p>",
    );
    let sentence = find(&document, "𠮷田のパンを、毎朝お届け");
    assert_eq!(
        origin(&document, sentence, &sentence.text),
        ["𠮷田の", "ﾊﾟﾝ", "を、", "毎朝&#x304A;届け"]
    );
}
