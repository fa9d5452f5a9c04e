//! All that a method may see.

use commensal_data::{Dataset, Links};

use crate::{Error, Result};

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
