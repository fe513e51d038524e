//! The depth-first walk over the left sides of one shape.
//!
//! Pruning by lift is exact even though rules are simplified afterwards. A rule that gives way to
//! a part with at least its lift adds nothing, since that part is then listed for itself: whatever
//! could stand for the part could stand for the rule too, with fewer clauses.

use std::ops::Range;

use cooccur_patterns::Stopped;

use crate::job::{Goal, Job};
use crate::pairs::Pairs;
use crate::prefix::Prefix;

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
