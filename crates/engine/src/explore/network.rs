//! Choosing the nodes and links of the graph.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use commensal_data::{Dataset, Direction, DiseaseId, Links, Pair};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{About, Colour, Entry, Key, Layout, Node, Point, Shape, entries};
use crate::ranking::{self, Candidate, Focus, Query};
use crate::run::{Context, Job};
use crate::{Result, Scores};

/// The known partners that a node brings each time that it is expanded.
const PARTNERS: usize = 25;
const SIMILAR_DISEASES: usize = 3;
/// Up to so many nodes, a graph is drawn boldly, and labels keep off its nodes.
pub(super) const FEW: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    Around {
        disease: DiseaseId,
        /// A node may be here several times.
        expanded: Vec<Node>,
        /// Drawn even if nothing else brings it in.
        guest: Option<Node>,
    },
    Everything,
}

impl Scope {
    /// The best `top` of the disease and of each expanded node, or else of all pairs. Finding them
    /// costs less than sending every score to a worker.
    pub fn predictions(
        &self,
        scores: &Scores,
        dataset: &Dataset,
        links: &Links,
        top: usize,
    ) -> Vec<Candidate> {
        let best = |focus| ranking::candidates(scores, dataset, links, &Query::new(focus, top));
        let Self::Around { disease, expanded, .. } = self else { return best(Focus::Overall) };
        let mut predicted = best(Focus::Disease(*disease));
        for &node in expanded {
            let mut more = best(match node {
                Node::Microbe(microbe) => Focus::Microbe(microbe),
                Node::Disease(disease) => Focus::Disease(disease),
            });
            more.retain(|new| predicted.iter().all(|old| old.pair != new.pair));
            predicted.extend(more);
        }
        predicted
    }
}

