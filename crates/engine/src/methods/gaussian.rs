//! The Gaussian profile kernels of both sides, with microbes of equal profile held once.
//!
//! A method that sees only links and these kernels cannot tell such microbes apart, so each of its
//! matrices needs just one row for each *group* of them. A sum over microbes then weighs each
//! group by its count, and nothing is lost.

use commensal_compute::product;
use commensal_data::{Links, Pair};
use indexmap::IndexSet;
use strum::VariantNames;

use super::{Kind, Parameter};
use crate::run::Context;
use crate::similarity::{Kernel, Profiles};
use crate::{Error, Matrix, Result, Scores};

/// A kernel then takes 256 MB, and its inverse five times that.
const MOST_ORDER: usize = 8_000;

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum DiseaseKernel {
    Gaussian,
    Logistic,
}

impl DiseaseKernel {
    pub const fn parameter(default: &'static str) -> Parameter {
        Parameter {
            key: "disease-kernel",
            help: "The diseases' likeness: the Gaussian kernel, or that kernel pushed towards 0 \
                and 1 by a logistic curve.",
            default,
            kind: Kind::Choice(Self::VARIANTS),
        }
    }
}

pub struct Kernels {
    pub groups: Groups,
    /// Y, groups x diseases.
    pub links: Matrix,
    pub microbes: Side,
    pub diseases: Side,
}

impl Kernels {
    pub fn new(links: &Links, disease_kernel: DiseaseKernel, context: &Context) -> Result<Self> {
        context.stage("Computing similarities", 0, 1);
        let mut profiles = IndexSet::new();
        let group_of = links.microbes().map(|m| profiles.insert_full(links.diseases_of(m)).0);
        let group_of: Vec<_> = group_of.collect();
        let (groups, diseases) = (profiles.len(), links.shape().1);
        for (count, what) in [(groups, "microbes with distinct links"), (diseases, "diseases")] {
            if count > MOST_ORDER {
                let cause = format!("this method takes at most {MOST_ORDER} {what}, not {count}");
                return Err(Error::Refused(cause));
            }
        }

        let mut counts = vec![0.0; groups];
        group_of.iter().for_each(|&group| counts[group] += 1.0);
        let pairs = profiles.iter().enumerate().flat_map(|(group, profile)| {
            profile.iter().map(move |disease| Pair::new(group, disease.index()))
        });
        let distinct = Links::new(groups, diseases, pairs);
        let mut dense = Matrix::zeros(groups, diseases);
        distinct.pairs().for_each(|pair| dense[pair.cell()] = 1.0);

        let bandwidth = links.len() as f64 / group_of.len() as f64;
        let of_groups = Profiles::of_microbes(&distinct).with_bandwidth(bandwidth);
        let mut of_diseases = Profiles::of_diseases(links).kernel(Kernel::Gaussian);
        if let DiseaseKernel::Logistic = disease_kernel {
            of_diseases.apply(|x| *x = (1.0 + 9999.0 * (-15.0 * *x).exp()).recip());
        }
        Ok(Self {
            groups: Groups(group_of),
            links: dense,
            microbes: Side { kernel: of_groups.kernel(Kernel::Gaussian), counts },
            diseases: Side { kernel: of_diseases, counts: vec![1.0; diseases] },
        })
    }
}

/// Each microbe's group.
pub struct Groups(Vec<usize>);

impl Groups {
    /// A row for every microbe, from a row for each group.
    pub fn expand(&self, grouped: &Matrix) -> Scores {
        grouped.select_rows(&self.0)
    }
}

/// One side's kernel K.
pub struct Side {
    pub kernel: Matrix,
    /// How many nodes each row stands for.
    pub counts: Vec<f32>,
}

impl Side {
    /// The row sums of the kernel that this stands for. The diagonal keeps them positive.
    pub fn sums(&self) -> Vec<f32> {
        product(&self.kernel, &Matrix::from_column_slice(self.counts.len(), 1, &self.counts))
            .data
            .into()
    }

    /// What multiplies a grouped matrix from the left as K does the full one.
    pub fn operator(mut self) -> Matrix {
        scale_columns(&mut self.kernel, &self.counts);
        self.kernel
    }

    /// The same for D^(-1/2) K D^(-1/2), where D holds the row sums.
    pub fn normalised(self) -> Matrix {
        let factors: Vec<_> = self.sums().iter().map(|sum| sum.sqrt().recip()).collect();
        let mut operator = self.operator();
        scale_rows(&mut operator, &factors);
        scale_columns(&mut operator, &factors);
        operator
    }
}

/// A square matrix over groups and diseases, whose blocks are named by their rows.
pub struct Network<'a> {
    pub among_microbes: &'a Matrix,
    /// Groups x diseases.
    pub to_microbes: &'a Matrix,
    /// Diseases x groups, weighted by the groups' counts.
    pub to_diseases: &'a Matrix,
    pub among_diseases: &'a Matrix,
}

impl Network<'_> {
    /// Σ `weights[l - 1]` Aˡ over l ≥ 1, in the microbes' rows and the diseases' columns.
    ///
    /// Only the diseases' columns of each power are formed.
    pub fn series(&self, weights: &[f32], on_step: &dyn Fn(usize)) -> Matrix {
        let (mut microbes, mut diseases) = (self.to_microbes.clone(), self.among_diseases.clone());
        let mut sum = Matrix::zeros(microbes.nrows(), microbes.ncols());
        for (step, weight) in weights.iter().enumerate() {
            on_step(step);
            sum.zip_apply(&microbes, |sum, term| *sum += weight * term);
            let left = weights.len() - 1 - step;
            if left == 0 {
                break;
            }
            let next =
                product(self.among_microbes, &microbes) + product(self.to_microbes, &diseases);
            if left > 1 {
                diseases =
                    product(self.to_diseases, &microbes) + product(self.among_diseases, &diseases);
            }
            microbes = next;
        }
        sum
    }
}

pub fn scale_rows(matrix: &mut Matrix, factors: &[f32]) {
    for column in matrix.as_mut_slice().chunks_exact_mut(factors.len()) {
        column.iter_mut().zip(factors).for_each(|(entry, factor)| *entry *= factor);
    }
}

pub fn scale_columns(matrix: &mut Matrix, factors: &[f32]) {
    let rows = matrix.nrows();
    for (column, factor) in matrix.as_mut_slice().chunks_exact_mut(rows).zip(factors) {
        column.iter_mut().for_each(|entry| *entry *= factor);
    }
}
