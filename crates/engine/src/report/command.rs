//! Commands that do on the command line what the page did, or could not do.

use commensal_data::Disease;
use commensal_data::assets::EXAMPLE_NAME;
use commensal_data::import::{Decision, Input, Names, Options};
use serde::{Deserialize, Serialize};

use super::Report;
use crate::evaluation::{Evaluate, Plan, Protocol, Source, Split, Sweep};
use crate::methods::Model;
use crate::project::Sources;
use crate::ranking::Order;
use crate::run::Seed;

#[derive(Clone, Serialize, Deserialize)]
pub enum Origin {
    /// The command line's own arguments.
    Arguments(Vec<String>),
    /// What the page read. The files' bytes are not needed.
    Files { example: bool, inputs: Vec<Input>, options: Options, check_against: Option<String> },
}

/// As it must be typed in a POSIX shell.
pub fn shell_word(text: &str) -> String {
    match !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_./=:".contains(c)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

/// The command with these arguments, as it must be typed there.
pub fn command_line(arguments: &[String]) -> String {
    let words: Vec<_> = arguments.iter().map(|word| shell_word(word)).collect();
    format!("commensal {}", words.join(" "))
}

struct Words(Vec<String>);

impl Words {
    fn on(command: &str, example: bool, inputs: &[Input], options: &Options) -> Self {
        let mut words = Self(vec![command.into()]);
        words.0.extend(example.then(|| EXAMPLE_NAME.into()));
        words.inputs(inputs);
        words.options(options);
        words
    }

    fn model(&mut self, model: &Model) {
        self.flag("method", model.description().name);
        self.each("set", model.assignments());
    }

    fn flag(&mut self, name: &str, value: impl ToString) {
        match value.to_string() {
            // On its own it would be taken for another flag.
            value if value.starts_with('-') => self.0.push(format!("--{name}={value}")),
            value => self.0.extend([format!("--{name}"), value]),
        }
    }

    fn each(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        values.into_iter().for_each(|value| self.flag(name, value));
    }

    fn inputs(&mut self, inputs: &[Input]) {
        for Input { file, similarity_of, answers } in inputs {
            let folder = if file.name.starts_with('-') { "./" } else { "" };
            let path = format!("{folder}{}", file.name);
            match similarity_of {
                Some(side) => self.flag(&format!("{side}-similarity"), &path),
                None => self.0.push(path.clone()),
            }
            answers.iter().for_each(|(key, answer)| self.flag(key, format!("{path}={answer}")));
        }
    }

    fn options(&mut self, options: &Options) {
        let Options { names, no_disease_similarity, filter, decisions, keep_all } = options;
        self.each("names", (*names != Names::default()).then_some(names));
        self.each("disease-similarity", no_disease_similarity.then_some("none"));
        self.0.extend(keep_all.then(|| "--keep-all".into()));
        self.0.extend(filter.roll_up_to_genus.then(|| "--genus".into()));
        self.each("rank", &filter.ranks);
        self.each("body-site", &filter.body_sites);
        self.each("host", &filter.hosts);
        self.each("direction", &filter.directions);
        self.each("source", &filter.sources);
        self.each("min-studies", Some(filter.least_studies).filter(|&least| least > 0));
        for ((_, spelling), decision) in decisions {
            match decision {
                Decision::Apart => self.flag("keep-apart", spelling),
                Decision::Match(name) => self.flag("rename", format!("{spelling}={name}")),
            }
        }
    }
}

pub(super) fn of(report: &Report, disease: &str) -> String {
    let (example, inputs, options, check_against) = match &report.origin {
        Origin::Arguments(arguments) => return command_line(arguments),
        Origin::Files { example, inputs, options, check_against } => {
            (example, inputs, options, check_against)
        }
    };
    let (query, model) = (report.ranking.query, &report.worth.model);
    let mut words = Words::on("predict", *example, inputs, options);
    words.each("check-against", check_against);
    words.flag(
        if report.worth.split == Split::Diseases { "new-disease" } else { "disease" },
        disease,
    );
    words.each("candidate-rank", query.rank);
    words.each("order", (query.order != Order::default()).then_some(query.order));
    words.flag("top", query.top);
    words.model(model);
    words.flag("seed", report.worth.seed.0);
    words.flag("report", "report.html");
    command_line(&words.0)
}

/// Where the commands below keep their result, which the page can then open.
const RESULT: &str = "result.commensal";

impl Sources {
    /// The command that ranks with this model, for a `new` disease if there is one.
    pub fn to_predict(&self, model: &Model, seed: Seed, new: Option<&Disease>) -> String {
        let mut words = Words::on("predict", self.example, &self.inputs, &self.options);
        words.each("new-disease", new.map(|disease| &disease.name));
        words.model(model);
        words.flag("seed", seed.0);
        words.flag("save", RESULT);
        command_line(&words.0)
    }

    /// The command that runs this comparison or sweep, but for other programs' scores.
    pub fn to_evaluate(&self, job: &Evaluate, sweep: Option<&Sweep>) -> String {
        let mut words = Words::on("evaluate", self.example, &self.inputs, &self.options);
        let models = job.entries.iter().filter_map(|entry| match &entry.source {
            Source::Model(model, protocol) => Some((model, *protocol)),
            Source::External(_) => None,
        });
        // The entries under another protocol than the first's were added, and will be again.
        let protocol = models.clone().next().map_or(Protocol::default(), |first| first.1);
        if let Some(sweep) = sweep {
            words.model(sweep.model());
            words.each("sweep", sweep.axes());
        } else {
            let asked = models.filter(|own| own.1 == protocol).map(|own| own.0);
            let names: Vec<_> = asked.clone().map(|model| model.description().name).collect();
            words.flag("method", names.join(","));
            for (model, name) in asked.zip(names) {
                words.each("set", model.assignments().map(|one| format!("{name}.{one}")));
            }
        }
        let Plan { split, folds, first_folds, supplied, year, seed } = &job.plan;
        words.flag("protocol", protocol);
        words.flag("split", split);
        let count = (*split != Split::Year).then(|| folds.to_string());
        words.each("folds", supplied.as_ref().map(|file| file.name.clone()).or(count));
        words.each("first-folds", first_folds);
        words.each("year", year.filter(|_| *split == Split::Year));
        words.flag("seed", seed.0);
        words.flag("save", RESULT);
        command_line(&words.0)
    }
}
