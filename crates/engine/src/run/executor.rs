//! Maps independent tasks over threads or web workers.

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use futures::executor::block_on;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::remote::{Parcel, Pool};
use super::{Context, DeviceChoice, Event};
use crate::Result;

/// Numbered tasks with one shared input, which travels once to each worker.
/// List the type in [`super::remote`].
pub trait Tasks: Serialize + DeserializeOwned + Sync + 'static {
    type Output: Serialize + DeserializeOwned + Send;

    fn count(&self) -> usize;

    fn run(&self, task: usize, context: &Context) -> impl Future<Output = Result<Self::Output>>;
}

#[derive(Clone)]
pub enum Executor {
    /// With one, tasks run inline.
    Threads(usize),
    Workers(Rc<dyn Pool>),
}

impl Context {
    /// Runs every task, and returns the outputs in order. `stage` names the work in progress.
    pub async fn map<T: Tasks>(&self, stage: &str, tasks: &T) -> Result<Vec<T::Output>> {
        let mut outputs: Vec<_> = (0..tasks.count()).map(|_| None).collect();
        self.for_each(stage, tasks, |task, output| outputs[task] = Some(output)).await?;
        Ok(outputs.into_iter().flatten().collect())
    }

    /// Runs every task, and hands over each output as it arrives. Maps within a task run inline.
    pub async fn for_each<T: Tasks>(
        &self,
        stage: &str,
        tasks: &T,
        mut receive: impl FnMut(usize, T::Output),
    ) -> Result<()> {
        let count = tasks.count();
        let mut finished = 0;
        let mut finish = |task, output| {
            finished += 1;
            self.stage(stage, finished, count);
            receive(task, output);
        };
        self.stage(stage, 0, count);
        // The tasks' own stages would interleave, so only their notes and devices are passed on.
        let listener = self.listener.clone();
        let relay = move |event| {
            if matches!(event, Event::Note(_) | Event::Device(_)) {
                listener(event);
            }
        };
        match &self.executor {
            Executor::Workers(pool) if count > 1 => {
                let mut finish = |task, bytes: Vec<u8>| {
                    finish(task, postcard::from_bytes(&bytes)?);
                    Ok(())
                };
                pool.run(&Parcel::new(tasks)?, count, &relay, &mut finish).await
            }
            &Executor::Threads(threads) if count > 1 && threads > 1 => {
                on_threads(tasks, threads.min(count), self.device, &relay, finish)
            }
            _ => {
                let context = Self { listener: Rc::new(relay), ..self.clone() };
                for task in 0..count {
                    finish(task, tasks.run(task, &context).await?);
                }
                Ok(())
            }
        }
    }
}

enum Message<T> {
    Event(Event),
    Finished(usize, Result<T>),
}

fn on_threads<T: Tasks>(
    tasks: &T,
    threads: usize,
    device: DeviceChoice,
    relay: &dyn Fn(Event),
    mut finish: impl FnMut(usize, T::Output),
) -> Result<()> {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, messages) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads) {
            scope.spawn(|| {
                let (events, results) = (sender.clone(), sender);
                let listener = move |event| drop(events.send(Message::Event(event)));
                let context = Context::new(Executor::Threads(1), listener).with_device(device);
                // After an error nobody receives, which ends the loop.
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&task| task < tasks.count())
                    .map(|task| Message::Finished(task, block_on(tasks.run(task, &context))))
                    .all(|message| results.send(message).is_ok());
            });
        }
        for message in messages {
            match message {
                Message::Event(event) => relay(event),
                Message::Finished(task, output) => finish(task, output?),
            }
        }
        Ok(())
    })
}
