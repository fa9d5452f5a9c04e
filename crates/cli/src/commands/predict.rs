//! `commensal predict`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use commensal_data::names::{Ontology, Rank};
use commensal_data::{Dataset, Links, NewDisease, assets};
use commensal_engine::evaluation::Split;
use commensal_engine::jobs::Predict as PredictJob;
use commensal_engine::methods::{METHODS, Model};
use commensal_engine::ranking::{self, Focus, Mark, Order, Query, Table, Versus};
use commensal_engine::run::Seed;
use commensal_engine::worth::Worth;

use crate::arguments::{Settings, choice};
use crate::input::Data;
use crate::output;
use crate::runner::Runner;

#[derive(Args)]
pub struct Predict {
    #[command(flatten)]
    data: Data,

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

    /// Cross-validate the method on this data, and add the hit rate at each candidate's place
    #[arg(long)]
    hit_rates: bool,

    /// How many candidates a ranking has
    #[arg(long, value_name = "K", default_value = "20")]
    top: NonZeroUsize,

    /// Mark the candidates that this other source lists
    #[arg(long, value_name = "FILE")]
    check_against: Option<PathBuf>,

    /// List the disease's best candidates by this method too, with their ranks by both
    #[arg(long, value_name = "METHOD", requires = "disease")]
    #[arg(conflicts_with_all = ["hit_rates", "check_against"])]
    versus: Option<String>,

    /// Write the ranking here [default: standard output]
    #[arg(long, value_name = "RANKING.tsv")]
    out: Option<PathBuf>,

    /// Write every score, microbes in rows
    #[arg(long, value_name = "SCORES.tsv")]
    matrix: Option<PathBuf>,

    /// `commensal methods` lists them
    #[arg(long, value_name = "NAME", default_value = METHODS[0].name, help_heading = "Method")]
    method: String,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    runner: Runner,
}

impl Predict {
    pub fn run(&self) -> Result<()> {
        let mut model = Model::new(&self.method)?;
        self.settings.apply(std::slice::from_mut(&mut model))?;
        let rival = self.versus.as_deref().map(Model::new).transpose()?;
        let inputs = self.data.paths().chain(&self.check_against);
        output::check_targets(self.out.iter().chain(&self.matrix), inputs)?;

        let (mut dataset, mut marks) = (self.data.load(&self.runner)?.dataset, Vec::new());
        let focus = match (&self.disease, &self.microbe, &self.new_disease) {
            (Some(name), ..) => Some(Focus::Disease(dataset.find_disease(name)?)),
            (_, Some(name), _) => Some(Focus::Microbe(dataset.find_microbe(name)?)),
            (.., Some(name)) => {
                let new = new_disease(&dataset, name)?;
                marks.extend(new.hidden.map(|hidden| ("hidden_link", hidden)));
                dataset = new.dataset;
                Some(Focus::Disease(new.disease))
            }
            _ => self.overall.then_some(Focus::Overall),
        };
        self.check_rank(&dataset, focus)?;
        if let Some(path) = &self.check_against {
            let other = self.data.load_other(path, &self.runner)?;
            marks.push(("reported_elsewhere", dataset.links_listed_in(&other.dataset)));
        }

        let job = PredictJob { dataset: Arc::new(dataset), model, seed: Seed(self.settings.seed) };
        let (predicted, dataset) = (&self.runner.run(&job)?, &*job.dataset);
        let scores = &predicted.scores;
        if let Some(path) = &self.matrix {
            output::write(path, &ranking::matrix(dataset, scores, output::format_of(path)))?;
            if output::is_standard(path) && self.out.is_none() {
                return Ok(());
            }
        }

        let links = &dataset.links();
        let path = self.out.as_deref().unwrap_or(Path::new("-"));
        if let Some((model, query)) = rival.zip(self.queries(focus, links).next()) {
            let name = |model: &Model| model.description().name.to_owned();
            let theirs = self.runner.run(&PredictJob { model: model.clone(), ..job.clone() })?;
            let sides = [(name(&job.model), scores), (name(&model), &theirs.scores)];
            let versus = Versus::new(sides, dataset, links, &query);
            return output::write(path, &versus.table(dataset, output::format_of(path)));
        }
        let queries = self.queries(focus, links);
        let ranked = queries.flat_map(|query| ranking::candidates(scores, dataset, links, &query));
        let hit_rates = self.hit_rates.then(|| self.runner.run(&self.worth(&job))).transpose()?;
        let marks: Vec<_> = marks.iter().map(|(heading, links)| Mark { heading, links }).collect();
        let table =
            Table { dataset, links, predicted, marks: &marks, hit_rates: hit_rates.as_ref() };
        output::write(path, &table.write(&ranked.collect::<Vec<_>>(), output::format_of(path)))
    }

    /// With no focus, one for each disease.
    fn queries(&self, focus: Option<Focus>, links: &Links) -> impl Iterator<Item = Query> {
        let (order, rank, top) = (self.order, self.candidate_rank, self.top.get());
        let each = links.diseases().filter(move |_| focus.is_none()).map(Focus::Disease);
        focus.into_iter().chain(each).map(move |focus| Query { focus, order, rank, top })
    }

    fn worth(&self, job: &PredictJob) -> Worth {
        let PredictJob { dataset, model, seed } = job.clone();
        let split = if self.new_disease.is_some() { Split::Diseases } else { Split::Links };
        Worth { dataset, model, seed, split }
    }

    /// An empty table would not say why it is empty.
    fn check_rank(&self, dataset: &Dataset, focus: Option<Focus>) -> Result<()> {
        let Some(rank) = self.candidate_rank else { return Ok(()) };
        ensure!(
            !matches!(focus, Some(Focus::Microbe(_))),
            "--candidate-rank chooses among microbes, but --microbe ranks diseases"
        );
        let mut taxa = dataset.microbes.iter().filter_map(|microbe| microbe.taxon.as_ref());
        ensure!(taxa.any(|taxon| taxon.rank == rank), "the data has no microbe of rank {rank}");
        Ok(())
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
