//! What makes a word a company's own.

use std::borrow::Cow;

use hikifuda_morph::Analyzer;
use hikifuda_pieces::Tokenizer;

use crate::names::{self, Phrases};
use crate::term::{Kind, is_formal};
use crate::usage::{Line, count_terms, read_terms};
use crate::{Corpus, Error, Lexicon, Word};

/// The company's counts are mixed with this many words of ordinary text.
const PSEUDO_COUNTS: f32 = 1000.0;
/// The corpus's counts are mixed with this many words drawn by the dictionary's estimate.
const BACKGROUND_COUNTS: f32 = 5000.0;
/// Past this probability, being rarer makes a word no more characteristic.
const RAREST: f32 = 5e-5;
/// A word that the company uses only this much more than others do is no sign of it.
const SLIGHT_LIFT: f32 = 0.5;
/// A name belongs to the company that accounts for this share of its uses.
const OWNER_SHARE: f32 = 0.7;

/// Whom a slogan is rewritten for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target<'a> {
    /// A company of the training corpus, by number.
    Company(usize),
    /// Any company, by plain text about it: a listing, a page's text or a list of words.
    About(&'a str),
    /// No company: the language model is not steered.
    Nobody,
}

/// A company's text and its counts beside everyone's. Counts are by word family.
pub(crate) struct Profile<'a> {
    pub lexicon: Cow<'a, Lexicon>,
    pub lines: Cow<'a, [Line]>,
    /// Its number, if the model was trained on it.
    pub company: Option<usize>,
    pub other_names: Phrases,
    /// For each word, the log of how much likelier the company's text makes it.
    pub lift: Vec<f32>,
    own_name: Option<&'a str>,
    own: Vec<u32>,
    all: Vec<u32>,
    /// The most uses by any one other company.
    rival: Vec<u32>,
    /// The family of the name that an about text keeps repeating.
    subject: Option<u32>,
    /// The words in the company's text, and in the corpus.
    size: f32,
    corpus_size: f32,
}

impl<'a> Profile<'a> {
    pub fn new(
        target: Target,
        corpus: &'a Corpus,
        analyzer: &Analyzer,
        tokenizer: &Tokenizer,
    ) -> Result<Self, Error> {
        let companies = corpus.companies();
        let mut lexicon = Cow::Borrowed(corpus.lexicon());
        let (lines, company, known_as) = match target {
            Target::Company(at) if at >= companies.len() => return Err(Error::UnknownCompany(at)),
            Target::Company(at) => (Cow::Borrowed(corpus.lines_of(at)), Some(at), Some(at)),
            Target::About(text) => {
                let lines = read_about(text, lexicon.to_mut(), analyzer, tokenizer)?;
                (Cow::Owned(lines), None, names::subject(text, companies))
            }
            Target::Nobody => (Cow::Borrowed(&[][..]), None, None),
        };
        let own = count_families(&lines, &lexicon);
        let all = count_families(corpus.lines(), &lexicon);
        let mut rival = vec![0; own.len()];
        for other in (0..companies.len()).filter(|&other| Some(other) != known_as) {
            let mut families: Vec<usize> = families(corpus.lines_of(other), &lexicon).collect();
            families.sort_unstable();
            for uses in families.chunk_by(PartialEq::eq) {
                rival[uses[0]] = rival[uses[0]].max(uses.len() as u32);
            }
        }
        let names =
            lexicon.words().iter().filter(|word| word.kind == Kind::Name).map(|word| word.family);
        let subject = names
            .max_by_key(|&family| own[family as usize])
            .filter(|&family| own[family as usize] >= 2);
        let mut profile = Self {
            other_names: Phrases::of_others(companies, known_as),
            own_name: known_as.map(|at| companies[at].as_str()),
            subject: subject.filter(|_| company.is_none()),
            size: own.iter().sum::<u32>() as f32,
            corpus_size: all.iter().sum::<u32>() as f32,
            lift: Vec::new(),
            lexicon,
            lines,
            company,
            own,
            all,
            rival,
        };
        let lift = |word: &Word| profile.lift_over(word, profile.probability(word));
        profile.lift = profile.lexicon.words().iter().map(lift).collect();
        Ok(profile)
    }

    /// How often the company uses the word, in any form.
    pub fn uses(&self, word: &Word) -> f32 {
        self.own[word.family as usize] as f32
    }

    /// Whether the word stands for its family, and could be proposed.
    pub fn is_headword(&self, place: usize) -> bool {
        let word = &self.lexicon.words()[place];
        word.family as usize == place
            && !self.is_others_name(&word.text, word.kind, Some(word.family))
    }

