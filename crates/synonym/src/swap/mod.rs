//! Word swaps that keep a line's meaning.

mod action;
mod groups;
mod site;
mod vetted;

use std::ops::Range;

use hikifuda_morph::{Analyzer, Conjugation, Morpheme, Pos, Units, is_hiragana};
use rustc_hash::FxHashMap;

use crate::vectors::{cosine, dot, unit_scale};
use crate::{Error, Vectors};
use action::Shape;
use groups::Member;
use site::Site;
use vetted::{Class, LONGEST, Vetted, key};

/// How many of a word's nearest neighbours count as a witness.
const NEIGHBOURS: usize = 3;
/// A word that is this much further from the rest of the line than the old one has another sense.
const OTHER_SENSE: f32 = 0.08;

/// Finds words that can replace others without changing what a line says.
#[derive(Debug)]
pub struct Thesaurus {
    analyzer: Analyzer,
    vetted: Vetted,
}

/// What is known about the text that the lines come from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The source's sentences. A synonym that they use is known to suit the product.
    pub sentences: &'a [&'a str],
    /// Words to bring in where a synonym stands. They are never swapped out.
    pub keywords: &'a [&'a str],
    /// Names, no part of which is swapped.
    pub protected: &'a [&'a str],
    /// Vectors, which vouch for more of the dictionary's synonyms and rank all by the line's other words.
    pub vectors: Option<&'a Vectors>,
}

/// Why a swap is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The built-in table lists it for such a place.
    Vetted,
    /// The dictionary groups the two words, and the new one is a keyword.
    Keyword,
    /// The dictionary groups the two words, one is short for the other, and the source uses both.
    Source,
    /// The dictionary groups the two words, each is among the other's nearest neighbours, and the new
    /// one is the commoner.
    Neighbour,
}

/// One way to reword a line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// The bytes of the line to replace.
    pub bytes: Range<usize>,
    /// What replaces them, inflected to fit.
    pub replacement: String,
    /// Why it is trusted.
    pub evidence: Evidence,
    /// Whether it brings in a keyword.
    pub adds_keyword: bool,
    /// About 1 for a first choice, and less for a later one or one that suits the line less.
    pub score: f32,
}

impl Alternative {
    /// The reworded line. `line` must be the one that this was found in.
    pub fn apply(&self, line: &str) -> String {
        [&line[..self.bytes.start], &self.replacement, &line[self.bytes.end..]].concat()
    }
}

impl Thesaurus {
    /// Reads the built-in table with `analyzer`, in a few milliseconds.
    ///
    /// # Errors
    /// If the dictionary is damaged.
    pub fn new(analyzer: &Analyzer) -> Result<Self, Error> {
        let analyzer = analyzer.with_units(Units::Long);
        Ok(Self { vetted: Vetted::new(&analyzer)?, analyzer })
    }

    /// The safe swaps of each line: first those that bring in a keyword, then by falling score.
    ///
    /// Give all the lines of a source at once, as the vectors are searched for all together.
    ///
    /// # Errors
    /// If the dictionary or the vectors turn out to be damaged.
    pub fn swaps(
        &self,
        lines: &[&str],
        context: &Context<'_>,
    ) -> Result<Vec<Vec<Alternative>>, Error> {
        let analysed = lines.iter().map(|line| self.analyzer.analyze(line));
        let analysed = analysed.collect::<Result<Vec<_>, _>>()?;
        let witnessed = self.witnessed(&analysed, context)?;
        let swaps = |(text, words): (&&str, &Vec<Morpheme<'_>>)| {
            let mut search = Search { text, words, context, found: Vec::new() };
            for start in 0..words.len() {
                for end in start + 1..=words.len().min(start + LONGEST) {
                    search.vetted(&self.vetted, &Site { line: words, words: start..end });
                }
                let synonyms = witnessed.get(words[start].normal()).map_or(&[][..], Vec::as_slice);
                search.witnessed(synonyms, &Site { line: words, words: start..start + 1 });
            }
            search.finish()
        };
        Ok(lines.iter().zip(&analysed).map(swaps).collect())
    }

