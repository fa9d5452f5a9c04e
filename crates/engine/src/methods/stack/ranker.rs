//! One case's network, and the scores and drivers that it gives.

use commensal_data::Pair;
use commensal_learn::Scaling;
use commensal_learn::network::{Examples, Network, Settings};
use rand::Rng;

use super::features::{Columns, View};
use super::lessons::{Case, Lessons};
use super::table::{Table, add};
use crate::Result;
use crate::methods::{Driver, Predicted};

/// How many microbes, evenly spaced, stand for the average one.
const SAMPLED: usize = 128;

pub struct Ranker {
    case: Case,
    scaling: Scaling,
    /// None where there was nothing to learn from; link counts then rank alone.
    network: Option<Network>,
    /// Worked out when drivers are first wanted.
    average: Option<Average>,
    columns: Columns,
}

/// The microbe that drivers are measured against.
struct Average {
    /// Its scaled features, with a row for each disease.
    features: Table,
    pull: f32,
}

impl Ranker {
    pub fn fit(case: Case, lessons: Lessons, settings: Settings, rng: &mut impl Rng) -> Self {
        let Lessons { columns, labels, offsets } = lessons;
        let scaling = Scaling::fit(&columns.values);
        let (rows, width) = (scaling.rows(&columns.values), scaling.kept().len());
        let examples = Examples { rows: &rows, labels: &labels, offsets: &offsets };
        let network = (width > 0).then(|| Network::fit(examples, width, settings, rng));
        Self { case, scaling, network, average: None, columns: Columns::default() }
    }

    /// Scores these sorted pairs. Sets their drivers too, unless those are empty.
    pub async fn score(
        &mut self,
        view: &View<'_>,
        pairs: &[Pair],
        predicted: &mut Predicted,
    ) -> Result<()> {
        let rows = self.rows(view, pairs);
        let outputs = match &self.network {
            Some(network) => network.predict(&rows).await?,
            None => vec![0.0; pairs.len()],
        };
        for (&pair, output) in pairs.iter().zip(outputs) {
            predicted.scores[pair.cell()] = view.graph.log_odds(pair) + output;
        }
        if !predicted.drivers.is_empty() {
            for (&pair, gains) in pairs.iter().zip(self.gains(view, pairs, &rows).await?) {
                predicted.drivers.set(pair, gains);
            }
        }
        Ok(())
    }

    /// What each family of features adds to each pair's score: the network's slope in a feature,
    /// times how far the feature is from the average microbe's in the same disease.
    async fn gains(
        &mut self,
        view: &View<'_>,
        pairs: &[Pair],
        rows: &[f32],
    ) -> Result<Vec<[f32; Driver::ALL.len()]>> {
        let average = self.average.take().unwrap_or_else(|| self.measure_average(view));
        let average = &*self.average.insert(average);
        let slopes = match &self.network {
            Some(network) => network.slopes(rows).await?,
            None => Vec::new(),
        };
        let width = self.scaling.kept().len();
        let families = Driver::ALL.map(|driver| {
            let kept = self.scaling.kept().enumerate();
            Vec::from_iter(
                kept.filter(|&(_, column)| self.columns.drivers[column] == Some(driver))
                    .map(|(at, _)| at),
            )
        });
        let gains = pairs.iter().enumerate().map(|(place, pair)| {
            let (slopes, own) = (&slopes[place * width..], &rows[place * width..]);
            let usual = average.features.row(pair.disease.index());
            let gain = |&at: &usize| slopes[at] * (own[at] - usual[at]);
            let mut gains = families.each_ref().map(|family| family.iter().map(gain).sum::<f32>());
            gains[Driver::Popularity as usize] +=
                view.graph.odds.microbes[pair.microbe.index()] - average.pull;
            gains
        });
        Ok(gains.collect())
    }

    fn rows(&mut self, view: &View, pairs: &[Pair]) -> Vec<f32> {
        self.columns.values.iter_mut().for_each(Vec::clear);
        view.describe(pairs, &mut self.columns);
        self.scaling.rows(&self.columns.values)
    }

    fn measure_average(&mut self, view: &View) -> Average {
        let (graph, (microbes, diseases)) = (&view.graph, view.graph.links.shape());
        let is_new = self.case == Case::NewMicrobe;
        let alike: Vec<_> =
            (0..microbes).filter(|&m| (graph.degrees[m] == 0.0) == is_new).collect();
        let sample = alike.iter().step_by(alike.len().div_ceil(SAMPLED).max(1));
        let share = 1.0 / sample.len() as f32;
        let mut average =
            Average { features: Table::zeros(diseases, self.scaling.kept().len()), pull: 0.0 };
        for &microbe in sample {
            let pairs: Vec<_> = (0..diseases).map(|disease| Pair::new(microbe, disease)).collect();
            add(average.features.0.as_mut_slice(), share, &self.rows(view, &pairs));
            average.pull += share * graph.odds.microbes[microbe];
        }
        average
    }
}
