//! The part that a phrase plays in its sentence: what its content is, and how it attaches.

use hikifuda_morph::{Form, Pos};

use super::phrase::{is_helper, stands_alone};
use super::{Class, Kind, Link, Phrase, Word};

/// `is_terse` is whether the sentence ends in a noun, as ワンタップで応募、チャットで確認 does.
pub fn kind(phrase: &Phrase<'_>, before: Option<Link>, is_last: bool, is_terse: bool) -> Kind {
    let (head, first) = (phrase.head(), phrase.tail.first());
    if head.pos.is_verb() || head.pos == Pos::VerbSuffix {
        return Kind::Verb;
    }
    if head.pos.is_adjective() && head.text != "なし" {
        return Kind::Adjective;
    }
    if !head.is_nominal() && head.text != "なし" {
        return Kind::Other;
    }
    let after_argument =
        before.is_some_and(|link| !link.is_adnominal() && link != Link::Connective);
    let is_copula =
        |word: &Word<'_>| word.pos == Pos::Auxiliary && !matches!(word.text, "に" | "で" | "なら");
    let quality = if head.pos.takes_na() && !head.class.any(Class::PRODUCT) || head.normal == "満載"
    {
        Kind::Adjective
    } else {
        Kind::Copula
    };
    match first {
        Some(word) if is_helper(word) || matches!(word.normal, "可能" | "可") => Kind::Suru,
        Some(word) if word.text == "な" => Kind::Adjective,
        Some(word)
            if is_copula(word)
                || phrase.tail.iter().any(|word| matches!(word.normal, "有る" | "無い")) =>
        {
            quality
        }
        Some(word) if word.text == "で" && phrase.tail.len() == 1 && !is_last => {
            let is_statement = phrase.comma
                && (head.class.any(Class::PRAISE)
                    && !head.class.any(Class::PRICE)
                    && head.pos != Pos::Noun
                    || head.pos.takes_na()
                    || matches!(before, Some(Link::Manner))
                    || matches!(head.normal, "オープンソース" | "済み"));
            if is_statement || head.pos == Pos::NaAdjective { quality } else { Kind::Noun }
        }
        None if (is_last || phrase.comma)
            && after_argument
            && head.pos.takes_suru()
            && (is_last
                || before == Some(Link::Object)
                || is_terse && before == Some(Link::Means)) =>
        {
            Kind::Suru
        }
        None if is_last && before == Some(Link::Object) => Kind::Suru,
        // アカウント不要、広告なし、
        None if phrase.comma
            && (phrase.content.len() > 1 || after_argument)
            && matches!(head.text, "なし" | "不要" | "対応" | "無料" | "完備" | "OK") =>
        {
            quality
        }
        // 求人を掲載中
        None if is_last
            && after_argument
            && head.text == "中"
            && phrase.content.iter().rev().nth(1).is_some_and(|word| word.pos.takes_suru()) =>
        {
            Kind::Suru
        }
        None if is_last && after_argument => quality,
        None if is_last => Kind::Copula,
        _ => Kind::Noun,
    }
}

/// How a phrase, whose function words spell `tail`, attaches to a later one.
pub fn link(phrase: &Phrase<'_>, tail: &str, before: Option<Link>) -> Link {
    let head = phrase.head();
    let last = phrase.tail.last().unwrap_or(head);
    match phrase.kind {
        Kind::Other => match head.pos {
            Pos::Conjunction => Link::Connective,
            Pos::Adnominal => Link::Of,
            Pos::Adverb
                if matches!(
                    head.normal,
                    "又" | "更に" | "勿論" | "何と" | "尚" | "例えば" | "先ず"
                ) =>
            {
                Link::Connective
            }
            Pos::Adverb if tail.ends_with('の') => Link::Of,
            Pos::Adverb => Link::Manner,
            _ => Link::Unknown,
        },
        Kind::Noun if tail.is_empty() => match head.pos {
            _ if phrase.comma
                && (phrase.content.len() == 1
                    || matches!(head.normal, "後" | "時" | "中" | "前"))
                && matches!(head.pos, Pos::AdverbialNoun | Pos::NounSuffix) =>
            {
                Link::Manner
            }
            _ if phrase.comma => Link::List,
            Pos::AdverbialNoun => Link::Manner,
            Pos::CounterSuffix | Pos::CounterNoun | Pos::NounSuffix | Pos::Numeral
                if phrase.class.any(Class::NUMBER) =>
            {
                Link::Manner
            }
            _ if phrase.content.len() == 1 && stands_alone(head, head, 1) => Link::Manner,
            _ => Link::Unknown,
        },
        Kind::Noun if tail == "なら" => Link::If,
        Kind::Noun
            if tail == "に"
                && (head.pos.takes_na()
                    || matches!(
                        head.normal,
                        "即座" | "瞬時" | "一緒" | "同時" | "一度" | "毎" | "別" | "順"
                    )) =>
        {
            Link::Manner
        }
        Kind::Noun if head.pos == Pos::Pronoun && tail.ends_with("でも") => Link::Manner,
        Kind::Noun => Link::after_noun(tail),
        _ => match Link::after_predicate(tail)
            .filter(|_| last.pos.is_particle() || last.pos.is_noun() || !last.form.is_finite())
        {
            Some(link) => link,
            None if last.form.is_finite() => Link::Relative,
            None if last.form == Form::Continuative || tail.is_empty() => {
                let is_adjective = last.text.ends_with(['く', 'に']);
                if is_adjective && !phrase.comma && before != Some(Link::Subject) {
                    Link::Manner
                } else {
                    Link::And
                }
            }
            None => Link::Unknown,
        },
    }
}
