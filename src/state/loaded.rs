//! A dataset, with what the views look up in it.

use std::sync::{Arc, Mutex, OnceLock};

use commensal_data::import::Report;
use commensal_data::reports::Reports;
use commensal_data::{Dataset, Links, MicrobeId};
use commensal_engine::evaluation::Evaluation;
use commensal_engine::methods::Model;
use commensal_engine::project::{Data, Finished, Results};
use commensal_engine::reasons::Reasons;
use commensal_engine::worth::Worth;
use leptos::prelude::*;

use super::Sources;

pub struct Loaded {
    pub sources: Sources,
    pub dataset: Arc<Dataset>,
    pub links: Links,
    pub report: Report,
    pub results: ArcRwSignal<Results>,
    /// Counts the changes of `results`.
    pub(super) edits: ArcRwSignal<usize>,
    /// Names the project in the store and in links. A revision of the data may take it over.
    pub(super) id: ArcRwSignal<String>,
    /// Tells this from every other.
    pub(super) serial: u64,
    pub(super) is_from_file: bool,
    reasons: OnceLock<Reasons>,
    reports: OnceLock<Reports>,
    /// The last name that was looked up, and its microbe.
    found: Mutex<Option<(String, Option<MicrobeId>)>>,
}

impl Loaded {
    pub(super) fn new(data: Data) -> Arc<Self> {
        Self::with(data, None)
    }

    /// From a project file.
    pub(super) fn opened(data: Data, results: Results) -> Arc<Self> {
        Self::with(data, Some(results))
    }

    /// For a dataset that comes from another, and not from files.
    pub(super) fn derived(dataset: Dataset) -> Arc<Self> {
        let (sources, report) = Default::default();
        Self::new(Data { sources, dataset: Arc::new(dataset), report })
    }

    fn with(Data { sources, dataset, report }: Data, results: Option<Results>) -> Arc<Self> {
        Arc::new(Self {
            sources,
            links: dataset.links(),
            dataset,
            report,
            is_from_file: results.is_some(),
            results: ArcRwSignal::new(results.unwrap_or_default()),
            edits: ArcRwSignal::new(0),
            id: ArcRwSignal::new(new_id()),
            serial: random(),
            reasons: OnceLock::new(),
            reports: OnceLock::new(),
            found: Mutex::default(),
        })
    }

    pub(super) fn data(&self) -> Data {
        let (sources, report) = (self.sources.clone(), self.report.clone());
        Data { sources, dataset: self.dataset.clone(), report }
    }

    pub fn keep(&self, result: Finished) {
        self.edit(|results| results.add(result));
    }

    pub fn edit(&self, change: impl FnOnce(&mut Results)) {
        self.results.update(change);
        *self.edits.write() += 1;
    }

    /// The cross-validation behind these hit rates, if the project holds it.
    pub fn measured(&self, worth: &Worth) -> Option<Arc<Evaluation>> {
        self.results.read_untracked().evaluation(&worth.job().ok()?)
    }

    /// Whether this may be saved over `earlier`: it is the same files read in another way, and
    /// nothing that the user decided or asked for would be lost.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        let is_unasked = |result: &Finished| match result {
            Finished::Ranked(ranked) => ranked.model == Model::default(),
            Finished::Rated(rated) => rated.model == Model::default(),
            Finished::Measured(_) => false,
        };
        let (now, then) = (&self.sources, &earlier.sources);
        now.example == then.example
            && now.inputs.iter().map(|own| &own.file).eq(then.inputs.iter().map(|own| &own.file))
            && !now.is_plain_example()
            && (!now.options.decisions.is_empty() || then.options.decisions.is_empty())
            && earlier.results.read_untracked().all().iter().all(is_unasked)
    }

    /// Each row on show asks for the same name, and one that is absent is compared with all others.
    pub(super) fn find_microbe(&self, name: &str) -> Option<MicrobeId> {
        let mut found = self.found.lock().ok()?;
        found.take_if(|(last, _)| last != name);
        found.get_or_insert_with(|| (name.into(), self.dataset.find_microbe(name).ok())).1
    }

    pub fn reasons(&self) -> &Reasons {
        self.reasons.get_or_init(|| Reasons::new(&self.dataset, &self.links))
    }

    pub fn reports(&self) -> &Reports {
        self.reports.get_or_init(|| Reports::new(&self.dataset))
    }
}

fn random() -> u64 {
    (js_sys::Math::random() * (1_u64 << 48) as f64) as u64
}

pub(super) fn new_id() -> String {
    format!("{:012x}", random())
}
