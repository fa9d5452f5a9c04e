//! The shaders' sources, and their pipelines.

use crate::tensor::backend::{Activation, Formula};

/// Threads in each workgroup.
pub const THREADS: usize = 256;
/// Bytes of a dispatch's arguments. No adapter demands a coarser alignment.
pub const SLOT: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shader {
    Product,
    SparseProduct,
    PairDots,
    /// With a WGSL expression, from [`expression`].
    Map(&'static str),
    Sum,
    Adam,
    Copy,
}

pub struct Pipeline {
    pub pipeline: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
}

impl Shader {
    /// How many buffers it only reads, and how many it writes. They are bound in that order.
    fn buffers(self) -> (u32, u32) {
        match self {
            Self::Product => (2, 1),
            Self::SparseProduct | Self::PairDots | Self::Map(_) => (3, 1),
            Self::Sum | Self::Copy => (1, 1),
            Self::Adam => (1, 3),
        }
    }

    fn source(self) -> String {
        const COMMON: &str = include_str!("shaders/common.wgsl");
        const STORE: &str = include_str!("shaders/store.wgsl");
        const REDUCE: &str = include_str!("shaders/reduce.wgsl");
        let parts: &[&str] = match self {
            Self::Product => &[STORE, include_str!("shaders/product.wgsl")],
            Self::SparseProduct => &[STORE, REDUCE, include_str!("shaders/sparse_product.wgsl")],
            Self::PairDots => &[STORE, REDUCE, include_str!("shaders/pair_dots.wgsl")],
            Self::Map(formula) => {
                &[STORE, &include_str!("shaders/map.wgsl").replace("FORMULA", formula)]
            }
            Self::Sum => &[STORE, REDUCE, include_str!("shaders/sum.wgsl")],
            Self::Adam => &[include_str!("shaders/adam.wgsl")],
            Self::Copy => &[include_str!("shaders/copy.wgsl")],
        };
        [COMMON, &parts.concat()].concat()
    }

    pub fn compile(self, device: &wgpu::Device) -> Pipeline {
        let (read, written) = self.buffers();
        let entry = |binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: match binding {
                    0 => wgpu::BufferBindingType::Uniform,
                    _ => wgpu::BufferBindingType::Storage { read_only: binding <= read },
                },
                has_dynamic_offset: binding == 0,
                min_binding_size: None,
            },
            count: None,
        };
        let entries: Vec<_> = (0..=read + written).map(entry).collect();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&layout)],
                ..Default::default()
            })),
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(self.source().into()),
            }),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        Pipeline { pipeline, layout }
    }
}

/// A formula in WGSL, and the words that it reads as `args.first` and `args.second`.
pub fn expression(formula: Formula) -> (&'static str, [u32; 2]) {
    let text = match formula {
        Formula::Shift(by) => return ("a + bitcast<f32>(args.first)", [by.to_bits(), 0]),
        Formula::Dropout { key, threshold } => {
            return (
                "select(a, 0.0, hash(hash(cell) ^ args.first) < args.second)",
                [key, threshold],
            );
        }
        Formula::Activate(Activation::LeakyRelu(leak)) => {
            return (
                "(a + b) * select(bitcast<f32>(args.first), 1.0, a + b > 0.0)",
                [leak.to_bits(), 0],
            );
        }
        Formula::Slope(Activation::LeakyRelu(leak)) => {
            return ("a * select(bitcast<f32>(args.first), 1.0, b > 0.0)", [leak.to_bits(), 0]);
        }
        Formula::Multiply => "a * b",
        Formula::Divide => "a / b",
        Formula::MultiplyDivide => "a * b / c",
        Formula::Ln => "log(a)",
        Formula::Sqrt => "sqrt(a)",
        Formula::Activate(Activation::Linear) => "a + b",
        Formula::Activate(Activation::Relu) => "max(a + b, 0.0)",
        Formula::Activate(Activation::Logistic) => "logistic(a + b)",
        Formula::Activate(Activation::Exp) => "exp(a + b)",
        Formula::Activate(Activation::Tanh) => "2.0 * logistic(2.0 * (a + b)) - 1.0",
        Formula::Activate(Activation::Elu) => {
            "select(exp(min(a + b, 0.0)) - 1.0, a + b, a + b > 0.0)"
        }
        Formula::Slope(Activation::Tanh) => "a * (1.0 - b * b)",
        Formula::Slope(Activation::Elu) => "a * select(b + 1.0, 1.0, b > 0.0)",
        Formula::Slope(Activation::Linear) => "a",
        Formula::Slope(Activation::Relu) => "select(0.0, a, b > 0.0)",
        Formula::Slope(Activation::Logistic) => "a * b * (1.0 - b)",
        Formula::Slope(Activation::Exp) => "a * b",
        Formula::SquaredError => "(a - b) * (a - b)",
        Formula::SquaredErrorSlope => "(a - b) * c",
        Formula::CrossEntropy => "max(a, 0.0) - a * b + log(1.0 + exp(-abs(a)))",
        Formula::CrossEntropySlope => "(logistic(a) - b) * c",
    };
    (text, [0; 2])
}
