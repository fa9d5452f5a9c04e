//! The tensor layer, on each back end.

mod cpu;
mod gpu;
mod tensor;
