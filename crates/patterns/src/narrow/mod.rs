//! From many patterns to the few that matter.

mod prune;
mod sinks;

use cooccur_message::{Explain, Message};
use rayon::prelude::*;

use crate::sort::{Sort, Sorter};
use crate::{Column, ColumnError, Constraints, Kind, Measure, Pattern, Patterns, Schema, Sink};
pub use sinks::{Collector, Filtered, TopBar};

/// Inclusive bounds on a numeric column. An undefined value meets none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    /// What is bounded.
    pub column: Column,
    /// The least value that passes.
    pub min: f64,
    /// The greatest value that passes.
    pub max: f64,
}

impl Threshold {
    /// A lower bound alone.
    pub fn at_least(column: impl Into<Column>, min: f64) -> Self {
        Self { column: column.into(), min, max: f64::INFINITY }
    }

    /// An upper bound alone.
    pub fn at_most(column: impl Into<Column>, max: f64) -> Self {
        Self { column: column.into(), min: f64::NEG_INFINITY, max }
    }

    /// Whether a pattern passes.
    #[inline]
    pub fn admits(&self, pattern: &Pattern<'_>) -> bool {
        let value = self.column.number(pattern);
        // Other measures are rounded once, like the bound. This one comes from logarithms.
        let slack = if self.column == Measure::FisherP.into() { 1e-9 * value } else { 0.0 };
        value + slack >= self.min && value - slack <= self.max
    }
}

/// Which patterns to keep, and in what order. The steps run in the order of the fields, and the
/// default keeps everything.
///
/// ```
/// use cooccur_patterns::{Column, Kind, Narrowing, Pattern, Patterns, Schema, Sort, Threshold};
///
/// let dictionary = std::sync::Arc::new(["tea", "milk", "rum"].into_iter().collect());
/// let schema = Schema::new(Kind::Itemsets, dictionary);
/// let mut itemsets = Patterns::new(schema.clone());
/// for (item, count) in [(0, 7), (1, 30), (2, 6)] {
///     itemsets.push(Pattern::itemset(&[item], count, 100));
/// }
///
/// let narrowing = Narrowing {
///     thresholds: vec![Threshold::at_least(Column::SUPPORT, 0.07)],
///     sort: Some(Sort::by(Column::Count)),
///     ..Narrowing::default()
/// };
/// let kept = narrowing.check(&schema)?.apply(&itemsets);
/// assert!(kept.iter().map(|itemset| itemset.count()).eq([30, 7]));
/// # Ok::<(), cooccur_patterns::NarrowError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narrowing {
    /// Conditions on the items.
    pub constraints: Constraints,
    /// Conditions on the numbers, which must all hold.
    pub thresholds: Vec<Threshold>,
    /// Drops a rule if another has the same right side, a non-empty part of its left side, and at
    /// least its confidence.
    pub drop_redundant: bool,
    /// Keeps only the most confident of the rules that have the same items.
    pub one_per_itemset: bool,
    /// The order. Ties, and all patterns if there is none, stay in the order they came in.
    pub sort: Option<Sort>,
    /// Keeps only this many from the front.
    pub top: Option<usize>,
}

