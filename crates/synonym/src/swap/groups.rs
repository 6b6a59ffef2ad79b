//! Swaps from the dictionary's synonym groups.
//!
//! A group mixes senses (履歴, 職歴), registers (今, ナウ) and kinds of thing (パート, アルバイト), so
//! sharing one is never enough. The new word also needs a witness: the user's keywords, the source
//! itself, or the vectors.

use hikifuda_morph::{Analyzer, Morpheme, Pos, is_kanji, is_katakana};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Evidence, Thesaurus};
use crate::{Error, Vectors};

/// How many of a word's nearest neighbours count as a witness.
const NEIGHBOURS: usize = 3;

/// A noun that the dictionary puts in a synonym group.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub text: String,
    pub normal: String,
    reading: String,
    pos: Pos,
    groups: Vec<i32>,
}

impl Member {
    /// `None` for a name, a number, a counter or a word with no synonyms.
    fn of(analyzer: &Analyzer, word: &Morpheme<'_>) -> Result<Option<Self>, Error> {
        if !matches!(word.pos, Pos::Noun | Pos::VerbalNoun) || word.surface.is_ascii() {
            return Ok(None);
        }
        let entry = analyzer.entry(word)?.filter(|entry| !entry.synonym_groups().is_empty());
        Ok(entry.map(|entry| Self {
            text: word.surface.to_owned(),
            normal: word.normal().to_owned(),
            reading: entry.reading().to_owned(),
            pos: word.pos,
            groups: entry.synonym_groups().to_vec(),
        }))
    }

    /// The member that `text` is, if it is one word.
    fn named(analyzer: &Analyzer, text: &str) -> Result<Option<Self>, Error> {
        match &analyzer.analyze(text)?[..] {
            [word] => Self::of(analyzer, word),
            _ => Ok(None),
        }
    }

    /// Whether they share a group and a part of speech, and are not one word spelled twice.
    fn is_synonym_of(&self, other: &Self) -> bool {
        let sound = |word: &Self| word.reading.replace(['ー', 'ッ'], "");
        self.pos == other.pos
            && self.groups.iter().any(|group| other.groups.contains(group))
            && self.normal != other.normal
            && sound(self) != sound(other)
    }

    fn has_one_sense(&self) -> bool {
        self.groups.len() == 1
    }

    /// Whether one is the other cut short: 就活 and 就職活動, サムネ and サムネイル.
    fn abbreviates(&self, other: &Self) -> bool {
        let is_cut_from = |short: &str, long: &str| {
            let mut rest = long.chars();
            short.chars().count() > 1
                && short.chars().next() == long.chars().next()
                && short.chars().all(|c| rest.any(|other| other == c))
        };
        is_cut_from(&self.normal, &other.normal) || is_cut_from(&other.normal, &self.normal)
    }
}

