#![doc = include_str!("../README.md")]

mod budget;
mod checked;
mod item;
mod judge;
mod level;
mod mined;
mod pooled;
mod rank;
mod scope;
mod search;
mod settings;
mod store;
mod tally;
mod tasks;
mod votes;

pub use checked::CheckedNbSearch;
pub use cooccur_nbmodel::Pooled;
pub use cooccur_patterns::{
    Constraints, Control, ItemFilter, ItemSet, Labelled, Patterns, Progress, Schema, Stopped,
};
pub use cooccur_transactions::{Factor, Facts, Transactions};
pub use item::{Caveat, Untestable};
pub use mined::Mined;
pub use settings::{Baseline, NbSearch, NbSearchError};
