//! What to search for.

use cooccur_message::{Explain, Message};
use cooccur_patterns::Constraints;
use serde::{Deserialize, Serialize};

/// How frequent a result must be. A rule's frequency is that of both sides together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Support {
    /// In at least this many baskets.
    Count(u32),
    /// In at least this share of the baskets.
    Share(f64),
    /// Among this many most frequent results. Ties for the last places go by the search's order.
    Top(usize),
}

/// The kind of result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// All frequent itemsets.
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
#[non_exhaustive]
pub enum EclatError {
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
    #[error("ask for only one of rules, closed itemsets and maximal itemsets")]
    Kinds,
    #[error("a minimum confidence and a size of the right side apply to rules, so ask for rules")]
    NeedsRules,
}

impl Explain for EclatError {
    fn explain(&self) -> Message {
        self.to_string().into()
    }
}

/// The settings of a search, before they are checked. Each has a method that sets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Eclat {
    pub(crate) support: Support,
    pub(crate) rules: bool,
    closed: bool,
    maximal: bool,
    min_confidence: f64,
    max_rhs: usize,
    pub(crate) min_len: usize,
    pub(crate) max_len: Option<usize>,
    pub(crate) constraints: Constraints,
}

/// The 100 most frequent itemsets.
impl Default for Eclat {
    fn default() -> Self {
        Self::new(Support::Top(100))
    }
}

impl Eclat {
    /// The most items on the right of a rule unless another number is set.
    pub const DEFAULT_MAX_RHS: usize = 1;

    /// A search for frequent itemsets of any length.
    pub fn new(support: Support) -> Self {
        let (rules, closed, maximal, min_confidence, max_len, constraints) = Default::default();
        let (max_rhs, min_len) = (Self::DEFAULT_MAX_RHS, 1);
        Self {
            support,
            rules,
            closed,
            maximal,
            min_confidence,
            max_rhs,
            min_len,
            max_len,
            constraints,
        }
    }

    /// Asks for rules, with at least one item on each side, in place of itemsets.
    #[must_use]
    pub fn rules(self) -> Self {
        Self { rules: true, ..self }
    }

    /// Asks only for the itemsets that lose a basket with any further item.
    /// [`Patterns::rules_on`](crate::Patterns::rules_on) splits them into rules.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// Asks only for the itemsets that are infrequent with any further item.
    #[must_use]
    pub fn maximal(self) -> Self {
        Self { maximal: true, ..self }
    }

    /// Sets the least share of a rule's left side's baskets that hold its right side.
    #[must_use]
    pub fn min_confidence(self, min_confidence: f64) -> Self {
        Self { min_confidence, ..self }
    }

    /// Sets the most items on the right of a rule.
    #[must_use]
    pub fn max_rhs(self, max_rhs: usize) -> Self {
        Self { max_rhs, ..self }
    }

    /// Sets the fewest items in a result, both sides of a rule together.
    #[must_use]
    pub fn min_len(self, min_len: usize) -> Self {
        Self { min_len, ..self }
    }

    /// Sets the most items in a result. Lengths select among closed and maximal itemsets; they
    /// never make an itemset closed or maximal.
    #[must_use]
    pub fn max_len(self, max_len: impl Into<Option<usize>>) -> Self {
        Self { max_len: max_len.into(), ..self }
    }

    /// Sets conditions on the items, which prune the search.
    ///
    /// They select among closed and maximal itemsets, and never make an itemset one. To mine as if
    /// an item did not exist, filter the baskets.
    #[must_use]
    pub fn constraints(self, constraints: Constraints) -> Self {
        Self { constraints, ..self }
    }

    pub(crate) fn target(&self) -> Target {
        match *self {
            Self { rules: true, min_confidence, max_rhs, .. } => {
                Target::Rules { min_confidence, max_rhs }
            }
            Self { closed: true, .. } => Target::Closed,
            Self { maximal: true, .. } => Target::Maximal,
            _ => Target::Frequent,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), EclatError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        match self.support {
            Support::Count(count) => require(count > 0, EclatError::Count)?,
            Support::Share(share) => {
                require(share > 0.0 && share <= 1.0, EclatError::Share(share))?;
            }
            Support::Top(results) => {
                require(results > 0, EclatError::Top)?;
                require(!self.maximal, EclatError::TopMaximal)?;
            }
        }
        let kinds =
            [self.rules, self.closed, self.maximal].into_iter().filter(|&is_asked| is_asked);
        require(kinds.count() <= 1, EclatError::Kinds)?;
        let confidence = self.min_confidence;
        require((0.0..=1.0).contains(&confidence), EclatError::Confidence(confidence))?;
        require(self.max_rhs > 0, EclatError::Rhs)?;
        if !self.rules {
            require(!self.constraints.concern_sides(), EclatError::Sides)?;
            let is_unset = confidence == 0.0 && self.max_rhs == Self::DEFAULT_MAX_RHS;
            require(is_unset, EclatError::NeedsRules)?;
        }
        let min = self.min_len.max(if self.rules { 2 } else { 1 });
        let max = self.max_len.unwrap_or(usize::MAX);
        require(min <= max, EclatError::Lengths { min, max })
    }
}
