#![doc = include_str!("../README.md")]

mod network;
mod page;
mod plot;
mod rule;
pub mod text;

pub use cooccur_patterns::Patterns;
pub use cooccur_transactions::Transactions;
pub use page::{ChanceCounts, Report};
pub use plot::{
    Curve, FitClass, FitPoint, MapPoint, ModelFit, Panel, Point, SupportMap, precision_recall,
};
