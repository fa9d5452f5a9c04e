//! What a column holds, going by its heading.

use crate::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Microbe,
    Disease,
    Taxid,
    DiseaseId,
    Direction,
    Publication,
    Year,
    BodySite,
    /// 1 for a link and 0 for none.
    Value,
    /// Either end of a link, as graph tools name it.
    End,
}

impl Field {
    pub fn of(heading: &str) -> Option<Self> {
        let letters = heading.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        let letters = letters.to_lowercase();
        let stem = letters.trim_end_matches('s').trim_end_matches("name").trim_end_matches('s');
        Some(match stem {
            "microbe" | "microorganism" | "organism" | "taxon" | "taxa" | "bacteria"
            | "bacterium" | "specie" | "genu" => Self::Microbe,
            "disease" | "condition" | "phenotype" | "disorder" => Self::Disease,
            "taxid" | "taxonid" | "ncbiid" | "ncbitaxid" => Self::Taxid,
            "doid" => Self::DiseaseId,
            "direction" => Self::Direction,
            "study" | "publication" | "pmid" => Self::Publication,
            "year" => Self::Year,
            "bodysite" => Self::BodySite,
            "link" | "label" | "value" | "association" => Self::Value,
            "source" | "target" | "from" | "to" => Self::End,
            _ => return None,
        })
    }

    /// The first column of `header` that holds this field.
    pub fn column_in(self, header: &Row) -> Option<usize> {
        header.cells().position(|heading| Self::of(heading) == Some(self))
    }
}
