#![doc = include_str!("../README.md")]

mod checked;
mod consequents;
mod node;
mod offer;
mod plan;
mod project;
mod report;
mod root;
mod search;
mod settings;
mod task;
mod top;

pub use checked::CheckedEclat;
pub use cooccur_patterns::{
    Batch, Column, Constraints, Control, Counts, Family, ItemFilter, ItemSet, Kind, Labelled,
    Measure, Pattern, Patterns, Progress, Schema, Sink, Stopped,
};
pub use cooccur_transactions::Transactions;
pub use settings::{Eclat, EclatError, Support};
