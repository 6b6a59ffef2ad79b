//! Findings in words.

use std::str::FromStr;

use crate::{Error, Field, Finding, Rule};

/// The language of messages. Parses from `ja`, `en`, or a locale such as `ja_JP.UTF-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Japanese.
    Japanese,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().split(['_', '-', '.']).next() {
            Some("ja" | "japanese") => Ok(Self::Japanese),
            Some("en" | "english") => Ok(Self::English),
            _ => Err(Error::UnknownLanguage(name.to_owned())),
        }
    }
}

impl Finding {
    /// What is wrong, and why.
    pub fn message(&self, language: Language) -> String {
        match language {
            Language::English => self.english(),
            Language::Japanese => self.japanese(),
        }
    }

    fn code_points(&self) -> String {
        let points = self.found.chars().take(4).map(|c| format!("U+{:04X}", c as u32));
        points.collect::<Vec<_>>().join(" ")
    }

    /// The found text, or its code points if it would not show.
    fn shown(&self) -> String {
        if self.found.trim().is_empty() { self.code_points() } else { self.found.clone() }
    }

    #[rustfmt::skip]
    fn english(&self) -> String {
        let (it, [count, limit]) = (self.shown(), self.excess.unwrap_or_default());
        let field = self.field.name().replace('-', " ");
        match self.rule {
            Rule::Empty => format!("the {field} is empty"),
            Rule::TooLong => format!("{count} wide, and a {field} may be {limit} (full-width counts 2)"),
            Rule::MaybeTooLong => format!("{count} wide if characters such as … count in full, and a {field} may be {limit}"),
            Rule::Emoji => format!("emoji are not allowed: {it}"),
            Rule::HalfWidthKatakana => format!("half-width katakana is not allowed: {it}"),
            Rule::ControlCharacter => format!("a line break, tab or invisible character: {}", self.code_points()),
            Rule::Decomposed => format!("{it} is stored as two characters, and may count as two"),
            Rule::Symbol => format!("this platform does not allow the symbol {it}"),
            Rule::Letter => format!("{it} is not among this platform's listed letters"),
            Rule::Bullet => "a line may not start with a bullet".to_owned(),
            Rule::Formula => format!("a spreadsheet takes a line that starts with {it} for a formula"),
            Rule::RepeatedPunctuation => format!("symbols of one kind may not stand in a row: {it}"),
            Rule::HeadlineExclamation => "a headline may not have an exclamation mark".to_owned(),
            Rule::Brackets => format!("{it} has no partner of the same type"),
            Rule::Space => "a space at the start or end, or several in a row".to_owned(),
            Rule::CutOff => format!("the line ends with {it}, so it reads as cut off"),
            Rule::PhoneNumber => format!("a phone number belongs in a call asset, not in the text: {it}"),
            Rule::RepeatedWord => format!("needless repetition: {it}"),
            Rule::Capitals => format!("capitals are allowed only for names and abbreviations: {it}"),
            Rule::BannedWord => format!("{it} is a banned word"),
            Rule::Superlative => format!("{it} is a superlative: it needs recent third-party evidence on the landing page"),
            Rule::Guarantee => format!("{it} is a guarantee: it needs evidence that it holds with no exception"),
            Rule::Medical => format!("{it} claims an effect on the body, which the 薬機法 allows only as approved"),
            Rule::PathSlash => "a path may not hold a slash".to_owned(),
            Rule::PathOrder => "the second path needs a first".to_owned(),
            Rule::FinalUrl if self.found.is_empty() => "the final URL is missing".to_owned(),
            Rule::FinalUrl => "the final URL must be an http:// or https:// address with no spaces".to_owned(),
            Rule::TooFew => format!("{field}s: {count}, and an ad needs at least {limit}"),
            Rule::TooMany => format!("{field}s: {count}, and an ad may have at most {limit}"),
            Rule::ShortHeadline => format!("one headline must be at most {limit} wide, and the shortest is {count}"),
            Rule::Duplicate => format!("the ad already has this {field}"),
            Rule::ExclamationCount => format!("exclamation mark number {count} in the ad, which may have {limit}"),
            Rule::SymbolCount => format!("{it} is number {count} of its kind in the ad, which may have {limit}"),
            Rule::BracketCount => format!("pair of brackets number {count} in the ad, which may have {limit}"),
        }
    }

