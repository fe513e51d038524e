#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(feature = "page"),
    expect(dead_code, reason = "the page shares the plots' helpers")
)]

#[cfg(feature = "page")]
mod network;
#[cfg(feature = "page")]
mod page;
mod plot;
#[cfg(feature = "page")]
mod rule;
pub mod text;

pub use cooccur_patterns::Patterns;
pub use cooccur_transactions::Transactions;
#[cfg(feature = "page")]
pub use page::{ChanceCounts, Report};
pub use plot::{
    Curve, FitClass, FitPoint, MapPoint, ModelFit, Panel, Point, SupportMap, precision_recall,
};
