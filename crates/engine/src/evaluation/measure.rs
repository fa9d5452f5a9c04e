//! Every metric of one score matrix on one fold.

use commensal_data::{Links, MicrobeId, Pair};
use rand::RngExt;
use strum::VariantArray;

use super::hits::Hits;
use super::results::mean;
use super::tally::Tally;
use super::test_set::TestSet;
use super::{Curve, FoldResult, Metric, Omission, Protocol};
use crate::Scores;
use crate::run::Seed;

/// The cut-off of `recall_at_20`.
const TOP: f64 = 20.0;
/// Degree-matched negatives drawn for each held-out link.
const MATCHES: usize = 20;

/// `sampled` are the negatives of the papers' figures.
pub(super) fn measure(
    scores: &Scores,
    test: &TestSet,
    sampled: &[Pair],
    protocol: Protocol,
    seed: Seed,
) -> FoldResult {
    let rankings = Rankings::new(scores, test, seed);
    let pooled = rankings.pooled.tally();
    let matched = rankings.matched.tally();
    let of_pairs = |pairs: &[Pair]| pairs.iter().map(|pair| scores[pair.cell()]).collect();
    let sample =
        Classes { positives: of_pairs(test.held_out), negatives: of_pairs(sampled) }.tally();

    // With positives that count, a metric by disease can only lack negatives.
    let lacking = pooled.as_ref().err().copied().unwrap_or(Omission::NoNegative);
    let (pooled, sample) = (pooled.as_ref().map_err(|&e| e), sample.as_ref().map_err(|&e| e));
    let calls = sample.map(match protocol {
        Protocol::LeakFree => Tally::calls_of_top_half,
        Protocol::AsPublished => Tally::best_calls,
    });
    let value = |metric: &Metric| match metric {
        Metric::AveragePrecision => pooled.map(Tally::average_precision),
        Metric::Auc => pooled.map(Tally::auc),
        Metric::DiseaseAuc => mean(&rankings.aucs).ok_or(lacking),
        Metric::RecallAt20 => mean(&rankings.recalls).ok_or(lacking),
        Metric::DegreeMatchedAuc => matched.as_ref().map(Tally::auc).or(Err(lacking)),
        Metric::SampledAuc => sample.map(Tally::auc),
        Metric::SampledAupr => sample.map(Tally::average_precision),
        Metric::Accuracy => calls.map(|calls| calls.accuracy),
        Metric::Precision => calls.map(|calls| calls.precision),
        Metric::Recall => calls.map(|calls| calls.recall),
        Metric::F1 => calls.map(|calls| calls.f1),
    };
    FoldResult {
        metrics: Metric::VARIANTS.iter().map(value).collect(),
        roc: pooled.map_or(Curve::new(), Tally::roc),
        precision_recall: pooled.map_or(Curve::new(), Tally::precision_recall),
        one_class_diseases: rankings.recalls.len() - rankings.aucs.len(),
        hits: rankings.hits,
    }
}

#[derive(Default)]
struct Classes {
    positives: Vec<f32>,
    negatives: Vec<f32>,
}

impl Classes {
    fn tally(&self) -> Result<Tally, Omission> {
        match (self.positives.len(), self.negatives.len()) {
            (0, _) => Err(Omission::NoPositive),
            (_, 0) => Err(Omission::NoNegative),
            _ => Ok(Tally::new(&self.positives, &self.negatives)),
        }
    }
}

/// What one pass over the diseases gathers.
#[derive(Default)]
struct Rankings {
    pooled: Classes,
    matched: Classes,
    aucs: Vec<f64>,
    recalls: Vec<f64>,
    hits: Hits,
}

impl Rankings {
    fn new(scores: &Scores, test: &TestSet, seed: Seed) -> Self {
        let (mut all, mut generator) = (Self::default(), seed.generator("matches"));
        for (disease, held_out) in &test.diseases {
            let (column, unknown) = (scores.column(disease.index()), test.unknown(*disease));
            let score = |microbe: &MicrobeId| column[microbe.index()];
            let positives: Vec<_> = held_out.iter().map(score).collect();
            let negatives: Vec<_> = unknown.iter().map(score).collect();
            let ranking = Tally::new(&positives, &negatives);
            all.hits.add(test.training.microbes_of(*disease).len(), &ranking);
            if !positives.is_empty() {
                all.recalls.push(ranking.found_in_top(TOP) / positives.len() as f64);
            }
            if !positives.is_empty() && !negatives.is_empty() {
                all.aucs.push(ranking.auc());
                all.matched.positives.extend(&positives);
                for &microbe in held_out {
                    let peers = nearest_in_degree(&test.training, microbe, &unknown);
                    let draws =
                        (0..MATCHES).map(|_| &peers[generator.random_range(0..peers.len())]);
                    all.matched.negatives.extend(draws.map(score));
                }
            }
            all.pooled.positives.extend(positives);
            all.pooled.negatives.extend(negatives);
        }
        all
    }
}

/// Those of `others` whose degree is nearest the microbe's. They are sorted by it, and not empty.
fn nearest_in_degree<'a>(
    links: &Links,
    microbe: MicrobeId,
    others: &'a [MicrobeId],
) -> &'a [MicrobeId] {
    let degree = |microbe: &MicrobeId| links.diseases_of(*microbe).len();
    let own = degree(&microbe);
    let at = others.partition_point(|other| degree(other) < own);
    let beside = &others[at.saturating_sub(1)..others.len().min(at + 1)];
    let gap = beside.iter().map(|other| degree(other).abs_diff(own)).min().unwrap_or(0);
    let start = others.partition_point(|other| degree(other) + gap < own);
    &others[start..others.partition_point(|other| degree(other) <= own + gap)]
}
