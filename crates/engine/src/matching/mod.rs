//! Compares a user's own taxa with the loaded data.

mod background;
mod catalogue;
mod resemblance;
pub mod statistics;
mod suggestions;
pub mod tables;

use std::borrow::Cow;
use std::sync::Arc;

use commensal_data::import::Input;
use commensal_data::import::taxa::{self, Finding, Named, Reading, TaxonList};
use commensal_data::names::Taxonomy;
use commensal_data::{Dataset, DiseaseId, Microbe};
use serde::{Deserialize, Serialize};

pub use self::background::Background;
pub use self::catalogue::Studies;
use self::catalogue::{Catalogue, Hit};
pub use self::resemblance::Resemblance;
pub use self::suggestions::Suggestion;
use crate::figure::{self, Figure};
use crate::run::{Context, Job};
use crate::{Error, Result};

/// Reads a list or a result table.
#[derive(Clone, Serialize, Deserialize)]
pub struct ReadTaxa {
    pub input: Input,
    /// The bundled taxonomy's bytes.
    pub taxonomy: Cow<'static, [u8]>,
}

impl Job for ReadTaxa {
    type Output = Reading;

    async fn run(&self, context: &Context) -> Result<Reading> {
        context.stage("Reading the taxa", 0, 1);
        Ok(taxa::read(&self.input, &Taxonomy::read(&self.taxonomy)?)?)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Match {
    pub dataset: Arc<Dataset>,
    pub list: TaxonList,
    /// By default, the one that the list resembles most.
    pub disease: Option<DiseaseId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    /// The one that [`Matched::studies`] and the figure are about.
    pub disease: DiseaseId,
    /// How many of the taxa are in the data and known for that disease, in words.
    pub summary: String,
    /// One for each of the list's hits, in its order.
    pub taxa: Vec<Matched>,
    pub background: Background,
    /// The diseases that share a taxon with the list, the least likely overlap first.
    pub diseases: Vec<Resemblance>,
    pub suggestions: Vec<Suggestion>,
    pub figure: Figure,
}

/// One of the user's taxa, beside what is known of it in one disease.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matched {
    pub input: String,
    /// Under its current name, or else the data's, or else as written.
    pub microbe: Microbe,
    pub finding: Finding,
    pub status: Status,
    pub studies: Studies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Known,
    /// The data links the taxon just above it to the disease.
    #[strum(to_string = "parent known")]
    ParentKnown,
    #[strum(to_string = "only in other diseases")]
    Elsewhere,
    #[strum(to_string = "not in the loaded data")]
    Absent,
    /// Neither the taxonomy nor the data has this name.
    #[strum(to_string = "name not recognised")]
    Unrecognised,
}

impl Job for Match {
    type Output = Matches;

    async fn run(&self, context: &Context) -> Result<Matches> {
        context.stage("Comparing the taxa with the data", 0, 1);
        let Self { dataset, list, disease } = self;
        if list.hits.is_empty() {
            return Err(Error::Refused(format!("no row is a hit, reading it as {}", list.read_as)));
        }
        let catalogue = Catalogue::new(dataset);
        let hits = catalogue.distinct(list);
        let (background, universe) = Background::of(list, &hits, &catalogue);
        let diseases = resemblance::rank(&hits, &universe, &catalogue);
        let disease = (disease.or(diseases.first().map(|best| best.disease))).ok_or_else(|| {
            let first = &list.hits[0].0.input;
            Error::Refused(format!("the loaded data has none of the taxa, such as {first:?}"))
        })?;
        let matched = |named: &Named, finding| catalogue.matched(named, finding, disease);
        let distinct: Vec<_> = hits.iter().map(|hit| matched(hit.named, hit.finding)).collect();
        let name = &dataset[disease].name;
        Ok(Matches {
            disease,
            summary: summary(list, &hits, &distinct, name),
            taxa: list.hits.iter().map(|(named, finding)| matched(named, *finding)).collect(),
            background,
            diseases,
            suggestions: suggestions::rank(list, &hits, &catalogue),
            figure: figure::taxa(&distinct, list.measure.as_deref(), name),
        })
    }
}

fn summary(list: &TaxonList, hits: &[Hit], distinct: &[Matched], disease: &str) -> String {
    let having = |status| distinct.iter().filter(|taxon| taxon.status == status).count();
    let loaded = hits.iter().filter(|hit| hit.microbe.is_some()).count();
    format!(
        "Rows: {}. Hits: {}. Distinct taxa among them: {}, of which {} unrecognised, \
         {loaded} in the loaded data and {} known for {disease}.",
        list.rows,
        list.hits.len(),
        hits.len(),
        having(Status::Unrecognised),
        having(Status::Known),
    )
}
