//! A worker, from the inside.

use std::rc::Rc;

use commensal_engine::run::{Context, DeviceChoice, Executor, Memory};
use commensal_engine::{Error, Result};
use futures::StreamExt;
use futures::channel::mpsc::unbounded;
use gloo_events::EventListener;
use js_sys::{ArrayBuffer, Reflect, WebAssembly};
use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

use super::pool::Workers;
use super::protocol::{self, Reply, Request};

/// A worker can address 4 GB, of which one allocation may take half, and freed space is often in
/// pieces too small to use.
const MOST: Memory = Memory { alone: 2e9, together: 1.2e9 };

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
    let executor = match scope().navigator().hardware_concurrency() as usize {
        cores if leads && cores > 1 => Executor::Workers(Rc::new(Workers::new(cores, device))),
        _ => Executor::Threads(1),
    };
    let listener = |event| reply(&Reply::Event(event));
    Context::new(executor, listener).with_device(device).with_memory(memory())
}

/// The rest of the device's memory is for the page itself, other tabs and the system.
fn memory() -> Memory {
    // Only some browsers tell it.
    let told = Reflect::get(&scope().navigator(), &"deviceMemory".into());
    let device =
        told.ok().and_then(|gigabytes| gigabytes.as_f64()).map_or(f64::INFINITY, |g| g * 1e9);
    Memory { alone: MOST.alone.min(device / 2.0), together: MOST.together.min(device / 4.0) }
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
