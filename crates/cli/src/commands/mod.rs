//! One module a command.

pub mod check_gpu;
pub mod completions;
pub mod evaluate;
pub mod inspect;
pub mod match_taxa;
pub mod methods;
pub mod prebuild;
pub mod predict;
pub mod reproduce;
