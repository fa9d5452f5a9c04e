//! Row-major f32 matrices on a device, with reverse-mode differentiation and Adam.
//!
//! Operations are queued in order and never fail: a device's failure comes out of [`Tensor::read`].
//! Mismatched shapes are a bug in the network, and panic.
//!
//! ```
//! use commensal_compute::tensor::{Activation, Adam, Device, Tensor};
//!
//! let device = Device::cpu(1);
//! let inputs = device.constant(2, 1, &[1.0, 2.0]);
//! let targets = device.constant(2, 1, &[3.0, 5.0]);
//! let (weight, bias) = (device.parameter(1, 1, &[0.0]), device.parameter(1, 1, &[0.0]));
//! let mut adam = Adam::new([&weight, &bias], 0.1);
//! for _ in 0..100 {
//!     let outputs = Tensor::layer(&[(&inputs, &weight)], &bias, Activation::Linear);
//!     adam.minimise(&outputs.mean_squared_error(&targets));
//! }
//! ```

mod adam;
pub mod backend;
mod device;
mod gradient;
mod graph;
mod operations;
mod softmax;
mod sparse;

pub use adam::{Adam, glorot};
pub use backend::{Activation, Axis};
pub use device::Device;
pub use graph::Tensor;
pub use softmax::{Groups, softmax};
pub use sparse::{Pattern, Sparse};
