//! Jobs in progress, and how they ended.

use std::sync::Arc;

use commensal_engine::run::{Event, Forecast, Job};
use commensal_engine::{Error, Result};
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Alerts, Tone};
use crate::workers;

#[derive(Clone)]
pub struct Running {
    pub id: usize,
    pub title: String,
    pub progress: ArcRwSignal<Progress>,
    pub cancel: AbortHandle,
}

#[derive(Default)]
pub struct Progress {
    pub stage: String,
    /// The finished share of the job.
    pub done: f32,
    pub forecast: Forecast,
}

#[derive(Clone, Copy, Default)]
pub struct Jobs {
    pub running: RwSignal<Vec<Running>>,
    started: StoredValue<usize>,
}

pub enum Outcome<T> {
    Idle,
    Running,
    Done(Arc<T>),
    Failed(String),
    Cancelled,
}

/// What a job has told of its work.
#[derive(Default)]
pub struct Trace {
    pub stages: Vec<String>,
    pub device: Option<String>,
    /// Each network's name, with its steps and their losses.
    pub losses: Vec<(String, Vec<(u32, f32)>)>,
    /// The command that can do the work, if it was too large for the page.
    pub command: Option<String>,
}

impl Trace {
    fn add_loss(&mut self, curve: String, step: u32, value: f32) {
        match self.losses.iter_mut().find(|(name, _)| *name == curve) {
            Some((_, points)) => {
                // Training starts again when a GPU is lost.
                points.retain(|&(earlier, _)| earlier < step);
                points.push((step, value));
            }
            None => self.losses.push((curve, vec![(step, value)])),
        }
    }
}

/// Runs one job at a time. Starting another stops the last, so no stale result can appear.
pub struct Slot<T> {
    pub outcome: RwSignal<Outcome<T>>,
    pub trace: RwSignal<Trace>,
    current: StoredValue<Option<(usize, AbortHandle)>>,
    jobs: Jobs,
    alerts: Alerts,
}

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

impl<T: Send + Sync + 'static> Slot<T> {
    pub fn new() -> Self {
        let slot = Self {
            outcome: RwSignal::new(Outcome::Idle),
            trace: RwSignal::default(),
            current: StoredValue::new(None),
            jobs: expect_context(),
            alerts: expect_context(),
        };
        on_cleanup(move || slot.stop());
        slot
    }

    pub fn done(self) -> Option<Arc<T>> {
        match &*self.outcome.read() {
            Outcome::Done(output) => Some(output.clone()),
            _ => None,
        }
    }

    pub fn is_running(self) -> bool {
        matches!(*self.outcome.read(), Outcome::Running)
    }

    /// Stops the job in progress, if there is one, and shows this outcome.
    pub fn set(self, outcome: Outcome<T>) {
        self.stop();
        self.trace.set(Trace::default());
        self.outcome.set(outcome);
    }

    fn stop(self) {
        if let Some((_, cancel)) = self.current.write_value().take() {
            cancel.abort();
        }
    }

    /// Starts a job in a worker.
    pub fn run(self, title: &str, job: impl Job<Output = T>) {
        self.start(title, async move |listener| workers::run(&job, listener).await);
    }

    /// `work` is given the listener to pass to its workers.
    pub fn start(
        self,
        title: impl Into<String>,
        work: impl AsyncFnOnce(&dyn Fn(Event)) -> Result<T> + 'static,
    ) {
        self.set(Outcome::Running);
        let progress =
            ArcRwSignal::new(Progress { stage: "Starting".into(), ..Progress::default() });
        let shown = progress.clone();
        let listener = move |event| self.hear(event, &mut shown.write());
        let (job, cancel) = abortable(async move { work(&listener).await });
        let id = self.jobs.started.get_value();
        self.jobs.started.set_value(id + 1);
        self.current.set_value(Some((id, cancel.clone())));
        self.jobs.running.write().push(Running { id, title: title.into(), progress, cancel });
        spawn_local(async move {
            let ending = job.await;
            self.jobs.running.write().retain(|running| running.id != id);
            // The slot may be gone, with the view that made it.
            if self.current.try_get_value().flatten().is_some_and(|(current, _)| current == id) {
                if let Ok(Err(Error::TooLarge { command, .. })) = &ending {
                    self.trace.write().command.clone_from(command);
                }
                self.outcome.set(match ending {
                    Ok(Ok(output)) => Outcome::Done(Arc::new(output)),
                    Ok(Err(error)) => Outcome::Failed(error.to_string()),
                    Err(_) => Outcome::Cancelled,
                });
            }
        });
    }

    fn hear(self, event: Event, progress: &mut Progress) {
        progress.forecast.hear(&event, js_sys::Date::now() / 1000.0);
        match event {
            Event::Stage { name, done } => {
                if !self.trace.read_untracked().stages.contains(&name) {
                    self.trace.write().stages.push(name.clone());
                }
                (progress.stage, progress.done) = (name, done);
            }
            Event::Note(note) => self.alerts.show(Tone::Note, note),
            Event::Device(name) => self.trace.write().device = Some(name),
            Event::Loss { curve, step, value } => self.trace.write().add_loss(curve, step, value),
            // Whoever can read a partial result does so first.
            Event::Partial(_) | Event::Expected { .. } => {}
        }
    }
}
