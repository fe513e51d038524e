#![doc = include_str!("../README.md")]

#[cfg(feature = "page")]
mod page;
mod plot;
pub mod text;

#[cfg(feature = "page")]
pub use page::{
    Bundles, ChanceCounts, Column, Comparison, DifferingPair, Item, Kept, MOST_BYTES, Notes,
    OutcomeGroup, OutcomeReport, Patterns, Report, Transactions,
};
pub use plot::{
    Curve, FitClass, FitPoint, MapPoint, ModelFit, Panel, Point, SupportMap, precision_recall,
};
