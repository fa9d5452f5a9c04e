//! A worker, as its owner sees it.

use commensal_engine::run::remote::Parcel;
use commensal_engine::run::{DeviceChoice, Event};
use commensal_engine::{Error, Result};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use gloo_events::EventListener;
use web_sys::Worker;

use super::protocol::{self, Reply, Request};

/// WebAssembly never gives memory back, so a worker that has grown past this is replaced.
const MOST_IDLE_BYTES: usize = 192 << 20;

/// Dropping it ends the worker.
pub struct Remote {
    worker: Worker,
    replies: UnboundedReceiver<Result<Reply>>,
    ready: bool,
    /// Its memory after its last task; `None` if it did not live to tell.
    memory: Option<usize>,
    _listeners: [EventListener; 2],
}

impl Remote {
    pub fn start() -> Result<Self> {
        let worker = Worker::new(&super::address("start-worker.js")).map_err(protocol::failure)?;
        let (sender, replies) = unbounded();
        let crashes = sender.clone();
        let _listeners = [
            EventListener::new(&worker, "message", move |event| {
                sender.unbounded_send(protocol::receive(event)).ok();
            }),
            EventListener::new(&worker, "error", move |_| {
                crashes.unbounded_send(Err(stopped())).ok();
            }),
        ];
        Ok(Self { worker, replies, ready: false, memory: None, _listeners })
    }

    pub async fn load(&mut self, parcel: Parcel, leads: bool, device: DeviceChoice) -> Result<()> {
        if !self.ready {
            self.reply().await.map_err(|_| {
                Error::Failed(
                    "the engine could not be loaded; you may be offline, or the site has been updated. Reload the page".into(),
                )
            })?;
            self.ready = true;
        }
        self.send(&Request::Load { parcel, leads, device })
    }

    pub async fn run(&mut self, task: usize, listener: &dyn Fn(Event)) -> Result<Vec<u8>> {
        self.memory = None;
        self.send(&Request::Run(task))?;
        loop {
            match self.reply().await? {
                Reply::Ready => {}
                Reply::Event(event) => listener(event),
                Reply::Done { output, memory } => {
                    self.memory = Some(memory);
                    return output.map(|bytes| bytes.into_vec());
                }
            }
        }
    }

    pub fn is_worth_keeping(&self) -> bool {
        self.memory.is_some_and(|bytes| bytes <= MOST_IDLE_BYTES)
    }

    fn send(&self, request: &Request) -> Result<()> {
        protocol::send(request, |data, moved| self.worker.post_message_with_transfer(data, moved))
    }

    async fn reply(&mut self) -> Result<Reply> {
        self.replies.next().await.unwrap_or_else(|| Err(stopped()))
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn stopped() -> Error {
    Error::Failed("its worker stopped, perhaps for lack of memory. Your data is unchanged".into())
}
