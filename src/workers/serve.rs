//! A worker, from the inside.

use std::cell::RefCell;
use std::rc::Rc;

use commensal_engine::run::{Context, DeviceChoice, Event, Executor};
use commensal_engine::{Error, Result};
use futures::StreamExt;
use futures::channel::mpsc::unbounded;
use gloo_events::EventListener;
use js_sys::{ArrayBuffer, Reflect, WebAssembly};
use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

use super::pool::Workers;
use super::protocol::{self, Reply, Request};

/// What one worker may need, at worst.
const GIGABYTES_A_WORKER: f64 = 1.0;

/// Answers requests until the worker is ended.
pub async fn serve() {
    let (sender, mut requests) = unbounded();
    let _listener = EventListener::new(&scope(), "message", move |event| {
        sender.unbounded_send(protocol::receive::<Request>(event)).ok();
    });
    reply(&Reply::Ready);

    let mut loaded = Err(Error::Failed("a worker was given nothing to run".into()));
    while let Some(request) = requests.next().await {
        match request {
            Ok(Request::Load { parcel, leads, device }) => {
                loaded = parcel.open().map(|parcel| (parcel, leads, device));
            }
            Ok(Request::Run(task)) => finish(match &loaded {
                Ok((parcel, leads, device)) => parcel.run(task, &context(*leads, *device)).await,
                Err(error) => Err(error.clone()),
            }),
            Err(error) => loaded = Err(error),
        }
    }
}

fn context(leads: bool, device: DeviceChoice) -> Context {
    let executor = match most_workers() {
        most if leads && most > 1 => Executor::Workers(Rc::new(Workers::new(most, device))),
        _ => Executor::Threads(1),
    };
    let stage = RefCell::new(String::new());
    let listener = move |event| {
        if let Event::Stage { name, .. } = &event
            && stage.replace(name.clone()) != *name
        {
            // Stages appear in the browser's profiler, and the benchmark reads them.
            scope().performance().map(|performance| performance.mark(name));
        }
        reply(&Reply::Event(event));
    };
    Context::new(executor, listener).with_device(device)
}

fn most_workers() -> usize {
    let navigator = scope().navigator();
    // Only some browsers tell their memory.
    let gigabytes = Reflect::get(&navigator, &"deviceMemory".into()).ok().and_then(|g| g.as_f64());
    navigator.hardware_concurrency().min(gigabytes.unwrap_or(8.0) / GIGABYTES_A_WORKER) as usize
}

fn finish(output: Result<Vec<u8>>) {
    let buffer = wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer();
    let memory = buffer.unchecked_into::<ArrayBuffer>().byte_length() as usize;
    reply(&Reply::Done { output: output.map(Into::into), memory });
}

fn reply(reply: &Reply) {
    protocol::send(reply, |data, moved| scope().post_message_with_transfer(data, moved))
        .expect("a worker can always post bytes to its owner");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