/// Why a [`Narrowing`] does not suit a result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NarrowError {
    /// The result lacks a column.
    #[error(transparent)]
    Column(#[from] ColumnError),
    /// A threshold is set on a list of items.
    #[error("`{0}` is not a number, so it can neither be bounded nor rank recommendations")]
    NotNumeric(Column),
    /// The bounds of a threshold are NaN or crossed.
    #[error("no `{}` can be from {} to {}", .0.column, .0.min, .0.max)]
    EmptyRange(Threshold),
    /// A step for rules is asked of itemsets.
    #[error("{0} needs rules, and these are itemsets")]
    NeedsRules(&'static str),
}

impl Explain for NarrowError {
    fn explain(&self) -> Message {
        match self {
            Self::Column(error) => error.explain(),
            _ => self.to_string().into(),
        }
    }
}

impl Narrowing {
    /// Makes the narrowing ready for results with this schema.
    pub fn check(mut self, schema: &Schema) -> Result<CheckedNarrowing, NarrowError> {
        for threshold in &mut self.thresholds {
            threshold.column = threshold.column.for_schema(schema);
            threshold.column.check(schema)?;
            if threshold.column.value_type().is_list() {
                return Err(NarrowError::NotNumeric(threshold.column));
            }
            if (threshold.min..=threshold.max).is_empty() {
                return Err(NarrowError::EmptyRange(*threshold));
            }
        }
        self.sort.map_or(Ok(()), |sort| sort.column.check(schema))?;
        let steps_for_rules = [
            (self.constraints.concern_sides(), "a condition on the left or right side"),
            (self.drop_redundant, "dropping redundant rules"),
            (self.one_per_itemset, "keeping one rule per itemset"),
        ];
        match steps_for_rules.into_iter().find(|&(is_asked, _)| is_asked) {
            Some((_, step)) if schema.kind != Kind::Rules => Err(NarrowError::NeedsRules(step)),
            _ => Ok(CheckedNarrowing { steps: self, schema: schema.clone() }),
        }
    }

    #[inline]
    fn admits(&self, pattern: &Pattern<'_>) -> bool {
        self.thresholds.iter().all(|threshold| threshold.admits(pattern))
            && self.constraints.admits(pattern)
    }

    /// Whether a pattern's fate depends on its relatives, so that none can be dropped early.
    fn compares_rules(&self) -> bool {
        self.drop_redundant || self.one_per_itemset
    }
}

/// A [`Narrowing`] that suits a schema.
#[derive(Clone, Debug)]
pub struct CheckedNarrowing {
    steps: Narrowing,
    schema: Schema,
}

impl CheckedNarrowing {
    /// Narrows stored patterns.
    pub fn apply(&self, patterns: &Patterns) -> Patterns {
        self.apply_counting(patterns).0
    }

    /// The same, with the number of patterns that there were before `top` cut them short.
    pub fn apply_counting(&self, patterns: &Patterns) -> (Patterns, u128) {
        let (kept, total) = self.positions(patterns);
        (patterns.select(&kept), total as u128)
    }

    /// The positions of the patterns that are kept, and the same number.
    pub fn positions(&self, patterns: &Patterns) -> (Vec<usize>, usize) {
        let steps = &self.steps;
        let all = (0..patterns.len()).into_par_iter();
        let mut kept: Vec<usize> = all.filter(|&at| steps.admits(&patterns.get(at))).collect();
        if steps.drop_redundant {
            kept = prune::without_redundant(patterns, &kept);
        }
        if steps.one_per_itemset {
            kept = prune::one_per_itemset(patterns, &kept);
        }
        if steps.sort.is_some() {
            kept = Sorter::new(steps.sort, patterns.schema()).sorted(patterns, &kept);
        }
        let total = kept.len();
        kept.truncate(steps.top.unwrap_or(usize::MAX));
        (kept, total)
    }

    /// Whether a [`Self::collector`] holds a bounded number of patterns, however many it is given.
    pub fn is_bounded(&self) -> bool {
        self.steps.top.is_some() && !self.steps.compares_rules()
    }

    /// The order, if it has one.
    pub fn sort(&self) -> Option<Sort> {
        self.steps.sort
    }

    /// Whether every pattern is kept, in its place.
    pub fn keeps_all(&self) -> bool {
        self.steps == Narrowing::default()
    }

    /// Whether there are only constraints and thresholds, so that [`Self::filter`] does it all.
    pub fn streams(&self) -> bool {
        !self.steps.compares_rules() && self.steps.sort.is_none() && self.steps.top.is_none()
    }

    /// A sink that passes on to `sink` what meets the constraints and thresholds.
    ///
    /// A search's limit on results counts the patterns that are offered, not those that pass.
    pub fn filter<'a, S: Sink>(&'a self, sink: &'a mut S) -> Filtered<'a, S> {
        Filtered::new(&self.steps, sink)
    }

    /// A sink that gives the same as [`Self::apply`], but holds only what may still be kept.
    ///
    /// With `top`, and no step that compares rules, its memory follows `top`.
    pub fn collector(&self) -> Collector<'_> {
        Collector::new(self)
    }
}
