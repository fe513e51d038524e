//! The beam search, which adds one literal at a time.

use cooccur_patterns::Stopped;
use cooccur_table::{RowSet, Truth};
use hashbrown::HashSet;

use super::Miner;
use super::candidate::{Candidate, Link};
use super::slot::{Scratch, Slot};
use crate::{Operator, Parts};

impl Miner<'_> {
    /// For each start, the best of all that grew from it, in order.
    ///
    /// All starts advance together, a literal at a time. Only candidates of one size can be the
    /// same, so the earlier start claims each, just as if the starts took turns.
    pub(super) fn grow(&self, starts: Vec<Candidate>) -> Result<Vec<Vec<Candidate>>, Stopped> {
        let mut best = vec![Vec::new(); starts.len()];
        for (best, start) in best.iter_mut().zip(&starts) {
            self.keep_best(best, std::slice::from_ref(start));
        }
        let mut beam: Vec<(usize, Candidate)> = starts.into_iter().enumerate().collect();
        while !beam.is_empty() {
            let extended = self.stage("extending queries", &beam, |(start, parent), scratch| {
                let children = self.children(parent, scratch).into_iter();
                Vec::from_iter(children.map(|child| (*start, self.identity(&child), child)))
            })?;
            let mut seen = HashSet::new();
            let new = extended.iter().flatten().filter(|(_, identity, _)| seen.insert(identity));
            let new: Vec<_> = new.collect();
            beam.clear();
            for family in new.chunk_by(|a, b| a.0 == b.0) {
                let start = family[0].0;
                let mut children = Vec::from_iter(family.iter().map(|(.., child)| child.clone()));
                children.sort_by_key(Candidate::rank);
                self.keep_best(&mut best[start], &children);
                children.retain(|child| self.moves(child).next().is_some());
                beam.extend(children.into_iter().take(self.search.beam).map(|it| (start, it)));
            }
        }
        Ok(best)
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

    fn children(&self, parent: &Candidate, scratch: &mut Scratch) -> Vec<Candidate> {
        let child = |(side, operator)| self.best_step(parent, side, operator, scratch);
        self.moves(parent).filter_map(child).collect()
    }

    /// The most accurate way to join a literal to one side by one operator.
    fn best_step(
        &self,
        parent: &Candidate,
        side: usize,
        operator: Operator,
        scratch: &mut Scratch,
    ) -> Option<Candidate> {
        let (own, other) = (&parent.sides[side], &parent.sides[1 - side]);
        let never = Truth::certain(RowSet::empty(self.views.rows()));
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
        let is_used = |number| own.has(number) || (self.views.is_one_table() && other.has(number));
        let (mut goal, mut best) = (self.goal(parent.accuracy, operator, &parent.parts), None);
        for variable in self.variables[side].iter().filter(|it| !is_used(it.number)) {
            let Some(fit) = slot.fit(variable, goal, self.search.category_sets, scratch) else {
                continue;
            };
            if fit.accuracy.value() - parent.accuracy.value() < self.search.min_gain {
                continue;
            }
            let mut links =
                [fit.term].into_iter().chain(fit.narrower).map(|it| self.link(side, operator, it));
            let link = links.find(|link| self.belongs(link, &own.truth));
            let child = link.map(|link| parent.with(side, self.unknowns, |links| links.push(link)));
            if let Some(child) = child.filter(|child| self.is_significant(child)) {
                (goal.bar, best) = (child.accuracy, Some(child));
            }
        }
        best
    }

    /// Whether a literal overlaps the query that it joins more than chance explains, for `&`, or
    /// less, for `|`.
    fn belongs(&self, link: &Link, query: &Truth) -> bool {
        let tail = Parts::of(query, &link.truth).binomial_tail();
        let p_value = if link.operator == Operator::And { tail } else { 1.0 - tail };
        p_value <= self.search.max_p_value
    }
}
