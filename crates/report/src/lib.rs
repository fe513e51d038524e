#![doc = include_str!("../README.md")]

#[cfg(feature = "page")]
mod page;
mod plot;
pub mod text;

#[cfg(feature = "page")]
pub use page::{
    Bundles, ChanceCounts, Column, Condition, Difference, Differences, Item, Kept, MOST_BYTES,
    Notes, OutcomeReport, Patterns, Report, Transactions,
};
pub use plot::{
    Curve, FitClass, FitPoint, MapPoint, ModelFit, Panel, Point, SupportMap, precision_recall,
};