    /// For the normal form of each noun in the lines, its synonyms that have a witness.
    fn witnessed(
        &self,
        lines: &[Vec<Morpheme<'_>>],
        context: &Context<'_>,
    ) -> Result<FxHashMap<String, Vec<(Member, Evidence)>>, Error> {
        let analyzer = &self.analyzer;
        let is_open = |member: &Member| !self.vetted.forbids(&member.normal);
        let members = |words: &mut dyn Iterator<Item = &Morpheme<'_>>| {
            let mut seen = rustc_hash::FxHashSet::default();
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
            if noun.is_synonym_of(other) && is_open(other) && !are_contrasted(noun, other) {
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
            // The rarer of two synonyms tends to say something narrower: 責任 → 責務. And a normal
            // form with both kanji and kana is often not how people write: 遣る気.
            let is_plain = |word: &str| {
                vectors.vocabulary.id(word) < vectors.vocabulary.id(key)
                    && !word.contains(is_hiragana)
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

/// The search for one line's swaps.
struct Search<'a> {
    text: &'a str,
    words: &'a [Morpheme<'a>],
    context: &'a Context<'a>,
    found: Vec<Alternative>,
}

impl Search<'_> {
    fn vetted(&mut self, table: &Vetted, site: &Site<'_>) {
        let (words, bytes) = (&self.words[site.words.clone()], site.bytes());
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        for is_action in [true, false] {
            let key = key(words, if is_action { Class::Action } else { Class::Noun });
            for rule in table.rules(&key).filter(|rule| (rule.class == Class::Action) == is_action)
            {
                if !site.stands_as(rule.class) || !rule.holds(self.text, before, after) {
                    continue;
                }
                let old = rule.from.iter().find(|word| word.key == key);
                let shape = old.filter(|_| is_action).map(|old| Shape::of(site, old));
                for (rank, new) in rule.to.iter().filter(|new| new.key != key).enumerate() {
                    let swap = match &shape {
                        None => Some((bytes.clone(), new.text.to_owned())),
                        Some(shape) => shape
                            .as_ref()
                            .and_then(|shape| Some((shape.bytes.clone(), shape.fill(new)?))),
                    };
                    // A verb's stem is its dictionary form without the last kana.
                    let is_verb = new.conjugation != Conjugation::None;
                    let stem = if is_verb {
                        &new.text[..new.text.len() - 'る'.len_utf8()]
                    } else {
                        new.text
                    };
                    if let Some((bytes, text)) =
                        swap.filter(|_| !before.contains(stem) && !after.contains(stem))
                    {
                        self.add(
                            site,
                            bytes,
                            text,
                            &new.key,
                            Evidence::Vetted,
                            1.0 - 0.1 * rank as f32,
                        );
                    }
                }
            }
        }
    }

    fn witnessed(&mut self, synonyms: &[(Member, Evidence)], site: &Site<'_>) {
        for (new, evidence) in synonyms {
            let is_new = !self.words.iter().any(|word| word.normal() == new.normal);
            if is_new && site.last().pos.is_common_noun() && site.stands_as(Class::Noun) {
                self.add(site, site.bytes(), new.text.clone(), &new.normal, *evidence, 0.7);
            }
        }
    }

    fn add(
        &mut self,
        site: &Site<'_>,
        bytes: Range<usize>,
        replacement: String,
        key: &str,
        evidence: Evidence,
        score: f32,
    ) {
        let Context { keywords, protected, .. } = self.context;
        let is_touched = |name: &&str| {
            self.text
                .match_indices(name)
                .any(|(at, _)| at < bytes.end && bytes.start < at + name.len())
        };
        let is_name = self.words[site.words.clone()].iter().any(|word| word.pos.is_name());
        let fit = self.fit(site, key);
        let has_other_sense =
            fit < -OTHER_SENSE && matches!(evidence, Evidence::Source | Evidence::Neighbour);
        if is_name
            || has_other_sense
            || site.is_quoted()
            || protected.iter().chain(*keywords).any(is_touched)
        {
            return;
        }
        let mut swap =
            Alternative { bytes, replacement, evidence, adds_keyword: false, score: score + fit };
        let reworded = swap.apply(self.text);
        swap.adds_keyword =
            keywords.iter().any(|word| reworded.contains(word) && !self.text.contains(word));
        self.found.push(swap);
    }

    /// How much nearer the new word is than the old to the line's other words. 0 without vectors.
    fn fit(&self, site: &Site<'_>, new: &str) -> f32 {
        let fit = |vectors: &Vectors| {
            let vector = |word| vectors.vector(vectors.key(word)?);
            let (old, new) = (vector(&self.words[site.words.start])?, vectors.vector(new)?);
            let mut around = vec![0.0; vectors.dimensions()];
            let others = self.words[..site.words.start].iter().chain(&self.words[site.words.end..]);
            for other in
                others.filter(|word| word.pos.is_noun() || word.pos == Pos::Verb).filter_map(vector)
            {
                let scale = unit_scale(dot(other, other));
                around.iter_mut().zip(other).for_each(|(sum, value)| *sum += value * scale);
            }
            Some(cosine(new, &around) - cosine(old, &around)).filter(|fit| fit.is_finite())
        };
        self.context.vectors.and_then(fit).unwrap_or(0.0)
    }

    fn finish(mut self) -> Vec<Alternative> {
        self.found
            .sort_by(|a, b| b.adds_keyword.cmp(&a.adds_keyword).then(b.score.total_cmp(&a.score)));
        let mut seen = rustc_hash::FxHashSet::default();
        self.found.retain(|swap| seen.insert(swap.apply(self.text)));
        self.found
    }
}
