//! `commensal reproduce`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use commensal_data::names::Vocabulary;
use commensal_data::{SourceFile, assets};
use commensal_engine::report::command_line;
use commensal_engine::reproduce::{Estimate, Inputs, PAPERS, Paper, Reproduction, Request, Store};
use commensal_engine::run::Seed;
use commensal_engine::{Digest, Error};
use futures::executor::block_on;
use indicatif::HumanDuration;

use crate::arguments::{self, Settings};
use crate::input::{self, Answers, Data};
use crate::output::{self, Targets};
use crate::runner::Runner;

const REPORT: &str = "report.html";
const WORK: &str = "work";

#[derive(Args)]
pub struct Reproduce {
    #[arg(value_parser = PossibleValuesParser::new(PAPERS.iter().map(|paper| paper.name)))]
    paper: String,

    /// The papers' data, in any order: MD_A.csv and DS.csv, the folds of SABMDA's authors, and the
    /// second dataset. With none, it says where to get them
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write report.html into this folder, and keep finished work there to resume from
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Look the case studies' candidates up in this other source; give it once for each
    #[arg(long, value_name = "FILE")]
    check_against: Vec<PathBuf>,

    /// List the experiments with their expected times, and run nothing
    #[arg(long, help_heading = "Less work")]
    dry_run: bool,

    /// Run only these experiments
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',', help_heading = "Less work")]
    only: Vec<String>,

    /// Run only the first N folds of each cross-validation
    #[arg(long, value_name = "N", help_heading = "Less work")]
    first_folds: Option<usize>,

    /// Try it out with tiny networks and forests, whose figures reproduce nothing
    #[arg(long, help_heading = "Less work")]
    quick: bool,

    /// DS.csv, if it is not among the files
    #[arg(long, value_name = "FILE", help_heading = "Data")]
    disease_similarity: Option<PathBuf>,

    /// The folds of SABMDA's authors as one table, if they are not among the files
    #[arg(long, value_name = "FOLDS.csv", help_heading = "Data")]
    folds: Option<PathBuf>,

    /// The papers keep each spelling of a name, so there is no other choice
    #[arg(long = "names", value_name = "NAMES", value_parser = ["literal"], help_heading = "Data")]
    _names: Option<String>,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    answers: Answers,

    #[command(flatten)]
    runner: Runner,
}

/// One file for each finished piece of work.
struct Folder(PathBuf);

impl Store for Folder {
    fn load(&self, key: Digest) -> Option<Vec<u8>> {
        std::fs::read(self.0.join(key.to_string())).ok()
    }

    fn save(&self, key: Digest, bytes: Vec<u8>) -> commensal_engine::Result<()> {
        let written = output::write_inside(&self.0, &[SourceFile::new(key.to_string(), bytes)]);
        written.map_err(|cause| Error::Refused(format!("{cause:#}")))
    }
}

impl Reproduce {
    pub fn run(&self) -> Result<()> {
        let paper = Paper::named(&self.paper)?;
        paper.choose(&self.only)?;
        let mut models = paper.models(self.quick)?;
        self.settings.apply(&mut models)?;
        let store = Folder(self.out.join(WORK));
        let mut targets = Targets::beside(self.paths().chain(&self.check_against))?;
        targets.folder(&self.out, &[REPORT])?;
        targets.folder(&store.0, &[])?;

        let (only, seed) = (self.only.clone(), Seed(self.settings.seed));
        let request = Request { only, first_folds: self.first_folds, models, seed };
        let mut reproduction = Reproduction::new(paper, self.inputs(paper)?, request, &store)?;
        let estimates = reproduction.estimates();
        if self.dry_run {
            return output::print(self.schedule(&estimates));
        }
        output::tell(self.schedule(&estimates).trim_end());

        // Each experiment renews the report, so that one can be read while the rest run.
        self.write(&reproduction)?;
        let start = Instant::now();
        for (place, Estimate { experiment, units, .. }) in estimates.iter().enumerate() {
            // The context's bar is cleared with it, before the line below.
            block_on(reproduction.run(place, &self.runner.context()))?;
            self.write(&reproduction)?;
            if *units > 0 {
                let so_far = HumanDuration(start.elapsed());
                let rest = match self.expected(&estimates[place + 1..]) {
                    Duration::ZERO => String::new(),
                    left => format!(", about {} to go", HumanDuration(left)),
                };
                output::tell(&format!("{} is done. {so_far} so far{rest}.", experiment.name));
            }
        }
        if reproduction.failures() > 0 {
            output::note("Some rows could not be computed; the report says why.");
        }
        output::print(format!("{}\n", self.out.join(REPORT).display()))
    }

    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.disease_similarity).chain(&self.folds)
    }

    fn inputs(&self, paper: &Paper) -> Result<Inputs> {
        let files = self.paths().map(|path| input::read(path)).collect::<Result<_>>()?;
        let vocabulary = Vocabulary::read(assets::ONTOLOGY, assets::TAXONOMY)?;
        let (mut inputs, notes) = Inputs::recognise(paper, files, &vocabulary)?;
        notes.iter().for_each(|note| output::note(note));
        let reader = Data::from(self.answers.clone());
        for path in &self.check_against {
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
            inputs.others.push((name.into(), reader.load_other(path, &self.runner)?.dataset));
        }
        Ok(inputs)
    }

    fn expected(&self, estimates: &[Estimate]) -> Duration {
        let seconds = estimates.iter().fold(0.0, |sum, estimate| sum + estimate.seconds);
        Duration::from_secs_f64(seconds / self.runner.threads() as f64)
    }

    fn schedule(&self, estimates: &[Estimate]) -> String {
        let row = |name: &str, estimates: &[Estimate]| {
            let units: usize = estimates.iter().map(|estimate| estimate.units).sum();
            [
                name.to_owned(),
                units.to_string(),
                HumanDuration(self.expected(estimates)).to_string(),
            ]
        };
        let heading = ["experiment", "fits left", "expected time"].map(String::from);
        let each = estimates.chunks(1).map(|one| row(one[0].experiment.name, one));
        let table =
            output::columns([heading].into_iter().chain(each).chain([row("all", estimates)]));
        format!(
            "{table}Times are rough, for this number of threads ({}) and no GPU. After an \
            interruption, the same command resumes.\n",
            self.runner.threads()
        )
    }

    fn write(&self, reproduction: &Reproduction) -> Result<()> {
        let report = reproduction.report(&command_line(&arguments::as_typed()));
        output::write_inside(&self.out, &[SourceFile::new(REPORT, report)])
    }
}
