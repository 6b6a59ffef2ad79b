//! Phrases (文節): a content word or compound, with the function words that follow it.

use std::ops::Range;

use hikifuda_morph::{Form, Pos};

use super::link::COMPOUND_PARTICLES;
use super::role::{kind, link};
use super::{Class, Link, Mood, Word};

/// What a phrase's content is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Kind {
    /// 写真を
    Noun,
    /// A noun as the predicate: アプリです.
    Copula,
    /// A noun with する, spoken or not: 記録します, 写真を記録.
    Suru,
    /// 残せます
    Verb,
    /// 楽しい, 便利な
    Adjective,
    /// もっと, この, また
    Other,
}

#[derive(Clone, Debug)]
pub struct Phrase<'a> {
    /// The compound or stem. It is never empty.
    pub content: &'a [Word<'a>],
    /// The function words after it, without punctuation.
    pub tail: &'a [Word<'a>],
    pub kind: Kind,
    pub link: Link,
    pub mood: Mood,
    /// The classes of all its words.
    pub class: Class,
    pub comma: bool,
}

impl<'a> Phrase<'a> {
    /// The last word of the content, which says what the phrase is.
    pub fn head(&self) -> &'a Word<'a> {
        &self.content[self.content.len() - 1]
    }

    pub fn content_range(&self) -> Range<usize> {
        self.content[0].start..self.head().end()
    }

    pub fn range(&self) -> Range<usize> {
        self.content[0].start..self.tail.last().unwrap_or(self.head()).end()
    }

    pub fn is_predicate(&self) -> bool {
        !matches!(self.kind, Kind::Noun | Kind::Other)
    }

    pub fn is_verbal(&self) -> bool {
        matches!(self.kind, Kind::Suru | Kind::Verb)
    }

    /// Whether a の phrase or an adjective can modify it.
    pub fn is_nominal(&self) -> bool {
        matches!(self.kind, Kind::Noun | Kind::Copula)
    }

    /// The classes of its verb: 管理 in 一括管理, 見つける in 見つけ出す.
    pub fn verb_class(&self) -> Class {
        let verb = self.content.iter().find(|word| word.pos.is_verb());
        let noun = || {
            self.content.iter().rev().find(|word| {
                self.kind == Kind::Suru && !matches!(word.text, "中" | "済み" | "開始")
            })
        };
        verb.or_else(noun).unwrap_or(self.head()).class
    }
}

/// A compound of this many bytes, 11 Japanese characters, is split where it can be.
const LONG_COMPOUND: usize = 33;

/// At the start of a sentence these tie it to the last one, though they are not conjunctions.
const OPENERS: &[&str] = &[
    "つまり",
    "加えて",
    "特に",
    "現在",
    "最後に",
    "次に",
    "あとは",
    "実は",
    "ちなみに",
    "同時に",
    "なので",
    "だから",
    "そのうえ",
    "しかも",
    "今では",
    "さあ",
    "ぜひ",
    "早速",
    "さっそく",
    "中でも",
    "なかでも",
    "他には",
    "ちょうど",
];

/// Nouns that turn the clause before them into an argument or an adjunct.
const FORMAL_NOUNS: &[&str] =
    &["こと", "事", "為", "場合", "時", "際", "度", "必要", "よう", "前", "後"];

