#![doc = include_str!("../README.md")]

mod best;
mod clauses;
mod error;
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

pub use cooccur_stats::Counts;
pub use error::{AttributeError, ScarfError, Setting};
pub use rule::{Clause, Rule};
pub use search::Search;
pub use settings::{Attribute, Place, Scarf, Thresholds, ValueSets};
