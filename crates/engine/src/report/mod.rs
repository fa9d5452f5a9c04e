//! One disease's ranking as a document for a paper's supplement.

mod candidates;
mod command;
pub(crate) mod html;
mod methods;
mod quality;

use std::sync::Arc;

use commensal_data::{Dataset, Disease};
use serde::{Deserialize, Serialize};

pub(crate) use self::candidates::name;
pub use self::command::{Origin, command_line, shell_word};
use self::html::Document;
use crate::evaluation::{Evaluation, external};
use crate::ranking::Focus;
use crate::run::{Context, Job};
use crate::tables::Ranking;
use crate::worth::{HitRates, Worth};
use crate::{Error, Result, VERSION};

/// Cross-validates the model that made a ranking, and writes both up as HTML.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// Its focus must be a disease.
    pub ranking: Ranking,
    pub worth: Worth,
    /// The result of [`Worth::job`], if it is known already.
    pub measured: Option<Arc<Evaluation>>,
    pub origin: Origin,
}

impl Job for Report {
    type Output = String;

    async fn run(&self, context: &Context) -> Result<String> {
        match (&self.measured, self.worth.job()) {
            (Some(evaluation), _) => self.write(Ok(evaluation)),
            (None, Ok(job)) => self.write(Ok(&job.run(&context.without_partials()).await?)),
            (None, Err(too_small)) => self.write(Err(&too_small)),
        }
    }
}

impl Report {
    /// Data that is too small to cross-validate still has a ranking.
    fn write(&self, measured: std::result::Result<&Evaluation, &Error>) -> Result<String> {
        let Ranking { dataset, query, .. } = &self.ranking;
        let Focus::Disease(id) = query.focus else {
            return Err(Error::Refused("a report is about one disease".into()));
        };
        let (disease, links) = (&dataset[id], dataset.links());
        let known = links.microbes_of(id).len();
        let mut document = Document::new(&format!("Candidate microbes for {}", disease.name));
        document.add("p", introduction(disease, known, dataset.microbes.len()));
        document.add("h2", "Ranking");
        let hit_rates = measured.ok().map(HitRates::new);
        candidates::write(&mut document, &self.ranking, &links, hit_rates.as_ref());
        document.add("h2", "Measured quality");
        match measured {
            Ok(evaluation) => quality::write(&mut document, evaluation, known),
            Err(cause) => document.add("p", format!("It could not be measured: {cause}.")),
        }
        let paragraph = methods::paragraph(self, measured.ok());
        document.add("h2", "Methods");
        document.add("p", &paragraph);
        // Only its id can name a disease that no file names.
        let term = disease.term.as_ref().filter(|_| disease.spellings.is_empty());
        let command = command::of(self, term.map_or(&disease.name, |term| &term.id));
        how_to_repeat(&mut document, &command, dataset);
        methods::references(&mut document, &paragraph);
        Ok(document.finish())
    }
}

pub(crate) fn how_to_repeat(document: &mut Document, command: &str, dataset: &Dataset) {
    document.add("h2", "To repeat this report");
    document.add("p", format!("With Commensal {VERSION} and the same files, run:"));
    document.add("pre", command);
    document.add("small", format!("Data hash: {}", external::data_hash(dataset)));
}

fn introduction(disease: &Disease, known: usize, microbes: usize) -> String {
    let id = disease.term.as_ref().map(|term| format!(" ({})", term.id)).unwrap_or_default();
    format!(
        "The data that the method saw links {known} of its {microbes} microbes to {}{id}. The \
        other {} are candidates: they are not in that data, but may have been reported elsewhere. \
        A score only ranks them. It is not a probability, nor a sign of cause.",
        disease.name,
        microbes - known,
    )
}
