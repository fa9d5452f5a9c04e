//! Which device trains the networks, and what happens when a GPU fails.

use commensal_compute::gpu::{self, Adapters, Agreement};
use commensal_compute::tensor::Device;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{Context, Event, Executor, Job};
use crate::{Error, Result};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum DeviceChoice {
    /// A real GPU if there is one, and otherwise the CPU.
    #[default]
    Auto,
    Cpu,
    /// Any adapter, even one that is emulated in software and slower than the CPU.
    Gpu,
}

impl Context {
    /// Does `work` on the chosen device. If a GPU fails, `work` starts again on the CPU.
    pub async fn on_device<T>(&self, work: impl AsyncFn(&Device) -> Result<T>) -> Result<T> {
        let mut gpu = self.open_gpu().await;
        loop {
            let on_gpu = gpu.is_some();
            let device = gpu.take().unwrap_or_else(|| self.open_cpu());
            self.emit(Event::Device(device.name()));
            match work(&device).await {
                Err(error @ Error::Gpu(_)) if on_gpu => self.note_fallback(&error),
                outcome => return outcome,
            }
        }
    }

    async fn open_gpu(&self) -> Option<Device> {
        let adapters = match self.device {
            DeviceChoice::Auto => Adapters::Hardware,
            DeviceChoice::Cpu => return None,
            DeviceChoice::Gpu => Adapters::Any,
        };
        match gpu::open(adapters).await {
            Ok(None) if self.device == DeviceChoice::Gpu => {
                self.note("No GPU was found, so the CPU is used.");
                None
            }
            Ok(device) => device,
            Err(error) => {
                self.note_fallback(&error.into());
                None
            }
        }
    }

    fn open_cpu(&self) -> Device {
        Device::cpu(match self.executor {
            Executor::Threads(threads) => threads,
            Executor::Workers(_) => 1,
        })
    }

    fn note_fallback(&self, error: &Error) {
        self.note(format!("The CPU took over, because {error}."));
    }
}

/// Compares a GPU with the CPU on every operation. The output is a TSV table; a disagreement is an error.
#[derive(Serialize, Deserialize)]
pub struct CheckGpu;

impl Job for CheckGpu {
    type Output = String;

    async fn run(&self, context: &Context) -> Result<String> {
        let Some(Agreement { adapter, errors }) = gpu::agreement().await? else {
            return Err(Error::Refused("no GPU was found".into()));
        };
        context.emit(Event::Device(adapter));
        let mut table = String::from("case\trelative_error\n");
        for (case, error) in errors {
            if error > Agreement::TOLERANCE {
                return Err(Error::Gpu(format!("it is {error:.1e} away from the CPU on {case}")));
            }
            table += &format!("{case}\t{error:.1e}\n");
        }
        Ok(table)
    }
}
