//! How two queries divide the entities, and the statistics that follow.

use std::cmp::Ordering;

use cooccur_stats::tails;
use cooccur_table::{RowSet, TruthValues};
use serde::{Deserialize, Serialize};

/// The three truth values, in the order in which arrays hold them.
pub(crate) const VALUES: [Option<bool>; 3] = [Some(true), Some(false), None];

/// The rows with each of [`VALUES`].
pub(crate) fn rows_by_value(truth: &TruthValues) -> [RowSet; 3] {
    [truth.yes().clone(), truth.no().clone(), truth.unknown()]
}

/// How accuracy counts the entities for which a query is unknown. Siren calls it `parts_type`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unknowns {
    /// They are left out.
    #[default]
    Rejective,
    /// An unknown query agrees with the other one.
    Optimistic,
    /// An unknown query disagrees with the other one.
    Pessimistic,
    /// Unknown counts as true.
    Positive,
    /// Unknown counts as false.
    Negative,
}

impl Unknowns {
    /// Every treatment, with its name.
    pub const NAMED: [(&str, Self); 5] = [
        ("rejective", Self::Rejective),
        ("optimistic", Self::Optimistic),
        ("pessimistic", Self::Pessimistic),
        ("positive", Self::Positive),
        ("negative", Self::Negative),
    ];

    /// Whether an entity counts towards the intersection, and towards the union.
    pub(crate) fn weigh(self, left: Option<bool>, right: Option<bool>) -> (bool, bool) {
        let (left, right) = match (left, right, self) {
            (Some(left), Some(right), _) => (left, right),
            (.., Self::Rejective) => (false, false),
            (.., Self::Pessimistic) => (true, false),
            (.., Self::Optimistic) => [left.or(right).unwrap_or(true); 2].into(),
            (.., Self::Positive) => (left.unwrap_or(true), right.unwrap_or(true)),
            (.., Self::Negative) => (left.unwrap_or(false), right.unwrap_or(false)),
        };
        (left && right, left || right)
    }
}

/// What a p-value takes chance to be. Siren calls it `method_pval`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NullModel {
    /// Each query holds independently, as often as it does in the data: a binomial tail.
    #[default]
    #[serde(rename = "marg")]
    Marginals,
    /// Two random sets have the sizes of the two supports: a hypergeometric tail.
    #[serde(rename = "over")]
    Overlap,
    /// Each literal holds independently, as often as it does in the data: a binomial tail.
    #[serde(rename = "supp")]
    Literals,
}

impl NullModel {
    /// Every model, with its name in Siren.
    pub const NAMED: [(&str, Self); 3] =
        [("marg", Self::Marginals), ("over", Self::Overlap), ("supp", Self::Literals)];
}

/// How accuracy and p-values are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scoring {
    /// How accuracy counts unknown values.
    pub unknowns: Unknowns,
    /// What the p-value takes chance to be.
    #[serde(rename = "p_value")]
    pub null_model: NullModel,
    /// Siren's own statistics and search. P-values then count the entities for which a query is
    /// unknown as if it were false, and mining seeks accuracy alone, with no test by permutation.
    pub siren: bool,
}

/// The number of entities with each pair of truth values.
///
/// ```
/// use cooccur_redescribe::{Parts, Unknowns};
/// use cooccur_table::TruthValues;
///
/// let left = TruthValues::from_iter([Some(true), Some(true), Some(true), Some(false)]);
/// let right = TruthValues::from_iter([Some(true), Some(false), None, Some(false)]);
/// let parts = Parts::of(&left, &right);
/// assert_eq!(parts.count(Some(true), None), 1);
/// assert_eq!(parts.accuracy(Unknowns::Rejective), 1.0 / 2.0);
/// assert_eq!(parts.accuracy(Unknowns::Optimistic), 2.0 / 3.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts([[u32; 3]; 3]);

