//! One flag for each question that import can ask, and the message that names it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use commensal_data::import::{Input, KEEP_ALL, QUESTIONS, Question, names_file};
use commensal_engine::report::shell_word;
use serde::{Deserialize, Serialize};

use crate::output;

/// By flag: each a `VALUE` for every file, or a `FILE=VALUE` for one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Answers(BTreeMap<String, Vec<String>>);

impl Answers {
    /// These answers, and the `earlier` ones to other questions.
    pub fn or(self, mut earlier: Self) -> Self {
        earlier.0.extend(self.0);
        earlier
    }

    /// An answer for one file outranks an answer for all.
    pub fn give(&self, inputs: &mut [Input]) -> Result<()> {
        for (key, texts) in &self.0 {
            let split = texts.iter().map(|text| split(key, text, inputs));
            let mut answers = split.collect::<Result<Vec<_>>>()?;
            answers.sort_by_key(|(file, _)| file.is_some());
            for (file, value) in answers {
                let is_meant =
                    |input: &&mut Input| file.is_none_or(|f| names_file(f, &input.file.name));
                for input in inputs.iter_mut().filter(is_meant) {
                    input.answers.insert(key.clone(), value.to_owned());
                }
            }
        }
        Ok(())
    }
}

/// A heading may hold a `=` too, so what comes before it must look like a file to count as one.
fn split<'a>(key: &str, text: &'a str, inputs: &[Input]) -> Result<(Option<&'a str>, &'a str)> {
    let Some((file, value)) = text.split_once('=') else { return Ok((None, text)) };
    let path = Path::new(file);
    if path.is_file() || inputs.iter().any(|input| names_file(file, &input.file.name)) {
        return Ok((Some(file), value));
    }
    let extension = path.extension().and_then(|extension| extension.to_str());
    let is_file_name = extension.is_some_and(|e| e.bytes().all(|b| b.is_ascii_alphabetic()));
    ensure!(!is_file_name, "--{key}: {file} is not one of the files");
    Ok((None, text))
}

/// The question with the top of its table, and the flags that answer it.
pub fn ask(question: &Question, among_several: bool) -> String {
    let Question { file, key, text, choices, free_text, preview } = question;
    if key == KEEP_ALL {
        return format!("{file}: {text} Add --{key} to do so.");
    }
    let scope = if among_several { format!("{file}=") } else { String::new() };
    let flag = |value: &str| format!("--{key} {}", shell_word(&format!("{scope}{value}")));
    let typed = free_text.then(|| [flag("VALUE"), "an answer of your own".to_owned()]);
    let choices = choices.iter().map(|(value, words)| [flag(value), words.clone()]).chain(typed);
    let preview = output::indented(preview.iter());
    let choices = output::indented(choices);
    format!("{file}: {text}\n\n{preview}\nAnswer with --{key}:\n{}", choices.trim_end())
}

impl Args for Answers {
    fn augment_args(command: Command) -> Command {
        command.args(QUESTIONS.iter().map(|&(key, help)| {
            let flag = Arg::new(key).long(key).help(help).value_name("[FILE=]VALUE");
            flag.action(ArgAction::Append).help_heading("Ambiguous files")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Answers {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = QUESTIONS.iter().filter_map(|&(key, _)| {
            Some((key.to_owned(), matches.get_many::<String>(key)?.cloned().collect()))
        });
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