    /// The word's probability, in any form, when the company is not known.
    pub fn probability(&self, word: &Word) -> f32 {
        let background = self.lexicon.words()[word.family as usize].background.max(word.background);
        (self.all[word.family as usize] as f32 + BACKGROUND_COUNTS * background.exp())
            / (self.corpus_size + BACKGROUND_COUNTS)
    }

    /// The lift of a word that the company keeps using; little for a word that it used once, unless
    /// its text is so short that every word was chosen.
    pub fn signature(&self, place: usize) -> f32 {
        let word = &self.lexicon.words()[place];
        let uses = self.uses(word);
        if uses == 0.0 || is_formal(&self.lexicon.words()[word.family as usize].text) {
            return 0.0;
        }
        let lift = self.lift_over(word, self.probability(word).max(RAREST));
        (lift - SLIGHT_LIFT).max(0.0) * uses / (uses + (self.size / 60.0).min(3.0))
    }

    fn lift_over(&self, word: &Word, probability: f32) -> f32 {
        (self.uses(word) / (PSEUDO_COUNTS * probability)).ln_1p()
            - (self.size / PSEUDO_COUNTS).ln_1p()
    }

    /// From 0 to 1, how plainly a word belongs to some other business. With no corpus to tell,
    /// a rare word that the company never uses is taken to.
    pub fn foreignness(&self, family: Option<u32>) -> f32 {
        let Some(family) = family.map(|family| family as usize) else { return 0.6 };
        if self.own[family] > 0 && self.lift[family] > 0.0 {
            0.0
        } else if self.all[family] >= 3 {
            self.rival[family] as f32 / (self.all[family] as f32 + 2.0)
        } else {
            ((-8.0 - self.lexicon.words()[family].background) / 6.0).clamp(0.0, 0.6)
        }
    }

    /// Whether a word names some other company, or its product, or a person.
    pub fn is_others_name(&self, text: &str, kind: Kind, family: Option<u32>) -> bool {
        if self.other_names.count_in(text) > 0 {
            return true;
        }
        if self.own_name.is_some_and(|name| names::is_part_of(text, name)) {
            return false;
        }
        let [own, all, rival] = [&self.own, &self.all, &self.rival]
            .map(|counts| family.map_or(0.0, |family| counts[family as usize] as f32));
        let is_rivals = rival >= 2.0 && rival >= OWNER_SHARE * all;
        match kind {
            Kind::Name if self.company.is_some() => own < 3.0 || own < OWNER_SHARE * all,
            Kind::Name => is_rivals || family.is_none() || family != self.subject,
            Kind::Coined => is_rivals || own == 0.0,
            Kind::Common => is_rivals && own < 2.0 && self.other_names.have_part(text),
        }
    }
}

/// Reads the text about a company, and adds its words to the lexicon.
fn read_about(
    text: &str,
    lexicon: &mut Lexicon,
    analyzer: &Analyzer,
    tokenizer: &Tokenizer,
) -> Result<Vec<Line>, Error> {
    // A line that is repeated, as a page's menu is, counts once.
    let mut seen = rustc_hash::FxHashSet::default();
    let texts: Vec<&str> =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && seen.insert(*line)).collect();
    let terms: Vec<_> =
        texts.iter().map(|line| read_terms(analyzer, line)).collect::<Result<_, _>>()?;
    let mut counted = count_terms(&terms);
    // Latin words and long compounds need to recur, or to be a list's whole line.
    counted.retain(|&(term, count)| {
        let is_plain = term.morphemes.len() <= 2 && hikifuda_morph::has_japanese(term.text);
        is_plain || count >= 2 || seen.contains(term.text)
    });
    if !counted.iter().any(|(term, _)| hikifuda_morph::has_japanese(term.text)) {
        return Err(Error::NothingCharacteristic);
    }
    // The lexicon's counts are the training corpus's, which the model's word head depends on.
    counted.iter_mut().for_each(|(_, count)| *count = 0);
    lexicon.add_terms(&counted, analyzer, tokenizer)?;
    Ok(texts.iter().zip(&terms).map(|(text, terms)| Line::new(text, terms, lexicon)).collect())
}

fn families<'a>(lines: &'a [Line], lexicon: &'a Lexicon) -> impl Iterator<Item = usize> + 'a {
    lines
        .iter()
        .flat_map(|line| &line.uses)
        .map(|used| lexicon.words()[used.word as usize].family as usize)
}

fn count_families(lines: &[Line], lexicon: &Lexicon) -> Vec<u32> {
    let mut counts = vec![0; lexicon.words().len()];
    families(lines, lexicon).for_each(|family| counts[family] += 1);
    counts
}
