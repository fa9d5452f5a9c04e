//! The joint matrix [[SM, Y], [Yᵀ, SD]], with interchangeable microbes held once.
//!
//! A *compact* matrix has a row and a column for each group of such microbes, then for each
//! disease. Entry (g, h) is the value between two different members, also where g = h; one more
//! column holds the true diagonal. Entry-wise steps apply to it unchanged, and nothing is lost.

use commensal_compute::{Precision, Shrinker};
use commensal_data::Links;

use crate::methods::Size;
use crate::methods::groups::Groups;
use crate::methods::size::{FLOAT, FLOP, NANOSECOND};
use crate::run::Cost;
use crate::similarity::Fused;
use crate::{Matrix, Result, Scores};

pub struct Joint {
    groups: Groups,
    /// The members of each group, and then 1 for each disease.
    counts: Vec<f32>,
    /// Compact, with a link block of zeros.
    similarities: Matrix,
    shrinker: Shrinker,
    scaled: Matrix,
}

impl Joint {
    /// Of making one, and then shrinking so many times beside `matrices` more of its order.
    pub fn cost(size: Size, precision: Precision, matrices: f64, shrinks: f64) -> Cost {
        let order = size.grouped().nodes();
        let width = if precision == Precision::Double { 2.0 } else { 1.0 };
        let matrix = FLOAT * order.powi(2);
        let shrink = width * order.powi(2) * (4.5 * FLOP * order + 40.0 * NANOSECOND);
        let others = (FLOAT * size.squares()).max(matrices * matrix);
        Cost::new((4.0 + 6.0 * width) * matrix + others, shrinks * shrink)
    }

    /// Also returns the link block, groups x diseases.
    pub fn new(fused: Fused, links: &Links, precision: Precision) -> (Self, Matrix) {
        let key = |(microbe, twin)| (twin, links.diseases_of(microbe));
        let grouping = Groups::new(links.microbes().zip(&fused.twins).map(key));
        let (firsts, diseases) = (grouping.firsts(), fused.diseases.nrows());
        let (groups, order) = (firsts.len(), firsts.len() + diseases);

        let mut similarities = Matrix::zeros(order, order + 1);
        for (column, members) in grouping.members.iter().enumerate() {
            let last = members[members.len() - 1];
            for (row, &first) in firsts.iter().enumerate() {
                similarities[(row, column)] = fused.microbes[(first, last)];
            }
            similarities[(column, order)] = fused.microbes[(last, last)];
        }
        similarities.view_mut((groups, groups), (diseases, diseases)).copy_from(&fused.diseases);
        similarities.view_mut((groups, order), (diseases, 1)).copy_from(&fused.diseases.diagonal());

        let block = grouping.links(links);
        let joint = Self {
            counts: [grouping.counts(), vec![1.0; diseases]].concat(),
            groups: grouping,
            similarities,
            shrinker: Shrinker::new(order, precision),
            scaled: Matrix::zeros(order, order),
        };
        (joint, block)
    }

    /// Of the compact matrix.
    pub fn order(&self) -> usize {
        self.counts.len()
    }

    /// Of the matrix that it stands for.
    pub fn full_order(&self) -> f32 {
        self.counts.iter().sum()
    }

    /// The similarities around a link block.
    pub fn with_links(&self, block: &Matrix) -> Matrix {
        self.around(self.similarities.clone(), block)
    }

    /// SVT's Ω: 1 on both similarity blocks. Scores in place of links count as partly observed.
    pub fn observed(&self, block: &Matrix) -> Matrix {
        self.around(self.similarities.map(|_| 1.0), block)
    }

    fn around(&self, mut compact: Matrix, block: &Matrix) -> Matrix {
        let (groups, diseases) = block.shape();
        compact.view_mut((0, groups), (groups, diseases)).copy_from(block);
        compact.view_mut((groups, 0), (diseases, groups)).tr_copy_from(block);
        compact
    }

    pub fn link_block(&self, compact: &Matrix) -> Matrix {
        let groups = self.groups.members.len();
        compact.view((0, groups), (groups, self.order() - groups)).into_owned()
    }

    /// A link block with a row for every microbe.
    pub fn expand(&self, block: &Matrix) -> Scores {
        self.groups.expand(block)
    }

    /// Lowers each singular value by `threshold`.
    ///
    /// On vectors that are constant within groups, the full matrix acts as its block means scaled
    /// by √count. On the rest, each group has one eigenvalue: its diagonal's excess over its block.
    pub fn shrink(&mut self, compact: &mut Matrix, threshold: f32) -> Result<()> {
        let order = self.order();
        let roots: Vec<_> = self.counts.iter().map(|count| count.sqrt()).collect();
        let excess: Vec<_> = (0..order).map(|g| compact[(g, order)] - compact[(g, g)]).collect();
        scale(compact, &roots, &mut self.scaled);
        (0..order).for_each(|g| self.scaled[(g, g)] += excess[g]);

        self.shrinker.shrink(&mut self.scaled, threshold)?;

        let excess: Vec<_> = excess.iter().map(|e| e - e.clamp(-threshold, threshold)).collect();
        (0..order).for_each(|g| self.scaled[(g, g)] -= excess[g]);
        scale(&self.scaled, &roots.iter().map(|root| root.recip()).collect::<Vec<_>>(), compact);
        (0..order).for_each(|g| compact[(g, order)] = compact[(g, g)] + excess[g]);
        Ok(())
    }

    /// The Frobenius norm of the matrix that `compact` stands for.
    pub fn norm(&self, compact: &Matrix) -> f32 {
        let order = self.order();
        // Summed along the rows, so that the inner loop can use SIMD.
        let mut rows: Vec<_> =
            (0..order).map(|g| compact[(g, order)].powi(2) - compact[(g, g)].powi(2)).collect();
        for (column, count) in compact.as_slice().chunks_exact(order).zip(&self.counts) {
            rows.iter_mut().zip(column).for_each(|(row, x)| *row += count * x * x);
        }
        rows.iter().zip(&self.counts).map(|(row, count)| row * count).sum::<f32>().max(0.0).sqrt()
    }
}

/// Multiplies each row and column of the leading square by its factor.
fn scale(from: &Matrix, factors: &[f32], to: &mut Matrix) {
    let order = factors.len();
    let columns =
        from.as_slice().chunks_exact(order).zip(to.as_mut_slice().chunks_exact_mut(order));
    for ((from, to), across) in columns.zip(factors) {
        for ((from, to), down) in from.iter().zip(to).zip(factors) {
            *to = from * (across * down);
        }
    }
}