impl Thesaurus {
    /// For the normal form of each noun in the lines, its synonyms that have a witness.
    pub(super) fn witnessed(
        &self,
        lines: &[Vec<Morpheme<'_>>],
        context: &Context<'_>,
    ) -> Result<FxHashMap<String, Vec<(Member, Evidence)>>, Error> {
        let analyzer = &self.analyzer;
        let is_open = |member: &Member| !self.vetted.forbids(&member.normal);
        let members = |words: &mut dyn Iterator<Item = &Morpheme<'_>>| {
            let mut seen = FxHashSet::default();
            let distinct = words
                .filter(|word| word.pos.is_common_noun() && seen.insert(word.normal().to_owned()));
            let members = distinct.filter_map(|word| Member::of(analyzer, word).transpose());
            members
                .filter(|member| member.as_ref().map_or(true, is_open))
                .collect::<Result<Vec<_>, _>>()
        };
        let nouns = members(&mut lines.iter().flatten())?;
        let keywords =
            context.keywords.iter().filter_map(|word| Member::named(analyzer, word).transpose());
        let keywords = keywords.collect::<Result<Vec<_>, _>>()?;
        let sentences = context.sentences.iter().map(|sentence| analyzer.analyze(sentence));
        let in_source = members(&mut sentences.collect::<Result<Vec<_>, _>>()?.iter().flatten())?;
        // The table has the last word on the words that it lists.
        let unlisted: Vec<_> =
            nouns.iter().filter(|noun| self.vetted.rules(&noun.normal).next().is_none()).collect();
        // A source that names both in one breath means two things: 保守と点検.
        let are_contrasted = |a: &Member, b: &Member| {
            let (long, short) = if a.text.len() > b.text.len() { (a, b) } else { (b, a) };
            let holds_both = |text: &&str| {
                text.contains(&long.text) && text.replace(&long.text, "").contains(&short.text)
            };
            context.sentences.iter().any(holds_both)
        };

        let mut found = FxHashMap::<_, Vec<_>>::default();
        let mut offer = |noun: &Member, other: &Member, evidence| {
            let is_clear = evidence == Evidence::Keyword
                || [noun, other].iter().all(|word| !self.vetted.is_ambiguous(&word.normal));
            if noun.is_synonym_of(other)
                && is_clear
                && is_open(other)
                && !are_contrasted(noun, other)
            {
                found.entry(noun.normal.clone()).or_default().push((other.clone(), evidence));
            }
        };
        for noun in &nouns {
            keywords.iter().for_each(|keyword| offer(noun, keyword, Evidence::Keyword));
        }
        for noun in unlisted.iter().filter(|noun| noun.has_one_sense()) {
            let fits = |other: &&Member| other.has_one_sense() && noun.abbreviates(other);
            in_source.iter().filter(fits).for_each(|other| offer(noun, other, Evidence::Source));
        }
        if let Some(vectors) = context.vectors {
            for (noun, other) in self.mutual_neighbours(vectors, &unlisted)? {
                offer(noun, &other, Evidence::Neighbour);
            }
        }
        Ok(found)
    }

    /// The synonyms that are among a noun's nearest neighbours, and have it among theirs.
    fn mutual_neighbours<'a>(
        &self,
        vectors: &Vectors,
        nouns: &[&'a Member],
    ) -> Result<Vec<(&'a Member, Member)>, Error> {
        let filed = |&noun: &&'a Member| {
            let key =
                [&noun.normal, &noun.text].into_iter().find(|key| vectors.vector(key).is_some())?;
            Some((noun, key.as_str()))
        };
        let (nouns, keys): (Vec<_>, Vec<_>) = nouns.iter().filter_map(filed).unzip();
        let (mut pairs, mut others) = (Vec::new(), Vec::new());
        for ((noun, key), nearest) in
            nouns.into_iter().zip(&keys).zip(vectors.nearest(&keys, NEIGHBOURS)?)
        {
            // The rarer of two synonyms tends to say something narrower (責任 → 責務), and a change
            // of script is a change of register (デスク → 机).
            let is_plain = |word: &str| {
                let share = |script: fn(char) -> bool| word.chars().chain(key.chars()).all(script);
                vectors.vocabulary.id(word) < vectors.vocabulary.id(key)
                    && (share(is_kanji) || share(is_katakana))
            };
            for neighbour in nearest.into_iter().filter(|neighbour| is_plain(neighbour.word)) {
                let other = Member::named(&self.analyzer, neighbour.word)?;
                if let Some(other) = other.filter(|other| noun.is_synonym_of(other)) {
                    pairs.push((noun, *key, other));
                    others.push(neighbour.word);
                }
            }
        }
        let answers = pairs.into_iter().zip(vectors.nearest(&others, NEIGHBOURS)?);
        let mutual =
            answers.filter(|((_, key, _), nearest)| nearest.iter().any(|near| near.word == *key));
        Ok(mutual.map(|((noun, _, other), _)| (noun, other)).collect())
    }
}
