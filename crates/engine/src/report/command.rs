//! The command that repeats a report.

use commensal_data::assets::EXAMPLE_NAME;
use commensal_data::import::{Decision, Input, Names, Options};
use serde::{Deserialize, Serialize};

use super::Report;
use crate::evaluation::Split;
use crate::ranking::Order;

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
    let mut words = Words(vec!["predict".into()]);
    words.0.extend(example.then(|| EXAMPLE_NAME.into()));
    words.inputs(inputs);
    words.options(options);
    words.each("check-against", check_against);
    words.flag(
        if report.worth.split == Split::Diseases { "new-disease" } else { "disease" },
        disease,
    );
    words.each("candidate-rank", query.rank);
    words.each("order", (query.order != Order::default()).then_some(query.order));
    words.flag("top", query.top);
    words.flag("method", model.description().name);
    words.each("set", model.changed().iter().map(|(key, value)| format!("{key}={value}")));
    words.flag("seed", report.worth.seed.0);
    words.flag("report", "report.html");
    command_line(&words.0)
}
