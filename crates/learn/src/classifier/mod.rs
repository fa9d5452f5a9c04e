//! Nine standard classifiers of two classes, each at scikit-learn's defaults.

mod bayes;
mod boosting;
mod distances;
mod logistic;
mod neighbours;
mod perceptron;
mod svm;

use commensal_compute::Result;
use serde::{Deserialize, Serialize};

use self::bayes::Bayes;
use self::boosting::Boosted;
use self::logistic::Logistic;
use self::neighbours::Neighbours;
pub use self::perceptron::MOST_EPOCHS;
use self::perceptron::Perceptron;
use self::svm::Svm;
use crate::forest::{Criterion, Forest, Recipe, Splitter};
use crate::{Binned, Cuts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Mlp,
    LogisticRegression,
    Svm,
    NaiveBayes,
    DecisionTree,
    Adaboost,
    GradientBoosting,
    NearestNeighbours,
    RandomForest,
}

#[derive(Serialize, Deserialize)]
pub struct Classifier {
    width: usize,
    model: Model,
}

#[derive(Serialize, Deserialize)]
enum Model {
    /// The one class that all examples had.
    Unanimous(bool),
    Perceptron(Perceptron),
    Logistic(Logistic),
    Svm(Svm),
    Bayes(Bayes),
    Forest(Cuts, Forest),
    Boosted(Cuts, Boosted),
    Neighbours(Neighbours),
}

/// Examples of both classes.
#[derive(Clone, Copy)]
struct Table<'a> {
    /// Row-major.
    cells: &'a [f32],
    width: usize,
    labels: &'a [bool],
}

impl Classifier {
    /// `rows` is row-major. Only the MLP calls `on_epoch`, with each epoch's number and loss.
    ///
    /// # Panics
    /// Unless there are labels, and a row of at least one feature for each.
    pub async fn fit(
        kind: Kind,
        rows: &[f32],
        labels: &[bool],
        seed: u64,
        on_epoch: &mut dyn FnMut(usize, f32),
    ) -> Result<Self> {
        let width = rows.len() / labels.len();
        assert!(width > 0 && rows.len() == width * labels.len(), "each label has one row");
        let table = Table { cells: rows, width, labels };
        let forest = |recipe: Recipe| {
            let (cuts, rows) = table.binned();
            let recipe = Recipe { criterion: Criterion::Gini, ..recipe };
            Model::Forest(cuts, Forest::fit(&rows, labels, &recipe, seed).forest)
        };
        let boosted = |fit: fn(&Binned, &[bool]) -> Boosted| {
            let (cuts, rows) = table.binned();
            Model::Boosted(cuts, fit(&rows, labels))
        };
        let model = match kind {
            _ if !labels.contains(&!labels[0]) => Model::Unanimous(labels[0]),
            Kind::Mlp => Model::Perceptron(Perceptron::fit(table, seed, on_epoch).await?),
            Kind::LogisticRegression => Model::Logistic(Logistic::fit(table)),
            Kind::Svm => Model::Svm(Svm::fit(table)),
            Kind::NaiveBayes => Model::Bayes(Bayes::fit(table)),
            Kind::DecisionTree => forest(Recipe {
                features: Some(width),
                bootstrap: false,
                ..Recipe::new(Splitter::Best, 1)
            }),
            Kind::Adaboost => boosted(Boosted::adaptive),
            Kind::GradientBoosting => boosted(Boosted::gradient),
            Kind::NearestNeighbours => Model::Neighbours(Neighbours::fit(table)),
            Kind::RandomForest => forest(Recipe::new(Splitter::Best, 100)),
        };
        Ok(Self { width, model })
    }

    /// For each of these row-major rows, a score from 0 to 1. Above a half means positive.
    pub fn score(&self, rows: &[f32]) -> Vec<f32> {
        match &self.model {
            Model::Unanimous(class) => vec![f32::from(*class); rows.len() / self.width],
            Model::Forest(cuts, forest) => forest.score(&cuts.bin(rows)),
            Model::Neighbours(neighbours) => neighbours.shares(rows),
            Model::Perceptron(perceptron) => squashed(perceptron.margins(rows)),
            Model::Logistic(logistic) => squashed(logistic.margins(rows)),
            Model::Svm(svm) => squashed(svm.margins(rows)),
            Model::Bayes(bayes) => squashed(bayes.margins(rows)),
            Model::Boosted(cuts, boosted) => squashed(boosted.margins(&cuts.bin(rows))),
        }
    }
}

/// Not the logistic function, which rounds every margin above 17 to 1 and so loses their order.
fn squashed(margins: Vec<f32>) -> Vec<f32> {
    let squash = |margin: f64| (0.5 + 0.5 * margin / (1.0 + margin.abs())) as f32;
    margins.into_iter().map(f64::from).map(squash).collect()
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn sign(label: bool) -> f64 {
    if label { 1.0 } else { -1.0 }
}

impl<'a> Table<'a> {
    fn examples(self) -> impl Iterator<Item = (&'a [f32], bool)> {
        self.cells.chunks_exact(self.width).zip(self.labels.iter().copied())
    }

    /// These rows, one after another.
    fn gather(self, rows: &[usize]) -> Vec<f32> {
        let mut cells = Vec::with_capacity(rows.len() * self.width);
        for row in rows {
            cells.extend_from_slice(&self.cells[row * self.width..][..self.width]);
        }
        cells
    }

    fn binned(self) -> (Cuts, Binned) {
        let cuts = Cuts::fit(self.cells, self.width);
        let rows = cuts.bin(self.cells);
        (cuts, rows)
    }
}
