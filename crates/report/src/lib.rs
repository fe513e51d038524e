#![doc = include_str!("../README.md")]

mod network;
mod page;
mod plot;
mod rule;
pub mod text;

pub use page::{Chance, Report};
pub use plot::{
    Curve, FitClass, FitPoint, ModelFit, Panel, Place, Point, SupportMap, precision_recall,
};
