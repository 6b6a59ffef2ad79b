//! Morphemes as a copywriter counts words: a name, a quotation or a run of Latin words is one.

use hikifuda_morph::{Conjugation, Form, Morpheme, Pos};

use super::{Class, Passage};

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
    pub pos: Pos,
    pub conjugation: Conjugation,
    pub form: Form,
    pub lemma: &'a str,
    pub normal: &'a str,
    pub class: Class,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it can be part of a compound noun.
    pub fn is_nominal(&self) -> bool {
        use Pos::*;
        self.pos.is_noun()
            || matches!(
                self.pos,
                Pronoun
                    | NaAdjective
                    | Prefix
                    | Letter
                    | NounSuffix
                    | VerbalSuffix
                    | CounterSuffix
                    | NaSuffix
            )
    }

    /// Whether it names a thing, so that two lines which share it are about the same thing.
    pub fn is_term(&self) -> bool {
        (self.pos.is_noun() || self.pos == Pos::Verb) && !self.class.any(Class::EMPTY | Class::NAME)
    }

    /// A 五段 verb's potential form, which the dictionary files under the plain verb: 遊べる under 遊ぶ.
    pub fn is_potential(&self) -> bool {
        self.pos.is_verb()
            && self.conjugation == Conjugation::Ichidan
            && Conjugation::Godan.inflect(self.normal, Form::Conditional).is_some_and(|stem| {
                let ending = stem.chars().next_back().unwrap_or_default();
                self.lemma.strip_suffix('る').is_some_and(|own| own.ends_with(ending))
                    && !(ending == 'れ' && self.normal.ends_with("れる"))
            })
    }
}

const QUOTES: [(&str, &str); 6] =
    [("「", "」"), ("『", "』"), ("“", "”"), ("\"", "\""), ("【", "】"), ("《", "》")];

/// Symbols that stand inside a noun: Wi-Fi, 1～6人, 追加・削除.
const JOINERS: &str = "・･/／&＆+＋-.．%％〜～~¥￥'’×#＃℃,";

pub fn words<'a>(passage: &'a Passage, morphemes: &'a [Morpheme<'a>]) -> Vec<Word<'a>> {
    let text = passage.text.as_str();
    let mut words = Vec::with_capacity(morphemes.len());
    let mut at = 0;
    while let Some(first) = morphemes.get(at) {
        let (count, class) = unit(passage, &morphemes[at..]);
        let range = first.start..morphemes[at + count - 1].end();
        let (lemma, normal) = (first.lemma(), first.normal());
        let mut word = Word {
            text: &text[range.clone()],
            start: first.start,
            pos: first.pos,
            conjugation: first.conjugation,
            form: first.form,
            lemma,
            normal,
            class,
        };
        if count > 1 || !class.is_empty() {
            (word.pos, word.conjugation, word.form) =
                (Pos::ProperNoun, Conjugation::None, Form::None);
            (word.lemma, word.normal) = (word.text, word.text);
        } else if !first.pos.is_particle() && !first.pos.is_mark() && first.pos != Pos::Auxiliary {
            word.class = Class::of_word(normal)
                | if lemma == normal { Class::empty() } else { Class::of_word(lemma) };
        }
        // Sudachi reads some potential verbs as orders: 学べ/ます.
        if word.form == Form::Imperative
            && morphemes.get(at + 1).is_some_and(|next| next.normal() == "ます")
        {
            word.form = Form::Conditional;
        }
        // 本アプリ is the product, but 本を読む is a book.
        if word.text == "本" && !morphemes.get(at + 1).is_some_and(|next| next.pos.is_noun()) {
            word.class -= Class::SELF;
        }
        word.class.set(
            Class::NUMBER,
            word.pos == Pos::Numeral || word.text.starts_with(|c: char| c.is_ascii_digit()),
        );
        if matches!(
            word.pos,
            Pos::Symbol | Pos::Open | Pos::Close | Pos::Space | Pos::Period | Pos::Comma
        ) {
            let inside = words.last().is_some_and(Word::is_nominal) && at + 1 < morphemes.len();
            match word.pos {
                Pos::Comma => {}
                Pos::Period if !inside || word.text != "." => {}
                _ if JOINERS.contains(word.text) => word.pos = Pos::Letter,
                _ => word.class |= Class::ODD,
            }
        }
        words.push(word);
        at += count;
    }
    for (start, class) in Class::strings_in(text) {
        let holder = words.partition_point(|word| word.start <= start) - 1;
        if !words[holder].class.any(Class::NAME) {
            words[holder].class |= class;
        }
    }
    words
}

/// How many of the leading morphemes make one word, and the class that this gives it.
fn unit(passage: &Passage, morphemes: &[Morpheme<'_>]) -> (usize, Class) {
    let first = &morphemes[0];
    let name_at = |morpheme: &Morpheme<'_>| {
        passage.names.iter().find(|name| name.start < morpheme.end() && morpheme.start < name.end)
    };
    if let Some((_, close)) = QUOTES.iter().find(|(open, _)| *open == first.surface)
        && let Some(inner) = morphemes[1..].iter().position(|morpheme| morpheme.surface == *close)
    {
        let whole = first.end()..morphemes[inner + 1].start;
        return (
            inner + 2,
            if passage.names.contains(&whole) {
                Class::QUOTED | Class::NAME
            } else {
                Class::QUOTED
            },
        );
    }
    if let Some(name) = name_at(first) {
        return (
            morphemes.iter().take_while(|morpheme| morpheme.start < name.end).count(),
            Class::NAME,
        );
    }
    let is_latin = |morpheme: &&Morpheme<'_>| {
        morpheme.surface.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
            && name_at(morpheme).is_none()
    };
    (morphemes.iter().take_while(is_latin).count().max(1), Class::empty())
}
