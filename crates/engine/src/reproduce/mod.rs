//! A paper's experiments, run under both protocols and set beside its own figures.
//!
//! An [`Experiment`] becomes units of work, each named by its inputs. Experiments that need the
//! same unit or the same first stage compute it once, and a [`Store`] keeps both between runs.

mod departures;
mod inputs;
mod papers;
mod report;
mod section;
mod store;
mod their_folds;
mod unit;

use std::collections::{HashMap, HashSet};

pub use self::inputs::Inputs;
pub use self::papers::{Experiment, PAPERS, Paper};
use self::section::{Planner, Section};
pub use self::store::Store;
use self::store::WhileKept;
use self::unit::{Batch, Outcome, Stages, Unit};
use crate::methods::{Model, Prepared};
use crate::run::{Context, Seed};
use crate::{Digest, Result};

#[derive(Default)]
pub struct Request {
    /// Names of experiments; with none, all are run.
    pub only: Vec<String>,
    pub first_folds: Option<usize>,
    /// The settings that each method starts from, as [`Paper::models`] gives them or changed.
    pub models: Vec<Model>,
    pub seed: Seed,
}

pub struct Reproduction<'a> {
    paper: &'static Paper,
    inputs: Inputs,
    request: Request,
    sections: Vec<Section>,
    /// A failure is not stored, so the next run tries again.
    outcomes: HashMap<Digest, Result<Outcome>>,
    /// The first stages that the store holds.
    stages: HashSet<Digest>,
    store: &'a dyn Store,
}

/// What an experiment has left to compute, once those before it have run.
pub struct Estimate {
    pub experiment: &'static Experiment,
    pub units: usize,
    /// Of one core.
    pub seconds: f64,
}

impl<'a> Reproduction<'a> {
    pub fn new(
        paper: &'static Paper,
        inputs: Inputs,
        request: Request,
        store: &'a dyn Store,
    ) -> Result<Self> {
        let planner = Planner { paper, inputs: &inputs, request: &request };
        let chosen = paper.choose(&request.only)?.into_iter();
        let sections = chosen.map(|one| planner.plan(one)).collect::<Result<Vec<_>>>()?;
        let (mut outcomes, mut wanted) = (HashMap::new(), HashSet::new());
        for unit in sections.iter().flat_map(|section| &section.units) {
            match store::load(store, unit.key) {
                Some(outcome) => drop(outcomes.insert(unit.key, Ok(outcome))),
                None => drop(wanted.insert(unit.stage)),
            }
        }
        wanted.retain(|&stage| store::load::<Prepared>(store, stage).is_some());
        Ok(Self { paper, inputs, request, sections, outcomes, stages: wanted, store })
    }

    /// One for each chosen experiment, in the order in which they run.
    pub fn estimates(&self) -> Vec<Estimate> {
        let (mut counted, mut stages) = (HashSet::new(), self.stages.clone());
        let estimate = |section: &Section| {
            let (mut units, mut seconds) = (0, 0.0);
            for unit in self.pending([section]).filter(|unit| counted.insert(unit.key)) {
                let [first, second] = unit.cost().map(|stage| stage.seconds);
                let first = if stages.insert(unit.stage) { first } else { 0.0 };
                units += 1;
                seconds += first + second;
            }
            Estimate { experiment: section.experiment, units, seconds }
        };
        self.sections.iter().map(estimate).collect()
    }

    /// Finishes the experiment at that place among the [`estimates`](Self::estimates).
    pub async fn run(&mut self, place: usize, context: &Context) -> Result<()> {
        let section = &self.sections[place];
        let name = section.experiment.name;
        let mut units: Vec<_> = self.pending([section]).cloned().collect();
        let stages = self.shared_stages(name, &units, context).await?;
        // Long units go first, so that no thread is left alone with one at the end.
        units.sort_by_cached_key(|unit| std::cmp::Reverse(unit.cost()[1].seconds as u64));
        let keep = |batch: &Batch, task: usize, outcome: Result<Outcome>| {
            let Unit { key, model, .. } = &batch.units[task];
            match &outcome {
                Ok(outcome) => store::save(self.store, *key, outcome)?,
                Err(cause) => context.note(format!("{}: {cause}.", model.description().name)),
            }
            self.outcomes.insert(*key, outcome);
            Ok(())
        };
        WhileKept::run_all(Batch { units, stages }, name, context, keep).await
    }

    /// The report so far, as HTML. `command` repeats it.
    pub fn report(&self, command: &str) -> String {
        report::write(self, command)
    }

    /// How many units could not be computed.
    pub fn failures(&self) -> usize {
        self.outcomes.values().filter(|outcome| outcome.is_err()).count()
    }

    /// Each once.
    fn pending<'s>(
        &'s self,
        sections: impl IntoIterator<Item = &'s Section>,
    ) -> impl Iterator<Item = &'s Unit> {
        let mut seen = HashSet::new();
        let units = sections.into_iter().flat_map(|section| &section.units);
        units.filter(move |unit| !self.outcomes.contains_key(&unit.key) && seen.insert(unit.key))
    }

    /// Those of the units' first stages that are stored, or that more than one unit still needs.
    async fn shared_stages(
        &mut self,
        name: &str,
        units: &[Unit],
        context: &Context,
    ) -> Result<HashMap<Digest, Result<Prepared>>> {
        let mut users = HashMap::<_, usize>::new();
        self.pending(&self.sections).for_each(|unit| *users.entry(unit.stage).or_default() += 1);
        let (mut stages, mut missing) = (HashMap::new(), Vec::new());
        for unit in units {
            let Some(users) = users.remove(&unit.stage) else { continue };
            match store::load(self.store, unit.stage) {
                Some(prepared) => drop(stages.insert(unit.stage, Ok(prepared))),
                None if users > 1 => missing.push(unit.clone()),
                None => {}
            }
        }
        let keep = |missing: &Stages, task: usize, prepared: Result<Prepared>| {
            let key = missing.0[task].stage;
            if let Ok(prepared) = &prepared {
                store::save(self.store, key, prepared)?;
                self.stages.insert(key);
            }
            stages.insert(key, prepared);
            Ok(())
        };
        WhileKept::run_all(Stages(missing), &format!("{name}: shared stages"), context, keep)
            .await?;
        Ok(stages)
    }
}
