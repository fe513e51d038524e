//! From a rule that reaches the thresholds to the one that is listed for it.

use cooccur_patterns::Stopped;
use cooccur_stats::Counts;

use crate::best::{Found, rank};
use crate::job::{Goal, Job};
use crate::prefix::Prefix;
use crate::space::Target;

impl Job<'_> {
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
}

/// A rule that the walk has come upon.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    /// The clause in each slot of the job's shape.
    clauses: &'a [usize],
    target: &'a Target,
    counts: Counts,
}

impl Candidate<'_> {
    /// The simplest part of this rule that may stand for it, if it could be among the best.
    fn simplified(self, job: &Job<'_>, scratch: &mut Prefix) -> Option<Found> {
        let len = self.clauses.len();
        let whole = (1_u32 << len) - 1;
        let mut chosen: Vec<(u32, Counts)> = Vec::new();
        if let Some(tolerance) = job.tolerance {
            for kept in 1..len {
                let parts = (1..whole).filter(|part| part.count_ones() as usize == kept);
                let counted = parts.map(|part| (part, self.count(part, job, scratch)));
                chosen.extend(counted.filter(|&(_, counts)| {
                    tolerance.allows(len - kept, counts, self.counts)
                        && job.thresholds.admit(counts)
                }));
                if !chosen.is_empty() {
                    break;
                }
            }
        }
        if chosen.is_empty() {
            chosen.push((whole, self.counts));
        }
        let top = chosen.iter().map(|&(_, counts)| counts).min_by(|&a, &b| rank(a, b))?;
        let tied = chosen.iter().filter(|&&(_, counts)| rank(counts, top).is_eq());
        let found = tied.map(|&(part, counts)| self.found(part, counts, job));
        job.best.has_room_for(top).then(|| found.min())?
    }

    /// The counts of the rule that has only the slots in the bits of `part`.
    fn count(self, part: u32, job: &Job<'_>, prefix: &mut Prefix) -> Counts {
        let mut slots = slots(part);
        let mut slot = slots.next().expect("a part is not empty");
        if part.is_power_of_two() {
            return job.space.count_alone(self.clauses[slot], self.target);
        }
        prefix.copy(job.root);
        for next in slots {
            let closes = job.shape.slots[slot].group != job.shape.slots[next].group;
            prefix.push(job.space, self.clauses[slot], closes);
            slot = next;
        }
        prefix.count_with(job.space, self.clauses[slot], self.target)
    }

    fn found(self, part: u32, counts: Counts, job: &Job<'_>) -> Found {
        let mut groups = vec![Vec::new(); self.clauses.len()];
        for slot in slots(part) {
            groups[job.shape.slots[slot].group].push(job.space.clauses[self.clauses[slot]].id);
        }
        Found::new(groups, self.target.id, counts, job.variables)
    }
}

fn slots(part: u32) -> impl Iterator<Item = usize> {
    (0..=part.ilog2() as usize).filter(move |slot| part >> slot & 1 == 1)
}
