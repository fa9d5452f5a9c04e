//! One case's network, and the scores and drivers that it gives.

use commensal_data::Pair;
use commensal_learn::Scaling;
use commensal_learn::network::{Examples, Network, Pass, Settings};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::features::{Columns, View};
use super::lessons::{Case, Lessons};
use super::table::add;
use crate::methods::Driver;
use crate::{Matrix, Result};

/// How many microbes, evenly spaced, stand for the average one.
const SAMPLED: usize = 128;
/// Pairs that pass through the network together, so that they stay in the cache.
const CHUNK: usize = 480;

/// What each of [`Driver::ALL`] adds to a pair's score.
pub type Gains = [f32; Driver::ALL.len()];

#[derive(Clone, Serialize, Deserialize)]
pub struct Ranker {
    pub case: Case,
    scaling: Scaling,
    /// None where there was nothing to learn from; link counts then rank alone.
    network: Option<Network>,
    /// The scaled features that belong to a driver, and each one's driver.
    driving: (Vec<usize>, Vec<Driver>),
}

/// The microbe that drivers are measured against.
pub struct Average {
    /// Diseases x scaled features.
    features: Matrix,
    pull: f32,
}

impl Ranker {
    pub async fn fit(
        case: Case,
        lessons: Lessons,
        settings: Settings,
        rng: &mut impl Rng,
    ) -> Result<Self> {
        let Lessons { columns, labels, offsets } = lessons;
        let scaling = Scaling::fit(&columns.values);
        let (rows, width) = (scaling.rows(&columns.values), scaling.kept().len());
        let examples = Examples { rows: &rows, labels: &labels, offsets: &offsets };
        let network = match width {
            0 => None,
            _ => Some(Network::fit(examples, width, settings, rng).await?),
        };
        let kept = scaling.kept().enumerate();
        let driving = kept.filter_map(|(at, column)| Some((at, columns.drivers[column]?))).unzip();
        Ok(Self { case, scaling, network, driving })
    }

    /// Hands over the score of each of these sorted pairs, and with an `average` its gains too.
    pub fn score(
        &self,
        view: &View,
        pairs: &[Pair],
        average: Option<&Average>,
        columns: &mut Columns,
        mut keep: impl FnMut(Pair, f32, Option<Gains>),
    ) {
        describe(view, pairs, columns);
        for (first, pairs) in (0..).step_by(CHUNK).zip(pairs.chunks(CHUNK)) {
            let features = self.scaled(columns, first, pairs.len());
            let pass = self.network.as_ref().map(|network| network.apply(&features));
            let outputs = pass.as_ref().map_or(vec![0.0; pairs.len()], |pass| pass.outputs.clone());
            let gains = average.map(|average| self.gains(view, pairs, &features, pass, average));
            for (at, (&pair, output)) in pairs.iter().zip(outputs).enumerate() {
                let gains = gains.as_ref().map(|gains| gains.each_ref().map(|family| family[at]));
                keep(pair, view.graph.log_odds(pair) + output, gains);
            }
        }
    }

    /// What each family of features adds to each pair's score: the network's slope in a feature,
    /// times how far the feature is from the average microbe's in the same disease.
    fn gains(
        &self,
        view: &View,
        pairs: &[Pair],
        features: &Matrix,
        pass: Option<Pass>,
        average: &Average,
    ) -> [Vec<f32>; Driver::ALL.len()] {
        let mut gains = Driver::ALL.map(|_| vec![0.0; pairs.len()]);
        let pull = |pair: &Pair| view.graph.odds.microbes[pair.microbe.index()] - average.pull;
        gains[Driver::Popularity as usize] = pairs.iter().map(pull).collect();
        let Some((network, pass)) = self.network.as_ref().zip(pass) else { return gains };
        let (chosen, drivers) = &self.driving;
        let slopes = network.slopes(pass, chosen);
        for (at, (&feature, &driver)) in chosen.iter().zip(drivers).enumerate() {
            let usual = column(&average.features, feature);
            let distances = column(features, feature)
                .iter()
                .zip(pairs)
                .map(|(own, pair)| own - usual[pair.disease.index()]);
            let terms = column(&slopes, at).iter().zip(distances);
            for (gain, (slope, distance)) in gains[driver as usize].iter_mut().zip(terms) {
                *gain += slope * distance;
            }
        }
        gains
    }

    pub fn average(&self, view: &View, columns: &mut Columns) -> Average {
        let (graph, (microbes, diseases)) = (&view.graph, view.graph.links.shape());
        let is_new = self.case == Case::NewMicrobe;
        let alike: Vec<_> =
            (0..microbes).filter(|&m| (graph.degrees[m] == 0.0) == is_new).collect();
        let sample = alike.iter().step_by(alike.len().div_ceil(SAMPLED).max(1));
        let share = 1.0 / sample.len() as f32;
        let mut average =
            Average { features: Matrix::zeros(diseases, self.scaling.kept().len()), pull: 0.0 };
        for &microbe in sample {
            let pairs: Vec<_> = (0..diseases).map(|disease| Pair::new(microbe, disease)).collect();
            describe(view, &pairs, columns);
            add(
                average.features.as_mut_slice(),
                share,
                self.scaled(columns, 0, diseases).as_slice(),
            );
            average.pull += share * graph.odds.microbes[microbe];
        }
        average
    }

    /// So many pairs x the scaled features.
    fn scaled(&self, columns: &Columns, first: usize, count: usize) -> Matrix {
        let cells = self.scaling.columns(&columns.values, first..first + count);
        Matrix::from_vec(count, self.scaling.kept().len(), cells)
    }
}

fn describe(view: &View, pairs: &[Pair], columns: &mut Columns) {
    columns.values.iter_mut().for_each(Vec::clear);
    view.describe(pairs, columns);
}

fn column(matrix: &Matrix, place: usize) -> &[f32] {
    &matrix.as_slice()[place * matrix.nrows()..][..matrix.nrows()]
}
