#![doc = include_str!("../README.md")]

mod avoid;
mod compare;
mod holders;
mod settings;
mod stages;

pub use avoid::Avoiding;
pub use compare::{Difference, Differences, Figures, Groups, GroupsError};
pub use cooccur_patterns::{Control, Patterns, Stopped};
pub use cooccur_transactions::{Dictionary, Factor, Facts, Item, Transactions};
pub use settings::{CheckedPairSearch, PairSearch, PrecisionError};
