//! The table as sets of rows, arranged for one column on the right side.

use std::ops::Range;

use cooccur_bits::{RowPanel, RowSet};
use cooccur_stats::Counts;
use cooccur_table::Categories;
use rayon::prelude::*;

use crate::best::ClauseId;
use crate::clauses::{Levels, Variable};
use crate::{Place, Thresholds};

/// The rows that have a value in the right side's column, sorted into classes by that value.
///
/// The left side's columns, and the clauses of all of them, are numbered in table order.
pub(crate) struct Space {
    pub rows: usize,
    pub classes: Vec<Range<usize>>,
    pub columns: Vec<LhsColumn>,
    pub clauses: Vec<LhsClause>,
    pub targets: Vec<Target>,
    /// The rows where each clause is true.
    pub yes: RowPanel,
    /// The rows where each clause is false.
    pub no: RowPanel,
    /// The rows where each column has a value.
    pub known: RowPanel,
    pub is_complete: bool,
}

pub(crate) struct LhsColumn {
    pub known: RowSet,
    pub clauses: Range<usize>,
}

pub(crate) struct LhsClause {
    pub id: ClauseId,
    pub column: usize,
    pub yes: RowSet,
}

/// A clause of the right side.
pub(crate) struct Target {
    pub id: ClauseId,
    pub classes: Vec<usize>,
    pub yes: RowSet,
    /// The most rows that one column of the left side lacks where this is true, and where false.
    pub most_missing: [u32; 2],
}

/// The variables that may stand left of the one at `rhs`, with their positions.
pub(crate) fn left_of(
    rhs: usize,
    variables: &[Variable],
) -> impl Iterator<Item = (usize, &Variable)> {
    variables.iter().enumerate().filter(move |&(at, it)| at != rhs && it.place != Place::Rhs)
}

impl Space {
    pub(crate) fn new(rhs: usize, variables: &[Variable]) -> Self {
        let codes = variables[rhs].values.codes();
        let mut order =
            Vec::from_iter((0..codes.len()).filter(|&row| codes[row] != Categories::MISSING));
        order.sort_by_key(|&row| codes[row]);
        let rows = order.len();
        let start = |level: usize| order.partition_point(|&row| (codes[row] as usize) < level);
        let levels = 0..variables[rhs].values.levels().len();
        let classes = levels.map(|level| start(level)..start(level + 1)).collect();

        let left = Vec::from_iter(left_of(rhs, variables));
        let sets: Vec<_> = left.par_iter().map(|(_, it)| row_sets(it, &order)).collect();
        let (mut columns, mut clauses) = (Vec::new(), Vec::new());
        for (&(variable, _), (known, sets)) in left.iter().zip(sets) {
            let (column, first) = (columns.len(), clauses.len());
            let clause = |(at, yes)| LhsClause { id: (variable, at), column, yes };
            clauses.extend(sets.into_iter().enumerate().map(clause));
            columns.push(LhsColumn { known, clauses: first..clauses.len() });
        }

        let target = |(at, yes): (usize, RowSet)| {
            let lacks = |column: &LhsColumn| {
                let [known_yes, known, all_yes] =
                    RowSet::count_each([&column.known, &yes], |[known, yes]| {
                        [known & yes, known, yes]
                    });
                [all_yes - known_yes, (rows as u32 - all_yes) - (known - known_yes)]
            };
            let most = |a: [u32; 2], b: [u32; 2]| [a[0].max(b[0]), a[1].max(b[1])];
            let most_missing = columns.iter().map(lacks).fold([0; 2], most);
            let classes = variables[rhs].clauses[at].iter().collect();
            Target { id: (rhs, at), classes, yes, most_missing }
        };
        let targets = row_sets(&variables[rhs], &order).1.into_iter().enumerate().map(target);
        let targets = targets.collect();
        Self {
            yes: RowPanel::new(rows, clauses.iter().map(|it| &it.yes)),
            no: RowPanel::new(rows, clauses.iter().map(|it| &columns[it.column].known - &it.yes)),
            known: RowPanel::new(rows, columns.iter().map(|it| &it.known)),
            is_complete: columns.iter().all(|it| it.known.count() == rows),
            rows,
            classes,
            columns,
            clauses,
            targets,
        }
    }

    /// The rows where the column of a clause has a value.
    #[inline]
    pub(crate) fn known_for(&self, clause: usize) -> &RowSet {
        &self.columns[self.clauses[clause].column].known
    }

    /// For each target, then each clause: the lift of the rule that has only that clause on its
    /// left, or 0 if it misses a threshold. It is empty if it would take much memory.
    pub(crate) fn lone_lifts(&self, thresholds: &Thresholds) -> Vec<f64> {
        const MOST: usize = 1 << 24;
        let (width, len) = (self.clauses.len(), self.targets.len() * self.clauses.len());
        let lift = |at: usize| {
            let counts = self.count_alone(at % width, &self.targets[at / width]);
            if thresholds.admit(counts) { counts.lift() } else { 0.0 }
        };
        if len > MOST { Vec::new() } else { (0..len).into_par_iter().map(lift).collect() }
    }

    /// The counts of the rule that has one clause on its left.
    pub(crate) fn count_alone(&self, clause: usize, target: &Target) -> Counts {
        let sets = [self.known_for(clause), &self.clauses[clause].yes, &target.yes];
        counts(RowSet::count_each(sets, |[known, lhs, rhs]| two_by_two(known, lhs, rhs)))
    }
}

/// The words whose bits [`counts`] takes the numbers of. `lhs` lies within `universe`.
#[inline(always)]
pub(crate) fn two_by_two(universe: u64, lhs: u64, rhs: u64) -> [u64; 4] {
    [lhs & rhs, lhs, universe & rhs, universe]
}

#[inline]
pub(crate) fn counts([both, lhs, rhs, rows]: [u32; 4]) -> Counts {
    Counts { both, lhs, rhs, rows }
}

/// Where, among the rows of `order`, a variable has a value, and where each clause is true.
fn row_sets(variable: &Variable, order: &[usize]) -> (RowSet, Vec<RowSet>) {
    let codes: Vec<u32> = order.iter().map(|&row| variable.values.codes()[row]).collect();
    let holds = |levels: &Levels| match *levels {
        Levels::Span(Range { start, end }) => {
            RowSet::from_values(&codes, |code| (start as u32..end as u32).contains(code))
        }
        Levels::Bits(bits) => {
            RowSet::from_values(&codes, |&code| bits.unbounded_shr(code) & 1 == 1)
        }
    };
    let known = RowSet::from_values(&codes, |&code| code != Categories::MISSING);
    (known, variable.clauses.iter().map(holds).collect())
}
