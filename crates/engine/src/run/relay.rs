//! Tells of all of a map's tasks as one stage, since their own stages would interleave.

use std::cell::RefCell;

use super::{Context, Cost, Event};

/// A map reports its progress in so many steps.
const TICKS: usize = 1000;

pub(super) struct Relay {
    context: Context,
    stage: String,
    /// Each task's share of the time.
    weights: Vec<f64>,
    /// Each task's finished share, and their weighted sum.
    done: RefCell<(Vec<f64>, f64)>,
}

impl Relay {
    pub fn new(context: &Context, stage: &str, costs: &[Cost]) -> Self {
        context.stage(stage, 0, TICKS);
        let total: f64 = costs.iter().map(|cost| cost.seconds).sum();
        Self {
            context: context.clone(),
            stage: stage.into(),
            weights: costs.iter().map(|cost| cost.seconds / total).collect(),
            done: RefCell::new((vec![0.0; costs.len()], 0.0)),
        }
    }

    pub fn hear(&self, task: usize, event: Event) {
        match event {
            Event::Stage { done, .. } => self.advance(task, done.into()),
            Event::Note(_) | Event::Device(_) => self.context.emit(event),
            Event::Expected { .. } | Event::Loss { .. } | Event::Partial(_) => {}
        }
    }

    pub fn advance(&self, task: usize, done: f64) {
        let (each, sum) = &mut *self.done.borrow_mut();
        let ticks = |sum: f64| (sum * TICKS as f64).round() as usize;
        let (before, gained) = (ticks(*sum), (done - each[task]).max(0.0));
        each[task] += gained;
        *sum += gained * self.weights[task];
        if ticks(*sum) > before {
            self.context.stage(&self.stage, ticks(*sum), TICKS);
        }
    }
}
