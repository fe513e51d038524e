//! The search of one shape for one column on the right, and the bounds that prune it.

use cooccur_patterns::Control;

use crate::Thresholds;
use crate::best::Best;
use crate::clauses::Variable;
use crate::lift::{MARGIN, Tolerance};
use crate::prefix::Prefix;
use crate::shape::Shape;
use crate::space::Space;

/// What all threads share while they search one shape for one column on the right.
pub(crate) struct Job<'a> {
    pub variables: &'a [Variable],
    pub space: &'a Space,
    pub root: &'a Prefix,
    pub shape: &'a Shape,
    pub thresholds: &'a Thresholds,
    pub tolerance: Option<Tolerance>,
    /// See [`Space::lone_lifts`]. It may be left empty.
    pub lone_lifts: &'a [f64],
    pub prunes: bool,
    pub best: &'a Best,
    pub control: &'a Control,
}

/// A right side that a branch may still have rules for.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub target: usize,
    /// A rule of this branch with less lift would be simplified to one clause, and so adds nothing.
    pub floor: f64,
}

impl Job<'_> {
    /// The lift that a rule needs, less the margin for rounding.
    #[inline]
    pub(crate) fn floor(&self, goal: Goal) -> f64 {
        self.best.floor().max(goal.floor) * MARGIN
    }

    /// The goal of the rules that have this clause. They must beat it by more than the tolerance.
    #[inline]
    pub(crate) fn with_clause(&self, goal: Goal, clause: usize) -> Goal {
        let alone = self.lone_lifts.get(goal.target * self.space.clauses.len() + clause);
        let (Some(tolerance), Some(&alone)) = (self.tolerance, alone) else { return goal };
        Goal { floor: goal.floor.max(tolerance.reach(self.shape.slots.len() - 1, alone)), ..goal }
    }

    /// The first column that may fill the slot after the `chosen` clauses.
    pub(crate) fn first_column(&self, chosen: &[usize]) -> usize {
        let after = self.shape.slots[chosen.len()].after;
        after.map_or(0, |slot| self.space.clauses[chosen[slot]].column + 1)
    }

    /// Whether none of the `chosen` clauses is on this column.
    #[inline]
    pub(crate) fn is_free(&self, column: usize, chosen: &[usize]) -> bool {
        chosen.iter().all(|&clause| self.space.clauses[clause].column != column)
    }

    /// What is left of a goal once `clause` has joined `prefix` and filled so many slots.
    pub(crate) fn narrowed(
        &self,
        goal: Goal,
        clause: usize,
        prefix: &Prefix,
        filled: usize,
    ) -> Option<Goal> {
        let (target, slots) = (&self.space.targets[goal.target], &self.shape.slots);
        let (most, failures) = prefix.limits(target);
        if !self.thresholds.admit_sizes(most) {
            return None;
        }
        let goal = self.with_clause(goal, clause);

        // Each further column can take its missing rows out of the universe: failures of the rule,
        // which raises the confidence, and rows of the target, which makes that rarer.
        let open = (slots.len() - filled) as f64;
        let [lost_rhs, lost_others] = target.most_missing.map(|rows| open * f64::from(rows));
        let is_last_group = slots[filled].group == slots[slots.len() - 1].group;
        let failures = if is_last_group { f64::from(failures) - lost_others } else { 0.0 };
        let confidence = f64::from(most.both) / (f64::from(most.both) + failures.max(0.0));
        let least_rhs = self.thresholds.min_rhs_support.max(self.thresholds.least_support());
        let least_rhs = (f64::from(most.rhs) - lost_rhs).max(least_rhs.into());
        let lift = confidence * (1.0 + f64::from(most.rows - most.rhs) / least_rhs);
        (confidence >= self.thresholds.min_confidence * MARGIN && lift >= self.floor(goal))
            .then_some(goal)
    }
}
