//! What a dataset is made from.

use commensal_data::import::{Input, Options};
use commensal_data::{SourceFile, assets};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    pub example: bool,
    pub inputs: Vec<Input>,
    pub options: Options,
    /// The name of the public source that the inputs were fetched from, if all of them were.
    pub public: Option<String>,
}

impl Sources {
    pub fn example() -> Self {
        Self { example: true, ..Self::default() }
    }

    pub fn is_plain_example(&self) -> bool {
        self.example && self.inputs.is_empty() && self.options == Options::default()
    }

    pub fn title(&self) -> String {
        let example = self.example.then_some(assets::EXAMPLE_NAME);
        let files = self.inputs.iter().map(|input| input.file.name.as_str());
        example.into_iter().chain(files).collect::<Vec<_>>().join(" + ")
    }

    /// No data, and of the options only those that say nothing about particular data.
    pub fn emptied(&self) -> Self {
        let Options { names, no_disease_similarity, keep_all, .. } = self.options;
        let options = Options { names, no_disease_similarity, keep_all, ..Options::default() };
        Self { options, ..Self::default() }
    }

    /// A file that is already here is not added twice. Another of the same name is numbered.
    pub fn add(&mut self, mut file: SourceFile) {
        if self.inputs.iter().any(|input| input.file == file) {
            return;
        }
        self.public = None;
        let name = file.name.clone();
        let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
        for copy in 2.. {
            if self.inputs.iter().all(|input| input.file.name != file.name) {
                break;
            }
            file.name = format!("{stem} ({copy}){extension}");
        }
        self.inputs.push(file.into());
    }
}
