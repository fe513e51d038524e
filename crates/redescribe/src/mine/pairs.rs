//! The pairs of literals from which the search starts.

use cooccur_patterns::Stopped;

use super::Miner;
use super::candidate::{Candidate, Chain};
use super::slot::{Scratch, Slot};
use super::variable::{Choice, Domain, Term, Variable};
use crate::Operator;
use crate::parts::Ratio;

struct Pair {
    terms: [Term; 2],
    accuracy: Ratio,
    /// The higher, the more promising.
    promise: f64,
}

impl Pair {
    fn variables(&self) -> [usize; 2] {
        self.terms.each_ref().map(|term| term.variable)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let mut sides = self.terms.iter().zip(&other.terms);
        sides.any(|(a, b)| a.negated == b.negated && a.choice.overlaps(&b.choice))
    }
}

enum Task<'a> {
    /// A Boolean or categorical literal of one side, to be paired with each variable of the other.
    Anchor(usize, Term),
    /// A numeric variable of the left side, to be paired with each numeric one of the right.
    Numeric(&'a Variable<'a>),
}

impl Miner<'_> {
    /// The most promising pairs, spread over many variables.
    pub(super) fn starts(&self) -> Result<Vec<Candidate>, Stopped> {
        let found = self.stage("pairing variables", &self.tasks(), |task, scratch| match task {
            Task::Anchor(side, term) => self.anchored_pairs(*side, term, scratch),
            Task::Numeric(left) => self.numeric_pairs(left, scratch),
        })?;
        let mut pairs: Vec<Pair> = found.into_iter().flatten().collect();
        pairs.retain(|pair| pair.accuracy.value() >= self.search.min_pair_accuracy);
        let pairs = self.spread(distinct(pairs));
        let first = pairs.into_iter().take(self.search.max_inits.unwrap_or(usize::MAX));
        Ok(first.map(|pair| self.candidate(pair.terms)).collect())
    }

    fn tasks(&self) -> Vec<Task<'_>> {
        let mut tasks = Vec::new();
        for (side, variables) in self.variables.iter().enumerate() {
            for variable in variables {
                let anchor = |choice, negated| Task::Anchor(side, variable.term(choice, negated));
                match variable.domain {
                    Domain::Numeric(_) => {
                        tasks.extend((side == 0).then_some(Task::Numeric(variable)));
                    }
                    Domain::Boolean(_) => {
                        tasks.extend(variable.signs.iter().map(|&sign| anchor(Choice::True, sign)));
                    }
                    Domain::Categorical(_) => {
                        for (bin, size) in (0..).zip(variable.sizes()) {
                            let least = |sign| {
                                if sign { self.limits.min_neither } else { self.limits.min_both }
                            };
                            let signs =
                                variable.signs.iter().filter(|&&it| size as i64 >= least(it));
                            tasks.extend(signs.map(|&sign| anchor(Choice::Among(vec![bin]), sign)));
                        }
                    }
                }
            }
        }
        tasks
    }

    /// Within one table, a variable is not paired with itself, nor two of them both ways round.
    fn may_pair(&self, [left, right]: [usize; 2]) -> bool {
        let is_mirrored = || self.variable(0, right).is_some() && self.variable(1, left).is_some();
        !self.views.is_one_table() || left < right || (left > right && !is_mirrored())
    }

    fn anchored_pairs(&self, side: usize, anchor: &Term, scratch: &mut Scratch) -> Vec<Pair> {
        let truth = self.variable_of(side, anchor).truth(anchor);
        let slot = Slot::alone(&truth, self.unknowns);
        let pair = |partner: &Variable<'_>| {
            // The left side's anchors have met the right side's Booleans and single categories.
            let has_sets =
                self.search.category_sets && matches!(partner.domain, Domain::Categorical(_));
            let is_new = side == 0 || partner.is_numeric() || has_sets;
            let mut variables = [anchor.variable, partner.number];
            variables.swap(0, side);
            if !(is_new && self.may_pair(variables)) {
                return None;
            }
            let mut goal = self.limits;
            if !self.search.scoring.siren {
                // An interval that also takes in most of the anchor's opposite says nothing.
                let opposite = truth.no().count_both(&partner.known) as i64;
                goal.min_neither = goal.min_neither.max(opposite / 2);
            }
            let fit = slot.fit(partner, goal, self.search.category_sets, scratch)?;
            let mut terms = [anchor.clone(), fit.term];
            terms.swap(0, side);
            Some(self.pair(terms, fit.accuracy))
        };
        self.variables[1 - side].iter().filter_map(pair).collect()
    }

    fn numeric_pairs(&self, left: &Variable<'_>, scratch: &mut Scratch) -> Vec<Pair> {
        let partners = self.variables[1].iter().take_while(|_| self.control.check().is_ok());
        let partners =
            partners.filter(|it| it.is_numeric() && self.may_pair([left.number, it.number]));
        let pair = |right| {
            let on_grid = self.candidate(match self.search.scoring.siren {
                true => self.interval_pair([left, right], scratch)?,
                false => self.associated_pair([left, right])?,
            });
            let best = self.refit(on_grid, scratch, |_| true);
            let terms = best.sides.each_ref().map(|chain| chain.links[0].term.clone());
            Some(self.pair(terms, best.accuracy))
        };
        partners.filter_map(pair).collect()
    }

    fn pair(&self, terms: [Term; 2], accuracy: Ratio) -> Pair {
        let promise = match self.search.scoring.siren {
            true => accuracy.value(),
            false => self.merit(&self.candidate(terms.clone())),
        };
        Pair { terms, accuracy, promise }
    }

    /// Orders by the worse of a pair's ranks among those with its left and its right variable.
    fn spread(&self, mut pairs: Vec<Pair>) -> Vec<Pair> {
        pairs.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        let mut seen = [0, 1].map(|side| vec![0; self.views.table(side).columns().len()]);
        let mut rank = |side: usize, pair: &Pair| {
            let count = &mut seen[side][pair.terms[side].variable];
            std::mem::replace(count, *count + 1)
        };
        let mut ranked =
            Vec::from_iter(pairs.into_iter().map(|it| (rank(0, &it).max(rank(1, &it)), it)));
        ranked.sort_by_key(|&(rank, _): &(usize, _)| rank);
        ranked.into_iter().map(|(_, pair)| pair).collect()
    }

    fn candidate(&self, [left, right]: [Term; 2]) -> Candidate {
        let chain = |side, term| Chain::new(vec![self.link(side, Operator::And, term)]);
        Candidate::new([chain(0, left), chain(1, right)], self.unknowns)
    }
}

/// Of the pairs on the same two variables, those that do not overlap a more promising one.
fn distinct(mut pairs: Vec<Pair>) -> Vec<Pair> {
    pairs.sort_by(|a, b| a.variables().cmp(&b.variables()).then(b.promise.total_cmp(&a.promise)));
    let mut kept: Vec<Pair> = Vec::new();
    for pair in pairs {
        let mut rivals = kept.iter().rev().take_while(|it| it.variables() == pair.variables());
        if !rivals.any(|rival| rival.overlaps(&pair)) {
            kept.push(pair);
        }
    }
    kept
}
