//! Buffers on a GPU, and the way to and from them.

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::{LocalBoxFuture, Shared};
use wgpu::BufferUsages;

use super::batch::{Batch, Target};
use super::failure::Failure;
use super::plan::{INBOX_WORDS, SCRATCH_WORDS, plan};
use crate::tensor::backend::{Backend, Buffer, Kernel, Reading};

const WORD: u64 = size_of::<u32>() as u64;

/// Multiply-adds in one submission. Systems reset a GPU that is busy with one for about 2 s, and this
/// is 0.2 s at the 40 GFLOP/s of a weak one.
const HARDWARE_BUDGET: u64 = 1 << 32;
const SOFTWARE_BUDGET: u64 = 1 << 27;

pub struct Gpu {
    name: String,
    target: Target,
    batch: Batch,
    failure: Failure,
    /// A browser says only later whether an allocation worked. Until then no result can be trusted.
    allocations: Vec<Shared<LocalBoxFuture<'static, ()>>>,
}

impl Gpu {
    pub fn new(name: String, device: wgpu::Device, queue: wgpu::Queue, software: bool) -> Self {
        let failure = Failure::watch(&device);
        let target = Target { device, queue, buffers: Vec::new() };
        let batch = Batch::new(&target, if software { SOFTWARE_BUDGET } else { HARDWARE_BUDGET });
        let mut gpu = Self { name, target, batch, failure, allocations: Vec::new() };
        gpu.allocate(SCRATCH_WORDS);
        gpu.allocate(INBOX_WORDS);
        gpu
    }

    fn works(&self) -> bool {
        self.failure.check().is_ok()
    }
}

impl Backend for Gpu {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn allocate(&mut self, words: usize) -> Buffer {
        let (bytes, limits) = (words as u64 * WORD, self.target.device.limits());
        // Shaders count words in 32 bits.
        let most =
            limits.max_buffer_size.min(limits.max_storage_buffer_binding_size).min(WORD << 31);
        if bytes > most {
            self.failure.record(format!(
                "a matrix needs {} MiB, and it allows {}",
                bytes.div_ceil(1 << 20),
                most >> 20
            ));
        }
        let buffer = Buffer(self.target.buffers.len());
        if self.works() {
            let scope = self.target.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            self.target
                .buffers
                .push(self.target.buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC));
            let failure = self.failure.clone();
            let verdict = scope.pop().map(move |error| {
                if error.is_some() {
                    failure.record("it ran out of memory");
                }
            });
            let verdict = verdict.boxed_local().shared();
            // Natively the answer is ready at once.
            if verdict.clone().now_or_never().is_none() {
                self.allocations.push(verdict);
            }
        }
        buffer
    }

    fn write(&mut self, buffer: Buffer, words: &[u32]) {
        if self.works() {
            self.batch.write(buffer, words, &self.target);
        }
    }

    fn run(&mut self, kernel: &Kernel) {
        if self.works() {
            for launch in
                plan(kernel, |buffer| (self.target.buffers[buffer.0].size() / WORD) as usize)
            {
                self.batch.add(&launch, &self.target);
            }
        }
    }

    fn read(&mut self, buffer: Buffer, len: usize) -> Reading {
        if len == 0 || !self.works() {
            return Box::pin(std::future::ready(self.failure.check().map(|()| Vec::new())));
        }
        self.batch.submit(&self.target);
        let Target { device, queue, buffers } = &self.target;
        let staging = self.target.buffer(len as u64 * WORD, BufferUsages::MAP_READ);
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&buffers[buffer.0], 0, &staging, 0, staging.size());
        let submission_index = queue.submit([encoder.finish()]);
        let (sender, mapped) = oneshot::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |outcome| {
            sender.send(outcome.is_ok()).ok();
        });

        self.allocations.retain(|verdict| verdict.peek().is_none());
        let (device, failure, allocations) =
            (device.clone(), self.failure.clone(), self.allocations.clone());
        Box::pin(async move {
            for verdict in allocations {
                verdict.await;
            }
            failure.check()?;
            // A browser polls by itself.
            if cfg!(not(target_arch = "wasm32")) {
                let wait = wgpu::PollType::Wait { submission_index, timeout: None };
                device.poll(wait).map_err(|cause| failure.record(cause))?;
                failure.check()?;
            }
            if mapped.await != Ok(true) {
                failure.record("the device was lost");
            }
            failure.check()?;
            let bytes = staging.get_mapped_range(..).map_err(|cause| failure.record(cause))?;
            Ok(bytes.as_chunks().0.iter().map(|&word| f32::from_ne_bytes(word)).collect())
        })
    }
}

/// A browser would otherwise hold the GPU's memory until it next collects garbage.
#[cfg(target_arch = "wasm32")]
impl Drop for Gpu {
    fn drop(&mut self) {
        self.target.buffers.iter().for_each(wgpu::Buffer::destroy);
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::super::{Adapters, connect};
    use super::*;
    use crate::Error;

    #[test]
    #[ignore = "needs a GPU adapter"]
    fn every_read_fails_once_the_gpu_is_lost() {
        let mut gpu = block_on(connect(Adapters::Any)).unwrap().expect("an adapter");
        let buffer = gpu.allocate(1);
        gpu.write(buffer, &[2.5_f32.to_bits()]);
        assert_eq!(block_on(gpu.read(buffer, 1)), Ok(vec![2.5]));
        gpu.target.device.destroy();
        let later = gpu.allocate(1);
        gpu.write(later, &[0]);
        for buffer in [later, buffer] {
            assert!(matches!(block_on(gpu.read(buffer, 1)), Err(Error::Gpu(_))));
        }
    }
}
