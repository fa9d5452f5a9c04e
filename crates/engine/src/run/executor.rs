//! Maps independent tasks over threads or web workers.

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use futures::executor::block_on;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::relay::Relay;
use super::remote::{Parcel, Pool};
use super::{Context, Cost, Event};
use crate::Result;

/// What a worker takes before it has a task.
const WORKER_BYTES: f64 = 30e6;
/// A worker holds a parcel as a message, as bytes, and opened.
const PARCEL_COPIES: f64 = 3.0;

/// Numbered tasks with one shared input, which travels once to each worker.
/// List the type in [`super::remote`].
pub trait Tasks: Serialize + DeserializeOwned + Sync + 'static {
    type Output: Serialize + DeserializeOwned + Send;

    fn count(&self) -> usize;

    /// One for each task. Unless they say otherwise, tasks are small and take equally long.
    fn costs(&self) -> Vec<Cost> {
        vec![Cost::new(0.0, 1.0); self.count()]
    }

    fn run(&self, task: usize, context: &Context) -> impl Future<Output = Result<Self::Output>>;
}

#[derive(Clone)]
pub enum Executor {
    /// With one, tasks run inline.
    Threads(usize),
    Workers(Rc<dyn Pool>),
}

impl Context {
    /// The most tasks that can run at once.
    pub fn cores(&self) -> usize {
        match &self.executor {
            Executor::Threads(threads) => *threads,
            Executor::Workers(pool) => pool.size(),
        }
    }

    /// Runs every task, and returns the outputs in order. `stage` names the work in progress.
    pub async fn map<T: Tasks>(&self, stage: &str, tasks: &T) -> Result<Vec<T::Output>> {
        let mut outputs: Vec<_> = (0..tasks.count()).map(|_| None).collect();
        self.for_each(stage, tasks, |task, output| outputs[task] = Some(output)).await?;
        Ok(outputs.into_iter().flatten().collect())
    }

    /// Runs every task, as many at once as cores and memory allow, and hands over each output as
    /// it arrives.
    pub async fn for_each<T: Tasks>(
        &self,
        stage: &str,
        tasks: &T,
        mut receive: impl FnMut(usize, T::Output),
    ) -> Result<()> {
        let costs = tasks.costs();
        let relay = Rc::new(Relay::new(self, stage, &costs));
        let mut finish = |task, output| {
            relay.advance(task, 1.0);
            receive(task, output);
        };
        match (&self.executor, self.width(&costs, 0.0)) {
            (_, 1) => {}
            (Executor::Threads(_), width) => return self.on_threads(tasks, width, &relay, finish),
            (Executor::Workers(pool), _) => {
                let parcel = Parcel::new(tasks)?;
                let more = WORKER_BYTES + PARCEL_COPIES * parcel.bytes() as f64;
                if let width @ 2.. = self.width(&costs, more) {
                    let listener = |task, event| relay.hear(task, event);
                    let mut finish = |task, bytes: Vec<u8>| {
                        finish(task, postcard::from_bytes(&bytes)?);
                        Ok(())
                    };
                    return pool.run(&parcel, costs.len(), width, &listener, &mut finish).await;
                }
            }
        }
        for task in 0..costs.len() {
            let relay = relay.clone();
            let listener = Rc::new(move |event| relay.hear(task, event));
            let context = Self { listener, span: [0.0, 1.0], ..self.clone() };
            finish(task, tasks.run(task, &context).await?);
        }
        Ok(())
    }

    fn on_threads<T: Tasks>(
        &self,
        tasks: &T,
        width: usize,
        relay: &Relay,
        mut finish: impl FnMut(usize, T::Output),
    ) -> Result<()> {
        let (next, threads_each) = (AtomicUsize::new(0), self.cores() / width);
        let Self { device, mut memory, .. } = *self;
        memory.together /= width as f64;
        let run = |task, sender: &mpsc::Sender<_>| {
            let events = sender.clone();
            let listener = move |event| drop(events.send((task, Message::Event(event))));
            let context = Self::new(Executor::Threads(threads_each), listener);
            let output = block_on(tasks.run(task, &Self { device, memory, ..context }));
            sender.send((task, Message::Finished(output))).is_ok()
        };
        std::thread::scope(|scope| {
            let (sender, messages) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, width) {
                let next = &next;
                // After an error nobody receives, which ends the loop.
                scope.spawn(move || {
                    std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                        .take_while(|&task| task < tasks.count())
                        .all(|task| run(task, &sender))
                });
            }
            for (task, message) in messages {
                match message {
                    Message::Event(event) => relay.hear(task, event),
                    Message::Finished(output) => finish(task, output?),
                }
            }
            Ok(())
        })
    }
}

enum Message<T> {
    Event(Event),
    Finished(Result<T>),
}
