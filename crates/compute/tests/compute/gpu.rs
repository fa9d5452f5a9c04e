//! Any adapter will do, so that a machine without a GPU can use lavapipe.

use commensal_compute::gpu::{Adapters, open};
use futures::executor::block_on;

use crate::tensor::behaviours;

behaviours!(block_on(open(Adapters::Any)).unwrap().expect("these tests need a GPU or lavapipe"));
