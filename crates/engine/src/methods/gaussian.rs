//! The Gaussian profile kernels of both sides, with microbes of equal profile held once.
//!
//! A method that sees only links and these kernels cannot tell such microbes apart, so each of its
//! matrices needs just one row for each *group* of them. A sum over microbes then weighs each
//! group by its count, and nothing is lost.

use commensal_compute::{product, scale_columns, scale_rows};
use commensal_data::Links;
use strum::VariantNames;

use super::groups::Groups;
use super::size::{FLOAT, NANOSECOND};
use super::{Kind, Parameter, Size};
use crate::Matrix;
use crate::run::{Context, Cost};
use crate::similarity::{Kernel, Profiles};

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
    /// Of making them, and of `work` while they are held.
    pub fn cost(size: Size, work: Cost) -> Cost {
        let cells = size.grouped().squares() + size.grouped().pairs();
        Cost::new(0.0, 6.0 * NANOSECOND * cells).then(work).beside(FLOAT * cells)
    }

    pub fn new(links: &Links, disease_kernel: DiseaseKernel, context: &Context) -> Self {
        context.stage("Computing similarities", 0, 1);
        let groups = Groups::new(links.microbes().map(|microbe| links.diseases_of(microbe)));
        let of_groups = Profiles::of_microbes(links).among(&groups.firsts());
        let mut of_diseases = Profiles::of_diseases(links).kernel(Kernel::Gaussian);
        if let DiseaseKernel::Logistic = disease_kernel {
            of_diseases.apply(|x| *x = (1.0 + 9999.0 * (-15.0 * *x).exp()).recip());
        }
        Self {
            links: groups.links(links),
            microbes: Side { kernel: of_groups.kernel(Kernel::Gaussian), counts: groups.counts() },
            diseases: Side { kernel: of_diseases, counts: vec![1.0; links.shape().1] },
            groups,
        }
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
