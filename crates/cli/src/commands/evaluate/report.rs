//! What a run found, and the files that hold it.

use std::sync::Arc;

use commensal_data::SourceFile;
use commensal_data::export::Format;
use commensal_engine::evaluation::{Evaluation, Metric, Sweep};
use commensal_engine::figure;

pub struct Report {
    pub evaluation: Arc<Evaluation>,
    pub sweep: Option<Sweep>,
    pub metric: Metric,
}

impl Report {
    /// Every name that [`Report::files`] may give.
    pub const FILES: [&str; 10] = [
        "results.json",
        "leaderboard.tsv",
        "per-fold.tsv",
        "hit-rate.tsv",
        "roc.svg",
        "precision-recall.svg",
        "hit-rate.svg",
        "leak.svg",
        "sweep.svg",
        "sweep.tsv",
    ];

    pub fn files(&self) -> Vec<SourceFile> {
        let (evaluation, sweep) = (&self.evaluation, self.sweep.as_ref());
        let tables = [
            SourceFile::new("results.json", format!("{:#}\n", self.json())),
            SourceFile::new("leaderboard.tsv", evaluation.leaderboard_table(Format::Tsv)),
            SourceFile::new("per-fold.tsv", evaluation.folds_table(Format::Tsv)),
            SourceFile::new("hit-rate.tsv", evaluation.hit_rate_table(Format::Tsv)),
        ];
        let grid = sweep.map(|s| SourceFile::new("sweep.tsv", s.table(evaluation, Format::Tsv)));
        let swept = sweep.and_then(|sweep| Some(("sweep", sweep.figure(evaluation, self.metric)?)));
        let figures = figure::evaluation::all(evaluation).into_iter().chain(swept);
        let figures = figures.map(|(stem, one)| SourceFile::new(format!("{stem}.svg"), one.svg));
        tables.into_iter().chain(grid).chain(figures).collect()
    }

    /// Every two rows, the better first. A sweep has too many, and is compared with `degree` alone.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let order = self.evaluation.leaderboard(self.metric);
        let degree = self.evaluation.degree;
        if self.sweep.is_some() {
            return order
                .into_iter()
                .filter(|&row| row != degree)
                .map(|row| (row, degree))
                .collect();
        }
        let later = |place: usize| order[place + 1..].iter().copied();
        (order.iter().enumerate())
            .flat_map(|(place, &a)| later(place).map(move |b| (a, b)))
            .collect()
    }
}
