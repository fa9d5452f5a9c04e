//! What a column holds, going by its heading.

use super::Side;
use crate::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Microbe,
    Disease,
    /// One rank of a lineage, from 0 for the lowest.
    Rank(u8),
    /// BugSigDB's several lineages in a cell, and their ids.
    Signature,
    SignatureIds,
    Taxid,
    DiseaseId,
    /// A number that means something only within its database.
    Serial(Side),
    PublicationSerial,
    Direction,
    /// A signed effect.
    Effect,
    Pmid,
    Doi,
    Publication,
    Year,
    BodySite,
    Host,
    Cases,
    Controls,
    /// 1 for a link and 0 for none, or a score.
    Value,
    /// Either end of a link, as graph tools name it.
    End,
}

impl Field {
    pub const SPECIES: Self = Self::Rank(1);
    pub const GENUS: Self = Self::Rank(2);

    pub fn of(heading: &str) -> Option<Self> {
        let letters = letters(heading);
        let stem = letters.trim_end_matches('s').trim_end_matches("name").trim_end_matches('s');
        Some(match stem {
            "microbe" | "microorganism" | "organism" | "taxon" | "taxa" | "bacteria"
            | "bacterium" | "microbescientific" | "scientific" | "microbiota" | "clade"
            | "classification" | "taxonomy" | "feature" | "mirna" | "microrna" | "mir"
            | "lncrna" | "circrna" | "drug" | "metabolite" => match letters.as_str() {
                "clade" => Self::Rank(7),
                _ => Self::Microbe,
            },
            "disease" | "condition" | "phenotype" | "disorder" | "diagnosi" | "illne"
            | "indication" => Self::Disease,
            "subspecie" => Self::Rank(0),
            "specie" => Self::SPECIES,
            "genu" | "genera" => Self::GENUS,
            "family" => Self::Rank(3),
            "order" => Self::Rank(4),
            "cla" => Self::Rank(5),
            "phylum" => Self::Rank(6),
            "kingdom" => Self::Rank(8),
            "superkingdom" | "domain" => Self::Rank(9),
            "metaphlantaxon" => Self::Signature,
            "ncbitaxonomyid" if letters.ends_with('s') => Self::SignatureIds,
            "taxid" | "taxonid" | "ncbiid" | "ncbitaxid" | "ncbitaxonid" | "ncbitaxonomyid"
            | "taxonomyid" | "organismncbiid" | "microbencbitaxid" => Self::Taxid,
            "doid" | "efoid" | "meshid" | "diseasemeshid" => Self::DiseaseId,
            "microbeid" | "organismid" => Self::Serial(Side::Microbe),
            "diseaseid" => Self::Serial(Side::Disease),
            "publicationid" => Self::PublicationSerial,
            "direction" | "qualitativeoutcome" | "qualifier" | "relationship" | "tendency"
            | "abundanceingroup1" | "change" | "trend" | "evidence" | "regulation" => {
                Self::Direction
            }
            "coef" | "log2foldchange" | "log2fc" | "logfc" | "lfc" => Self::Effect,
            "pmid" | "pubmed" | "pubmedid" | "pubmedurl" | "publicationpmid" => Self::Pmid,
            "doi" | "publicationdoi" => Self::Doi,
            "study" | "publication" | "reference" => Self::Publication,
            "year" | "publicationyear" | "yearofpublication" => Self::Year,
            "bodysite" | "site" | "position" | "samplesorigin" | "biospecimensample"
            | "sampletype" => Self::BodySite,
            "host" | "hostspecie" | "hosttype" => Self::Host,
            "group1" | "groupone" | "case" => Self::Cases,
            "group0" | "grouptwo" | "control" => Self::Controls,
            "link" | "label" | "value" | "association" | "score" | "weight" => Self::Value,
            "source" | "target" | "from" | "to" => Self::End,
            _ => return None,
        })
    }

    /// The side whose names the column holds.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Microbe | Self::Rank(_) | Self::Signature => Some(Side::Microbe),
            Self::Disease => Some(Side::Disease),
            _ => None,
        }
    }

    /// The first column of `header` that holds this field.
    pub fn column_in(self, header: &Row) -> Option<usize> {
        header.cells().position(|heading| Self::of(heading) == Some(self))
    }
}

/// A heading without case and punctuation.
pub fn letters(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The column with this heading, give or take case and punctuation.
pub fn headed(header: &Row, heading: &str) -> Option<usize> {
    let wanted = letters(heading);
    header.cells().position(|cell| letters(cell) == wanted)
}

/// The databases whose exports need rules of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Database {
    #[strum(to_string = "BugSigDB")]
    BugSigDb,
    Disbiome,
    Peryton,
    #[strum(to_string = "MicroPhenoDB")]
    MicroPhenoDb,
}

impl Database {
    pub fn of(header: &Row) -> Option<Self> {
        let marks = [
            (Self::BugSigDb, ["Condition", "MetaPhlAn taxon names"]),
            (Self::Disbiome, ["qualitative_outcome", "organism_name"]),
            (Self::Disbiome, ["qualifier", "biospecimen_samples"]),
            (Self::Peryton, ["microbe_scientific_name", "relationship_name"]),
            (Self::MicroPhenoDb, ["Score", "Tendency"]),
        ];
        let found = |headings: &[&str]| headings.iter().all(|h| headed(header, h).is_some());
        marks.into_iter().find(|(_, headings)| found(headings)).map(|(database, _)| database)
    }
}
