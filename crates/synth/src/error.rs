//! Why no data was generated.

use std::fmt::Display;
use std::ops::RangeInclusive;

use cooccur_message::{Explain, Message, counted, message, setting};

/// Why no data was generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
pub enum GenerateError {
    /// A parameter is outside its range.
    OutOfRange {
        /// The parameter, or the product of several, as in `baskets times basket_size`.
        name: &'static str,
        /// The values it may take.
        range: String,
        /// The value it was given.
        value: String,
    },
    /// Baskets or patterns would need more items than there are.
    TooFewItems {
        /// The mean size or length.
        name: &'static str,
        /// The number of items.
        items: u32,
    },
    /// The patterns cannot supply enough different items.
    Unfillable {
        /// The number of items that can occur.
        reachable: usize,
    },
    /// The run was cancelled.
    Cancelled,
}

impl Explain for GenerateError {
    fn explain(&self) -> Message {
        match self {
            Self::OutOfRange { name, range, value } => {
                let factors = name.split(" times ").map(|factor| message!("{}", setting(factor)));
                let product = factors.reduce(|left, right| message!("{} times {}", left, right));
                message!("{} must be {}, not {}", product.unwrap_or_default(), range, value)
            }
            Self::TooFewItems { name, items } => {
                message!("{} cannot exceed the number of items, {}", setting(name), *items)
                    .remedy("lower it")
                    .remedy(message!("raise {}", setting("items")))
            }
            Self::Unfillable { reachable } => message!(
                "the baskets can never be filled: the patterns that survive corruption hold only {}",
                counted(*reachable, "different item"),
            )
            .remedy(message!("lower {} or {}", setting("basket_size"), setting("corruption_mean")))
            .remedy(message!("raise {} or {}", setting("patterns"), setting("noise"))),
            Self::Cancelled => "cancelled".into(),
        }
    }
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
