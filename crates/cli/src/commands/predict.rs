//! `commensal predict`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use commensal_data::names::{Ontology, Rank};
use commensal_data::{Dataset, Links, NewDisease, assets};
use commensal_engine::Scores;
use commensal_engine::evaluation::Split;
use commensal_engine::explore::{BuildNetwork, GraphMl, Layout, Scope};
use commensal_engine::jobs::Predict as PredictJob;
use commensal_engine::methods::{METHODS, Model, Predicted};
use commensal_engine::project::{Finished, Project};
use commensal_engine::ranking::{self, Focus, Mark, Order, Query, Table, Versus};
use commensal_engine::report::{Origin, Report};
use commensal_engine::run::Seed;
use commensal_engine::tables::Ranking;
use commensal_engine::worth::{HitRates, Worth};

use crate::arguments::{Settings, choice};
use crate::input::Data;
use crate::output;
use crate::project::{Save, kept_or};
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

    /// Write one disease's ranking, reasons, measured quality and methods as a web page
    #[arg(long, value_name = "REPORT.html", conflicts_with = "versus")]
    report: Option<PathBuf>,

    /// Write the named disease's neighbourhood, or else the whole graph, with --top predictions
    #[arg(long, value_name = "GRAPH.graphml", conflicts_with_all = ["microbe", "candidate_rank"])]
    graph: Option<PathBuf>,

    #[command(flatten)]
    save: Save,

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
        ensure!(
            self.report.is_none() || self.disease.is_some() || self.new_disease.is_some(),
            "a report is about one disease; name it with --disease or --new-disease"
        );
        let mut model = Model::new(&self.method)?;
        self.settings.apply(std::slice::from_mut(&mut model))?;
        let rival = self.versus.as_deref().map(Model::new).transpose()?;
        let inputs = self.data.paths().chain(&self.check_against);
        let outputs = self.out.iter().chain(&self.matrix).chain(&self.report).chain(&self.graph);
        let inputs: Vec<_> = inputs.collect();
        output::check_targets(outputs.clone(), inputs.clone())?;
        self.save.check(inputs, outputs)?;

        let mut project = self.data.open(&self.runner)?;
        let (mut dataset, mut marks) = (Dataset::clone(&project.data.dataset), Vec::new());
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
        let (predicted, hit_rates) = self.results(&job, focus, &mut project)?;
        if let Some((path, focus)) = self.report.as_ref().zip(focus) {
            let marks = marks
                .iter()
                .map(|(heading, links)| ((*heading).to_owned(), links.clone()))
                .collect();
            let Worth { dataset, model, seed, split } = self.worth(&job);
            let ranking =
                Ranking { dataset, predicted: predicted.clone(), query: self.query(focus), marks };
            let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into());
            let origin = Origin::Arguments(arguments.collect());
            let report = self.runner.run(&Report { ranking, model, seed, split, origin })?;
            output::write(path, report.as_bytes())?;
        }
        if let Some(path) = &self.graph {
            output::write(path, self.graphml(&job, &predicted.scores, focus)?.as_bytes())?;
        }
        let (predicted, dataset) = (&*predicted, &*job.dataset);
        let scores = &predicted.scores;
        if let Some(path) = &self.matrix {
            output::write(path, &ranking::matrix(dataset, scores, output::format_of(path)))?;
        }
        let is_printed = self
            .matrix
            .iter()
            .chain(&self.report)
            .chain(&self.graph)
            .any(|path| output::is_standard(path));
        if is_printed && self.out.is_none() {
            return Ok(());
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
        let hit_rates = hit_rates.map(Arc::unwrap_or_clone);
        let marks: Vec<_> = marks.iter().map(|(heading, links)| Mark { heading, links }).collect();
        let table =
            Table { dataset, links, predicted, marks: &marks, hit_rates: hit_rates.as_ref() };
        output::write(path, &table.write(&ranked.collect::<Vec<_>>(), output::format_of(path)))
    }

    /// From the project where it holds them. Each is saved as soon as it is finished.
    fn results(
        &self,
        job: &PredictJob,
        focus: Option<Focus>,
        project: &mut Project,
    ) -> Result<(Arc<Predicted>, Option<Arc<HitRates>>)> {
        let disease = match focus {
            Some(Focus::Disease(disease)) => Some(&job.dataset[disease]),
            _ => None,
        };
        let new = disease.filter(|_| self.new_disease.is_some());
        let kept = project.results.scores(job, new);
        let predicted = kept_or(kept, "these scores", || self.runner.run(job).map(Arc::new))?;
        project.finish(Finished::ranked(job, new, predicted.clone()));
        project.settings.extend(disease.map(|disease| ("disease".into(), disease.name.clone())));
        self.save.write(project)?;
        if !self.hit_rates {
            return Ok((predicted, None));
        }
        // The page measures a new disease's hit rates on all links, so these would not be its own.
        let job = self.worth(job);
        let kept = project.results.hit_rates(&job).filter(|_| new.is_none());
        let rates = kept_or(kept, "these hit rates", || self.runner.run(&job).map(Arc::new))?;
        if new.is_none() {
            project.results.add(Finished::rated(&job, rates.clone()));
            self.save.write(project)?;
        }
        Ok((predicted, Some(rates)))
    }

    /// With no focus, one for each disease.
    fn queries(&self, focus: Option<Focus>, links: &Links) -> impl Iterator<Item = Query> {
        let each = links.diseases().filter(move |_| focus.is_none()).map(Focus::Disease);
        focus.into_iter().chain(each).map(|focus| self.query(focus))
    }

    fn query(&self, focus: Focus) -> Query {
        Query { focus, order: self.order, rank: self.candidate_rank, top: self.top.get() }
    }

    fn graphml(&self, job: &PredictJob, scores: &Scores, focus: Option<Focus>) -> Result<String> {
        let scope = match focus {
            Some(Focus::Disease(disease)) => {
                Scope::Around { disease, expanded: Vec::new(), guest: None }
            }
            _ => Scope::Everything,
        };
        let network = self.runner.run(&BuildNetwork {
            dataset: job.dataset.clone(),
            predicted: scope.predictions(
                scores,
                &job.dataset,
                &job.dataset.links(),
                self.top.get(),
            ),
            scope,
            layout: Layout::Force,
        })?;
        self.runner.run(&GraphMl(Arc::new(network)))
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