pub fn phrases<'a>(text: &'a str, words: &'a [Word<'a>]) -> Vec<Phrase<'a>> {
    let words = &words[..words
        .iter()
        .rposition(|word| !word.pos.is_mark() || word.class.any(Class::ODD) && word.text != "♪")
        .map_or(0, |at| at + 1)];
    let mut phrases: Vec<Phrase<'a>> = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let before = phrases.last().map(|phrase| phrase.link);
        let mut content_end = start + content_length(&words[start..], before);
        if before.is_some_and(|link| !link.is_adnominal())
            && words[content_end - 1].pos.takes_suru()
        {
            content_end += shared_verbs_length(text, &words[content_end..]);
        }
        let joint = compound_joint(&words[start..content_end])
            .filter(|_| !words.get(content_end).map_or(before == Some(Link::Object), is_helper));
        if let Some((count, link)) = joint {
            let (content, tail) =
                words[start..start + count].split_at(count - usize::from(link == Link::List));
            let class = content.iter().map(|word| word.class).collect();
            phrases.push(Phrase {
                content,
                tail,
                kind: Kind::Noun,
                link,
                mood: Mood::empty(),
                class,
                comma: false,
            });
            start += count;
            continue;
        }
        let head = &words[content_end - 1];
        let compound = compound_particle(text, head, &words[content_end..]);
        let tail_start = content_end + compound.map_or(0, |(count, _)| count);
        let tail_end = tail_start
            + tail_length(&words[tail_start - 1], &words[tail_start..], compound.is_some());
        let end = tail_end + pause_length(text, &words[tail_end..]);
        let (content, tail) = (&words[start..content_end], &words[content_end..tail_end]);
        let class = words[start..end].iter().map(|word| word.class).collect();
        let mut phrase = Phrase {
            content,
            tail,
            kind: Kind::Noun,
            link: Link::End,
            mood: Mood::empty(),
            class,
            comma: end > tail_end,
        };
        let is_last = end == words.len();
        if compound.is_none() {
            phrase.kind = kind(&phrase, before, is_last, words[words.len() - 1].is_nominal());
        }
        if phrase.is_predicate() {
            phrase.mood = Mood::read(head, tail, is_last);
        }
        if !is_last {
            let rest = &text[words[tail_start - 1].end()..words[tail_end - 1].end()];
            phrase.link = match compound {
                Some(_) if rest.ends_with('の') => Link::Of,
                Some((_, link)) => link,
                None if start == 0 && OPENERS.contains(&&text[phrase.range()]) => Link::Connective,
                None => link(&phrase, rest, before),
            };
        }
        // 選んだ期間だけ保存 limits; 撮るだけで and あなただけの do not.
        let is_only = phrase.kind == Kind::Noun
            && tail.iter().any(|word| word.text == "だけ")
            && matches!(phrase.link, Link::Also | Link::Goal | Link::Object);
        if is_only || tail.iter().any(|word| word.text == "しか") {
            phrase.class |= Class::LIMIT;
        }
        let first = &content[0];
        if phrase.link != Link::Connective
            && (first.pos.is_mark()
                || first.pos.is_particle()
                || first.pos.is_suffix()
                || matches!(first.pos, Pos::Auxiliary | Pos::Interjection)
                || head.pos == Pos::Prefix)
        {
            phrase.class |= Class::ODD;
        }
        phrases.push(phrase);
        start = end;
    }
    phrases
}

