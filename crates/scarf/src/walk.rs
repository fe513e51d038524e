//! The depth-first walk over the left sides of one shape.
//!
//! Pruning by lift is exact even though rules are simplified afterwards. A rule that gives way to
//! a part with at least its lift adds nothing, since that part is then listed for itself: whatever
//! could stand for the part could stand for the rule too, with fewer clauses.

use std::ops::Range;

use cooccur_patterns::{Control, Stopped};
use cooccur_stats::Counts;

use crate::Thresholds;
use crate::best::Best;
use crate::clauses::Variable;
use crate::lift::{MARGIN, Tolerance};
use crate::pairs::Pairs;
use crate::prefix::Prefix;
use crate::shape::Shape;
use crate::simplify::Candidate;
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

    /// Lists what stands for a complete rule, if that is good enough.
    #[inline]
    pub(crate) fn offer(
        &self,
        clauses: &[usize],
        goal: Goal,
        counts: Counts,
        scratch: &mut Prefix,
    ) -> Result<(), Stopped> {
        if counts.lift() < self.floor(goal) || !self.thresholds.admit(counts) {
            return Ok(());
        }
        let candidate = Candidate { clauses, target: &self.space.targets[goal.target], counts };
        let Some(found) = candidate.simplified(self, scratch) else { return Ok(()) };
        self.control.allow(self.best.add(found) as u64)
    }

    /// What is left of a goal once `clause` has joined `prefix` and filled so many slots.
    fn narrowed(&self, goal: Goal, clause: usize, prefix: &Prefix, filled: usize) -> Option<Goal> {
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

/// One thread's walk.
pub(crate) struct Walk<'a> {
    job: &'a Job<'a>,
    chosen: Vec<usize>,
    /// For each number of chosen clauses.
    prefixes: Vec<Prefix>,
    scratch: Prefix,
    pairs: Pairs,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(job: &'a Job<'a>) -> Self {
        let (prefixes, scratch) = (vec![job.root.clone(); job.shape.slots.len()], job.root.clone());
        Self { job, chosen: Vec::new(), prefixes, scratch, pairs: Pairs::default() }
    }

    /// Searches the rules that start with one of these clauses.
    pub(crate) fn search(&mut self, firsts: Range<usize>) -> Result<(), Stopped> {
        let goals = (0..self.job.space.targets.len()).map(|target| Goal { target, floor: 0.0 });
        self.fill(firsts, &Vec::from_iter(goals))
    }

    /// Puts each of `clauses` in the next slot, and searches on.
    fn fill(&mut self, clauses: Range<usize>, goals: &[Goal]) -> Result<(), Stopped> {
        let (job, depth) = (self.job, self.chosen.len());
        let (space, slots) = (job.space, &job.shape.slots);
        job.control.check()?;
        if job.prunes && depth + 2 == slots.len() {
            let (prefix, scratch) = (&self.prefixes[depth], &mut self.scratch);
            return self.pairs.search(job, &self.chosen, prefix, clauses, goals, scratch);
        }
        for clause in clauses {
            if !job.is_free(space.clauses[clause].column, &self.chosen) {
                continue;
            }
            self.chosen.push(clause);
            if depth + 1 == slots.len() {
                for &goal in goals {
                    let target = &space.targets[goal.target];
                    let counts = self.prefixes[depth].count_with(space, clause, target);
                    job.offer(&self.chosen, goal, counts, &mut self.scratch)?;
                }
            } else {
                self.descend(clause, goals)?;
            }
            self.chosen.pop();
        }
        Ok(())
    }

    fn descend(&mut self, clause: usize, goals: &[Goal]) -> Result<(), Stopped> {
        let (job, filled) = (self.job, self.chosen.len());
        let Some(next) = job.space.columns.get(job.first_column(&self.chosen)) else {
            return Ok(());
        };
        let [.., parent, prefix] = &mut self.prefixes[..=filled] else { unreachable!() };
        prefix.copy(parent);
        prefix.push(job.space, clause, job.shape.slots[filled].opens);
        let narrowed = |&goal: &Goal| match job.prunes {
            true => job.narrowed(goal, clause, prefix, filled),
            false => Some(goal),
        };
        let goals = Vec::from_iter(goals.iter().filter_map(narrowed));
        if goals.is_empty() {
            return Ok(());
        }
        self.fill(next.clauses.start..job.space.clauses.len(), &goals)
    }
}
