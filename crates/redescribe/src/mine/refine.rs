//! Choosing each literal again, given all the others.
//!
//! A greedy search settles on a literal before it knows those that follow. Once it does, other
//! bounds or another variable are often better, and some literals are no longer needed.

use cooccur_patterns::Stopped;
use hashbrown::HashSet;

use super::candidate::Candidate;
use super::grow::Admit;
use super::slot::{Scratch, Slot};
use super::tally::Goal;
use super::{Lists, Miner};
use crate::{Operator, Parts};

impl Miner<'_> {
    /// Adds the refined forms of the best of each start, and of what grows from those.
    pub(super) fn refine(&self, met: &mut Lists) -> Result<(), Stopped> {
        // The best of each list, without those that an earlier list has.
        let best = |mut lists: Lists| {
            let mut seen = HashSet::new();
            for list in &mut lists {
                list.sort_by_key(Candidate::rank);
                list.truncate(self.search.beam.max(self.search.per_pair));
                list.retain(|candidate| seen.insert(self.identity(candidate)));
            }
            lists
        };
        let refined = |lists: &Lists| {
            self.stage("refining queries", lists, |list, scratch| {
                let refit = |now: &Candidate| {
                    // Accuracy can also be raised by making a query unknown where it is wrong.
                    let is_fine = |it: &Candidate| {
                        it.parts.known() >= now.parts.known() && self.is_significant(it)
                    };
                    self.refit(now.clone(), scratch, is_fine)
                };
                list.iter().map(refit).collect::<Vec<_>>()
            })
        };
        let first = refined(&best(met.clone()))?;
        let grown = self.grow(best(first), Admit::Any)?;
        let last = refined(&best(grown.clone()))?;
        for (met, (grown, last)) in met.iter_mut().zip(grown.into_iter().zip(last)) {
            met.extend(grown.into_iter().chain(last));
        }
        Ok(())
    }

    /// Changes one literal at a time, as long as that gives a more accurate result that `is_fine`.
    pub(super) fn refit(
        &self,
        mut best: Candidate,
        scratch: &mut Scratch,
        is_fine: impl Fn(&Candidate) -> bool,
    ) -> Candidate {
        let (mut next, mut settled) = (0, 0);
        loop {
            let places: Vec<(usize, usize)> = places(&best).collect();
            if settled >= places.len() || self.control.check().is_err() {
                return best;
            }
            let place = places[next % places.len()];
            match self.replace(&best, place, scratch, &is_fine) {
                Some(better) => (best, settled) = (better, 0),
                None => settled += 1,
            }
            next += 1;
        }
    }

    /// The best candidate with another literal in one place, if it is better. A query's only
    /// literal keeps its variable, or the starts would all drift to the same few.
    fn replace(
        &self,
        now: &Candidate,
        (side, place): (usize, usize),
        scratch: &mut Scratch,
        is_fine: impl Fn(&Candidate) -> bool,
    ) -> Option<Candidate> {
        let (chain, other) = (&now.sides[side], &now.sides[1 - side].truth);
        let [if_false, if_true] = chain.without(place);
        let slot = Slot::new(&if_false, &if_true, other, self.unknowns);
        let old = &chain.links[place];
        let others = self.unused(now, side).take_while(|_| chain.links.len() > 1);
        let (mut goal, mut best) = (Goal { bar: now.accuracy, ..self.limits }, None);
        for variable in [self.variable_of(side, &old.term)].into_iter().chain(others) {
            // The most accurate literal may only be so by holding nearly everywhere. If it is, the
            // best one that loses no entity on which both queries are false gets a turn.
            for min_neither in [self.limits.min_neither, now.parts.neither().into()] {
                let within = Goal { min_neither: min_neither.max(goal.min_neither), ..goal };
                let Some(fit) = slot.fit(variable, within, self.search.category_sets, scratch)
                else {
                    break;
                };
                let link = self.link(side, old.operator, fit.term);
                let new = self.pruned(now.with(side, self.unknowns, |links| links[place] = link));
                if !self.keeps_merit(&new, now) {
                    if new.parts.neither() < now.parts.neither() { continue } else { break }
                }
                if new.accuracy > goal.bar && self.is_supported(&new) && is_fine(&new) {
                    (goal.bar, best) = (new.accuracy, Some(new));
                }
                break;
            }
        }
        best
    }

    /// The same without the literals that contribute too little.
    fn pruned(&self, mut candidate: Candidate) -> Candidate {
        loop {
            let contributions = places(&candidate).filter_map(|(side, place)| {
                Some((contribution(&candidate, side, place)?, side, place))
            });
            let Some((_, side, place)) =
                contributions.min().filter(|it| it.0 < self.min_contribution.max(1))
            else {
                return candidate;
            };
            candidate = candidate.with(side, self.unknowns, |links| drop(links.remove(place)));
        }
    }

    fn is_supported(&self, candidate: &Candidate) -> bool {
        i64::from(candidate.parts.both()) >= self.limits.min_both
            && i64::from(candidate.parts.neither()) >= self.limits.min_neither
    }
}

fn places(candidate: &Candidate) -> impl Iterator<Item = (usize, usize)> {
    (0..2).flat_map(|side| (0..candidate.sides[side].links.len()).map(move |place| (side, place)))
}

/// The entities on which a literal makes the queries agree, unless it is its side's only one.
fn contribution(candidate: &Candidate, side: usize, place: usize) -> Option<i64> {
    let (chain, other) = (&candidate.sides[side], &candidate.sides[1 - side].truth);
    let [if_false, if_true] = (chain.links.len() > 1).then(|| chain.without(place))?;
    Some(i64::from(match chain.links[place].operator {
        Operator::And => candidate.parts.neither() - Parts::of(&if_true, other).neither(),
        Operator::Or => candidate.parts.both() - Parts::of(&if_false, other).both(),
    }))
}
