//! Itemsets and rules: their storage, and the contract between miners and consumers.
//!
//! A miner reports [`Family`]s of patterns to a [`Sink`], in one order on any number of threads,
//! under a [`Control`] that can cancel it, watch it and limit it. [`Patterns`] is the sink that
//! keeps them.

mod constraints;
mod control;
mod family;
pub mod ordered;
mod pattern;
mod patterns;
mod sink;

pub use constraints::{Constraints, ItemFilter};
pub use control::{Control, Progress, Stopped};
pub use cooccur_stats::{Counts, Measure};
pub use family::Family;
pub use pattern::{Evidence, Kind, Pattern};
pub use patterns::{Patterns, Schema};
pub use sink::{Batch, Count, Sink};
