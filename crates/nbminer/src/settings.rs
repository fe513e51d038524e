//! What to search for.

use std::fmt;

use cooccur_message::{Explain, Message, message, setting};
use cooccur_nbmodel::Pooled;
use cooccur_patterns::{Constraints, Kind, Schema};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

/// The model of chance that results must stand out from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Baseline {
    /// Each item has its own rate, and a larger basket is likelier to hold it. It also allows for
    /// the customers, strata and columns among the baskets' [`Facts`](crate::Facts).
    #[default]
    Item,
    /// The paper's: all items' rates come from one distribution.
    Pooled(Pooled),
}

/// Settings that cannot be run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NbSearchError {
    /// The precision is not between 0 and 1.
    Precision(f64),
    /// Theta is not from 0 to 1.
    Theta(f64),
    /// No result can have both lengths.
    Lengths {
        /// The fewest items in a result.
        min: usize,
        /// The most.
        max: usize,
    },
    /// The maximum length is past [`NbSearch::LONGEST`].
    TooLong(usize),
    /// The constraints name a side of a rule, and itemsets are asked for.
    Sides,
}

impl Explain for NbSearchError {
    fn explain(&self) -> Message {
        match *self {
            Self::Precision(pi) => message!(
                "{}: the precision must be above 0 and below 1, such as 0.99, but it is {}",
                setting("pi"),
                pi
            ),
            Self::Theta(theta) => {
                message!("{} must be from 0 to 1, but it is {}", setting("theta"), theta)
            }
            Self::Lengths { min, max } => {
                message!("the maximum length is {}, but results have at least {} items", max, min)
                    .remedy(message!("raise {}", setting("max_len")))
            }
            Self::TooLong(max) => {
                message!(
                    "{} can be at most {}, but it is {}",
                    setting("max_len"),
                    NbSearch::LONGEST,
                    max
                )
            }
            Self::Sides => message!("only rules have a left and a right side")
                .remedy(message!("ask for {}", setting("rules").switch(true)))
                .remedy("constrain the items"),
        }
    }
}

impl fmt::Display for NbSearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl std::error::Error for NbSearchError {}

/// The settings of a search, before they are checked. Each has a method that sets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct NbSearch {
    /// The model of chance.
    pub baseline: Baseline,
    /// The least precision of a result.
    pub pi: f64,
    /// The share of an itemset's items that must each be selected by the rest of it.
    pub theta: f64,
    /// The fewest items in a result, both sides of a rule together. At 1, every item is an itemset
    /// by definition, with a precision of 1.
    pub min_len: usize,
    /// The most items in a result, both sides of a rule together.
    pub max_len: usize,
    /// The fewest customers who must have bought a result, if the baskets name them and the
    /// baseline is [`Baseline::Item`].
    pub min_customers: u32,
    /// Whether to find NB-precise rules, which have one item on the right, in place of NB-frequent
    /// itemsets.
    pub rules: bool,
    /// Conditions on the items. They prune the search, and change no result's precision.
    pub constraints: Constraints,
}

impl Default for NbSearch {
    fn default() -> Self {
        Self {
            baseline: Baseline::default(),
            pi: Self::DEFAULT_PRECISION,
            theta: Self::DEFAULT_THETA,
            min_len: Self::DEFAULT_MIN_LEN,
            max_len: Self::DEFAULT_MAX_LEN,
            min_customers: Self::DEFAULT_MIN_CUSTOMERS,
            rules: false,
            constraints: Constraints::default(),
        }
    }
}

impl NbSearch {
    /// The precision unless another is set.
    pub const DEFAULT_PRECISION: f64 = 0.99;
    /// Theta unless another is set.
    pub const DEFAULT_THETA: f64 = 0.5;
    /// The minimum length unless another is set.
    pub const DEFAULT_MIN_LEN: usize = 2;
    /// The maximum length unless another is set.
    pub const DEFAULT_MAX_LEN: usize = 5;
    /// The fewest customers unless another number is set.
    pub const DEFAULT_MIN_CUSTOMERS: u32 = 5;
    /// The largest maximum length, which bounds the depth of the search.
    pub const LONGEST: usize = 1000;

    /// A search for itemsets at the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`baseline`](field@Self::baseline).
    pub fn baseline(self, baseline: Baseline) -> Self {
        Self { baseline, ..self }
    }

    /// Sets [`pi`](field@Self::pi).
    pub fn precision(self, pi: f64) -> Self {
        Self { pi, ..self }
    }

    /// Sets [`theta`](field@Self::theta).
    pub fn theta(self, theta: f64) -> Self {
        Self { theta, ..self }
    }

    /// Sets [`min_len`](field@Self::min_len).
    pub fn min_len(self, min_len: usize) -> Self {
        Self { min_len, ..self }
    }

    /// Sets [`max_len`](field@Self::max_len).
    pub fn max_len(self, max_len: usize) -> Self {
        Self { max_len, ..self }
    }

    /// Sets [`min_customers`](field@Self::min_customers).
    pub fn min_customers(self, min_customers: u32) -> Self {
        Self { min_customers, ..self }
    }

    /// Sets [`constraints`](field@Self::constraints).
    pub fn constraints(self, constraints: Constraints) -> Self {
        Self { constraints, ..self }
    }

    /// Asks for rules.
    pub fn rules(self) -> Self {
        Self { rules: true, ..self }
    }

    /// What the results on some baskets will share.
    pub(crate) fn schema(&self, baskets: &Transactions) -> Schema {
        let kind = if self.rules { Kind::Rules } else { Kind::Itemsets };
        let has_customers = self.baseline == Baseline::Item && baskets.facts().customers.is_some();
        Schema {
            has_evidence: true,
            has_customers,
            ..Schema::new(kind, baskets.dictionary().clone())
        }
    }
}
