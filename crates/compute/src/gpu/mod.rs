//! The tensor back end on WGSL compute shaders: WebGPU in a browser, and Vulkan, Metal or DX12 elsewhere.

mod agreement;
mod backend;
mod batch;
mod failure;
mod plan;
mod shader;

pub use self::agreement::{Agreement, agreement};
use self::backend::Gpu;
use crate::tensor::Device;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapters {
    Hardware,
    /// Software adapters too, which are slower than the CPU back end.
    Any,
}

/// Opens the fastest of these adapters, if the machine has one.
pub async fn open(adapters: Adapters) -> Result<Option<Device>> {
    Ok(connect(adapters).await?.map(|gpu| Device::new(Box::new(gpu))))
}

async fn connect(adapters: Adapters) -> Result<Option<Gpu>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    let Ok(adapter) = instance.request_adapter(&options).await else { return Ok(None) };
    let info = adapter.get_info();
    let software = info.device_type == wgpu::DeviceType::Cpu;
    if software && adapters == Adapters::Hardware {
        return Ok(None);
    }

    // The shaders need only the least that any adapter offers, but buffers may be as large as this one allows.
    let offered = adapter.limits();
    let required_limits = wgpu::Limits {
        max_buffer_size: offered.max_buffer_size,
        max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
        ..wgpu::Limits::downlevel_defaults()
    };
    let (device, queue) = adapter
        .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() })
        .await
        .map_err(|cause| Error::Gpu(cause.to_string()))?;

    let kind = if software { "Software GPU" } else { "GPU" };
    // Browsers keep the model to themselves.
    let model = if info.name.is_empty() { "WebGPU" } else { &info.name };
    Ok(Some(Gpu::new(format!("{kind}, {model}"), device, queue, software)))
}
