//! What import asks when a file can be read in more than one way.

use serde::{Deserialize, Serialize};

use super::Input;
use crate::{Error, Table};

/// Every [`Question::key`] but [`KEEP_ALL`](super::KEEP_ALL), with a line of help. Each is also a
/// command-line flag.
pub const QUESTIONS: &[(&str, &str)] = &[
    ("sheet", "The sheet or MAT variable that holds the links, or \"all\""),
    ("microbe-column", "The column of microbes, by heading or by number from 1"),
    ("disease-column", "The column of diseases, by heading or by number from 1"),
    ("header", "Whether a list's first row holds headings: yes or no"),
    ("rows", "What a matrix has in its rows: microbes or diseases"),
    ("threshold", "The least value that counts as a link, or \"nonzero\""),
    ("about", "The disease of a sheet that lists only microbes"),
    ("group", "The LEfSe class or MaAsLin variable that stands for the disease"),
    ("similarity-of", "What a similarity without names compares: microbes or diseases"),
];

/// To go on, put the answer under `key` in the [`Input::answers`] of `file`, and import again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub file: String,
    pub key: String,
    pub text: String,
    /// Each answer, with words for it.
    pub choices: Vec<(String, String)>,
    /// Whether an answer may also be typed.
    pub free_text: bool,
    /// The top left corner of the table.
    pub preview: Vec<Vec<String>>,
}

/// As [`Question::choices`].
pub(super) fn owned<'a>(
    choices: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Vec<(String, String)> {
    choices.into_iter().map(|(value, words)| (value.into(), words.into())).collect()
}

/// A table, with the user's answers about its file.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub table: &'a Table,
    pub input: &'a Input,
}

impl<'a> Part<'a> {
    pub fn answer(&self, key: &str) -> Option<&'a str> {
        self.input.answers.get(key).map(|answer| answer.trim()).filter(|answer| !answer.is_empty())
    }

    /// The sheet's or variable's name, or else the file's without its folder.
    pub fn label(&self) -> &'a str {
        let file = self.input.file.name.rsplit(['/', '\\']).next();
        self.table.part.as_deref().or(file).unwrap_or_default()
    }

    /// The file's name, and the sheet's where the file has sheets.
    pub fn title(&self) -> String {
        let file = &self.table.name;
        self.table.part.as_ref().map_or_else(|| file.clone(), |part| format!("{file} ({part})"))
    }

    pub fn question(&self, key: &str, text: &str, choices: Vec<(String, String)>) -> Question {
        let short = |cell: &str| cell.chars().take(60).collect();
        let rows = self.table.rows().take(6);
        Question {
            file: self.input.file.name.clone(),
            key: key.to_owned(),
            text: text.to_owned(),
            choices,
            free_text: false,
            preview: rows.map(|row| row.cells().take(12).map(short).collect()).collect(),
        }
    }

    /// The value of the choice that the user made, or else the question.
    pub fn choose<T: Copy>(
        &self,
        key: &str,
        text: &str,
        choices: &[(&str, &str, T)],
        evident: Option<T>,
    ) -> Result<T, Error> {
        let chosen = self.answer(key).map_or(evident, |answer| {
            let exact = choices.iter().find(|choice| choice.0 == answer);
            let loose = || choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(answer));
            exact.or_else(loose).map(|choice| choice.2)
        });
        chosen.ok_or_else(|| {
            self.question(key, text, owned(choices.iter().map(|&(value, words, _)| (value, words))))
                .into()
        })
    }
}
