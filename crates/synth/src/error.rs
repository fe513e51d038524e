//! Why no data was generated.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Why no data was generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// A parameter is outside its range.
    #[error("{name} must be {range}, not {value}")]
    OutOfRange {
        /// The parameter, or the product of two.
        name: &'static str,
        /// The values it may take.
        range: String,
        /// The value it was given.
        value: String,
    },
    /// Baskets or patterns would need more items than there are.
    #[error("{name} cannot exceed the number of items, {items}; lower it, or raise items")]
    TooFewItems {
        /// The mean size or length.
        name: &'static str,
        /// The number of items.
        items: u32,
    },
    /// The patterns cannot supply enough different items.
    #[error(
        "the baskets can never be filled: the patterns that survive corruption hold only \
         {reachable} different items; lower basket_size or corruption_mean, or raise patterns or \
         noise"
    )]
    Unfillable {
        /// The number of items that can occur.
        reachable: usize,
    },
    /// The run was cancelled.
    #[error("cancelled")]
    Cancelled,
}

/// Accepts only values inside `range`, which NaN never is.
pub(crate) fn within<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), GenerateError> {
    if range.contains(&value) {
        return Ok(());
    }
    let range = format!("from {} to {}", range.start(), range.end());
    Err(GenerateError::OutOfRange { name, range, value: value.to_string() })
}
