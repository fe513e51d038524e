#![doc = include_str!("../README.md")]

mod cells;
mod column;
mod error;
mod kind;
mod labels;
pub mod number;
mod partition;
mod predicate;
mod select;
mod shuffle;
mod table;
mod truth;
mod typing;
pub mod words;

pub use cells::Cells;
pub use column::{Categories, Column, Values};
pub use cooccur_bits::RowSet;
pub use error::TableError;
pub use kind::ColumnKind;
pub use labels::number_label;
pub use partition::{Breaks, Method, Partition, PartitionError, Style};
pub use predicate::{Interval, Predicate};
pub use select::{Select, group_of};
pub use table::Table;
pub use truth::TruthValues;
pub use typing::{BadCell, Typing};
