//! Remembers why a GPU stopped working. wgpu reports that through callbacks, some time later.

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use crate::{Error, Result};

#[derive(Clone, Default)]
pub struct Failure(Arc<OnceLock<String>>);

impl Failure {
    pub fn watch(device: &wgpu::Device) -> Self {
        let failure = Self::default();
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.record(error))));
        device.set_device_lost_callback(move |_, _| drop(on_loss.record("the device was lost")));
        failure
    }

    /// Returns the first cause, of which later ones are only effects.
    pub fn record(&self, cause: impl Display) -> Error {
        Error::Gpu(self.0.get_or_init(|| cause.to_string()).clone())
    }

    pub fn check(&self) -> Result<()> {
        self.0.get().map_or(Ok(()), |cause| Err(Error::Gpu(cause.clone())))
    }
}
