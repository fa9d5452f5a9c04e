//! The results for reading.

use std::iter::once;

use commensal_engine::evaluation::{Metric, Protocol};
use strum::VariantArray;

use super::Report;
use crate::output::columns;

impl Report {
    pub fn text(&self) -> String {
        let evaluation = &self.evaluation;
        let order = evaluation.leaderboard(self.metric);
        let held_out = match evaluation.year {
            Some(year) => format!("The links first reported after {year} are held out."),
            None if evaluation.folds.len() == 1 => format!("One fold of {}.", evaluation.split),
            None => format!("Means over {} folds of {}.", evaluation.folds.len(), evaluation.split),
        };
        let (whole, sampled) = Metric::VARIANTS.split_at(Metric::SampledAuc as usize);
        // The verdicts of a sweep would be many, and its comparisons tell the same.
        let judged = order.iter().filter(|&&row| row != evaluation.degree && self.sweep.is_none());
        let parts = [
            format!("{} {held_out}\n", evaluation.split.question()),
            "Against all unknown pairs:\n".to_owned() + &self.means(&order, whole),
            "Against as many sampled pairs, as in the papers:\n".to_owned()
                + &self.means(&order, sampled),
            self.caveats(&order),
            self.comparisons(),
            judged.map(|&row| evaluation.verdict(row) + "\n").collect(),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn means(&self, order: &[usize], metrics: &[Metric]) -> String {
        let header = once("method".into()).chain(metrics.iter().map(Metric::to_string)).collect();
        let lines = order.iter().map(|&row| {
            let means = metrics.iter().map(|&metric| self.evaluation.mean(row, metric));
            let cells =
                means.map(|mean| mean.map_or("omitted".into(), |mean| format!("{mean:.3}")));
            once(self.evaluation.rows[row].name()).chain(cells).collect::<Vec<_>>()
        });
        columns(once(header).chain(lines))
    }

    /// What the unmarked rows' figures rest on, and what the marked ones mean.
    fn caveats(&self, order: &[usize]) -> String {
        let mut lines = Vec::new();
        for &row in order {
            let (own, standing) = (&self.evaluation.rows[row], self.evaluation.standing(row));
            let line = match (own.external, own.protocol) {
                (true, _) => "External scores are not checked for leaks.\n".into(),
                (_, Protocol::AsPublished) => {
                    "As published, a method is prepared with the held-out links.\n".into()
                }
                _ if row == self.evaluation.degree && order.len() > 1 => continue,
                _ => format!("Unmarked figures are {standing}.\n"),
            };
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines.concat()
    }

    fn comparisons(&self) -> String {
        let name = |row: usize| self.evaluation.rows[row].name();
        let lines = self.pairs().into_iter().filter_map(|(first, second)| {
            let comparison = self.evaluation.compare(first, second, self.metric)?;
            let test = comparison.significance.map(|test| (test.interval_text(), test.p_text()));
            let (interval, p) = test.unwrap_or_default();
            let pair = format!("{} - {}", name(first), name(second));
            Some([pair, format!("{:+.3}", comparison.difference), interval, p])
        });
        let lines: Vec<_> = lines.collect();
        if lines.is_empty() {
            return String::new();
        }
        format!("Paired differences in {}:\n{}", self.metric, columns(lines))
    }
}
