//! Contingency counts, interest measures, distribution tails and multiple testing.
//!
//! ```
//! use cooccur_stats::{Counts, Measure};
//!
//! let rule = Counts { both: 2, lhs: 2, rhs: 3, rows: 5 };
//! assert_eq!(rule.confidence(), 1.0);
//! assert_eq!(Measure::Conviction.of(rule), f64::INFINITY);
//! ```

mod counts;
mod fdr;
mod measure;
pub mod tails;

pub use counts::{Counts, least_count};
pub use fdr::Discoveries;
pub use measure::Measure;
