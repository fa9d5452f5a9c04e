//! Placing the graph's nodes. A unit is about a pixel, at a zoom at which names can be read.

use commensal_data::Dataset;
use nalgebra::Vector2;
use serde::{Deserialize, Serialize};

use super::ordering::lineage;
use super::{Edge, Node, Point, force};
use crate::run::Context;

pub(super) type Vector = Vector2<f32>;

const ROW: f32 = 17.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    #[default]
    Force,
    Columns,
}

impl Layout {
    /// The places, which start from 0 on both axes, and their extent.
    pub(super) fn place(
        self,
        nodes: &[Node],
        radii: &[f32],
        edges: &[&Edge],
        dataset: &Dataset,
        context: &Context,
    ) -> (Vec<Point>, Point) {
        let places = match self {
            Self::Force => force::place(radii, edges, context),
            Self::Columns => columns(nodes, edges, dataset),
        };
        let (least, most) = bounds(places.iter().copied());
        (places.iter().map(|place| (place - least).into()).collect(), (most - least).into())
    }
}

pub(super) fn bounds(places: impl Iterator<Item = Vector>) -> (Vector, Vector) {
    let none = (Vector::repeat(f32::MAX), Vector::repeat(f32::MIN));
    places.fold(none, |(least, most), place| (least.inf(&place), most.sup(&place)))
}

/// Microbes in taxonomic order, and diseases by the mean height of their microbes.
fn columns(nodes: &[Node], edges: &[&Edge], dataset: &Dataset) -> Vec<Vector> {
    let (mut diseases, mut microbes): (Vec<_>, Vec<_>) =
        (0..nodes.len()).partition(|&node| nodes[node].is_disease());
    let height = ROW * microbes.len().max(2 * diseases.len()) as f32;
    let mut places = vec![Vector::zeros(); nodes.len()];
    let stack = |places: &mut [Vector], column: &[usize], x| {
        for (row, &node) in column.iter().enumerate() {
            places[node] = Vector::new(x, height * (row as f32 + 0.5) / column.len() as f32);
        }
    };
    microbes.sort_by_cached_key(|&node| lineage(nodes[node], dataset));
    stack(&mut places, &microbes, 0.0);
    let mut sums = vec![(0.0, f32::EPSILON); nodes.len()];
    for &&Edge { ends: [microbe, disease], .. } in edges {
        sums[disease] = (sums[disease].0 + places[microbe].y, sums[disease].1 + 1.0);
    }
    diseases.sort_by(|&a, &b| (sums[a].0 / sums[a].1).total_cmp(&(sums[b].0 / sums[b].1)));
    stack(&mut places, &diseases, (0.6 * height).max(240.0));
    places
}
