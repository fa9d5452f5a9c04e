//! One flag for each question about a result table.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use commensal_data::import::taxa::{Asked, TAXA_QUESTIONS};

use crate::input;

pub struct Answers(pub BTreeMap<String, String>);

impl Answers {
    /// A threshold that was silently ignored would pass every row off as a hit.
    pub fn check_used(&self, questions: &[Asked], file: &str, read_as: &str) -> Result<()> {
        let is_unused = |key: &&String| questions.iter().all(|asked| asked.question.key != **key);
        match self.0.keys().find(is_unused) {
            Some(key) => bail!("{file}: --{key} does not apply, as it was read as {read_as}"),
            None => Ok(()),
        }
    }
}

/// Each open question, with the flags that answer it.
pub fn unanswered(questions: &[Asked]) -> String {
    let open = questions.iter().filter(|asked| asked.answer.is_none());
    let open: Vec<_> = open.map(|asked| input::ask(&asked.question, false)).collect();
    let settled = questions.iter().filter_map(|Asked { question, answer }| {
        Some(format!("--{} {}", question.key, answer.as_ref()?))
    });
    let mut message = open.join("\n\n");
    let settled: Vec<_> = settled.collect();
    if !settled.is_empty() {
        message += &format!("\nAlso in force: {}", settled.join(" "));
    }
    message
}

impl Args for Answers {
    fn augment_args(command: Command) -> Command {
        command.args(TAXA_QUESTIONS.iter().map(|&(key, help)| {
            Arg::new(key).long(key).help(help).value_name("VALUE").help_heading("Result tables")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Answers {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = TAXA_QUESTIONS.iter().filter_map(|&(key, _)| {
            Some((key.to_owned(), matches.get_one::<String>(key)?.clone()))
        });
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
