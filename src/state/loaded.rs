//! A dataset, with what the views look up in it.

use std::sync::{Arc, OnceLock};

use commensal_data::import::{Imported, Report};
use commensal_data::reports::Reports;
use commensal_data::{Dataset, Links};
use commensal_engine::reasons::Reasons;

use super::Sources;

pub struct Loaded {
    pub sources: Sources,
    pub dataset: Arc<Dataset>,
    pub links: Links,
    pub report: Report,
    reasons: OnceLock<Reasons>,
    reports: OnceLock<Reports>,
}

impl Loaded {
    pub(super) fn new(sources: Sources, Imported { dataset, report }: Imported) -> Arc<Self> {
        let (links, dataset) = (dataset.links(), Arc::new(dataset));
        let (reasons, reports) = (OnceLock::new(), OnceLock::new());
        Arc::new(Self { sources, dataset, links, report, reasons, reports })
    }

    /// For a dataset that comes from another, and not from files.
    pub(super) fn derived(dataset: Dataset) -> Arc<Self> {
        Self::new(Sources::default(), Imported { dataset, report: Report::default() })
    }

    pub fn reasons(&self) -> &Reasons {
        self.reasons.get_or_init(|| Reasons::new(&self.dataset, &self.links))
    }

    pub fn reports(&self) -> &Reports {
        self.reports.get_or_init(|| Reports::new(&self.dataset))
    }
}
