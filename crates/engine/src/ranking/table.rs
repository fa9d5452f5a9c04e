//! Rankings and scores as tables.

use commensal_data::export::{self, Cell, Format};
use commensal_data::reports::{self, Reports};
use commensal_data::{Dataset, Links};

use super::{Candidate, place};
use crate::Scores;
use crate::methods::Predicted;
use crate::reasons::Reasons;
use crate::worth::HitRates;

/// A yes-or-no column: whether each candidate is among these links.
pub struct Mark<'a> {
    pub heading: &'a str,
    pub links: &'a Links,
}

/// All that a table says of its candidates.
pub struct Table<'a> {
    pub dataset: &'a Dataset,
    pub links: &'a Links,
    pub predicted: &'a Predicted,
    pub marks: &'a [Mark<'a>],
    pub hit_rates: Option<&'a HitRates>,
}

impl Table<'_> {
    pub fn write(&self, ranked: &[Candidate], format: Format) -> Vec<u8> {
        let Self { dataset, links, predicted: Predicted { scores, drivers }, .. } = *self;
        let (reasons, reports) = (Reasons::new(dataset, links), Reports::new(dataset));

        let mut header = vec!["disease", "rank", "microbe", "score"];
        header.extend(self.marks.iter().map(|mark| mark.heading));
        header.extend(self.hit_rates.iter().flat_map(|_| ["hit_rate", "by_chance"]));
        let why = if drivers.is_empty() { "context" } else { "reasons" };
        header.extend([why, "known_kin", "in_other_diseases"]);

        let rows = ranked.iter().map(|&Candidate { pair, rank, score }| {
            let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
            let mut row = vec![disease.into(), rank.into(), microbe.into(), score.into()];
            let mark = |mark: &Mark| if mark.links.contains(pair) { "yes" } else { "no" };
            row.extend(self.marks.iter().map(mark).map(Cell::from));
            if let Some(rates) = self.hit_rates {
                let degree = links.microbes_of(pair.disease).len();
                let found = rates.at(place(scores, links, pair), degree);
                let rounded = |share: f64| ((share * 1e4).round() / 1e4) as f32;
                row.push(found.map(|found| rounded(found.rate)).into());
                row.push(found.map(|found| rounded(found.chance)).into());
            }
            let why = reasons.of(dataset, links, pair, drivers);
            let why: Vec<_> = why.iter().map(|reason| reason.sentence.text(dataset)).collect();
            let kin = reasons.known_kin(dataset, links, pair);
            row.extend([
                Cell::from(why.join("; ")),
                kin.map(|kin| kin.sentence.text(dataset)).into(),
                reports::directions(&reports.tallies_elsewhere(dataset, pair)).into(),
            ]);
            row
        });
        export::table(format, header, rows)
    }
}

/// A microbes x diseases matrix, with its names.
pub fn matrix(dataset: &Dataset, values: &Scores, format: Format) -> Vec<u8> {
    let microbes = dataset.microbes.iter().map(|microbe| microbe.name.as_str());
    let diseases = dataset.diseases.iter().map(|disease| disease.name.as_str());
    let rows = microbes.enumerate().map(|(row, name)| {
        let numbers = (0..values.ncols()).map(move |column| values[(row, column)].into());
        std::iter::once(Cell::from(name)).chain(numbers)
    });
    export::table(format, std::iter::once("microbe").chain(diseases), rows)
}
