//! Fitting each literal again, given all the others.
//!
//! A greedy search sets a literal's bounds before it knows the literals that follow. Once it does,
//! other bounds are often better, and some literals are no longer needed.

use super::Miner;
use super::candidate::Candidate;
use super::slot::{Scratch, Slot};
use super::tally::Goal;
use super::variable::Choice;
use crate::{Operator, Parts};

impl Miner<'_> {
    /// Changes one literal at a time, as long as that gives a more accurate result that is `fine`.
    pub(super) fn refit(
        &self,
        mut best: Candidate,
        scratch: &mut Scratch,
        fine: impl Fn(&Candidate) -> bool,
    ) -> Candidate {
        let (mut next, mut unchanged) = (0, 0);
        loop {
            let places: Vec<(usize, usize)> = places(&best).collect();
            if unchanged >= places.len() {
                return best;
            }
            let (side, place) = places[next % places.len()];
            let better = self.refit_one(&best, side, place, scratch).map(|it| self.pruned(it));
            match better
                .filter(|it| it.accuracy > best.accuracy && self.is_supported(it) && fine(it))
            {
                Some(better) => (best, unchanged) = (better, 0),
                None => unchanged += 1,
            }
            next += 1;
        }
    }

    fn refit_one(
        &self,
        now: &Candidate,
        side: usize,
        place: usize,
        scratch: &mut Scratch,
    ) -> Option<Candidate> {
        let (chain, other) = (&now.sides[side], &now.sides[1 - side].truth);
        let link = Some(&chain.links[place]).filter(|link| link.term.choice != Choice::True)?;
        let [if_false, if_true] = chain.without(place);
        let slot = Slot::new(&if_false, &if_true, other, self.unknowns);
        let goal = Goal { bar: now.accuracy, ..self.limits };
        let variable = self.variable_of(side, &link.term);
        let fit = slot.fit(variable, goal, self.search.category_sets, scratch)?;
        let link = self.link(side, link.operator, fit.term);
        Some(now.with(side, self.unknowns, |links| links[place] = link))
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
