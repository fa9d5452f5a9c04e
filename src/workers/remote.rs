//! A worker, as its owner sees it.

use commensal_engine::run::remote::Parcel;
use commensal_engine::run::{DeviceChoice, Event};
use commensal_engine::{Error, Result};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::protocol::{self, Reply, Request};

/// WebAssembly never gives memory back, so a worker that has grown past this is replaced.
const MOST_IDLE_BYTES: usize = 192 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, granted: &JsValue);
}

/// Dropping it ends the worker.
pub struct Remote {
    worker: Worker,
    replies: UnboundedReceiver<Result<Reply>>,
    /// Closed once the worker has stopped.
    sender: UnboundedSender<Result<Reply>>,
    ready: bool,
    /// Its memory after its last task; `None` if it did not live to tell.
    memory: Option<usize>,
    _listeners: [EventListener; 2],
}

impl Remote {
    pub fn start() -> Result<Self> {
        let worker = Worker::new(&super::address("start-worker.js")).map_err(protocol::failure)?;
        let (sender, replies) = unbounded();
        let (messages, crashes) = (sender.clone(), sender.clone());
        let on_message = move |event: &web_sys::Event| {
            match event.unchecked_ref::<MessageEvent>().data().as_string() {
                // The worker holds this lock for as long as it lives.
                Some(lock) => {
                    let messages = messages.clone();
                    request_lock(&lock, &Closure::once_into_js(move || messages.close_channel()));
                }
                None => _ = messages.unbounded_send(protocol::receive(event)),
            }
        };
        let on_error = move |event: &web_sys::Event| {
            // Otherwise it would count as the owner's own crash too.
            event.prevent_default();
            let thrown = event.dyn_ref().map(ErrorEvent::message).unwrap_or_default();
            _ = crashes.unbounded_send(Err(stopped(&thrown)));
            crashes.close_channel();
        };
        let active = EventListenerOptions::enable_prevent_default();
        let _listeners = [
            EventListener::new(&worker, "message", on_message),
            EventListener::new_with_options(&worker, "error", active, on_error),
        ];
        Ok(Self { worker, replies, sender, ready: false, memory: None, _listeners })
    }

    pub async fn load(&mut self, parcel: Parcel, leads: bool, device: DeviceChoice) -> Result<()> {
        if !self.ready {
            let text = "the engine could not be loaded; you may be offline, or the site has been \
                updated. Reload the page";
            self.reply().await.map_err(|_| Error::Refused(text.into()))?;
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

    pub fn is_alive(&self) -> bool {
        !self.sender.is_closed()
    }

    pub fn is_worth_keeping(&self) -> bool {
        self.memory.is_some_and(|bytes| bytes <= MOST_IDLE_BYTES)
    }

    fn send(&self, request: &Request) -> Result<()> {
        protocol::send(request, |data, moved| self.worker.post_message_with_transfer(data, moved))
    }

    async fn reply(&mut self) -> Result<Reply> {
        self.replies.next().await.unwrap_or_else(|| Err(stopped("")))
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn stopped(thrown: &str) -> Error {
    Error::Refused(match thrown.split_once("panicked at ") {
        Some((_, panic)) => format!("the engine met a bug in Commensal, at {panic}"),
        None => "the engine stopped, perhaps for lack of memory. Close other tabs, or use the \
            command line"
            .into(),
    })
}
