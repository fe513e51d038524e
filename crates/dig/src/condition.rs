//! What a closure sees of a condition.

use std::cell::OnceCell;
use std::fmt;

use cooccur_bits::{DegreeSource, Logic};
use cooccur_table::RowSet;

use crate::exact;
use crate::plan::{Plan, Rank};

/// How a condition and a focus occur together, in rows or in sums of truth degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contingency {
    /// Both hold.
    pub pp: f64,
    /// The condition holds and the focus does not.
    pub pn: f64,
    /// The focus holds and the condition does not.
    pub np: f64,
    /// Neither holds.
    pub nn: f64,
}

/// A focus that passed the filters under some condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus<'a> {
    /// Its position among the table's columns.
    pub column: usize,
    /// Its name.
    pub name: &'a str,
    /// How it occurs with the condition.
    pub counts: Contingency,
}

/// A condition, as a closure sees it. It prints as `{p,q}`, sorted by name.
///
/// [`rows`](Self::rows) and [`weights`](Self::weights) take a pass over the table, which happens
/// when they are first asked for. The rest is known already.
pub struct Condition<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) ranks: &'a [Rank],
    pub(crate) sum: f64,
    /// The sum of the plan's outcome.
    pub(crate) outcome: f64,
    pub(crate) foci: &'a [Focus<'a>],
    pub(crate) rows: OnceCell<RowSet>,
    pub(crate) weights: OnceCell<Vec<f64>>,
}

impl<'a> Condition<'a> {
    /// The number of its predicates.
    pub fn len(&self) -> usize {
        self.ranks.len()
    }

    /// Whether it has no predicate, and so holds everywhere.
    pub fn is_empty(&self) -> bool {
        self.ranks.is_empty()
    }

    /// The positions of its predicates among the table's columns, in search order.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = usize> {
        self.ranks.iter().map(|&rank| self.plan.predicate(rank).column)
    }

    /// The names of its predicates, in search order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'a str> {
        self.ranks.iter().map(|&rank| self.plan.predicate(rank).name)
    }

    /// The number of rows in which it holds, or the sum of its truth degrees.
    pub fn sum(&self) -> f64 {
        self.sum
    }

    /// The sum as a share of all rows.
    pub fn support(&self) -> f64 {
        self.sum / self.plan.rows as f64
    }

    /// The foci that passed the filters: those that rank after its last predicate, then the others.
    pub fn foci(&self) -> &'a [Focus<'a>] {
        self.foci
    }

    /// The rows in which it holds to any degree.
    pub fn rows(&self) -> &RowSet {
        self.rows.get_or_init(|| {
            if self.plan.logic != Logic::Crisp {
                return exact::rows(self.weights());
            }
            let mut rows = RowSet::full(self.plan.rows);
            for &rank in self.ranks {
                if let DegreeSource::Rows(holds) = self.plan.predicate(rank).truths.source() {
                    rows &= holds;
                }
            }
            rows
        })
    }

    /// Its truth degree in each row, in double precision.
    pub fn weights(&self) -> &[f64] {
        self.weights.get_or_init(|| self.plan.weigh(vec![1.0; self.plan.rows], self.ranks))
    }

    /// The sum, in double precision, of its conjunction with `more` predicates.
    pub(crate) fn exact_sum(&self, more: &[Rank]) -> f64 {
        exact::sum(&self.plan.weigh(self.weights().to_vec(), more))
    }
}

impl fmt::Display for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names: Vec<&str> = self.names().collect();
        names.sort_unstable();
        f.pad(&format!("{{{}}}", names.join(",")))
    }
}

impl fmt::Debug for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Condition"))
            .field("names", &self.names().collect::<Vec<_>>())
            .field("sum", &self.sum)
            .field("foci", &self.foci)
            .finish()
    }
}
