#![doc = include_str!("../README.md")]

mod item;
mod judge;
mod pooled;
mod rank;
mod scope;
mod search;
mod settings;
mod store;
mod tally;
mod tasks;
mod votes;

pub use item::Untestable;
pub use settings::{Baseline, CheckedSearch, Mined, NbSearch, ParamError};
