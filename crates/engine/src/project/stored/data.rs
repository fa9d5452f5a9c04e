//! Version 1 of the files, the decisions about them, and the dataset that they became.

use std::collections::{BTreeMap, BTreeSet};

use commensal_data::{self as live, import, names};
use serde::{Deserialize, Serialize};

use super::form::{Block, Fault, Form, ensure, record, words};
use crate::project::{self, archive::Entries};

type Counts = Vec<(String, usize)>;

words! {
    Side for import::Side { Microbe, Disease }
    Names for import::Names { Resolve, Literal }
    Property for import::Property { Rank, BodySite, Host, Direction, Source }
    Direction for live::Direction { Raised, Lowered }
    Rank for names::Rank { Domain, Phylum, Class, Order, Family, Genus, Species, Strain, Other }
}

record! {
    Data for project::Data { sources: Sources, dataset: Box<Dataset>, report: Report }
    Sources for project::Sources {
        example: bool, inputs: Vec<Input>, options: Options, public: Option<String>,
    }
    File for live::SourceFile { name: String, bytes: Block }
    Input for import::Input {
        file: File, similarity_of: Option<Side>, answers: BTreeMap<String, String>,
    }
    Options for import::Options {
        names: Names, no_disease_similarity: bool, filter: Filter, decisions: Vec<Decision>,
        keep_all: bool,
    }
    Filter for import::Filter {
        ranks: BTreeSet<String>, body_sites: BTreeSet<String>, hosts: BTreeSet<String>,
        directions: BTreeSet<String>, sources: BTreeSet<String>, least_studies: usize,
        roll_up_to_genus: bool,
    }

    Dataset for live::Dataset {
        microbes: Vec<Microbe>, diseases: Vec<Disease>, evidence: Vec<Evidence>,
        studies: Vec<Study>, disease_similarity: DiseaseSimilarity,
        microbe_similarity: Option<Supplied>,
    }
    Microbe for live::Microbe { name: String, spellings: Vec<String>, taxon: Option<Taxon> }
    Taxon for names::Taxon { id: u32, rank: Rank, name: String, lineage: Vec<Ancestor> }
    Ancestor for names::Ancestor { id: u32, rank: Rank, name: String }
    Disease for live::Disease { name: String, spellings: Vec<String>, term: Option<Term> }
    Term for names::Term { id: String, name: String, ancestors: Vec<(String, u8)> }
    Study for live::Study {
        source: String, publication: Option<String>, year: Option<u16>, body_site: Option<String>,
        host: Option<String>, cases: Option<String>, controls: Option<String>,
    }
    Supplied for live::Supplied { source: String, order: usize, values: Block }

    Report for import::Report {
        files: Vec<FileReport>, notes: Vec<String>, merges: Vec<Merge>, unmatched: Vec<Unmatched>,
        filtered: Counts, facets: Vec<Facet>,
    }
    FileReport for import::FileReport {
        name: String, read_as: String, rows: usize, kept: usize, left_out: Counts,
    }
    Merge for import::Merge { side: Side, name: String, spellings: Vec<String> }
    Unmatched for import::Unmatched {
        side: Side, name: String, spellings: Vec<String>, suggestions: Vec<String>,
    }
    Facet for import::Facet { property: Property, values: Counts }
}

#[derive(Serialize, Deserialize)]
pub struct Decision {
    side: Side,
    spelling: String,
    /// None keeps the spelling apart.
    read_as: Option<String>,
}

impl Form<import::Decisions> for Vec<Decision> {
    fn store(live: &import::Decisions, blocks: &mut Entries) -> Self {
        let stored = live.iter().map(|((side, spelling), decision)| Decision {
            side: Side::store(side, blocks),
            spelling: spelling.clone(),
            read_as: match decision {
                import::Decision::Apart => None,
                import::Decision::Match(name) => Some(name.clone()),
            },
        });
        stored.collect()
    }

    fn restore(self, blocks: &mut Entries) -> Result<import::Decisions, Fault> {
        let live = self.into_iter().map(|Decision { side, spelling, read_as }| {
            let decision = read_as.map_or(import::Decision::Apart, import::Decision::Match);
            Ok(((side.restore(blocks)?, spelling), decision))
        });
        live.collect()
    }
}

/// The numbers are places in the dataset's lists, from 0.
#[derive(Serialize, Deserialize)]
pub struct Evidence {
    microbe: u32,
    disease: u32,
    direction: Option<Direction>,
    study: u32,
    spellings: (u32, u32),
}

impl Form<live::Evidence> for Evidence {
    fn store(live: &live::Evidence, blocks: &mut Entries) -> Self {
        let (microbe, disease) = live.pair.cell();
        Self {
            microbe: microbe as u32,
            disease: disease as u32,
            direction: Form::store(&live.direction, blocks),
            study: live.study,
            spellings: live.spellings,
        }
    }

    fn restore(self, blocks: &mut Entries) -> Result<live::Evidence, Fault> {
        let Self { microbe, disease, direction, study, spellings } = self;
        let pair = live::Pair::new(microbe as usize, disease as usize);
        Ok(live::Evidence { pair, direction: direction.restore(blocks)?, study, spellings })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiseaseSimilarity {
    Ontology,
    None,
    Supplied(Supplied),
}

impl Form<live::DiseaseSimilarity> for DiseaseSimilarity {
    fn store(live: &live::DiseaseSimilarity, blocks: &mut Entries) -> Self {
        match live {
            live::DiseaseSimilarity::Ontology => Self::Ontology,
            live::DiseaseSimilarity::None => Self::None,
            live::DiseaseSimilarity::Supplied(own) => Self::Supplied(Form::store(own, blocks)),
        }
    }

    fn restore(self, blocks: &mut Entries) -> Result<live::DiseaseSimilarity, Fault> {
        Ok(match self {
            Self::Ontology => live::DiseaseSimilarity::Ontology,
            Self::None => live::DiseaseSimilarity::None,
            Self::Supplied(own) => live::DiseaseSimilarity::Supplied(own.restore(blocks)?),
        })
    }
}

/// What import guarantees, and the rest of the program relies on.
pub fn check(dataset: &live::Dataset) -> Result<(), Fault> {
    let live::Dataset { microbes, diseases, evidence, studies, .. } = dataset;
    ensure(!evidence.is_empty(), "it has no links")?;
    import::check_pairs((microbes.len(), "microbes"), (diseases.len(), "diseases"))
        .map_err(Fault::Damaged)?;
    let is_known = |row: &live::Evidence| {
        let ((microbe, disease), typed) = (row.pair.cell(), row.spellings);
        microbes.get(microbe).is_some_and(|node| (typed.0 as usize) < node.spellings.len())
            && diseases.get(disease).is_some_and(|node| (typed.1 as usize) < node.spellings.len())
            && (row.study as usize) < studies.len()
    };
    ensure(evidence.iter().all(is_known), "a report names what the data lacks")?;
    let fits = |own: &live::Supplied, order: usize| {
        own.order == order
            && order.checked_mul(order) == Some(own.values.len())
            && own.values.iter().all(|value| (0.0..=1.0).contains(value))
    };
    let diseases_fit = match &dataset.disease_similarity {
        live::DiseaseSimilarity::Supplied(own) => fits(own, diseases.len()),
        _ => true,
    };
    let microbes_fit = dataset.microbe_similarity.iter().all(|own| fits(own, microbes.len()));
    ensure(diseases_fit && microbes_fit, "a similarity does not fit the data")
}
