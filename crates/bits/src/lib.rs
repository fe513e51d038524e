#![doc = include_str!("../README.md")]

mod aligned;
mod bit_rows;
mod cells;
mod columns;
mod degrees;
mod level;
mod panel;
mod row_set;
mod scan;
mod sort;
mod split;

pub use bit_rows::BitRows;
pub use cells::{FlatRows, prefetch};
pub use columns::{BitColumns, CountBounds, Head, Shrinker, SubsetCounts};
pub use degrees::{DegreeSource, Degrees, Logic};
pub use level::{level, with_simd};
pub use panel::{Bar, RowPanel, Tallies};
pub use row_set::RowSet;
pub use scan::{Count, GROUP, drain_counters};
pub use sort::sort_runs;
pub use split::split_text;
