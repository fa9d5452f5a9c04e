//! One module a command.

pub mod inspect;
pub mod methods;
pub mod predict;
