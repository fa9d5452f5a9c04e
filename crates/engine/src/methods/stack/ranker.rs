//! One case's network, and the scores and drivers that it gives.

use commensal_data::Pair;
use commensal_learn::Scaling;
use commensal_learn::network::{Examples, Network, Settings};
use rand::Rng;

use super::features::{Columns, View};
use super::lessons::{Case, Lessons, baseline};
use crate::Result;
use crate::methods::{Driver, Predicted};

/// How many microbes, evenly spaced, stand for the average one.
const SAMPLED: usize = 128;

pub struct Ranker {
    case: Case,
    scaling: Scaling,
    /// None where there was nothing to learn from; link counts then rank alone.
    network: Option<Network>,
}

/// The average microbe's features and baseline in each disease.
struct Average {
    rows: Vec<f32>,
    baselines: Vec<f32>,
}

impl Ranker {
    pub fn fit(case: Case, lessons: Lessons, settings: Settings, rng: &mut impl Rng) -> Self {
        let Lessons { columns, labels, offsets } = lessons;
        let scaling = Scaling::fit(&columns.values);
        let (rows, width) = (scaling.rows(&columns.values), scaling.kept().len());
        drop(columns);
        let examples = Examples { rows: &rows, labels: &labels, offsets: &offsets };
        let network = (width > 0).then(|| Network::fit(examples, width, settings, rng));
        Self { case, scaling, network }
    }

    /// Scores the pairs of this case, block by block. Sets their drivers too, unless those are empty.
    pub async fn score(
        &self,
        view: &View<'_>,
        predicted: &mut Predicted,
        progress: impl Fn(usize),
    ) -> Result<()> {
        let (graph, (microbes, diseases)) = (&view.graph, view.graph.links.shape());
        let average = (!predicted.drivers.is_empty()).then(|| self.average(view));
        let mut columns = Columns::default();
        for first in (0..microbes).step_by(view.block()) {
            progress(first);
            let pairs = pairs_of(first..microbes.min(first + view.block()), diseases);
            let pairs: Vec<_> = pairs.filter(|&pair| Case::of(graph, pair) == self.case).collect();
            let rows = self.rows(view, &pairs, &mut columns);
            let outputs = match &self.network {
                Some(network) => network.predict(&rows).await?,
                None => vec![0.0; pairs.len()],
            };
            for (&pair, output) in pairs.iter().zip(outputs) {
                predicted.scores[pair.cell()] = baseline(graph, pair) + output;
            }
            if let Some(average) = &average
                && !pairs.is_empty()
            {
                let slopes = match &self.network {
                    Some(network) => network.slopes(&rows).await?,
                    None => Vec::new(),
                };
                let width = self.scaling.kept().len();
                let kept = self.scaling.kept().enumerate();
                let driving: Vec<_> = kept
                    .filter_map(|(at, column)| Some((at, columns.drivers[column]? as usize)))
                    .collect();
                for (place, &pair) in pairs.iter().enumerate() {
                    let (own, disease) = (place * width, pair.disease.index());
                    let mut gains = [0.0; Driver::ALL.len()];
                    gains[Driver::Popularity as usize] =
                        baseline(graph, pair) - average.baselines[disease];
                    for &(at, driver) in &driving {
                        gains[driver] += slopes[own + at]
                            * (rows[own + at] - average.rows[disease * width + at]);
                    }
                    predicted.drivers.set(pair, gains);
                }
            }
        }
        Ok(())
    }

    fn rows(&self, view: &View, pairs: &[Pair], columns: &mut Columns) -> Vec<f32> {
        columns.values.iter_mut().for_each(Vec::clear);
        view.describe(pairs, columns);
        self.scaling.rows(&columns.values)
    }

    fn average(&self, view: &View) -> Average {
        let (graph, (microbes, diseases)) = (&view.graph, view.graph.links.shape());
        let is_new = self.case == Case::NewMicrobe;
        let alike: Vec<_> =
            (0..microbes).filter(|&m| (graph.degrees[m] == 0.0) == is_new).collect();
        let sample = alike.iter().step_by(alike.len().div_ceil(SAMPLED).max(1));
        let share = 1.0 / sample.len() as f32;
        let mut average = Average {
            rows: vec![0.0; diseases * self.scaling.kept().len()],
            baselines: vec![0.0; diseases],
        };
        let mut columns = Columns::default();
        for &microbe in sample {
            let pairs: Vec<_> = pairs_of(microbe..microbe + 1, diseases).collect();
            super::table::add(&mut average.rows, share, &self.rows(view, &pairs, &mut columns));
            for (mean, &pair) in average.baselines.iter_mut().zip(&pairs) {
                *mean += share * baseline(graph, pair);
            }
        }
        average
    }
}

fn pairs_of(microbes: std::ops::Range<usize>, diseases: usize) -> impl Iterator<Item = Pair> {
    microbes.flat_map(move |microbe| (0..diseases).map(move |disease| Pair::new(microbe, disease)))
}
