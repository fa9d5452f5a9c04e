//! The flags that say whose candidates to rank.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use commensal_data::names::{Ontology, Rank};
use commensal_data::{Dataset, Disease, DiseaseId, Links, NewDisease, assets};
use commensal_engine::jobs::RecomputeKernels;
use commensal_engine::ranking::{Focus, Order, Query};

use crate::arguments::choice;
use crate::runner::Runner;

#[derive(Args)]
pub struct Question {
    /// Rank microbes for this disease [default: for each disease in turn]
    #[arg(long, value_name = "NAME", group = "focus")]
    disease: Option<String>,

    /// Rank for a Disease Ontology term with no links, or hide a loaded disease's links and mark
    /// those that come back
    #[arg(long, value_name = "NAME", group = "focus")]
    new_disease: Option<String>,

    /// Rank diseases for this microbe
    #[arg(long, value_name = "NAME", group = "focus")]
    microbe: Option<String>,

    /// Rank all pairs against each other
    #[arg(long, group = "focus")]
    overall: bool,

    /// List only microbes of this rank; unlike with --rank, the method still learns from all
    #[arg(long, value_name = "RANK", value_parser = choice::<Rank>())]
    candidate_rank: Option<Rank>,

    /// `specific` discounts what is simply reported everywhere
    #[arg(long, default_value_t, value_parser = choice::<Order>())]
    order: Order,

    /// How many candidates a ranking has
    #[arg(long, value_name = "K", default_value = "20")]
    top: NonZeroUsize,
}

/// A question, with its names found in the data.
pub struct Asked {
    /// What the method learns from. A new disease is in it, with no links.
    pub dataset: Arc<Dataset>,
    /// The one disease that is asked about.
    pub disease: Option<DiseaseId>,
    pub is_new: bool,
    /// The links that a new disease has lost.
    pub hidden: Option<Links>,
    /// One for each ranking.
    pub queries: Vec<Query>,
}

impl Question {
    pub fn names_a_disease(&self) -> bool {
        self.disease.is_some() || self.new_disease.is_some()
    }

    pub fn top(&self) -> usize {
        self.top.get()
    }

    pub fn ask(&self, loaded: &Arc<Dataset>, runner: &Runner) -> Result<Asked> {
        self.check_rank(loaded)?;
        let (dataset, disease, hidden) = match &self.new_disease {
            Some(name) => {
                let NewDisease { mut dataset, disease, hidden } = new_disease(loaded, name)?;
                if let Some(job) = RecomputeKernels::new(loaded, &dataset) {
                    dataset = runner.run(&job)?;
                }
                (Arc::new(dataset), Some(disease), hidden)
            }
            None => {
                let disease = self.disease.as_ref().map(|name| loaded.find_disease(name));
                (loaded.clone(), disease.transpose()?, None)
            }
        };
        let foci = match (disease, &self.microbe) {
            (Some(disease), _) => vec![Focus::Disease(disease)],
            (_, Some(name)) => vec![Focus::Microbe(dataset.find_microbe(name)?)],
            _ if self.overall => vec![Focus::Overall],
            _ => (0..dataset.diseases.len()).map(DiseaseId::new).map(Focus::Disease).collect(),
        };
        let query =
            |focus| Query { focus, order: self.order, rank: self.candidate_rank, top: self.top() };
        let queries = foci.into_iter().map(query).collect();
        Ok(Asked { dataset, disease, is_new: self.new_disease.is_some(), hidden, queries })
    }

    /// An empty table would not say why it is empty.
    fn check_rank(&self, dataset: &Dataset) -> Result<()> {
        let Some(rank) = self.candidate_rank else { return Ok(()) };
        ensure!(
            self.microbe.is_none(),
            "--candidate-rank chooses among microbes, but --microbe ranks diseases"
        );
        let mut taxa = dataset.microbes.iter().filter_map(|microbe| microbe.taxon.as_ref());
        ensure!(taxa.any(|taxon| taxon.rank == rank), "the data has no microbe of rank {rank}");
        Ok(())
    }
}

impl Asked {
    pub fn new_disease(&self) -> Option<&Disease> {
        self.disease.filter(|_| self.is_new).map(|disease| &self.dataset[disease])
    }
}

fn new_disease(dataset: &Dataset, name: &str) -> Result<NewDisease> {
    if let Ok(disease) = dataset.find_disease(name) {
        return Ok(NewDisease::hiding(dataset, disease));
    }
    let ontology = Ontology::read(assets::ONTOLOGY)?;
    let term = ontology.find(name).ok_or_else(|| {
        let near = ontology.search(name).into_iter().take(3);
        let near: Vec<_> = near.map(|term| format!("{:?}", term.name)).collect();
        let hint = match near.is_empty() {
            true => String::new(),
            false => format!("; did you mean {}?", near.join(" or ")),
        };
        anyhow!("{name:?} is neither a loaded disease nor a Disease Ontology term{hint}")
    })?;
    Ok(NewDisease::of_term(dataset, term))
}
