//! Collects launches, and submits many at once.

use std::collections::HashMap;

use super::plan::{INBOX, INBOX_WORDS, Launch, delivery};
use super::shader::{Pipeline, SLOT, Shader};
use crate::tensor::backend::Buffer;

const MOST_DISPATCHES: usize = 256;
/// The least that an adapter may allow along one dimension.
const MOST_GROUPS: usize = 65_535;
/// Pooled buffers meet in the same few ways step after step, so this is seldom reached.
const MOST_BIND_GROUPS: usize = 4096;

type Binding = (Shader, Vec<Buffer>);

pub struct Batch {
    dispatches: Vec<(Binding, u32)>,
    /// A slot for each dispatch.
    arguments: Vec<u32>,
    /// What the dispatches expect in [`INBOX`].
    inbox: Vec<u32>,
    cost: u64,
    /// The most work in one submission.
    budget: u64,
    uniforms: wgpu::Buffer,
    pipelines: HashMap<Shader, Pipeline>,
    bind_groups: HashMap<Binding, wgpu::BindGroup>,
}

/// What a batch is submitted to.
pub struct Target {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub buffers: Vec<wgpu::Buffer>,
}

impl Target {
    pub fn buffer(&self, bytes: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes,
            usage,
            mapped_at_creation: false,
        })
    }

    /// It overtakes whatever has not been submitted.
    fn write(&self, buffer: Buffer, words: &[u32]) {
        self.queue.write_buffer(&self.buffers[buffer.0], 0, bytemuck::cast_slice(words));
    }
}

impl Batch {
    pub fn new(target: &Target, budget: u64) -> Self {
        Self {
            dispatches: Vec::new(),
            arguments: Vec::new(),
            inbox: Vec::new(),
            cost: 0,
            budget,
            uniforms: target.buffer((MOST_DISPATCHES * SLOT) as u64, wgpu::BufferUsages::UNIFORM),
            pipelines: HashMap::new(),
            bind_groups: HashMap::new(),
        }
    }

    /// Small writes wait their turn in the batch, since each training step makes several.
    pub fn write(&mut self, buffer: Buffer, words: &[u32], target: &Target) {
        if self.dispatches.len() == MOST_DISPATCHES || self.inbox.len() + words.len() > INBOX_WORDS
        {
            self.submit(target);
        }
        if self.dispatches.is_empty() {
            return target.write(buffer, words);
        }
        let launch = delivery(self.inbox.len(), words.len(), buffer);
        self.inbox.extend_from_slice(words);
        self.push(&launch, 0, launch.groups);
    }

    /// A launch that is too large or too long for one dispatch is cut into several.
    pub fn add(&mut self, launch: &Launch, target: &Target) {
        let most = (self.budget / launch.cost).clamp(1, MOST_GROUPS as u64) as usize;
        for first in (0..launch.groups).step_by(most) {
            let groups = most.min(launch.groups - first);
            let cost = groups as u64 * launch.cost;
            if self.dispatches.len() == MOST_DISPATCHES || self.cost + cost > self.budget {
                self.submit(target);
            }
            self.push(launch, first, groups);
        }
    }

    fn push(&mut self, launch: &Launch, first_group: usize, groups: usize) {
        self.cost += groups as u64 * launch.cost;
        self.dispatches.push(((launch.shader, launch.buffers.clone()), groups as u32));
        self.arguments.push(first_group as u32);
        self.arguments.extend(&launch.arguments);
        self.arguments.resize(self.dispatches.len() * SLOT / size_of::<u32>(), 0);
    }

    pub fn submit(&mut self, target: &Target) {
        if self.dispatches.is_empty() {
            return;
        }
        if self.bind_groups.len() > MOST_BIND_GROUPS {
            self.bind_groups.clear();
        }
        let mut encoder = target.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (slot, (binding, groups)) in self.dispatches.drain(..).enumerate() {
            let shader = binding.0;
            let compiled =
                self.pipelines.entry(shader).or_insert_with(|| shader.compile(&target.device));
            let bound = self.bind_groups.entry(binding).or_insert_with_key(|(_, buffers)| {
                bind(&compiled.layout, &self.uniforms, buffers, target)
            });
            pass.set_pipeline(&compiled.pipeline);
            pass.set_bind_group(0, &*bound, &[(slot * SLOT) as u32]);
            pass.dispatch_workgroups(groups, 1, 1);
        }
        drop(pass);
        target.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&self.arguments));
        if !self.inbox.is_empty() {
            target.write(INBOX, &std::mem::take(&mut self.inbox));
        }
        target.queue.submit([encoder.finish()]);
        self.arguments.clear();
        self.cost = 0;
    }
}

fn bind(
    layout: &wgpu::BindGroupLayout,
    uniforms: &wgpu::Buffer,
    buffers: &[Buffer],
    target: &Target,
) -> wgpu::BindGroup {
    let slot = wgpu::BufferBinding {
        buffer: uniforms,
        offset: 0,
        size: wgpu::BufferSize::new(SLOT as u64),
    };
    let entries: Vec<_> = std::iter::once(wgpu::BindingResource::Buffer(slot))
        .chain(buffers.iter().map(|buffer| target.buffers[buffer.0].as_entire_binding()))
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    target.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}
