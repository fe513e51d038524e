//! The rows of a left side that is still growing.

use cooccur_bits::RowSet;
use cooccur_stats::Counts;

use crate::space::{Space, Target, counts, two_by_two};

/// The first clauses of a left side: some closed groups, and an open one that may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Prefix {
    /// The rows with a value in all its columns.
    pub universe: RowSet,
    /// The rows of the universe that hold every closed group.
    pub closed: RowSet,
    /// Those of them that do not hold the open group.
    pub unmet: RowSet,
}

impl Prefix {
    pub(crate) fn empty(rows: usize) -> Self {
        let all = RowSet::full(rows);
        Self { universe: all.clone(), closed: all.clone(), unmet: all }
    }

    /// Becomes a copy of `other`, in its own memory.
    pub(crate) fn copy(&mut self, other: &Self) {
        self.universe.copy_from(&other.universe);
        self.closed.copy_from(&other.closed);
        self.unmet.copy_from(&other.unmet);
    }

    /// Adds a clause to the open group, which it then `closes` or not.
    pub(crate) fn push(&mut self, space: &Space, clause: usize, closes: bool) {
        let known = space.known_for(clause);
        self.universe &= known;
        self.closed &= known;
        self.unmet &= known;
        self.unmet -= &space.clauses[clause].yes;
        if closes {
            self.closed -= &self.unmet;
            self.unmet.copy_from(&self.closed);
        }
    }

    /// The counts of the rule that `clause` completes.
    #[inline]
    pub(crate) fn count_with(&self, space: &Space, clause: usize, target: &Target) -> Counts {
        let (known, yes) = (space.known_for(clause), &space.clauses[clause].yes);
        let sets = [&self.universe, &self.closed, &self.unmet, known, yes, &target.yes];
        counts(RowSet::count_each(sets, |[universe, closed, unmet, known, yes, rhs]| {
            two_by_two(universe & known, closed & known & (yes | !unmet), rhs)
        }))
    }

    /// Counts that no completion exceeds, and the rows that already hold the open group but not
    /// the target.
    pub(crate) fn limits(&self, target: &Target) -> (Counts, u32) {
        let sets = [&self.universe, &self.closed, &self.unmet, &target.yes];
        let [both, lhs, rhs, rows, failures] =
            RowSet::count_each(sets, |[universe, closed, unmet, rhs]| {
                [closed & rhs, closed, universe & rhs, universe, closed & !unmet & !rhs]
            });
        (Counts { both, lhs, rhs, rows }, failures)
    }
}
