//! The order of a heat map's rows and columns.

use commensal_data::{Dataset, Links};
use serde::{Deserialize, Serialize};

use super::Node;
use crate::Matrix;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Ordering {
    #[default]
    Taxonomy,
    Degree,
    Clustering,
}

impl Ordering {
    /// Places among `nodes`, which come by falling degree. `profiles` has a column for each.
    pub(super) fn of(
        self,
        nodes: &[Node],
        dataset: &Dataset,
        profiles: &dyn Fn() -> Matrix,
    ) -> Vec<usize> {
        let mut order: Vec<_> = (0..nodes.len()).collect();
        match self {
            Self::Taxonomy => order.sort_by_cached_key(|&place| lineage(nodes[place], dataset)),
            Self::Degree => {}
            Self::Clustering => bisect(&mut order, &profiles()),
        }
        order
    }
}

pub(super) fn by_degree(diseases: bool, links: &Links) -> Vec<Node> {
    let mut nodes: Vec<_> = Node::all(links).filter(|node| node.is_disease() == diseases).collect();
    nodes.sort_by_key(|node| std::cmp::Reverse(node.degree(links)));
    nodes
}

/// Sorts relatives together, and unresolved names last.
pub(super) fn lineage(node: Node, dataset: &Dataset) -> (bool, Vec<&str>, &str) {
    let path: Option<Vec<_>> = match node {
        Node::Microbe(microbe) => dataset[microbe].taxon.as_ref().map(|taxon| {
            taxon.lineage.iter().rev().map(|above| &*above.name).chain([&*taxon.name]).collect()
        }),
        Node::Disease(disease) => (dataset[disease].term.as_ref())
            .map(|term| term.ancestors.iter().rev().map(|(id, _)| &**id).collect()),
    };
    (path.is_none(), path.unwrap_or_default(), node.name(dataset))
}

/// Divisive clustering: splits by 2-means, then each part again. The higher part comes first.
fn bisect(members: &mut [usize], profiles: &Matrix) {
    const ROUNDS: usize = 4;
    let count = members.len();
    if count < 3 {
        return;
    }
    let length = profiles.nrows();
    let profile = |member: usize| &profiles.as_slice()[member * length..][..length];
    let mean = |part: &[usize]| {
        let mut sum = nalgebra::DVector::zeros(length);
        for &member in part {
            sum.as_mut_slice().iter_mut().zip(profile(member)).for_each(|(sum, add)| *sum += add);
        }
        sum / part.len() as f32
    };
    // No part is tiny, which bounds the depth.
    let (fewest, mut cut) = (count.div_ceil(10), 1);
    for _ in 0..ROUNDS {
        let (first, second) = (mean(&members[..cut]), mean(&members[cut..]));
        let axis = if first.sum() >= second.sum() { &second - &first } else { &first - &second };
        let border = axis.dot(&(first + second)) / 2.0;
        let mut along: Vec<_> =
            members.iter().map(|&m| (profiles.column(m).dot(&axis), m)).collect();
        along.sort_by(|a, b| a.0.total_cmp(&b.0));
        cut = along.partition_point(|&(at, _)| at < border).clamp(fewest, count - fewest);
        members.iter_mut().zip(along).for_each(|(member, (_, sorted))| *member = sorted);
    }
    bisect(&mut members[..cut], profiles);
    bisect(&mut members[cut..], profiles);
}
