//! What to search for, and what comes back.

use cooccur_nbmodel::Pooled;
use cooccur_patterns::{Constraints, Control, Kind, Patterns, Stopped};
use cooccur_transactions::Transactions;

use crate::{Untestable, item, pooled};

/// The model of chance that results must stand out from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Baseline {
    /// Each item has its own rate, and a larger basket is likelier to hold it.
    #[default]
    Item,
    /// The paper's: all items' rates come from one distribution.
    Pooled(Pooled),
}

/// Settings that cannot be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what is wrong")]
pub enum ParamError {
    #[error("the precision must be above 0 and below 1, such as 0.99, but it is {0}")]
    Precision(f64),
    #[error("theta must be from 0 to 1, but it is {0}")]
    Theta(f64),
    #[error("the maximum length is {max}, but results have at least {min} items")]
    Lengths { min: usize, max: usize },
    #[error("the maximum length can be at most {most}, but it is {0}", most = NbSearch::LONGEST)]
    TooLong(usize),
    #[error("only rules have a left and a right side, so ask for rules or constrain the items")]
    Sides,
}

/// The settings of a search, before they are checked.
#[derive(Clone, Debug, PartialEq)]
pub struct NbSearch {
    pub(crate) baseline: Baseline,
    pub(crate) precision: f64,
    pub(crate) theta: f64,
    pub(crate) min_len: usize,
    pub(crate) max_len: usize,
    pub(crate) kind: Kind,
    pub(crate) constraints: Constraints,
}

impl Default for NbSearch {
    fn default() -> Self {
        let (baseline, kind, constraints) = Default::default();
        Self {
            baseline,
            precision: Self::DEFAULT_PRECISION,
            theta: Self::DEFAULT_THETA,
            min_len: Self::DEFAULT_MIN_LEN,
            max_len: Self::DEFAULT_MAX_LEN,
            kind,
            constraints,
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
    /// The largest maximum length, which bounds the depth of the search.
    pub const LONGEST: usize = 1000;

    /// A search for itemsets at the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the model of chance.
    #[must_use]
    pub fn baseline(self, baseline: Baseline) -> Self {
        Self { baseline, ..self }
    }

    /// Sets the least precision of a result, which the paper calls pi.
    #[must_use]
    pub fn precision(self, precision: f64) -> Self {
        Self { precision, ..self }
    }

    /// Sets the share of an itemset's items that must each be selected by the rest of it.
    #[must_use]
    pub fn theta(self, theta: f64) -> Self {
        Self { theta, ..self }
    }

    /// Sets the fewest items in a result, both sides of a rule together.
    ///
    /// At 1, every item is an itemset by definition, with a precision of 1.
    #[must_use]
    pub fn min_len(self, min_len: usize) -> Self {
        Self { min_len: min_len.max(1), ..self }
    }

    /// Sets the most items in a result, both sides of a rule together.
    #[must_use]
    pub fn max_len(self, max_len: usize) -> Self {
        Self { max_len, ..self }
    }

    /// Asks for NB-frequent itemsets or for NB-precise rules, which have one item on the right.
    #[must_use]
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Sets conditions on the items. They prune the search, and change no result's precision.
    #[must_use]
    pub fn constraints(self, constraints: Constraints) -> Self {
        Self { constraints, ..self }
    }

    /// Checks the settings.
    pub fn check(self) -> Result<CheckedSearch, ParamError> {
        let Self { precision, theta, max_len: max, .. } = self;
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        require(precision > 0.0 && precision < 1.0, ParamError::Precision(precision))?;
        require((0.0..=1.0).contains(&theta), ParamError::Theta(theta))?;
        let is_rules = self.kind == Kind::Rules;
        require(is_rules || !self.constraints.concern_sides(), ParamError::Sides)?;
        let min = self.min_len.max(1 + usize::from(is_rules));
        require(min <= max, ParamError::Lengths { min, max })?;
        require(max <= Self::LONGEST, ParamError::TooLong(max))?;
        Ok(CheckedSearch(self))
    }
}

/// A search that is ready to run, on any baskets.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedSearch(NbSearch);

impl CheckedSearch {
    /// Finds the itemsets or rules.
    ///
    /// The search holds its candidates as well as its results. It therefore also ends with
    /// [`Stopped::TooMany`] when they number five times the limit, and at least 50 million.
    pub fn mine(&self, baskets: &Transactions, control: &Control) -> Result<Mined, Stopped> {
        match self.0.baseline {
            Baseline::Item => item::mine(&self.0, baskets, control),
            Baseline::Pooled(model) => pooled::mine(&self.0, model, baskets, control),
        }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Mined {
    /// The results with their evidence: the strongest first, then the most frequent.
    pub patterns: Patterns,
    /// The number of baskets that hold most of all items, unlike the others. Such a basket is no
    /// evidence of anything, so [`Baseline::Item`] leaves it out of its tests. Counts include it.
    pub set_aside: usize,
    /// Present if no pair was found, and [`Baseline::Item`] hardly could have found one.
    pub untestable: Option<Untestable>,
}
