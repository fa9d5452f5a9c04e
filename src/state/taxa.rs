//! The user's own taxa. They outlive a change of view or of data.

use commensal_data::SourceFile;
use commensal_data::import::Input;
use commensal_data::import::taxa::Reading;
use commensal_engine::Result;
use commensal_engine::matching::ReadTaxa;
use leptos::prelude::*;

use super::{Outcome, Slot, fetch};
use crate::workers;

const PASTED: &str = "Pasted text";

#[derive(Clone, Copy)]
pub struct OwnTaxa {
    /// As it stands in the text box.
    pub pasted: RwSignal<String>,
    pub input: RwSignal<Option<Input>>,
    pub reading: Slot<Reading>,
}

impl OwnTaxa {
    pub(super) fn new() -> Self {
        Self { pasted: RwSignal::default(), input: RwSignal::new(None), reading: Slot::new() }
    }

    pub fn paste(self) {
        let file = SourceFile::new(PASTED, self.pasted.get_untracked());
        self.read(Box::pin(async { Ok(file.into()) }));
    }

    pub fn open(self, file: gloo_file::File) {
        self.pasted.set(String::new());
        self.read(Box::pin(async move { Ok(fetch::read(&file).await?.into()) }));
    }

    pub(super) fn restore(self, input: Input) {
        let pasted = if input.file.name == PASTED { &input.file.bytes[..] } else { &[] };
        self.pasted.set(String::from_utf8_lossy(pasted).into_owned());
        self.read(Box::pin(std::future::ready(Ok(input.clone()))));
        self.input.set(Some(input));
    }

    /// An empty answer restores the default.
    pub fn answer(self, key: &str, answer: String) {
        if let Some(input) = &mut *self.input.write() {
            input.answers.insert(key.into(), answer);
        }
        self.read_again();
    }

    pub fn read_again(self) {
        match self.input.get_untracked() {
            Some(input) => self.read(Box::pin(async { Ok(input) })),
            None => self.reading.set(Outcome::Idle),
        }
    }

    fn read(self, input: futures::future::LocalBoxFuture<'static, Result<Input>>) {
        self.input.set(None);
        self.reading.start("Reading your taxa", async move |listener| {
            let input = input.await?;
            self.input.set(Some(input.clone()));
            let taxonomy = fetch::asset("taxonomy.tsv.gz").await?.bytes.into();
            workers::run(&ReadTaxa { input, taxonomy }, listener).await
        });
    }
}
