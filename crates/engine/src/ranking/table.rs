//! Rankings and scores as tables.

use commensal_data::export::{self, Cell, Format};
use commensal_data::reports::{self, Reports};
use commensal_data::{Dataset, Links};

use super::{Candidate, place};
use crate::Scores;
use crate::evaluation::HitRate;
use crate::methods::Predicted;
use crate::reasons::{Kin, Reason, Reasons};
use crate::worth::HitRates;

/// All that a table says of its candidates.
pub struct Table<'a> {
    pub dataset: &'a Dataset,
    pub links: &'a Links,
    pub predicted: &'a Predicted,
    /// Yes-or-no columns by heading: whether each candidate is among these links.
    pub marks: &'a [(String, Links)],
    pub hit_rates: Option<&'a HitRates>,
}

pub(crate) struct Row {
    pub candidate: Candidate,
    pub hit_rate: Option<HitRate>,
    pub reasons: Vec<Reason>,
    pub kin: Option<Kin>,
    /// The directions that studies of the microbe's other diseases found.
    pub elsewhere: String,
}

impl Table<'_> {
    pub(crate) fn rows(&self, ranked: &[Candidate]) -> impl Iterator<Item = Row> {
        let Self { dataset, links, predicted: Predicted { scores, drivers }, .. } = *self;
        let (reasons, reports) = (Reasons::new(dataset, links), Reports::new(dataset));
        // A candidate has no study, so these are the same for all of a microbe's.
        let mut directions = vec![None; dataset.microbes.len()];
        ranked.iter().map(move |&candidate| {
            let pair = candidate.pair;
            let degree = links.microbes_of(pair.disease).len();
            let elsewhere = directions[pair.microbe.index()].get_or_insert_with(|| {
                reports::directions(&reports.tallies_elsewhere(dataset, pair))
            });
            Row {
                candidate,
                hit_rate: self.hit_rates.and_then(|all| all.at(place(scores, links, pair), degree)),
                reasons: reasons.of(dataset, links, pair, drivers),
                kin: reasons.known_kin(dataset, links, pair),
                elsewhere: elsewhere.clone(),
            }
        })
    }

    pub fn write(&self, ranked: &[Candidate], format: Format) -> Vec<u8> {
        let dataset = self.dataset;
        let mut header = vec!["disease", "rank", "microbe", "score"];
        header.extend(self.marks.iter().map(|(heading, _)| heading.as_str()));
        header.extend(self.hit_rates.iter().flat_map(|_| ["hit_rate", "by_chance"]));
        let why = if self.predicted.drivers.is_empty() { "context" } else { "reasons" };
        header.extend([why, "known_kin", "in_other_diseases"]);

        let cells = |Row { candidate, hit_rate, reasons, kin, elsewhere }| {
            let Candidate { pair, rank, score } = candidate;
            let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
            let mut row = vec![disease.into(), rank.into(), microbe.into(), score.into()];
            let mark = |(_, links): &(_, Links)| if links.contains(pair) { "yes" } else { "no" };
            row.extend(self.marks.iter().map(mark).map(Cell::from));
            if self.hit_rates.is_some() {
                let rounded = |share: f64| ((share * 1e4).round() / 1e4) as f32;
                row.push(hit_rate.map(|found| rounded(found.rate)).into());
                row.push(hit_rate.map(|found| rounded(found.chance)).into());
            }
            let why: Vec<_> = reasons.iter().map(|reason| reason.sentence.text(dataset)).collect();
            let kin = kin.map(|kin| kin.sentence.text(dataset));
            row.extend([Cell::from(why.join("; ")), kin.into(), elsewhere.into()]);
            row
        };
        export::table(format, header, self.rows(ranked).map(cells))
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