/// How many words the comma at the start of `words` takes, with the または or および after it.
fn pause_length(text: &str, words: &[Word<'_>]) -> usize {
    let commas = words.iter().take_while(|word| word.pos == Pos::Comma).count();
    commas + if commas > 0 { list_word_length(text, &words[commas..]) } else { 0 }
}

fn list_word_length(text: &str, words: &[Word<'_>]) -> usize {
    let Some(first) = words.first() else { return 0 };
    let lists = COMPOUND_PARTICLES.iter().filter(|(_, link)| *link == Link::List);
    let found = lists.map(|(word, _)| *word).find(|word| text[first.start..].starts_with(word));
    found
        .and_then(|found| words.iter().position(|word| word.end() == first.start + found.len()))
        .map_or(0, |at| at + 1)
}

/// How many more words a list of する nouns takes, if they share one object: (編集)、プレビュー、または公開できる.
fn shared_verbs_length(text: &str, words: &[Word<'_>]) -> usize {
    let mut count = 0;
    loop {
        let joint =
            pause_length(text, &words[count..]).max(list_word_length(text, &words[count..]));
        if joint == 0 || !words.get(count + joint).is_some_and(|word| word.pos.takes_suru()) {
            break;
        }
        count += joint + 1;
    }
    if words.get(count).is_none_or(|word| matches!(word.normal, "為る" | "出来る" | "可能"))
    {
        count
    } else {
        0
    }
}

/// How many words the compound or stem at the start of `words` has.
fn content_length(words: &[Word<'_>], before: Option<Link>) -> usize {
    let after_argument = matches!(before, Some(Link::Object | Link::Subject | Link::Goal));
    let mut count = 1;
    while let [last, next, rest @ ..] = &words[count - 1..] {
        let is_stem = last.pos.is_verb() && last.form == Form::Continuative;
        let joins = match next.pos {
            _ if last.pos == Pos::Prefix => !next.pos.is_mark(),
            _ if matches!(
                (last.text, next.text),
                ("今" | "いま" | "もう", "すぐ" | "一度" | "いちど")
            ) =>
            {
                true
            }
            // 共有可能 is 共有 with a function word, as 共有できる is.
            _ if matches!(next.normal, "可能" | "可") && last.is_nominal() => false,
            _ if next.text == "なし"
                && rest.first().is_some_and(|word| matches!(word.text, "で" | "に")) =>
            {
                false
            }
            _ if next.normal == "無い" => next.text == "なし" && last.is_nominal(),
            // ピン留め機能
            Pos::Verb
                if last.is_nominal()
                    && next.form == Form::Continuative
                    && last.pos != Pos::AdverbialNoun
                    && !last.pos.is_suffix()
                    && rest.first().is_some_and(|word| word.pos.is_noun()) =>
            {
                true
            }
            Pos::Verb | Pos::LightVerb => is_stem && last.normal != "出来る" && !is_helper(next),
            Pos::VerbSuffix => true,
            Pos::NounSuffix => true,
            _ if next.is_nominal() => {
                (last.is_nominal() && !stands_alone(last, next, count))
                    || (is_stem && !after_argument && !is_helper(last))
            }
            _ => false,
        };
        if !joins {
            break;
        }
        count += 1;
    }
    count
}

/// Where a compound too long for a headline parts, and how: 学生向け|就職情報サイト, 料金比較・|口コミ検索.
fn compound_joint(words: &[Word<'_>]) -> Option<(usize, Link)> {
    if words[words.len() - 1].end() - words[0].start < LONG_COMPOUND {
        return None;
    }
    let is_foreign =
        |word: &Word<'_>| word.text.chars().all(|c| c.is_ascii() || hikifuda_morph::is_katakana(c));
    let dots = words.iter().filter(|word| word.text == "・").count();
    (1..words.len() - 1).find_map(|at| {
        let [before, word, after] = [&words[at - 1], &words[at], &words[at + 1]];
        // ザ・ノース・フェイス is one name.
        let is_name = is_foreign(before)
            && is_foreign(after)
            && (dots < 2
                || words.iter().any(|word| {
                    word.pos.is_name() && !word.text.is_ascii()
                        || matches!(word.text, "イン" | "ザ" | "オブ" | "ツー" | "アンド")
                }));
        match word.text {
            _ if after.pos.is_suffix()
                || after.pos == Pos::Letter
                || before.class.any(Class::NUMBER) =>
            {
                None
            }
            "向け" | "用" | "型" => Some((at + 1, Link::Of)),
            "・" if !is_name => Some((at + 1, Link::List)),
            _ => None,
        }
    })
}

/// A noun used as an adverb ends its phrase: the 直接 of 直接テキストを編集.
pub(super) fn stands_alone(word: &Word<'_>, next: &Word<'_>, count: usize) -> bool {
    count == 1
        && matches!(word.normal, "全て" | "全部" | "直接" | "一切" | "是非" | "常時")
        && !next.pos.is_suffix()
        && next.pos != Pos::Letter
}

/// A verb that only adds grammar to the word before it.
pub(super) fn is_helper(word: &Word<'_>) -> bool {
    matches!(word.normal, "為る" | "出来る" | "致す" | "頂く" | "下さる")
}

fn compound_particle(text: &str, head: &Word<'_>, words: &[Word<'_>]) -> Option<(usize, Link)> {
    let rest = text.get(words.first().filter(|_| head.is_nominal())?.start..)?;
    let found = COMPOUND_PARTICLES.iter().filter(|(particle, _)| rest.starts_with(particle));
    let (particle, link) = found.max_by_key(|(particle, _)| particle.len())?;
    let count = words.iter().position(|word| word.end() == head.end() + particle.len())? + 1;
    // を使っています is a verb after all.
    let goes_on = words.get(count).is_some_and(|next| {
        matches!(next.pos, Pos::Auxiliary | Pos::ConjunctiveParticle)
            || matches!(next.normal, "居る" | "おる" | "下さる" | "成る" | "て")
            || next.normal == "見る" && next.text == "み"
    });
    (!goes_on).then_some((count, *link))
}

/// How many function words follow `last`.
fn tail_length<'a>(mut last: &'a Word<'a>, words: &'a [Word<'a>], particles_only: bool) -> usize {
    let mut formal = None;
    let mut count = 0;
    for (at, word) in words.iter().enumerate() {
        let inflects = last.form != Form::None;
        let after_te = matches!(last.text, "て" | "で") && last.pos == Pos::ConjunctiveParticle;
        let belongs = match word.pos {
            pos if pos.is_particle() => true,
            _ if particles_only => false,
            Pos::Auxiliary | Pos::AuxiliaryStem | Pos::AdjectiveSuffix => true,
            _ if inflects
                && last.form.is_finite()
                && FORMAL_NOUNS.contains(&word.normal)
                && last.text != "な" =>
            {
                formal = Some(word.normal);
                true
            }
            // ことができる, 必要はない, ようになる
            _ if formal.is_some()
                && (last.pos.is_particle()
                    || last.text == "に"
                    || FORMAL_NOUNS.contains(&last.normal)) =>
            {
                matches!(word.normal, "出来る" | "可能" | "有る" | "無い" | "成る")
            }
            _ if matches!(word.normal, "有る" | "無い") && at == 0 && last.normal == "必要" => {
                true
            }
            _ if matches!(word.normal, "可能" | "可") => at == 0 && last.is_nominal(),
            _ if is_helper(word) => {
                (at == 0 && (last.is_nominal() || last.pos.is_verb()))
                    || after_te
                    || matches!(last.text, "たり" | "だり")
            }
            Pos::LightVerb if after_te => word.text.chars().all(hikifuda_morph::is_hiragana),
            // である, ではない
            Pos::LightVerb | Pos::LightAdjective if matches!(word.normal, "有る" | "無い") => {
                (last.text == "で" && last.pos == Pos::Auxiliary)
                    || (at > 1 && words[at - 2].text == "で" && last.text == "は")
                    || (word.normal == "無い" && inflects)
            }
            _ => false,
        };
        if !belongs {
            break;
        }
        (last, count) = (word, at + 1);
    }
    count
}
