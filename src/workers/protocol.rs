//! What a worker and its owner say to each other.

use std::io::{self, Write};

use commensal_engine::run::remote::Parcel;
use commensal_engine::run::{DeviceChoice, Event};
use commensal_engine::{Error, Result};
use js_sys::{Array, Uint8Array};
use postcard::ser_flavors::Size;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageEvent;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// A worker that leads may start workers of its own.
    Load { parcel: Parcel, leads: bool, device: DeviceChoice },
    /// Runs a task of the loaded parcel.
    Run(usize),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// A request sent before this would be lost.
    Ready,
    Event(Event),
    Done {
        output: Result<ByteBuf>,
        memory: usize,
    },
}

/// Sends a message with `post`, which is given the data and the list of buffers to move.
pub fn send(
    message: &impl Serialize,
    post: impl FnOnce(&JsValue, &JsValue) -> std::result::Result<(), JsValue>,
) -> Result<()> {
    let size = postcard::serialize_with_flavor(message, Size::default())?;
    let bytes = Uint8Array::new_with_length(size as u32);
    postcard::to_io(message, Unfilled(bytes.clone()))?;
    post(&bytes, &Array::of1(&bytes.buffer())).map_err(failure)
}

/// Writing straight to JavaScript spares a copy in WebAssembly's memory, which never shrinks.
struct Unfilled(Uint8Array);

impl Write for Unfilled {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = bytes.len() as u32;
        self.0.subarray(0, end).copy_from(bytes);
        self.0 = self.0.subarray(end, self.0.length());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn receive<T: DeserializeOwned>(event: &web_sys::Event) -> Result<T> {
    let bytes: Uint8Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
    Ok(postcard::from_bytes(&bytes.to_vec())?)
}

pub fn failure(thrown: JsValue) -> Error {
    Error::Failed(thrown.unchecked_into::<js_sys::Error>().message().into())
}
