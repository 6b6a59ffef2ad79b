//! The default way from a document to an ad: cut each sentence, rank by the sentence network, choose a set.

use std::collections::HashSet;

use hikifuda_adset::{Ad, Brief, Draft, Line, Network, Node, Pool, Role};
use hikifuda_morph::{Analyzer, has_japanese};
use hikifuda_network::{PAPER_THRESHOLD, SentenceNetwork, Weights};
use hikifuda_source::{Document, Kind, Sentence};
use hikifuda_title::{Cut, Cuts, Cutter, Fault, Layout, Setting, brand, infer_name, weigh};

use crate::Error;

/// The most sentences that an ad's [`Network`] shows.
const SHOWN_NODES: usize = 150;

/// Writes finished ads. It can be shared between threads.
#[derive(Clone, Debug)]
pub struct AdWriter {
    analyzer: Analyzer,
}

/// The candidates of one document, and what an ad says beside its lines.
pub(crate) struct Drafts {
    pub drafts: Vec<Draft>,
    pub name: Option<String>,
    pub network: Option<Network>,
}

impl AdWriter {
    /// A writer that reads with `analyzer`.
    pub fn new(analyzer: Analyzer) -> Self {
        Self { analyzer }
    }

    /// Writes an ad for `document`. The same input always gives the same ad.
    ///
    /// # Errors
    /// If the document holds no Japanese, or the dictionary is damaged.
    pub fn write(&self, document: &Document, brief: &Brief) -> Result<Ad, Error> {
        let Drafts { drafts, name, network } = self.draft(document, brief)?;
        Ok(Ad { name, network, ..Pool::new(drafts, brief).next_ad() })
    }

    /// Every line that could be cut from `document`, with the features that the scorer saw. The scorer is trained on these.
    ///
    /// # Errors
    /// As [`AdWriter::write`].
    pub fn cuts(&self, document: &Document, brief: &Brief) -> Result<Vec<Cuts>, Error> {
        Ok(read(self.cutter(document, brief).0.recording(), document)?.cuts)
    }

    /// A cutter for `document`, and the product's name.
    fn cutter<'a>(
        &self,
        document: &'a Document,
        brief: &'a Brief,
    ) -> (Cutter<'_>, Option<&'a str>) {
        let inferred = infer_name(document.selling().map(|sentence| sentence.text.as_str()));
        let given = brief.name.as_deref().or(document.site_name.as_deref()).map(brand);
        let name = given.filter(|name| !name.is_empty()).or(inferred);
        let [headline, description] =
            [Role::Headline, Role::Description].map(|role| brief.rules.limits(role.field()).width);
        let cutter =
            Cutter::new(&self.analyzer, headline, description).named(name.unwrap_or_default());
        (
            brief
                .protected
                .iter()
                .map(String::as_str)
                .chain(inferred)
                .fold(cutter, Cutter::protecting),
            name,
        )
    }

    pub(crate) fn draft(&self, document: &Document, brief: &Brief) -> Result<Drafts, Error> {
        let (cutter, name) = self.cutter(document, brief);
        let Read { sentences, cuts, network } = read(cutter, document)?;
        let shown = brief.show_work.then(|| shown(&network, &sentences));
        let mut drafts = Vec::new();
        for (sentence, cuts) in sentences.into_iter().zip(cuts) {
            let uncut = cuts.headlines.is_empty().then_some(Fault::Uncut);
            if let Some(fault) =
                cuts.fault.or(uncut).filter(|_| brief.show_work && cuts.descriptions.is_empty())
            {
                drafts.push(left_out(sentence, fault.to_string()));
            }
            for (role, cuts) in
                [(Role::Headline, cuts.headlines), (Role::Description, cuts.descriptions)]
            {
                let wanted = cuts.into_iter().filter(|cut| brief.show_work || cut.fault.is_none());
                drafts.extend(wanted.map(|cut| draft(sentence, role, cut)));
            }
        }
        if brief.show_work {
            let asides =
                document.sentences.iter().filter_map(|sentence| Some((sentence, sentence.aside?)));
            drafts.extend(asides.map(|(sentence, aside)| {
                left_out(sentence, format!("it does not sell ({aside:?})").to_lowercase())
            }));
        }
        Ok(Drafts { drafts, name: name.map(str::to_owned), network: shown })
    }
}

pub(crate) fn require_japanese(document: &Document) -> Result<(), Error> {
    if document.sentences.iter().any(|sentence| has_japanese(&sentence.text)) {
        return Ok(());
    }
    Err(if document.original.trim().is_empty() { Error::Empty } else { Error::NoJapanese })
}

/// The sentences that sell, the lines of each, and their network.
struct Read<'a> {
    sentences: Vec<&'a Sentence>,
    cuts: Vec<Cuts>,
    network: SentenceNetwork,
}

/// Cuts and scores each sentence that sells, once however often it is repeated.
fn read<'a>(mut cutter: Cutter<'_>, document: &'a Document) -> Result<Read<'a>, Error> {
    require_japanese(document)?;
    let (mut seen, mut sentences, mut all) = (HashSet::new(), Vec::new(), Vec::new());
    for (at, sentence) in document.sentences.iter().enumerate() {
        if sentence.aside.is_some() || seen.contains(sentence.text.as_str()) {
            continue;
        }
        let headings: Vec<_> =
            document.headings(sentence).map(|heading| heading.text.as_str()).collect();
        let in_block = |other: &&Sentence| other.block == sentence.block;
        let setting = Setting {
            layout: match sentence.kind {
                Kind::Title | Kind::Heading => Layout::Heading,
                Kind::Item => Layout::Item,
                Kind::Summary | Kind::Prose => Layout::Prose,
            },
            headings: &headings,
            is_labelled: document.headings(sentence).next().filter(in_block).is_some(),
            next: document.sentences.get(at + 1).filter(in_block).map(|next| next.text.as_str()),
            footnoted: sentence.footnoted,
        };
        let cuts = cutter.cut(&sentence.text, &setting)?;
        if cuts.fault.is_none() {
            seen.insert(sentence.text.as_str());
        }
        sentences.push(sentence);
        all.push(cuts);
    }
    let network =
        SentenceNetwork::new(all.iter().map(|cuts| &cuts.terms), Weights::Binary, PAPER_THRESHOLD);
    weigh(&mut all, network.degrees());
    Ok(Read { sentences, cuts: all, network })
}

fn draft(sentence: &Sentence, role: Role, cut: Cut) -> Draft {
    let source = cut.spans.iter().flat_map(|span| sentence.spans(span.clone())).collect();
    let line = Line { score: cut.score, source, text: cut.text, ..Line::default() };
    Draft {
        role,
        line,
        terms: cut.terms,
        is_named: cut.is_named,
        fault: cut.fault.map(|fault| fault.to_string()),
    }
}

/// A whole sentence that gave no line, so that the operator can see why.
fn left_out(sentence: &Sentence, why: String) -> Draft {
    let line = Line { text: sentence.text.clone(), source: sentence.source(), ..Line::default() };
    Draft { role: Role::Description, line, terms: Vec::new(), is_named: false, fault: Some(why) }
}

fn shown(network: &SentenceNetwork, read: &[&Sentence]) -> Network {
    let read = &read[..read.len().min(SHOWN_NODES)];
    let nodes =
        read.iter().map(|sentence| Node { text: sentence.text.clone(), source: sentence.source() });
    Network { nodes: nodes.collect(), edges: network.graph(0..read.len()).edges().collect() }
}
