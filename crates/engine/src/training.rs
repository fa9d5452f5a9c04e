//! All that a method may see.

use commensal_data::{Dataset, Links};

use crate::{Error, Matrix, Result};

/// Links to learn from, with their evidence and the side information on every node.
pub struct Training {
    pub links: Links,
    pub dataset: Dataset,
}

impl Training {
    pub fn new(dataset: Dataset) -> Result<Self> {
        let links = dataset.links();
        if links.is_empty() {
            return Err(Error::Refused("no link is left to learn from".into()));
        }
        Ok(Self { links, dataset })
    }
}

/// The links as zeros and ones.
pub fn dense(links: &Links) -> Matrix {
    let (microbes, diseases) = links.shape();
    let mut matrix = Matrix::zeros(microbes, diseases);
    links.pairs().for_each(|pair| matrix[pair.cell()] = 1.0);
    matrix
}