/// A known link has the direction that more of its reports give.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Known(Option<Direction>),
    Predicted { rank: usize, score: f32 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edge {
    /// The places of its microbe and its disease among the nodes.
    pub ends: [usize; 2],
    pub kind: Kind,
    pub studies: usize,
    /// It touches no node that was asked for.
    pub(super) aside: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Network {
    /// The most deserving of a label first.
    pub nodes: Vec<Entry>,
    pub places: Vec<Point>,
    /// The predicted ones are last, and so on top.
    pub edges: Vec<Edge>,
    pub(super) radii: Vec<f32>,
    pub(super) extent: Point,
    pub(super) layout: Layout,
    pub(super) about: About,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BuildNetwork {
    pub dataset: Arc<Dataset>,
    pub scope: Scope,
    /// From [`Scope::predictions`].
    pub predicted: Vec<Candidate>,
    pub layout: Layout,
}

impl Job for BuildNetwork {
    type Output = Network;

    async fn run(&self, context: &Context) -> Result<Network> {
        context.stage("Laying out the graph", 0, 1);
        let (dataset, links) = (&*self.dataset, &self.dataset.links());
        let studies = dataset.studies_by_link();
        let (mut nodes, asked, title) = match &self.scope {
            Scope::Everything => {
                let all: IndexSet<_> = Node::all(links).collect();
                (all.clone(), all, "All microbes and diseases".into())
            }
            Scope::Around { disease, expanded, guest } => {
                let asked = [&[Node::Disease(*disease)], &expanded[..]].concat();
                let mut nodes = neighbourhood(&asked, links, &studies);
                nodes.extend(self.predicted.iter().flat_map(|candidate| ends(candidate.pair)));
                nodes.extend(similar(*disease, links).into_iter().map(Node::Disease).chain(*guest));
                let title = format!("Around {}", dataset[*disease].name);
                (nodes, asked.into_iter().collect(), title)
            }
        };
        nodes.sort_by_cached_key(|n| {
            (!asked.contains(n), !n.is_disease(), Reverse(n.degree(links)))
        });

        let directions = directions(dataset);
        let known = links.pairs().map(|pair| (pair, Kind::Known(directions.get(&pair).copied())));
        let predicted = self
            .predicted
            .iter()
            .map(|&Candidate { pair, rank, score }| (pair, Kind::Predicted { rank, score }));
        let edges = known.chain(predicted).filter_map(|(pair, kind)| {
            let [microbe, disease] = ends(pair);
            Some(Edge {
                ends: [nodes.get_index_of(&microbe)?, nodes.get_index_of(&disease)?],
                kind,
                studies: studies.get(&pair).copied().unwrap_or(0),
                aside: !asked.contains(&microbe) && !asked.contains(&disease),
            })
        });
        let edges: Vec<_> = edges.collect();

        let nodes = Vec::from_iter(nodes);
        let radii = radii(&nodes, links);
        // In the whole graph predictions pull on nothing, so that their number moves no node.
        let pulls = |edge: &&Edge| self.scope != Scope::Everything || edge.studies > 0;
        let springs: Vec<_> = edges.iter().filter(pulls).collect();
        let (places, extent) = self.layout.place(&nodes, &radii, &springs, dataset, context);
        let (nodes, phyla) = entries(&nodes, dataset, links);
        let (legend, caption) = (legend(&edges, phyla), caption(&nodes, &edges, links));
        let about = About { title, caption, legend };
        Ok(Network { nodes, places, edges, radii, extent, layout: self.layout, about })
    }
}

fn ends(pair: Pair) -> [Node; 2] {
    [Node::Microbe(pair.microbe), Node::Disease(pair.disease)]
}

/// Each node that is asked for brings its most studied partners.
fn neighbourhood(asked: &[Node], links: &Links, studies: &HashMap<Pair, usize>) -> IndexSet<Node> {
    let mut nodes = IndexSet::new();
    for &node in asked {
        nodes.insert(node);
        let mut known: Vec<_> = links.pairs().filter(|&pair| ends(pair).contains(&node)).collect();
        known.retain(|&pair| !ends(pair).iter().all(|end| nodes.contains(end)));
        known.sort_by_key(|pair| Reverse(studies[pair]));
        nodes.extend(known.into_iter().take(PARTNERS).flat_map(ends));
    }
    nodes
}

/// The diseases whose microbes overlap most with this one's, by Jaccard's index.
fn similar(disease: DiseaseId, links: &Links) -> Vec<DiseaseId> {
    let own = links.microbes_of(disease);
    let overlaps = links.diseases().filter(|&other| other != disease).filter_map(|other| {
        let theirs = links.microbes_of(other);
        let shared = theirs.iter().filter(|microbe| own.binary_search(microbe).is_ok()).count();
        (shared > 0).then(|| (shared as f32 / (own.len() + theirs.len() - shared) as f32, other))
    });
    let mut overlaps: Vec<_> = overlaps.collect();
    overlaps.sort_by(|a, b| b.0.total_cmp(&a.0));
    overlaps.into_iter().take(SIMILAR_DISEASES).map(|(_, other)| other).collect()
}

fn directions(dataset: &Dataset) -> HashMap<Pair, Direction> {
    let mut leads = HashMap::<Pair, i64>::new();
    for evidence in &dataset.evidence {
        let vote =
            evidence.direction.map_or(0, |way| if way == Direction::Raised { 1 } else { -1 });
        *leads.entry(evidence.pair).or_default() += vote;
    }
    let direction = |lead| if lead > 0 { Direction::Raised } else { Direction::Lowered };
    let decided = leads.into_iter().filter(|&(_, lead)| lead != 0);
    decided.map(|(pair, lead)| (pair, direction(lead))).collect()
}

/// Grows with the root of the degree, as a share of the greatest on the node's side.
fn radii(nodes: &[Node], links: &Links) -> Vec<f32> {
    let mut most = [1; 2];
    for node in Node::all(links) {
        let most = &mut most[usize::from(node.is_disease())];
        *most = node.degree(links).max(*most);
    }
    let range = if nodes.len() > FEW { 14.0 } else { 8.0 };
    let radius = |node: &Node| {
        let share = node.degree(links) as f32 / most[usize::from(node.is_disease())] as f32;
        3.0 + range * share.sqrt()
    };
    nodes.iter().map(radius).collect()
}

impl Kind {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Known(Some(Direction::Raised)) => "Known, raised",
            Self::Known(Some(Direction::Lowered)) => "Known, lowered",
            Self::Known(None) => "Known, mixed or no direction",
            Self::Predicted { .. } => "Predicted",
        }
    }

    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Known(Some(Direction::Raised)) => Colour::RAISED,
            Self::Known(Some(Direction::Lowered)) => Colour::LOWERED,
            Self::Known(None) => Colour::GREY,
            Self::Predicted { .. } => Colour::INK,
        }
    }
}

fn legend(edges: &[Edge], phyla: Vec<Key>) -> Vec<Key> {
    let known = [Some(Direction::Raised), Some(Direction::Lowered), None].map(Kind::Known);
    let kinds = known.map(|kind| (Shape::Line, kind)).into_iter();
    let kinds = kinds.chain([(Shape::Dashes, Kind::Predicted { rank: 1, score: 0.0 })]);
    let drawn = kinds.filter(|(_, kind)| edges.iter().any(|e| e.kind.words() == kind.words()));
    let keys = drawn.map(|(shape, kind)| Key::new(shape, kind.colour(), kind.words()));
    keys.chain([Key::new(Shape::Square, Colour::INK, "Disease")]).chain(phyla).collect()
}

fn caption(nodes: &[Entry], edges: &[Edge], links: &Links) -> String {
    let diseases = nodes.iter().filter(|entry| entry.node.is_disease()).count();
    let known = edges.iter().filter(|edge| matches!(edge.kind, Kind::Known(_))).count();
    format!(
        "Microbes: {}. Diseases: {diseases}. Known links: {known} of {}. Predicted links: {}. \
         A larger node has more known links.",
        nodes.len() - diseases,
        links.len(),
        edges.len() - known,
    )
}
