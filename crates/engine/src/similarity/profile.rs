//! Kernels on one side's profiles. All three are functions of degrees and intersection counts.

use commensal_data::Links;

use crate::Matrix;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::Display,
)]
pub enum Kernel {
    /// exp(-|a - b|² / mean |profile|²)
    Gaussian,
    /// 0 where either profile is empty.
    #[strum(to_string = "cosine")]
    Cosine,
    /// tanh(a·b / nodes on this side)
    #[strum(to_string = "sigmoid")]
    Sigmoid,
}

impl Kernel {
    pub const ALL: [Self; 3] = [Self::Gaussian, Self::Cosine, Self::Sigmoid];
}

/// The links as one side sees them.
pub struct Profiles {
    /// For each node of this side, its partners.
    own: Vec<Vec<usize>>,
    /// For each node of the other side, its partners on this one.
    other: Vec<Vec<usize>>,
    /// The kernels' scales, which stay those of the whole side: its nodes, and its links.
    whole: (usize, usize),
}

impl Profiles {
    pub fn of_microbes(links: &Links) -> Self {
        let own =
            links.microbes().map(|m| links.diseases_of(m).iter().map(|d| d.index()).collect());
        let other =
            links.diseases().map(|d| links.microbes_of(d).iter().map(|m| m.index()).collect());
        Self { own: own.collect(), other: other.collect(), whole: (links.shape().0, links.len()) }
    }

    pub fn of_diseases(links: &Links) -> Self {
        let Self { own, other, .. } = Self::of_microbes(links);
        Self { own: other, other: own, whole: (links.shape().1, links.len()) }
    }

    /// Only these nodes, in this order. The kernels between them do not change.
    pub(crate) fn among(&self, nodes: &[usize]) -> Self {
        let own: Vec<_> = nodes.iter().map(|&node| self.own[node].clone()).collect();
        let mut other = vec![Vec::new(); self.other.len()];
        for (place, partners) in own.iter().enumerate() {
            partners.iter().for_each(|&partner| other[partner].push(place));
        }
        Self { own, other, whole: self.whole }
    }

    pub fn kernel(&self, kernel: Kernel) -> Matrix {
        let mut matrix = Matrix::zeros(self.own.len(), self.own.len());
        self.add_kernels(&[kernel], &mut matrix);
        matrix
    }

    /// Adds each of `kernels` to `sum`, in one pass.
    pub fn add_kernels(&self, kernels: &[Kernel], sum: &mut Matrix) {
        let nodes = self.own.len();
        let degrees: Vec<_> = self.own.iter().map(Vec::len).collect();
        let most = degrees.iter().copied().max().unwrap_or(0);
        let (population, links) = (self.whole.0 as f64, self.whole.1.max(1) as f64);
        let bandwidth = links / population;
        // The arguments are small counts, so each function is tabled; one not asked for is 0.
        let table = |kernel, function: &dyn Fn(f64) -> f64| -> Vec<f32> {
            let asked = f64::from(kernels.contains(&kernel));
            (0..=2 * most).map(|count| (asked * function(count as f64)) as f32).collect()
        };
        let tables = Tables {
            gaussian: table(Kernel::Gaussian, &|distance| (-distance / bandwidth).exp()),
            sigmoid: table(Kernel::Sigmoid, &|shared| (shared / population).tanh()),
            inverse_norm: table(Kernel::Cosine, &|degree| degree.max(1.0).sqrt().recip()),
        };

        let mut shared = vec![0; nodes];
        for (node, column) in sum.as_mut_slice().chunks_exact_mut(nodes).enumerate() {
            self.count_shared(node, &mut shared);
            tables.add(degrees[node], &shared, &degrees, column);
        }
    }

    #[inline(never)]
    fn count_shared(&self, node: usize, shared: &mut [usize]) {
        shared.fill(0);
        for &partner in &self.own[node] {
            self.other[partner].iter().for_each(|&neighbour| shared[neighbour] += 1);
        }
    }
}

struct Tables {
    gaussian: Vec<f32>,
    sigmoid: Vec<f32>,
    inverse_norm: Vec<f32>,
}

impl Tables {
    /// Adds the kernels between a node of degree `own` and every node.
    #[inline(never)]
    fn add(&self, own: usize, shared: &[usize], degrees: &[usize], column: &mut [f32]) {
        let Self { gaussian, sigmoid, inverse_norm } = self;
        for ((entry, &shared), &degree) in column.iter_mut().zip(shared).zip(degrees) {
            let cosine = shared as f32 * (inverse_norm[own] * inverse_norm[degree]);
            *entry += gaussian[own + degree - 2 * shared] + cosine + sigmoid[shared];
        }
    }
}
