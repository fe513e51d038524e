//! What to search for.

use cooccur_patterns::{Constraints, Control, Count, Kind, Patterns, Schema, Sink, Stopped};
use cooccur_stats::least_count;
use cooccur_transactions::Transactions;

use crate::{search, top};

/// How frequent a result must be. A rule's frequency is that of both sides together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    /// In at least this many baskets.
    Count(u32),
    /// In at least this share of the baskets.
    Share(f64),
    /// Among this many most frequent results. Ties for the last places go by the search's order.
    Top(usize),
}

/// The kind of result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Target {
    /// All frequent itemsets.
    #[default]
    Frequent,
    /// Frequent itemsets that lose a basket with any further item.
    Closed,
    /// Frequent itemsets that are infrequent with any further item.
    Maximal,
    /// Rules with at least one item on each side.
    Rules {
        /// The least share of the left side's baskets that hold the right side.
        min_confidence: f64,
        /// The most items on the right.
        max_rhs: usize,
    },
}

/// Settings that cannot be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what is wrong")]
pub enum ParamError {
    #[error("the minimum count must be at least 1")]
    Count,
    #[error(
        "the minimum support is a share of the baskets, above 0 and at most 1, but it is {0}; \
         for a number of baskets, give a minimum count"
    )]
    Share(f64),
    #[error("the number of most frequent results must be at least 1")]
    Top,
    #[error(
        "which itemsets are maximal depends on the support, so give one, or ask for closed ones"
    )]
    TopMaximal,
    #[error("the minimum confidence must be from 0 to 1, but it is {0}")]
    Confidence(f64),
    #[error("a rule needs at least one item on the right")]
    Rhs,
    #[error("the maximum length is {max}, but results have at least {min} items")]
    Lengths { min: usize, max: usize },
    #[error("only rules have a left and a right side, so ask for rules or constrain the items")]
    Sides,
}

/// The settings of a search, before they are checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Eclat {
    pub(crate) support: Support,
    pub(crate) target: Target,
    pub(crate) min_len: usize,
    pub(crate) max_len: usize,
    pub(crate) constraints: Constraints,
}

impl Eclat {
    /// A search for frequent itemsets of any length.
    pub fn new(support: Support) -> Self {
        let (target, constraints) = Default::default();
        Self { support, target, min_len: 1, max_len: usize::MAX, constraints }
    }

    /// Sets the kind of result.
    #[must_use]
    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Sets the fewest items in a result, both sides of a rule together.
    #[must_use]
    pub fn min_len(self, min_len: usize) -> Self {
        Self { min_len: min_len.max(1), ..self }
    }

    /// Sets the most items in a result. Lengths select among closed and maximal itemsets; they
    /// never make an itemset closed or maximal.
    #[must_use]
    pub fn max_len(self, max_len: Option<usize>) -> Self {
        Self { max_len: max_len.unwrap_or(usize::MAX), ..self }
    }

    /// Sets conditions on the items, which prune the search.
    ///
    /// They select among closed and maximal itemsets, and never make an itemset one. To mine as if
    /// an item did not exist, filter the baskets.
    #[must_use]
    pub fn constraints(self, constraints: Constraints) -> Self {
        Self { constraints, ..self }
    }

    /// Checks the settings.
    pub fn check(self) -> Result<CheckedEclat, ParamError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        match self.support {
            Support::Count(count) => require(count > 0, ParamError::Count)?,
            Support::Share(share) => {
                require(share > 0.0 && share <= 1.0, ParamError::Share(share))?;
            }
            Support::Top(results) => {
                require(results > 0, ParamError::Top)?;
                require(self.target != Target::Maximal, ParamError::TopMaximal)?;
            }
        }
        let mut min = self.min_len;
        if let Target::Rules { min_confidence, max_rhs } = self.target {
            require((0.0..=1.0).contains(&min_confidence), ParamError::Confidence(min_confidence))?;
            require(max_rhs > 0, ParamError::Rhs)?;
            min = min.max(2);
        } else {
            require(!self.constraints.concern_sides(), ParamError::Sides)?;
        }
        require(min <= self.max_len, ParamError::Lengths { min, max: self.max_len })?;
        Ok(CheckedEclat(self))
    }
}

/// A search that is ready to run, on any baskets.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedEclat(pub(crate) Eclat);

impl CheckedEclat {
    /// What the results on these baskets will share.
    pub fn schema(&self, baskets: &Transactions) -> Schema {
        let is_rules = matches!(self.0.target, Target::Rules { .. });
        let kind = if is_rules { Kind::Rules } else { Kind::Itemsets };
        Schema::new(kind, baskets.dictionary().clone())
    }

    /// Hands the results to `sink` as they are found, holding only a few megabytes per thread.
    ///
    /// They come in the search's order, from the rarest item on; with [`Support::Top`], most
    /// frequent first.
    pub fn stream<S: Sink>(
        &self,
        baskets: &Transactions,
        sink: &mut S,
        control: &Control,
    ) -> Result<(), Stopped<S::Error>> {
        let min_count = match self.0.support {
            Support::Count(count) => count,
            Support::Share(share) => least_count(share, baskets.len() as u32).max(1),
            Support::Top(results) => {
                let top = top::most_frequent(self, results, baskets, control);
                return top.map_err(Stopped::widen)?.send_to(sink, control);
            }
        };
        search::run(&self.0, min_count, baskets, sink, control)
    }

    /// The results, in the order of [`CheckedEclat::stream`].
    pub fn collect(&self, baskets: &Transactions, control: &Control) -> Result<Patterns, Stopped> {
        let mut patterns = Patterns::new(self.schema(baskets));
        self.stream(baskets, &mut patterns, control)?;
        Ok(patterns)
    }

    /// The number of results, or `u128::MAX` if there are at least so many.
    ///
    /// Results that share their baskets are counted together, and no limit applies.
    pub fn count(&self, baskets: &Transactions, control: &Control) -> Result<u128, Stopped> {
        let mut count = Count(0);
        self.stream(baskets, &mut count, &control.clone().max_results(None))?;
        Ok(count.0)
    }
}
