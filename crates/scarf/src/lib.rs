#![doc = include_str!("../README.md")]

mod best;
mod clauses;
mod error;
mod job;
mod lift;
mod pairs;
mod prefix;
mod rates;
mod rule;
mod search;
mod settings;
mod shape;
mod simplify;
mod space;
mod walk;

pub use cooccur_patterns::{Control, Progress, Stopped};
pub use cooccur_stats::Counts;
pub use cooccur_table::{Column, Table, TableError, Values};
pub use error::{AttributeError, ScarfError};
pub use rule::{Clause, CombinatorialRule};
pub use search::{CheckedScarf, ScarfPlan};
pub use settings::{Place, Scarf, ScarfColumn, Thresholds, ValueSets};
