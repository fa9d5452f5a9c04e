//! `commensal predict`

mod fits;
mod question;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use commensal_data::Links;
use commensal_engine::Scores;
use commensal_engine::explore::{BuildNetwork, GraphMl, Layout, Scope};
use commensal_engine::methods::{METHODS, Model};
use commensal_engine::ranking::{self, Table, Versus};
use commensal_engine::report::{Origin, Report};
use commensal_engine::run::Seed;
use commensal_engine::tables::Ranking;

use self::fits::Fits;
use self::question::{Asked, Question};
use crate::arguments::{self, Settings};
use crate::input::Data;
use crate::output::{self, Targets};
use crate::project::Save;
use crate::runner::Runner;

#[derive(Args)]
pub struct Predict {
    #[command(flatten)]
    data: Data,

    #[command(flatten)]
    question: Question,

    /// Cross-validate the method on this data, and add the hit rate at each candidate's place
    #[arg(long)]
    hit_rates: bool,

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
            self.report.is_none() || self.question.names_a_disease(),
            "a report is about one disease; name it with --disease or --new-disease"
        );
        let mut model = Model::new(&self.method)?;
        self.settings.apply(std::slice::from_mut(&mut model))?;
        let rival = self.versus.as_deref().map(Model::new).transpose()?;
        let out = self.check_outputs()?;

        let project = self.data.open(&self.runner)?;
        let asked = &self.question.ask(&project.data.dataset, &self.runner)?;
        let marks = self.marks(asked)?;
        let mut fits = Fits::new(asked, model, Seed(self.settings.seed), &self.runner, project);
        if self.hit_rates {
            // Data that is too small for them is refused before the fit.
            fits.worth().job()?;
        }
        let predicted = fits.scores()?;

        // Each output is written as soon as it can be, so that an interruption loses the least.
        let mut written = vec![self.save.write(&fits.project)];
        if let Some(path) = &self.matrix {
            let matrix =
                ranking::matrix(&asked.dataset, &predicted.scores, output::format_of(path));
            written.push(output::write(path, &matrix));
        }
        if let Some(path) = &self.graph {
            written.push(self.write_graph(path, asked, &predicted.scores));
        }
        let ranking =
            Ranking { dataset: asked.dataset.clone(), predicted, query: asked.queries[0], marks };
        written.extend(out.map(|path| match &rival {
            Some(rival) => write_versus(path, &fits, &ranking, rival),
            None => self.write_ranking(path, &mut fits, &ranking),
        }));
        if let Some(path) = &self.report {
            written.push(write_report(path, &mut fits, ranking, &self.runner));
        }
        if self.hit_rates || self.report.is_some() {
            written[0] = self.save.write(&fits.project);
        }
        output::all(written)
    }

    /// Returns where the ranking goes, unless another output takes its place.
    fn check_outputs(&self) -> Result<Option<&Path>> {
        let mut targets = Targets::beside(self.data.paths().chain(&self.check_against))?;
        targets
            .files([&self.out, &self.matrix, &self.report, &self.graph].into_iter().flatten())?;
        self.save.check(&mut targets, &self.data)?;
        Ok(self.out.as_deref().or((!targets.is_printing()).then_some(Path::new("-"))))
    }

    fn marks(&self, asked: &Asked) -> Result<Vec<(String, Links)>> {
        let mut marks = Vec::from_iter(asked.hidden.clone().map(|l| ("hidden_link".into(), l)));
        if let Some(path) = &self.check_against {
            let other = self.data.load_other(path, &self.runner)?.dataset;
            marks.push(("reported_elsewhere".into(), asked.dataset.links_listed_in(&other)));
        }
        Ok(marks)
    }

    fn write_ranking(&self, path: &Path, fits: &mut Fits, ranking: &Ranking) -> Result<()> {
        let Ranking { dataset, predicted, marks, .. } = ranking;
        let (links, scores) = (&dataset.links(), &predicted.scores);
        let queries = fits.asked.queries.iter();
        let ranked = queries.flat_map(|query| ranking::candidates(scores, dataset, links, query));
        let ranked: Vec<_> = ranked.collect();
        if ranked.is_empty() {
            output::note("There is no candidate: every pair asked for is in the loaded data.");
        }
        let hit_rates = self.hit_rates.then(|| fits.hit_rates()).transpose()?;
        let table = Table { dataset, links, predicted, marks, hit_rates: hit_rates.as_deref() };
        output::write(path, &table.write(&ranked, output::format_of(path)))
    }

    fn write_graph(&self, path: &Path, asked: &Asked, scores: &Scores) -> Result<()> {
        let around = |disease| Scope::Around { disease, expanded: Vec::new(), guest: None };
        let (scope, dataset) = (asked.disease.map_or(Scope::Everything, around), &asked.dataset);
        let network = self.runner.run(&BuildNetwork {
            dataset: dataset.clone(),
            predicted: scope.predictions(scores, dataset, &dataset.links(), self.question.top()),
            scope,
            layout: Layout::Force,
        })?;
        output::write(path, self.runner.run(&GraphMl(Arc::new(network)))?.as_bytes())
    }
}

fn write_versus(path: &Path, fits: &Fits, ranking: &Ranking, rival: &Model) -> Result<()> {
    let Ranking { dataset, predicted, query, .. } = ranking;
    let theirs = fits.scores_by(rival)?;
    let sides = [(&fits.model, predicted), (rival, &theirs)]
        .map(|(model, predicted)| (model.description().name.to_owned(), &predicted.scores));
    let versus = Versus::new(sides, dataset, &dataset.links(), query);
    output::write(path, &versus.table(dataset, output::format_of(path)))
}

fn write_report(path: &Path, fits: &mut Fits, ranking: Ranking, runner: &Runner) -> Result<()> {
    let worth = fits.worth();
    let measured = worth.job().ok().map(|job| fits.evaluation(&job)).transpose()?;
    let origin = Origin::Arguments(arguments::as_typed());
    let report = runner.run(&Report { ranking, worth, measured, origin })?;
    output::write(path, report.as_bytes())
}
