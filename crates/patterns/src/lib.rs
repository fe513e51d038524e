#![doc = include_str!("../README.md")]

mod columns;
mod constraints;
mod control;
mod family;
mod induce;
mod labelled;
mod lattice;
mod lookup;
mod narrow;
pub mod ordered;
mod outlet;
mod pattern;
mod patterns;
mod preference;
mod recommend;
mod recount;
pub mod saved;
mod schema;
mod sink;
mod sort;
mod subsets;
mod text_order;

pub use columns::{Column, ColumnError, Value, ValueType, View};
pub use constraints::{Constraints, ItemFilter, ItemSet};
pub use control::{Control, Progress, Stopped};
pub use cooccur_stats::{Counts, Measure};
pub use cooccur_transactions::{Dictionary, Factor, Item, Rows, Transactions};
pub use family::Family;
pub use labelled::Labelled;
pub use lattice::Lattice;
pub use lookup::Lookup;
pub use narrow::{
    CheckedNarrowing, Collector, Filtered, NarrowError, Narrowing, Threshold, TopBar,
};
pub use pattern::{Evidence, Kind, Pattern};
pub use patterns::Patterns;
pub use recommend::{Recommendation, Recommender};
pub use schema::Schema;
pub use sink::{Batch, Count, Sink};
pub use sort::Sort;
pub use subsets::{SubsetIndex, SubsetSearch};
pub use text_order::TextOrder;
