//! Runs every entry on every fold.

use std::sync::Arc;

use commensal_data::Dataset;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::test_set::TestSet;
use super::{Entry, Evaluation, FoldSize, Folds, Metric, Plan, Protocol, Row, Source, Trials};
use crate::methods::{Model, Size};
use crate::run::{Context, Event, Job, Tasks};
use crate::{Digest, Error, Result, Scores, VERSION};

/// Each partial result holds all the earlier ones, so a long run sends no more than about this many.
const MOST_PARTIALS: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub struct Evaluate {
    pub dataset: Arc<Dataset>,
    pub plan: Plan,
    /// Those asked for, in order, and then those that [`Evaluate::new`] added.
    pub entries: Vec<Entry>,
}

impl Evaluate {
    /// The method that every evaluation includes.
    pub const BASELINE: &str = "degree";

    /// Drops repeats, and adds `degree` and the leak-free twin of each as-published entry.
    pub fn new(dataset: Arc<Dataset>, plan: Plan, asked: Vec<Entry>) -> Self {
        let mut entries = Vec::new();
        for entry in asked {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
        let twins = entries.iter().filter_map(|Entry { label, source }| match source {
            Source::Model(model, Protocol::AsPublished) => {
                let source = Source::Model(model.clone(), Protocol::LeakFree);
                Some(Entry { label: label.clone(), source })
            }
            _ => None,
        });
        for added in twins.chain([baseline()]).collect::<Vec<_>>() {
            if entries.iter().all(|entry| entry.source != added.source) {
                entries.push(added);
            }
        }
        Self { dataset, plan, entries }
    }

    /// Names the result by its inputs.
    pub fn key(&self) -> Digest {
        Digest::of(&(VERSION, self))
    }

    /// The scores that one entry is measured by on one fold.
    pub async fn scores(&self, entry: usize, fold: usize, context: &Context) -> Result<Scores> {
        let trials = Trials::new(self, Folds::new(&self.dataset, &self.plan)?, context).await?;
        Ok(trials.score(entry, fold, context).await?.0.into_owned())
    }

    /// The result before any fold has finished.
    pub(crate) fn outline(&self, folds: &Folds) -> Result<Evaluation> {
        let baseline = baseline().source;
        let degree = self.entries.iter().position(|entry| entry.source == baseline);
        let degree = degree.ok_or(Error::Refused("every evaluation must include degree".into()))?;
        let mut rows: Vec<Row> = Vec::new();
        for entry in &self.entries {
            let row = empty_row(entry, folds)?;
            if rows.iter().any(|other| other.name() == row.name()) {
                return Err(Error::Refused(format!("two entries are named {:?}", row.name())));
            }
            rows.push(row);
        }
        let sizes: Vec<_> =
            (0..folds.count()).map(|fold| TestSet::new(folds, fold).size()).collect();
        Ok(Evaluation {
            rows,
            degree,
            split: folds.split,
            year: folds.year,
            notes: folds.notes.iter().cloned().chain(cold_note(&sizes)).collect(),
            folds: sizes,
            unverified: folds.kernels.unverified.clone(),
        })
    }
}

fn baseline() -> Entry {
    Entry::new(
        Model::new(Evaluate::BASELINE).expect("degree is in the registry"),
        Protocol::LeakFree,
    )
}

fn empty_row(Entry { label, source }: &Entry, folds: &Folds) -> Result<Row> {
    let (model, protocol) = match source {
        Source::Model(model, protocol) => (Some(model.clone()), *protocol),
        Source::External(scores) => {
            let fits = scores.iter().all(|scores| scores.shape() == folds.links.shape());
            if !fits || scores.len() != folds.count() {
                return Err(Error::Refused(format!("{label:?} was scored on other data or folds")));
            }
            (None, Protocol::LeakFree)
        }
    };
    let (label, external) = (label.clone(), model.is_none());
    Ok(Row { label, protocol, external, model, folds: vec![None; folds.count()] })
}

impl Job for Evaluate {
    type Output = Evaluation;

    async fn run(&self, context: &Context) -> Result<Evaluation> {
        let folds = Folds::new(&self.dataset, &self.plan)?;
        let mut evaluation = self.outline(&folds)?;
        let costs =
            self.admitted(Size::new(&self.dataset, &folds.links), folds.count(), context)?;
        context.expect(costs.into_iter().sum());
        let [preparing, testing] = context.split(costs);
        let trials = Trials::new(self, folds, &preparing).await?;
        let (stride, mut finished) = (trials.count().div_ceil(MOST_PARTIALS), 0);
        let receive = |task, result| {
            let (entry, fold) = trials.place(task);
            evaluation.rows[entry].folds[fold] = Some(result);
            finished += 1;
            if finished % stride == 0 {
                let bytes = postcard::to_stdvec(&evaluation).expect("plain data always serialises");
                context.emit(Event::Partial(bytes.into()));
            }
        };
        testing.for_each("Testing on held-out links", &trials, receive).await?;
        evaluation.notes.extend(omission_notes(&evaluation));
        Ok(evaluation)
    }
}

fn cold_note(sizes: &[FoldSize]) -> Option<String> {
    let held_out: usize = sizes.iter().map(|size| size.held_out).sum();
    let cold = held_out - sizes.iter().map(|size| size.counted).sum::<usize>();
    (cold > 0).then(|| {
        format!(
            "{cold} of the {held_out} held-out links count only in the sampled figures, \
            because their microbe or disease keeps no training link."
        )
    })
}

/// What every row omits depends on the folds alone, so the baseline's row tells it.
fn omission_notes(evaluation: &Evaluation) -> Vec<String> {
    let row = &evaluation.rows[evaluation.degree];
    let mut groups: Vec<(_, Vec<String>)> = Vec::new();
    for &metric in Metric::VARIANTS {
        let Some(cause) = evaluation.omission(evaluation.degree, metric) else { continue };
        let key = (cause, row.finished().filter(|fold| fold.get(metric).is_err()).count());
        match groups.iter_mut().find(|group| group.0 == key) {
            Some((_, metrics)) => metrics.push(metric.to_string()),
            None => groups.push((key, vec![metric.to_string()])),
        }
    }
    let all = row.folds.len();
    let omitted = groups.into_iter().map(|((cause, folds), metrics)| {
        format!("Omitted in {folds} of {all} folds, because {cause}: {}.", metrics.join(", "))
    });
    let diseases: usize = row.finished().map(|fold| fold.one_class_diseases).sum();
    let one_class = (diseases > 0).then(|| {
        format!("disease_auc omits diseases that have no unknown pair: {diseases} over all folds.")
    });
    omitted.chain(one_class).collect()
}
