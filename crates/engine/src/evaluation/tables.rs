//! An evaluation as tables for spreadsheets and scripts.

use commensal_data::export::{self, Cell, Format};
use strum::{VariantArray, VariantNames};

use super::{DEGREE_BANDS, Evaluation, Metric, RANK_BANDS};

impl Evaluation {
    /// One line a row, best first: every metric's mean, and the headline's gain over `degree`.
    pub fn leaderboard_table(&self, format: Format) -> Vec<u8> {
        let rows = self.leaderboard(Metric::default()).into_iter().map(|row| {
            let means = METRICS.iter().map(move |&metric| self.mean(row, metric));
            let comparison = self.against_degree(row, Metric::default());
            let test = comparison.and_then(|comparison| comparison.significance);
            let gain = [
                comparison.map(|comparison| comparison.difference),
                test.map(|test| test.interval.0),
                test.map(|test| test.interval.1),
                test.map(|test| test.p),
            ];
            self.heading(row).chain(means.chain(gain).map(number))
        });
        let gain = ["gain_over_degree", "gain_low", "gain_high", "p"];
        export::table(format, [&HEADING, NAMES, &gain].concat(), rows)
    }

    /// One line for each row and finished fold. An omitted metric is empty, with its reason.
    pub fn folds_table(&self, format: Format) -> Vec<u8> {
        let mut lines = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            for (fold, (result, size)) in row.folds.iter().zip(&self.folds).enumerate() {
                let Some(result) = result else { continue };
                let values = METRICS.iter().map(|&metric| result.get(metric));
                let omission = values.clone().find_map(Result::err).map(|cause| cause.to_string());
                let counts = [fold, size.held_out, size.counted].map(Cell::from);
                let line = self.heading(index).chain(counts).chain(values.map(|v| number(v.ok())));
                lines.push(line.chain([omission.into()]).collect::<Vec<_>>());
            }
        }
        let header = [&HEADING, &["fold", "held_out", "counted"][..], NAMES, &["omission"]];
        export::table(format, header.concat(), lines)
    }

    /// One line for each row, band of disease degree and band of rank that has candidates.
    pub fn hit_rate_table(&self, format: Format) -> Vec<u8> {
        let mut lines = Vec::new();
        for row in 0..self.rows.len() {
            for (degree, links) in DEGREE_BANDS.iter().enumerate() {
                for (rank, ranks) in RANK_BANDS.iter().enumerate() {
                    let Some(hits) = self.hit_rate(row, rank, Some(degree)) else { continue };
                    let bands = [
                        links.to_string().into(),
                        ranks.to_string().into(),
                        hits.candidates.into(),
                    ];
                    let shares =
                        [hits.rate, hits.chance, self.fraction_hidden()].map(Some).map(number);
                    lines.push(self.heading(row).chain(bands).chain(shares).collect::<Vec<_>>());
                }
            }
        }
        let columns =
            ["disease_links", "ranks", "candidates", "hit_rate", "chance", "fraction_hidden"];
        export::table(format, HEADING.into_iter().chain(columns), lines)
    }

    fn heading(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        [Cell::from(&self.rows[row].label), self.standing(row).into()].into_iter()
    }
}

const HEADING: [&str; 2] = ["method", "protocol"];
const METRICS: &[Metric] = <Metric as VariantArray>::VARIANTS;
const NAMES: &[&str] = <Metric as VariantNames>::VARIANTS;

fn number<'a>(value: Option<f64>) -> Cell<'a> {
    value.map(|value| value as f32).into()
}
