//! The beam search, which adds one literal at a time.

use cooccur_patterns::Stopped;
use cooccur_table::{RowSet, TruthValues};
use hashbrown::HashSet;

use super::candidate::{Candidate, Link};
use super::slot::{Scratch, Slot};
use super::{Lists, Miner};
use crate::{Operator, Parts};

/// Which literals may join a query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Admit {
    /// ReReMi's rule: those that overlap it more than chance explains, for `&`, or less, for `|`.
    Related,
    /// Also independent ones, such as the two sides of a box.
    Any,
}

/// One way to extend a candidate.
struct Step<'a> {
    /// The start from which the parent grew.
    start: usize,
    parent: &'a Candidate,
    side: usize,
    operator: Operator,
    /// The variables whose best literal gave a candidate that there already is.
    tried: Vec<usize>,
}

impl Miner<'_> {
    /// For each start, the best of all that grew from its beam, in order.
    ///
    /// All starts advance together, a literal at a time. Between the parallel steps the earlier
    /// start claims a candidate that several reach, so nothing depends on the threads.
    pub(super) fn grow(&self, mut beams: Lists, admit: Admit) -> Result<Lists, Stopped> {
        let mut best = vec![Vec::new(); beams.len()];
        while beams.iter().any(|beam| !beam.is_empty()) {
            for (best, beam) in best.iter_mut().zip(&mut beams) {
                self.keep_best(best, beam);
                beam.retain(|candidate| self.moves(candidate).next().is_some());
                beam.sort_by_key(Candidate::rank);
                beam.truncate(self.search.beam);
            }
            beams = self.children(&beams, admit)?;
        }
        Ok(best)
    }

    /// For each start, the best new candidate of each step from its beam.
    fn children(&self, beams: &Lists, admit: Admit) -> Result<Lists, Stopped> {
        let mut steps = Vec::new();
        for (start, beam) in beams.iter().enumerate() {
            for parent in beam {
                let step =
                    |(side, operator)| Step { start, parent, side, operator, tried: Vec::new() };
                steps.extend(self.moves(parent).map(step));
            }
        }
        let (mut children, mut seen) = (vec![Vec::new(); beams.len()], HashSet::new());
        while !steps.is_empty() {
            let taken = self.stage("extending queries", &steps, |step, scratch| {
                self.take(step, admit, scratch)
                    .map(|(child, variable)| (self.identity(&child), child, variable))
            })?;
            let again = steps.into_iter().zip(taken).filter_map(|(mut step, taken)| {
                let (identity, child, variable) = taken?;
                if seen.insert(identity) {
                    children[step.start].push(child);
                    return None;
                }
                step.tried.push(variable);
                Some(step)
            });
            steps = again.collect();
        }
        Ok(children)
    }

    /// The sides that can take a literal, each with the operators that can join it.
    fn moves(&self, parent: &Candidate) -> impl Iterator<Item = (usize, Operator)> {
        let search = self.search;
        let has_room = |&side: &usize| parent.sides[side].links.len() < search.max_vars[side];
        (0..2).filter(has_room).flat_map(move |side| {
            let may_or = search.or_on_both_sides || !parent.sides[1 - side].has_or();
            let operators = [Operator::And].into_iter().chain(may_or.then_some(Operator::Or));
            operators
                .filter(move |it| search.operators[side].contains(it))
                .map(move |it| (side, it))
        })
    }

    /// The most accurate outcome of a step, and the variable that it adds.
    fn take(
        &self,
        step: &Step<'_>,
        admit: Admit,
        scratch: &mut Scratch,
    ) -> Option<(Candidate, usize)> {
        let Step { parent, side, operator, .. } = *step;
        let (own, other) = (&parent.sides[side], &parent.sides[1 - side]);
        let never = TruthValues::certain(RowSet::empty(self.views.rows()));
        let (slot, repairable) = match operator {
            Operator::And => (
                Slot::new(&never, &own.truth, &other.truth, self.unknowns),
                other.truth.no().count() - parent.parts.neither() as usize,
            ),
            Operator::Or => (
                Slot::new(&own.truth, &never.negated(), &other.truth, self.unknowns),
                other.truth.yes().count() - parent.parts.both() as usize,
            ),
        };
        if (repairable as i64) < self.min_contribution {
            return None;
        }
        let (mut goal, mut best) = (self.goal(parent.accuracy, operator, &parent.parts), None);
        for variable in self.unused(parent, side).filter(|it| !step.tried.contains(&it.number)) {
            let Some(fit) = slot.fit(variable, goal, self.search.category_sets, scratch) else {
                continue;
            };
            if fit.accuracy.value() - parent.accuracy.value() < self.search.min_gain {
                continue;
            }
            let mut links =
                [fit.term].into_iter().chain(fit.narrower).map(|it| self.link(side, operator, it));
            let link = links.find(|link| admit == Admit::Any || self.is_related(link, &own.truth));
            let child = link.map(|link| parent.with(side, self.unknowns, |links| links.push(link)));
            if let Some(child) =
                child.filter(|it| self.keeps_merit(it, parent) && self.is_significant(it))
            {
                (goal.bar, best) = (child.accuracy, Some((child, variable.number)));
            }
        }
        best
    }

    fn is_related(&self, link: &Link, query: &TruthValues) -> bool {
        let tail = Parts::of(query, &link.truth).binomial_tail(self.search.scoring);
        let p_value = if link.operator == Operator::And { tail } else { 1.0 - tail };
        p_value <= self.search.max_p
    }
}
