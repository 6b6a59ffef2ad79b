//! Faults that swapping vocabulary pieces invites.

use hikifuda_morph::has_japanese;
use hikifuda_words::Target;

use crate::{BAKERY, CARRIER, FIXTURE, has, options, rewrite, words};

const FOR_BAKERY: Target = Target::Company(BAKERY);

#[test]
fn no_piece_sign_special_token_or_chinese_word_is_proposed() {
    let found = words(FOR_BAKERY, "朝の[時間]を、もっと軽く。", 2000);
    assert_eq!(found.len(), 2000);
    for word in &found {
        assert!(has_japanese(word) && word.chars().all(char::is_alphabetic), "{word}");
        assert!(!FIXTURE.analyzer.lookup(word).unwrap().is_empty(), "{word} is no word");
    }
    for piece in ["グルト", "ング", "我们", "时间", "公司", "朋友", "醤", "學生"] {
        assert_eq!(FIXTURE.corpus.lexicon().find(piece), None, "{piece}");
    }
}

#[test]
fn the_whole_word_goes() {
    for slogan in [
        "一日は、[ヨーグルト]から始まる。",
        "一日は、[ヨー]グルトから始まる。",
        "一日は、[ヨーグルトから]始まる。",
    ] {
        let found = rewrite(FOR_BAKERY, slogan, &options(10));
        assert!(found.iter().any(|one| one.text == "一日は、パンから始まる。"));
        assert!(found.iter().all(|one| one.text == format!("一日は、{}から始まる。", one.word)));
    }
}

#[test]
fn every_other_byte_is_unchanged() {
    for (before, after) in [
        ("𠮷村ベーカリーのパンで、いい", "を。"),
        (" ㍿ ﾊﾟﾝ　とハ\u{309A}ン、㊗\u{FE0F}いい", "を！ "),
    ] {
        for one in rewrite(Target::Company(CARRIER), &format!("{before}[朝]{after}"), &options(20))
        {
            assert_eq!(one.text, format!("{before}{}{after}", one.word));
            let start = before.chars().count();
            assert_eq!(one.changes[0].span, [start, start + 1]);
        }
    }
}

#[test]
fn candidates_are_inflected_to_fit() {
    for (slogan, endings, expected, wrong) in [
        ("毎日を[楽しく]する。", "く", "甘く", "焼く"),
        ("未来を[選ん]で。", "んい", "包ん", "歩い"),
        ("未来を[選んで]。", "んい", "包ん", "甘い"),
        ("昨日は[楽しかっ]た。", "っ", "香ばしかっ", "甘い"),
        ("手紙を[書い]て。", "", "食べ", "包ん"),
        ("手紙を[話し]た。", "", "焼い", "焼き"),
        ("手紙を[書き]たい。", "", "焼き", "焼い"),
        ("誰も[知ら]ない。", "", "焼か", "焼く"),
        ("君に[選ば]れる。", "かがさたなばまらわ", "包ま", "食べ"),
        ("君に[褒め]られる。", "", "食べ", "包ま"),
        ("未来を[選ぼう]。", "う", "食べよう", "食べる"),
        ("毎日[記録]する。", "", "", "パン"),
        ("[不衛生]な朝。", "", "幸せ", "小麦"),
        ("[静か]な朝。", "", "幸せ", "パン"),
    ] {
        let found = words(FOR_BAKERY, slogan, 100);
        assert!(expected.is_empty() || has(&found, expected), "{slogan}: {found:?}");
        assert!(!has(&found, wrong), "{slogan}: {wrong}");
        let fits = |word: &String| endings.is_empty() || word.ends_with(|c| endings.contains(c));
        assert!(found.iter().all(fits), "{slogan}: {found:?}");
    }
}

#[test]
fn no_other_companys_name_is_proposed() {
    let about = Target::About(
        "荷物はハヤテ運輸で届きます。\nパンを焼いています。\nトヨタの隣です。\n豆はソラマメから。",
    );
    for target in [FOR_BAKERY, about] {
        let found = words(target, "やっぱり、[これ]が好き。", 1000);
        assert!(has(&found, "パン"));
        for name in ["ハヤテ", "ソラマメ", "そらまめ", "トヨタ"] {
            assert!(found.iter().all(|word| !word.contains(name)), "{name}");
        }
    }
    assert!(has(&words(Target::Company(CARRIER), "やっぱり、[これ]が好き。", 1000), "ハヤテ運輸"));
}

#[test]
fn another_companys_name_goes_from_an_unmarked_slogan() {
    for one in rewrite(FOR_BAKERY, "朝も夜も、ハヤテ運輸が好き。", &options(20)) {
        assert!(!one.text.contains("ハヤテ") && !one.text.contains("運輸"), "{}", one.text);
    }
}
