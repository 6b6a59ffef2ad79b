//! The search-ad paper's method (Baba et al. 2015), from sentences to paired candidates.

mod draft;

use std::ops::RangeInclusive;

use hikifuda_adset::{Ad, Line, Network, Node};
use hikifuda_morph::{Analyzer, Units};
use hikifuda_network::{PAPER_THRESHOLD, SentenceNetwork, Weights};
use hikifuda_source::Document;
use hikifuda_synonym::Vectors;
use hikifuda_title::PaperTitles;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;
use crate::ads::require_japanese;
use draft::Draft;

/// The method of Baba et al. (2015), with the paper's settings as defaults.
///
/// It lists every candidate for a person to choose from. Most are not usable, some change a fact,
/// and none is checked against a platform's rules.
///
/// ```
/// use hikifuda::{Analyzer, Document, PaperMethod};
///
/// let listing = Document::from_listing("悩みを打ち明けられる。")?;
/// let ad = PaperMethod::default().write(&Analyzer::installed()?, &listing, None)?;
/// assert_eq!(ad.headlines[1].text, "打ち明けられる悩み");
/// assert_eq!(ad.descriptions[ad.pairs[1][1]].text, "悩みを打ち明けられる。");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PaperMethod {
    /// What a sentence's vector holds for each noun: whether it occurs.
    pub weights: Weights,
    /// θ, the least cosine that links two sentences: 0.2.
    pub threshold: f64,
    /// M, how many of the most linked sentences are used: 50.
    pub sentences: usize,
    /// N, how many of its nearest nouns each noun is swapped for, if there are vectors: 3.
    pub neighbours: usize,
    /// The most characters in a description: 38.
    pub description_length: usize,
    /// A title's length in characters, before 体言止め: 10 to 15.
    pub title_length: RangeInclusive<usize>,
    /// Whether titles are also turned to end in a noun (体言止め): they are.
    pub nominalize: bool,
    /// Whether to fill [`Ad::network`] with the M sentences: no.
    pub show_work: bool,
}

impl Default for PaperMethod {
    fn default() -> Self {
        let PaperTitles { length, nominalize } = PaperTitles::default();
        Self {
            weights: Weights::Binary,
            threshold: PAPER_THRESHOLD,
            sentences: 50,
            neighbours: 3,
            description_length: 38,
            title_length: length,
            nominalize,
            show_work: false,
        }
    }
}

/// Distinct lines, each with the sentence that it came from.
#[derive(Default)]
struct Lines {
    lines: Vec<Line>,
    sentences: Vec<usize>,
    seen: FxHashSet<String>,
}

impl Lines {
    fn add(&mut self, sentence: usize, lines: impl IntoIterator<Item = Line>) {
        for line in lines.into_iter().filter(|line| self.seen.insert(line.text.clone())) {
            self.lines.push(line);
            self.sentences.push(sentence);
        }
    }
}

impl PaperMethod {
    /// Lists a document's titles and descriptions: the source's own by the rank of their sentence,
    /// then those with a swapped noun. A line's score is its sentence's degree.
    ///
    /// # Errors
    /// If the document holds no Japanese, or the dictionary or the vectors turn out to be damaged.
    pub fn write(
        &self,
        analyzer: &Analyzer,
        document: &Document,
        vectors: Option<&Vectors>,
    ) -> Result<Ad, Error> {
        require_japanese(document)?;
        // Of Sudachi's three units, the shortest are the nearest to IPADIC's.
        let analyzer = analyzer.with_units(Units::Short);
        let drafts = document.sentences.iter().map(|sentence| Draft::new(&analyzer, sentence));
        let drafts = drafts.collect::<Result<Vec<_>, _>>()?;
        let network =
            SentenceNetwork::new(drafts.iter().map(Draft::nouns), self.weights, self.threshold);
        let mut top = network.ranking();
        top.truncate(self.sentences);

        let cutter = PaperTitles { length: self.title_length.clone(), nominalize: self.nominalize };
        let (mut titles, mut descriptions) = (Lines::default(), Lines::default());
        let mut add = |index: usize, swap| {
            let score = network.degrees()[index] as f32;
            let scored = |line| Line { score, ..line };
            let draft = &drafts[index];
            titles.add(index, draft.titles(&cutter, swap).into_iter().map(scored));
            descriptions.add(index, draft.description(self.description_length, swap).map(scored));
        };
        top.iter().for_each(|&index| add(index, None));
        if let Some(vectors) = vectors {
            let slots =
                |&index: &usize| drafts[index].slots(vectors).map(move |slot| (index, slot));
            let slots: Vec<_> = top.iter().flat_map(slots).collect();
            let mut queries: Vec<_> = slots.iter().map(|(_, (_, key))| *key).collect();
            queries.sort_unstable();
            queries.dedup();
            let nearest = vectors.nearest_nouns(&analyzer, &queries, self.neighbours)?;
            let nearest: FxHashMap<_, _> = queries.into_iter().zip(nearest).collect();
            for (index, (at, key)) in slots {
                nearest[key].iter().for_each(|neighbour| add(index, Some((at, neighbour.word))));
            }
        }

        let mut notes = vec![
            "the paper's method lists unchecked candidates: some are cut mid-phrase or change a fact".to_owned(),
        ];
        if descriptions.lines.is_empty() {
            notes.push(format!("no top sentence fits in {} characters", self.description_length));
        }
        Ok(Ad {
            pairs: pairs(&network, &titles.sentences, &descriptions.sentences),
            network: self.show_work.then(|| drawing(&network, document, top)),
            headlines: titles.lines,
            descriptions: descriptions.lines,
            notes,
            ..Ad::default()
        })
    }
}

/// Gives each title its own sentence as a description, or the most similar one that fits.
fn pairs(network: &SentenceNetwork, titles: &[usize], descriptions: &[usize]) -> Vec<[usize; 2]> {
    let best = |sentence: usize| {
        let closeness = |&at: &usize| {
            (descriptions[at] == sentence, network.similarity(sentence, descriptions[at]))
        };
        // The last of equals wins, so the list is read backwards to favour the source's own words.
        (0..descriptions.len())
            .rev()
            .map(|at| (closeness(&at), at))
            .max_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
    };
    let mut known = FxHashMap::default();
    let pair = |(title, &sentence): (usize, &usize)| {
        known.entry(sentence).or_insert_with(|| best(sentence)).map(|(_, at)| [title, at])
    };
    titles.iter().enumerate().filter_map(pair).collect()
}

fn drawing(network: &SentenceNetwork, document: &Document, mut shown: Vec<usize>) -> Network {
    shown.sort_unstable();
    let node = |&index: &usize| {
        let sentence = &document.sentences[index];
        Node { text: sentence.text.clone(), source: sentence.source() }
    };
    let position = |index| shown.partition_point(|&other| other < index);
    let graph = network.graph(shown.iter().copied());
    Network {
        nodes: shown.iter().map(node).collect(),
        edges: graph.edges().map(|ends| ends.map(position)).collect(),
    }
}
