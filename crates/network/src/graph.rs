//! The stored links among chosen sentences.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{NodeIndex, UnGraph};

/// Some sentences of a [`SentenceNetwork`](crate::SentenceNetwork) and the links among them.
#[derive(Clone, Debug)]
pub struct SentenceGraph(UnGraph<usize, ()>);

impl SentenceGraph {
    pub(crate) fn new(
        sentences: impl IntoIterator<Item = usize>,
        linked: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let mut sentences: Vec<_> = sentences.into_iter().collect();
        sentences.sort_unstable();
        sentences.dedup();
        let mut graph = UnGraph::default();
        let nodes: Vec<_> = sentences.into_iter().map(|index| graph.add_node(index)).collect();
        for (position, &a) in nodes.iter().enumerate() {
            for &b in &nodes[position + 1..] {
                if linked(graph[a], graph[b]) {
                    graph.add_edge(a, b, ());
                }
            }
        }
        Self(graph)
    }

    /// Each link once, as the two sentences' indices in the document, in rising order.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        self.0.raw_edges().iter().map(|edge| [self.0[edge.source()], self.0[edge.target()]])
    }

    /// The sets of sentences that links connect, in reading order: the document's themes.
    pub fn themes(&self) -> Vec<Vec<usize>> {
        let sorted = |mut nodes: Vec<NodeIndex>| {
            nodes.sort_unstable();
            nodes.into_iter().map(|node| self.0[node]).collect()
        };
        let mut themes: Vec<Vec<_>> = kosaraju_scc(&self.0).into_iter().map(sorted).collect();
        themes.sort_unstable();
        themes
    }
}
