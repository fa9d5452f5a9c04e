//! The graph and the heat map. Jobs lay them out, and each paints itself on any [`Surface`]: the
//! page's canvas, or SVG.

mod camera;
mod force;
mod graphml;
mod grid;
mod layout;
mod network;
mod ordering;
mod paint;
mod paint_grid;
mod paint_network;

use commensal_data::names::Rank;
use commensal_data::{Dataset, DiseaseId, Links, MicrobeId};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use self::camera::{Area, Camera, Point};
pub use self::graphml::GraphMl;
pub use self::grid::{BuildGrid, Grid, Values};
pub use self::layout::Layout;
pub use self::network::{BuildNetwork, Edge, Kind, Network, Scope};
pub use self::ordering::Ordering;
pub use self::paint::{About, Choice, Colour, Key, Label, Picture, Shape, Stroke, Surface, View};
pub use crate::similarity::Similarity;

/// More phyla than this could not be told apart by colour.
const COLOURED_PHYLA: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Node {
    Microbe(MicrobeId),
    Disease(DiseaseId),
}

impl Node {
    pub fn all(links: &Links) -> impl Iterator<Item = Self> {
        links.diseases().map(Self::Disease).chain(links.microbes().map(Self::Microbe))
    }

    pub fn name(self, dataset: &Dataset) -> &str {
        match self {
            Self::Microbe(microbe) => &dataset[microbe].name,
            Self::Disease(disease) => &dataset[disease].name,
        }
    }

    pub fn degree(self, links: &Links) -> usize {
        match self {
            Self::Microbe(microbe) => links.diseases_of(microbe).len(),
            Self::Disease(disease) => links.microbes_of(disease).len(),
        }
    }

    pub fn is_disease(self) -> bool {
        matches!(self, Self::Disease(_))
    }

    /// Its row or column in the scores.
    fn index(self) -> usize {
        match self {
            Self::Microbe(microbe) => microbe.index(),
            Self::Disease(disease) => disease.index(),
        }
    }

    fn phylum(self, dataset: &Dataset) -> Option<&str> {
        let Self::Microbe(microbe) = self else { return None };
        let taxon = dataset[microbe].taxon.as_ref()?;
        let above = taxon.lineage.iter().find(|ancestor| ancestor.rank == Rank::Phylum);
        let own = (taxon.rank == Rank::Phylum).then_some(&*taxon.name);
        own.or(above.map(|ancestor| &*ancestor.name))
    }
}

/// A node, with what a picture shows of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub node: Node,
    pub name: String,
    /// Its known links in the whole dataset.
    pub degree: usize,
    pub phylum: Option<String>,
    colour: Colour,
    italic: bool,
}

/// Describes the nodes, with a legend of their colours. A phylum's colour depends on the dataset
/// alone, so it is the same in every picture.
fn entries(nodes: &[Node], dataset: &Dataset, links: &Links) -> (Vec<Entry>, Vec<Key>) {
    let mut phyla = IndexMap::<&str, usize>::new();
    for node in Node::all(links) {
        if let Some(phylum) = node.phylum(dataset) {
            *phyla.entry(phylum).or_default() += node.degree(links);
        }
    }
    phyla.sort_by(|_, a, _, b| b.cmp(a));
    phyla.truncate(COLOURED_PHYLA);
    let entry = |&node: &Node| {
        let phylum = node.phylum(dataset);
        let (colour, italic) = match node {
            Node::Disease(_) => (Colour::INK, false),
            Node::Microbe(microbe) => {
                let place = phylum.and_then(|phylum| phyla.get_index_of(phylum));
                let colour = place.map_or(Colour::GREY, |place| Colour::PHYLA[place]);
                (colour, dataset[microbe].is_italic())
            }
        };
        let (name, degree) = (node.name(dataset).into(), node.degree(links));
        Entry { node, name, degree, phylum: phylum.map(Into::into), colour, italic }
    };
    let entries: Vec<_> = nodes.iter().map(entry).collect();
    let keys = phyla.keys().copied().zip(Colour::PHYLA).chain([("Other microbes", Colour::GREY)]);
    let keys = keys.filter(|&(_, colour)| entries.iter().any(|entry| entry.colour == colour));
    let keys = keys.map(|(words, colour)| Key::new(Shape::Disc, colour, words)).collect();
    (entries, keys)
}
