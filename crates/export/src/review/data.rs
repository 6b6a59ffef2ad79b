//! What the page's script is told. Every rule is applied here, so the script only adds up.

use hikifuda_adset::{Line, Network, Node, Swap};
use hikifuda_platform::{Field, Language, Level, Rules, Share};
use serde::Serialize;

use super::Review;
use crate::cell::FORMULA_SIGNS;
use crate::layout::Layout;
use crate::{Asset, Destination};

/// Runners-up shown for each field.
const SPARES: usize = 30;
/// Sentences drawn: more cannot be told apart.
const NODES: usize = 120;

pub(super) fn settings(rules: &Rules, language: Language) -> serde_json::Value {
    let field = |field| {
        let limits = rules.limits(field);
        serde_json::json!({"min": limits.min, "max": limits.max, "width": limits.width, "positions": Asset::positions(field)})
    };
    serde_json::json!({
        "version": 1,
        "language": if language == Language::Japanese { "ja" } else { "en" },
        "platform": rules.platform(),
        "fields": {"headline": field(Field::Headline), "description": field(Field::Description)},
        "layout": Layout::of(rules.platform()),
        "formulaSigns": FORMULA_SIGNS,
    })
}

#[derive(Serialize)]
pub(super) struct AdData<'a> {
    label: &'a str,
    destination: &'a Destination,
    notes: &'a [String],
    /// What is wrong with the paths, which the page cannot edit.
    faults: Vec<String>,
    lines: Vec<LineData<'a>>,
    /// Each paragraph as pieces of the source, with where each starts.
    paragraphs: Vec<Vec<(usize, &'a str)>>,
    nodes: Vec<&'a Node>,
    edges: Vec<[usize; 2]>,
}

#[derive(Serialize)]
struct LineData<'a> {
    field: Field,
    text: &'a str,
    width: usize,
    source: &'a [[usize; 2]],
    swaps: &'a [Swap],
    ticked: bool,
    pin: u8,
    shares: Vec<Share>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl<'a> AdData<'a> {
    pub fn new(review: &Review<'a>, rules: &Rules, language: Language) -> Self {
        let ad = review.ad;
        let groups: [(_, &[Line], _); 4] = [
            (Field::Headline, &ad.headlines, true),
            (Field::Headline, &ad.spare_headlines[..ad.spare_headlines.len().min(SPARES)], false),
            (Field::Description, &ad.descriptions, true),
            (
                Field::Description,
                &ad.spare_descriptions[..ad.spare_descriptions.len().min(SPARES)],
                false,
            ),
        ];
        let lines = groups.into_iter().flat_map(|(field, lines, ticked)| {
            lines.iter().map(move |line| {
                let findings = rules.check_line(&line.text, field);
                let messages = |level| {
                    findings
                        .iter()
                        .filter(|f| f.level == level)
                        .map(|f| f.message(language))
                        .collect()
                };
                let own =
                    review.pinned.iter().find(|own| own.field == field && own.text == line.text);
                LineData {
                    field,
                    text: &line.text,
                    width: rules.width(&line.text),
                    source: &line.source,
                    swaps: &line.swaps,
                    ticked,
                    pin: own.and_then(|own| own.pin).unwrap_or(0),
                    shares: rules.shares(&line.text, field),
                    errors: messages(Level::Error),
                    warnings: messages(Level::Warning),
                }
            })
        });
        let paths =
            rules.check_ad(review.destination.paths.iter().map(|path| (Field::Path, &**path)));
        let faults = paths.errors().filter(|f| f.field == Field::Path).map(|f| f.message(language));
        let (nodes, edges) = ad.network.as_ref().map(busiest).unwrap_or_default();
        Self {
            label: review.label,
            destination: review.destination,
            notes: &ad.notes,
            faults: faults.collect(),
            lines: lines.collect(),
            paragraphs: paragraphs(review),
            nodes,
            edges,
        }
    }
}

fn paragraphs<'a>(review: &Review<'a>) -> Vec<Vec<(usize, &'a str)>> {
    let source = review.source;
    if review.paragraphs.is_empty() {
        return vec![vec![(0, source)]];
    }
    let offsets: Vec<usize> =
        source.char_indices().map(|(at, _)| at).chain([source.len()]).collect();
    let piece = |&[start, end]: &[usize; 2]| {
        Some((start, source.get(*offsets.get(start)?..*offsets.get(end)?)?))
    };
    review.paragraphs.iter().map(|spans| spans.iter().filter_map(piece).collect()).collect()
}

/// The sentences with the most links, in reading order, and the links among them.
fn busiest(network: &Network) -> (Vec<&Node>, Vec<[usize; 2]>) {
    let mut degrees = vec![0_usize; network.nodes.len()];
    for &end in network.edges.iter().flatten() {
        degrees.get_mut(end).into_iter().for_each(|degree| *degree += 1);
    }
    let mut kept: Vec<usize> = (0..degrees.len()).collect();
    kept.sort_by_key(|&node| std::cmp::Reverse(degrees[node]));
    kept.truncate(NODES);
    kept.sort_unstable();
    let place = |node| kept.binary_search(&node).ok();
    let edges = network.edges.iter().filter_map(|&[a, b]| Some([place(a)?, place(b)?])).collect();
    (kept.iter().map(|&node| &network.nodes[node]).collect(), edges)
}
