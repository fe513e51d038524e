//! What can go wrong before and during a fit.

/// A setting or a model parameter outside its range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} must be {range}, not {value}")]
pub struct ParamError {
    /// The parameter.
    pub name: &'static str,
    /// The values it may take.
    pub range: &'static str,
    /// The value it was given.
    pub value: String,
}

impl ParamError {
    pub(crate) fn new(name: &'static str, range: &'static str, value: impl ToString) -> Self {
        Self { name, range, value: value.to_string() }
    }
}

/// Why no negative binomial was fitted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FitError {
    /// The data has too few items.
    #[error("a fit needs at least 2 items, and the data has {items}")]
    TooFewItems {
        /// The number of items that occur.
        items: u32,
    },
    /// The trim left too few items.
    #[error(
        "a fit needs at least 2 items, and a trim of {trim} leaves {left} of {items} \
         (items with equal counts go together); use a smaller trim"
    )]
    TrimmedAway {
        /// The share that was asked for.
        trim: f64,
        /// The number of items left.
        left: u32,
        /// The number of items that occur.
        items: u32,
    },
    /// The counts vary no more than those of equally popular items would.
    #[error(
        "no negative binomial fits these item counts: they vary no more than those of equally \
         popular items would (mean {mean:.2}, variance {variance:.2})"
    )]
    TooEven {
        /// The mean count of the items to be fitted.
        mean: f64,
        /// The variance of their counts.
        variance: f64,
    },
    /// The estimate runs off towards a shape of zero and endlessly many unseen items.
    #[error(
        "no negative binomial fits these item counts: their tail is so long that the estimate of \
         unseen items grows without end; use a larger trim or another estimator"
    )]
    TooSkewed,
}
