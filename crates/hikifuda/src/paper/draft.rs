//! One analysed sentence, and the lines that it gives with or without a swapped noun.

use std::ops::Range;

use hikifuda_adset::{Line, Swap};
use hikifuda_morph::{Analyzer, Error, Morpheme};
use hikifuda_platform::width;
use hikifuda_source::Sentence;
use hikifuda_synonym::Vectors;
use hikifuda_title::{IpadicTag, PaperTitles};

/// A word's index, and the word that takes its place.
type Replacement<'a> = Option<(usize, &'a str)>;

pub(super) struct Draft<'a> {
    sentence: &'a Sentence,
    words: Vec<Morpheme<'a>>,
    tags: Vec<IpadicTag>,
    length: usize,
}

impl<'a> Draft<'a> {
    pub fn new(analyzer: &Analyzer, sentence: &'a Sentence) -> Result<Self, Error> {
        let words = analyzer.analyze(&sentence.text)?;
        Ok(Self {
            sentence,
            tags: IpadicTag::of(&words),
            words,
            length: sentence.text.chars().count(),
        })
    }

    pub fn nouns(&self) -> impl Iterator<Item = &str> {
        self.words
            .iter()
            .zip(&self.tags)
            .filter(|(_, tag)| tag.is_noun())
            .map(|(word, _)| word.surface)
    }

    /// The index and the key of each independent noun that has a vector.
    pub fn slots(&self, vectors: &Vectors) -> impl Iterator<Item = (usize, &str)> {
        let nouns = (0..self.words.len()).filter(|&at| self.tags[at] == IpadicTag::Noun);
        nouns.filter_map(|at| Some((at, vectors.key(&self.words[at])?)))
    }

    pub fn description(&self, longest: usize, swap: Replacement<'_>) -> Option<Line> {
        let length = swap.map_or(self.length, |(at, new)| {
            self.length + new.chars().count() - self.words[at].surface.chars().count()
        });
        (length <= longest).then(|| self.line(std::iter::once(0..self.words.len()), swap))
    }

    /// With a swap, only the titles that hold the new word: the others are the sentence's own.
    pub fn titles(&self, cutter: &PaperTitles, swap: Replacement<'_>) -> Vec<Line> {
        let Some((at, new)) = swap else {
            let titles = cutter.cut(&self.words, &self.tags);
            return titles.into_iter().map(|title| self.line(title.runs, None)).collect();
        };
        let reach = *cutter.length.end();
        let near = at.saturating_sub(reach)
            ..self.words.len().min(at.saturating_add(reach).saturating_add(1));
        let mut words = self.words[near.clone()].to_vec();
        words[at - near.start].surface = new;
        let shifted = |run: Range<usize>| run.start + near.start..run.end + near.start;
        let titles = cutter.cut(&words, &self.tags[near.clone()]).into_iter();
        titles
            .filter(|title| title.runs.iter().any(|run| run.contains(&(at - near.start))))
            .map(|title| self.line(title.runs.into_iter().map(shifted), swap))
            .collect()
    }

    fn line(&self, runs: impl IntoIterator<Item = Range<usize>>, swap: Replacement<'_>) -> Line {
        let mut line = Line::default();
        for run in runs {
            let bytes = self.words[run.start].start..self.words[run.end - 1].end();
            line.source.extend(self.sentence.spans(bytes));
            for (at, word) in run.clone().zip(&self.words[run]) {
                match swap.filter(|swap| swap.0 == at) {
                    Some((_, new)) => {
                        let start = line.text.chars().count();
                        let span = [start, start + new.chars().count()];
                        line.swaps.push(Swap {
                            from: word.surface.to_owned(),
                            to: new.to_owned(),
                            span,
                        });
                        line.text.push_str(new);
                    }
                    None => line.text.push_str(word.surface),
                }
            }
        }
        Line { width: width(&line.text), ..line }
    }
}