    #[rustfmt::skip]
    fn japanese(&self) -> String {
        let (it, [count, limit]) = (self.shown(), self.excess.unwrap_or_default());
        let field = match self.field {
            Field::Headline => "見出し",
            Field::Description => "説明文",
            Field::LongHeadline => "長い見出し",
            Field::Path => "パス",
            Field::BusinessName => "会社名",
            Field::FinalUrl => "最終ページURL",
        };
        match self.rule {
            Rule::Empty => format!("{field}が空です"),
            Rule::TooLong => format!("半角{count}文字分あります。{field}は{limit}文字までです（全角は2文字）"),
            Rule::MaybeTooLong => format!("「…」などの数え方によっては半角{count}文字分になります。{field}は{limit}文字までです"),
            Rule::Emoji => format!("絵文字は使えません: {it}"),
            Rule::HalfWidthKatakana => format!("半角カタカナは使えません: {it}"),
            Rule::ControlCharacter => format!("改行、タブ、または見えない文字があります: {}", self.code_points()),
            Rule::Decomposed => format!("「{it}」が2文字に分かれており、2文字と数えられるおそれがあります"),
            Rule::Symbol => format!("この媒体では使えない記号です: {it}"),
            Rule::Letter => format!("「{it}」はこの媒体の使用可能な文字の一覧にありません"),
            Rule::Bullet => "行頭に箇条書きの記号は使えません".to_owned(),
            Rule::Formula => format!("「{it}」で始まる行は表計算ソフトで数式とみなされます"),
            Rule::RepeatedPunctuation => format!("同じ種類の記号は続けて使えません: {it}"),
            Rule::HeadlineExclamation => "見出しに感嘆符は使えません".to_owned(),
            Rule::Brackets => format!("同じ種類の対になる括弧がありません: {it}"),
            Rule::Space => "先頭か末尾にスペースがあるか、スペースが続いています".to_owned(),
            Rule::CutOff => format!("「{it}」で終わっており、文が途切れて見えます"),
            Rule::PhoneNumber => format!("電話番号は広告文ではなく電話番号アセットに入れてください: {it}"),
            Rule::RepeatedWord => format!("語句が不必要に繰り返されています: {it}"),
            Rule::Capitals => format!("大文字だけの表記は名称と略語に限られます: {it}"),
            Rule::BannedWord => format!("「{it}」は禁止語です"),
            Rule::Superlative => format!("「{it}」は最上級表現です。リンク先に第三者による最近の調査結果が必要です"),
            Rule::Guarantee => format!("「{it}」は保証表現です。例外がないことを示す根拠が必要です"),
            Rule::Medical => format!("「{it}」は効能効果の表現です。薬機法で承認された範囲でしか使えません"),
            Rule::PathSlash => "パスにスラッシュは使えません".to_owned(),
            Rule::PathOrder => "2つ目のパスを使うには1つ目が必要です".to_owned(),
            Rule::FinalUrl if self.found.is_empty() => format!("{field}がありません"),
            Rule::FinalUrl => format!("{field}は http:// か https:// で始まる、空白のないアドレスにしてください"),
            Rule::TooFew => format!("{field}が{count}本です。{limit}本以上必要です"),
            Rule::TooMany => format!("{field}が{count}本です。{limit}本までです"),
            Rule::ShortHeadline => format!("半角{limit}文字以内の見出しが1本必要です。最短は{count}文字です"),
            Rule::Duplicate => format!("同じ{field}がすでにあります"),
            Rule::ExclamationCount => format!("広告内で{count}個目の感嘆符です。{limit}個までです"),
            Rule::SymbolCount => format!("「{it}」と同じ種類の記号は広告内で{count}個目です。{limit}個までです"),
            Rule::BracketCount => format!("広告内で{count}組目の括弧です。{limit}組までです"),
        }
    }
}
