//! Finding the best literal for an open place in a query.
//!
//! Starting a query, extending it and choosing a literal again are all this one problem. With the
//! rest of both queries fixed, an entity's effect depends only on the literal's value for it.

use cooccur_table::{RowSet, TruthValues};

use super::interval::Intervals;
use super::tally::{Goal, Tally};
use super::variable::{Choice, Domain, Term, Variable};
use crate::Unknowns;
use crate::parts::{Ratio, VALUES, rows_by_value};

/// Entities on which a literal has the same effect.
struct Group {
    set: RowSet,
    rows: Vec<u32>,
    /// What one of them adds if the literal is true, or unknown, and not false.
    if_true: Tally,
    if_unknown: Tally,
}

/// An open place for a literal.
pub(super) struct Slot {
    /// The counts if the literal is false everywhere.
    base: Tally,
    groups: Vec<Group>,
}

/// The best literal on one variable.
pub(super) struct Fit {
    pub term: Term,
    /// A narrower interval that gives the same query, if there is one.
    pub narrower: Option<Term>,
    pub accuracy: Ratio,
}

/// One thread's memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each bin, what choosing it adds.
    pub changes: Vec<Tally>,
    pub intervals: Intervals,
}

impl Slot {
    /// The place in a query that is `if_false` under a false literal and `if_true` under a true
    /// one. The latter is nowhere less true.
    pub(super) fn new(
        if_false: &TruthValues,
        if_true: &TruthValues,
        other: &TruthValues,
        unknowns: Unknowns,
    ) -> Self {
        let [lows, highs, others] = [if_false, if_true, other].map(rows_by_value);
        let (mut base, mut groups) = (Tally::default(), Vec::new());
        for (other, other_rows) in VALUES.into_iter().zip(&others) {
            let tally = |value| Tally::of(value, other, unknowns);
            for (low, low_rows) in VALUES.into_iter().zip(&lows) {
                let count = low_rows.count_both(other_rows);
                base += tally(low) * count;
                for (high, high_rows) in VALUES.into_iter().zip(&highs) {
                    if count == 0 || high == low || low == Some(true) || high == Some(false) {
                        continue;
                    }
                    let mut set = low_rows & other_rows;
                    set &= high_rows;
                    let mut rows = Vec::with_capacity(set.count());
                    set.iter().for_each(|row| rows.push(row as u32));
                    let [if_true, if_unknown] = [high, None].map(|it| tally(it) - tally(low));
                    groups.extend((!rows.is_empty()).then_some(Group {
                        set,
                        rows,
                        if_true,
                        if_unknown,
                    }));
                }
            }
        }
        Self { base, groups }
    }

    /// The place of a query's only literal.
    pub(super) fn alone(other: &TruthValues, unknowns: Unknowns) -> Self {
        let everywhere = TruthValues::certain(RowSet::full(other.rows()));
        Self::new(&everywhere.clone().negated(), &everywhere, other, unknowns)
    }

    /// The most accurate literal on `variable` that meets the `goal`. Where `category_sets` is
    /// false, it has one category.
    pub(super) fn fit(
        &self,
        variable: &Variable<'_>,
        mut goal: Goal,
        category_sets: bool,
        scratch: &mut Scratch,
    ) -> Option<Fit> {
        let mut base = self.base;
        if !variable.is_complete {
            for group in &self.groups {
                base +=
                    group.if_unknown * (group.rows.len() - group.set.count_both(&variable.known));
            }
        }
        let Scratch { changes, intervals } = scratch;
        self.changes(variable, changes);
        let mut best = None;
        for &negated in variable.signs {
            if negated {
                base = turn_round(base, changes);
            }
            let found = match variable.domain {
                Domain::Numeric(_) => intervals.best(base, changes, negated, goal).map(|span| {
                    let narrower = (span.tight != span.open).then(|| Choice::between(&span.tight));
                    (Choice::between(&span.open), narrower, span.tally)
                }),
                Domain::Boolean(_) => {
                    one_bin(base, &changes[..1], &goal).map(|(_, it)| (Choice::True, None, it))
                }
                Domain::Categorical(_) => {
                    let one = one_bin(base, changes, &goal).map(|(bin, it)| (vec![bin], it));
                    let goal =
                        Goal { bar: one.as_ref().map_or(goal.bar, |it| it.1.accuracy()), ..goal };
                    let set =
                        category_sets.then(|| bin_set(base, changes, negated, goal, intervals));
                    set.flatten().or(one).map(|(bins, it)| (Choice::Among(bins), None, it))
                }
            };
            if let Some((choice, narrower, tally)) = found {
                goal.bar = tally.accuracy();
                let term = |choice| variable.term(choice, negated);
                best = Some(Fit {
                    term: term(choice),
                    narrower: narrower.map(term),
                    accuracy: goal.bar,
                });
            }
        }
        best
    }

    /// For each bin, what its entities add if the literal is true for them.
    fn changes(&self, variable: &Variable<'_>, changes: &mut Vec<Tally>) {
        changes.clear();
        changes.resize(variable.len() + 1, Tally::default());
        let (sums, bins) = (changes.as_mut_slice(), variable.bins.as_slice());
        for &Group { ref set, ref rows, if_true, .. } in &self.groups {
            match variable.domain {
                Domain::Boolean(truth) => sums[0] += if_true * set.count_both(truth.yes()),
                _ => rows.iter().for_each(|&row| sums[bins[row as usize] as usize] += if_true),
            }
        }
        changes.pop();
        // A Boolean's other value only matters to a negated literal.
        if let Domain::Boolean(truth) = variable.domain
            && variable.signs.contains(&true)
        {
            let on_false = |group: &Group| group.if_true * group.set.count_both(truth.no());
            changes.push(self.groups.iter().fold(Tally::default(), |sum, it| sum + on_false(it)));
        }
    }
}

/// Turns `changes` into those of a negated literal, and returns its base.
pub(super) fn turn_round(mut base: Tally, changes: &mut [Tally]) -> Tally {
    for change in changes {
        base += *change;
        *change = Tally::default() - *change;
    }
    base
}

/// The first of the best bins.
fn one_bin(base: Tally, changes: &[Tally], goal: &Goal) -> Option<(u32, Tally)> {
    let tallies = changes.iter().enumerate().map(|(bin, &change)| (bin as u32, base + change));
    tallies.filter(|&(_, it)| goal.is_met(it)).rev().max_by_key(|&(_, it)| it.accuracy())
}

/// With the bins in order of their cost per gain, the best set is a run of them, unless the limits
/// rule that one out.
fn bin_set(
    base: Tally,
    changes: &[Tally],
    negated: bool,
    goal: Goal,
    intervals: &mut Intervals,
) -> Option<(Vec<u32>, Tally)> {
    let mut bins = Vec::from_iter((0..).zip(changes).filter(|(_, it)| **it != Tally::default()));
    let cost = |change: &Tally| {
        let change = if negated { Tally::default() - *change } else { *change };
        if change.union == 0 { 0.0 } else { f64::from(change.union) / f64::from(change.shared) }
    };
    bins.sort_by(|a, b| cost(a.1).total_cmp(&cost(b.1)));
    let (bins, sorted): (Vec<u32>, Vec<Tally>) =
        bins.into_iter().map(|(bin, &it)| (bin, it)).unzip();
    let span = intervals.best(base, &sorted, negated, goal)?;
    let mut chosen = bins[span.tight].to_vec();
    chosen.sort_unstable();
    Some((chosen, span.tally))
}
