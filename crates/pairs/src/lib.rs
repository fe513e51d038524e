#![doc = include_str!("../README.md")]

mod avoid;
mod checked;
mod compare;
mod holders;
mod settings;
mod stages;

pub use avoid::Avoiding;
pub use checked::CheckedPairSearch;
pub use compare::{Difference, Differences, GroupFigures, Groups, GroupsError};
pub use cooccur_patterns::{Control, Patterns, Stopped};
pub use cooccur_transactions::{Dictionary, Factor, Facts, Item, Transactions};
pub use settings::{PairSearch, PrecisionError};
