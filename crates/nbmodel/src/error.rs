//! What can go wrong before and during a fit.

use std::fmt;

use cooccur_message::{Explain, Message, message, setting};

/// A setting or a model parameter outside its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NbModelError {
    /// The parameter.
    pub name: &'static str,
    /// The values it may take.
    pub range: &'static str,
    /// The value it was given.
    pub value: String,
}

impl NbModelError {
    pub(crate) fn new(name: &'static str, range: &'static str, value: impl ToString) -> Self {
        Self { name, range, value: value.to_string() }
    }
}

impl Explain for NbModelError {
    fn explain(&self) -> Message {
        message!("{} must be {}, not {}", setting(self.name), self.range, &self.value)
    }
}

impl fmt::Display for NbModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl std::error::Error for NbModelError {}

/// Why no negative binomial was fitted.
#[derive(Clone, Debug, PartialEq)]
pub enum FitError {
    /// The data has too few items.
    TooFewItems {
        /// The number of items that occur.
        items: u32,
    },
    /// The trim left too few items.
    TrimmedAway {
        /// The share that was asked for.
        trim: f64,
        /// The number of items left.
        left: u32,
        /// The number of items that occur.
        items: u32,
    },
    /// The counts vary no more than those of equally popular items would.
    TooEven {
        /// The mean count of the items to be fitted.
        mean: f64,
        /// The variance of their counts.
        variance: f64,
    },
    /// The estimate runs off towards a shape of zero and endlessly many unseen items.
    TooSkewed,
}

impl Explain for FitError {
    fn explain(&self) -> Message {
        match *self {
            Self::TooFewItems { items } => {
                message!("a fit needs at least 2 items, and the data has {}", items)
            }
            Self::TrimmedAway { trim, left, items } => message!(
                "a fit needs at least 2 items, and a trim of {} leaves {} of {} (items with equal \
                 counts go together)",
                trim,
                left,
                items
            )
            .remedy(message!("use a smaller {}", setting("trim"))),
            Self::TooEven { mean, variance } => message!(
                "no negative binomial fits these item counts: they vary no more than those of \
                 equally popular items would (mean {}, variance {})",
                format!("{mean:.2}"),
                format!("{variance:.2}")
            ),
            Self::TooSkewed => message!(
                "no negative binomial fits these item counts: their tail is so long that the \
                 estimate of unseen items grows without end"
            )
            .remedy(message!(
                "use a larger {} or another {}",
                setting("trim"),
                setting("estimator")
            )),
        }
    }
}

impl fmt::Display for FitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl std::error::Error for FitError {}
