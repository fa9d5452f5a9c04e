//! Figures, drawn once as SVG for the page, its downloads and the command line.

mod bars;
mod canvas;
pub mod evaluation;
mod frame;
mod heat_map;
mod lines;
mod loss;
mod pen;
pub(crate) mod ranking;
mod scale;
mod snapshot;
pub(crate) mod sweep;
mod taxa;
mod versus;

pub(crate) use self::bars::Bars;
pub(crate) use self::canvas::{escaped, fitted};
pub(crate) use self::heat_map::HeatMap;
pub(crate) use self::lines::{Lines, Series, heights};
pub use self::loss::loss;
pub(crate) use self::pen::Pen;
pub(crate) use self::scale::Scale;
pub use self::snapshot::Snapshot;
pub(crate) use self::taxa::taxa;
pub use self::versus::versus;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Figure {
    pub title: String,
    /// How to read it.
    pub caption: String,
    /// Works inline or as a file. It fills its container's width, and its ink is `currentColor`.
    pub svg: String,
}