impl Parts {
    /// Counts where two queries hold.
    pub fn of(left: &TruthValues, right: &TruthValues) -> Self {
        let split = |all: usize, yes: usize, no: usize| [yes, no, all - yes - no].map(|n| n as u32);
        let [yes, no] = [left.yes(), left.no()].map(|rows| {
            split(rows.count(), rows.count_both(right.yes()), rows.count_both(right.no()))
        });
        let all = split(right.rows(), right.yes().count(), right.no().count());
        Self([yes, no, std::array::from_fn(|at| all[at] - yes[at] - no[at])])
    }

    /// The number of entities with these values, where `None` is unknown.
    pub fn count(&self, left: Option<bool>, right: Option<bool>) -> u32 {
        let at = |value: Option<bool>| value.map_or(2, |holds| usize::from(!holds));
        self.0[at(left)][at(right)]
    }

    /// The number of entities for which both queries hold.
    pub fn both(&self) -> u32 {
        self.0[0][0]
    }

    /// The number of entities for which both queries are false.
    pub fn neither(&self) -> u32 {
        self.0[1][1]
    }

    /// The number of entities for which neither query is unknown.
    pub fn known(&self) -> u32 {
        self.0[..2].iter().flat_map(|row| &row[..2]).sum()
    }

    /// The Jaccard coefficient, or 0 if it counts no entity.
    pub fn accuracy(&self, unknowns: Unknowns) -> f64 {
        self.jaccard(unknowns).value()
    }

    pub(crate) fn jaccard(&self, unknowns: Unknowns) -> Ratio {
        let (mut shared, mut union) = (0, 0);
        for (left, right) in VALUES.into_iter().flat_map(|left| VALUES.map(|right| (left, right))) {
            let (is_shared, is_in_union) = unknowns.weigh(left, right);
            shared += i64::from(is_shared) * i64::from(self.count(left, right));
            union += i64::from(is_in_union) * i64::from(self.count(left, right));
        }
        Ratio::new(shared, union)
    }

    /// The chance that both queries hold at least as often as they do. `by_literals` gives the
    /// chance that both hold for an entity if all literals are independent.
    pub(crate) fn p_value(&self, scoring: Scoring, by_literals: impl FnOnce() -> f64) -> f64 {
        let parts = self.tested(scoring);
        let ([left, right], rows) = (parts.supports(), parts.rows());
        match scoring.null_model {
            NullModel::Marginals => self.binomial_tail(scoring),
            NullModel::Overlap => tails::hypergeometric(self.both(), left, right, rows),
            NullModel::Literals => tails::binomial(self.both(), rows, by_literals()),
        }
    }

    /// The p-value under [`NullModel::Marginals`].
    pub(crate) fn binomial_tail(&self, scoring: Scoring) -> f64 {
        let parts = self.tested(scoring);
        let share = |size| f64::from(size) / f64::from(parts.rows().max(1));
        let [left, right] = parts.supports().map(share);
        tails::binomial(self.both(), parts.rows(), left * right)
    }

    /// The entities that a p-value is about. Two queries that are unknown for the same entities
    /// would otherwise seem to agree.
    fn tested(&self, scoring: Scoring) -> Self {
        let [[both, left, _], [right, neither, _], _] = self.0;
        if scoring.siren { *self } else { Self([[both, left, 0], [right, neither, 0], [0; 3]]) }
    }

    /// The entities for which both queries hold, the left alone, the right alone, and neither.
    pub(crate) fn two_by_two(&self) -> [u32; 4] {
        [self.0[0][0], self.0[0][1], self.0[1][0], self.0[1][1]]
    }

    fn supports(&self) -> [u32; 2] {
        [self.0[0].iter().sum(), self.0.iter().map(|row| row[0]).sum()]
    }

    fn rows(&self) -> u32 {
        self.0.as_flattened().iter().sum()
    }
}

/// An accuracy as a fraction, so that comparing two is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    pub(crate) over: i64,
    pub(crate) under: i64,
}

impl Ratio {
    pub(crate) const ZERO: Self = Self { over: 0, under: 1 };

    pub(crate) fn new(over: i64, under: i64) -> Self {
        Self { over, under: under.max(1) }
    }

    pub(crate) fn value(self) -> f64 {
        self.over as f64 / self.under as f64
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.over * other.under).cmp(&(other.over * self.under))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}
