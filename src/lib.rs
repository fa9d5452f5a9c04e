//! The page. It shows things and never computes: jobs go to [`workers`].

mod app;
mod components;
mod state;
mod views;
pub mod workers;

pub use app::App;
