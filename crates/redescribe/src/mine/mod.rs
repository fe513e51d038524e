//! ReReMi's greedy search.
//!
//! [`pairs`] finds the pairs of literals to start from, [`grow`] adds one literal at a time,
//! [`refine`] chooses the literals of the best again, and [`select`] makes the list. [`merit`]
//! keeps each step from fitting chance, and [`permute`] tests the list against it.

mod candidate;
mod grid;
mod grow;
mod interval;
mod merit;
mod pairs;
mod permute;
mod refine;
mod select;
mod settings;
mod slot;
mod tally;
mod variable;

use std::sync::Arc;

use cooccur_patterns::{Control, Stopped};
use rayon::prelude::*;
pub use settings::{Amount, CheckedRedescribe, Redescribe, RedescribeError};

use self::candidate::{Candidate, Form, Link};
use self::grow::Admit;
use self::merit::Likelihoods;
use self::tally::Goal;
use self::variable::{Term, Variable};
use crate::parts::Ratio;
use crate::{MinedRedescriptions, Operator, Parts, Redescription, Unknowns, Views};

impl CheckedRedescribe {
    /// Finds redescriptions, the most accurate first, on all threads of the current rayon pool.
    /// The result does not depend on their number.
    pub fn mine(&self, views: &Views, control: &Control) -> Result<MinedRedescriptions, Stopped> {
        let miner = Miner::new(self.settings(), views, control);
        let mut found = miner.run()?;
        let met = found.len();
        let is_tested = !miner.search.scoring.siren && miner.search.permutations > 0;
        let permutations = if is_tested { miner.drop_chance(&mut found)? } else { 0 };
        control.allow(found.len() as u64)?;
        let found: Vec<_> = found.par_iter().map(|candidate| miner.finish(candidate)).collect();
        Ok(MinedRedescriptions { by_chance: met - found.len(), permutations, found })
    }
}

/// Some candidates for each start.
type Lists = Vec<Vec<Candidate>>;

/// What the stages share.
struct Miner<'a> {
    search: &'a Redescribe,
    views: &'a Views,
    control: &'a Control,
    /// The enabled variables, in order.
    variables: [Vec<Variable<'a>>; 2],
    unknowns: Unknowns,
    /// The support limits, with no bar.
    limits: Goal,
    min_contribution: i64,
    likelihoods: Likelihoods,
    is_permuted: bool,
}

impl<'a> Miner<'a> {
    fn new(search: &'a Redescribe, views: &'a Views, control: &'a Control) -> Self {
        let variables = [0, 1].map(|side| {
            let columns = views.table(side).columns().par_iter().enumerate();
            let enabled = columns.filter(|&(number, _)| views.enabled(side)[number]);
            let may_negate = |kind| search.negate[side].contains(&kind);
            enabled.map(|(at, it)| Variable::new(at, it, may_negate(it.values.kind()))).collect()
        });
        let [min_both, min_neither, min_contribution] =
            [search.min_in, search.min_out, search.min_contribution]
                .map(|it| it.of(views.rows()).into());
        let limits = Goal { bar: Ratio::ZERO, min_both, min_neither };
        let unknowns = search.scoring.unknowns;
        let likelihoods = Likelihoods::up_to(views.rows());
        Self {
            search,
            views,
            control,
            variables,
            unknowns,
            limits,
            min_contribution,
            likelihoods,
            is_permuted: false,
        }
    }

    /// The whole search, but for its test against chance.
    fn run(&self) -> Result<Vec<Candidate>, Stopped> {
        let beams = self.starts()?.into_iter().map(|start| vec![start]).collect();
        let mut met = self.grow(beams, Admit::Related)?;
        if self.search.refine {
            self.refine(&mut met)?;
        }
        self.select(&met)
    }

    /// Runs one stage on all threads, each with its own scratch memory.
    fn stage<T: Sync, R: Send>(
        &self,
        name: &'static str,
        tasks: &[T],
        work: impl Fn(&T, &mut slot::Scratch) -> R + Sync,
    ) -> Result<Vec<R>, Stopped> {
        self.control.begin(
            if self.is_permuted { "searching permuted rows" } else { name },
            tasks.len() as u64,
        );
        let run = |scratch: &mut slot::Scratch, task| {
            self.control.check()?;
            let result = work(task, scratch);
            self.control.advance(1);
            Ok(result)
        };
        tasks.par_iter().with_max_len(8).map_init(Default::default, run).collect()
    }

    fn variable(&self, side: usize, number: usize) -> Option<&Variable<'a>> {
        let variables = &self.variables[side];
        variables.binary_search_by_key(&number, |it| it.number).ok().map(|at| &variables[at])
    }

    fn variable_of(&self, side: usize, term: &Term) -> &Variable<'a> {
        self.variable(side, term.variable).expect("terms are on enabled variables")
    }

    /// The variables that one side of a candidate could still take.
    fn unused(&self, candidate: &Candidate, side: usize) -> impl Iterator<Item = &Variable<'a>> {
        let (own, other) = (&candidate.sides[side], &candidate.sides[1 - side]);
        let is_used = |number| own.has(number) || (self.views.is_one_table() && other.has(number));
        self.variables[side].iter().filter(move |variable| !is_used(variable.number))
    }

    fn link(&self, side: usize, operator: Operator, term: Term) -> Link {
        Link { operator, truth: Arc::new(self.variable_of(side, &term).truth(&term)), term }
    }

    /// What a literal must achieve that `operator` joins to a redescription with these `parts`.
    fn goal(&self, bar: Ratio, operator: Operator, parts: &Parts) -> Goal {
        let mut goal = Goal { bar, ..self.limits };
        let (limit, now) = match operator {
            Operator::And => (&mut goal.min_neither, parts.neither()),
            Operator::Or => (&mut goal.min_both, parts.both()),
        };
        *limit = (i64::from(now) + self.min_contribution).max(*limit);
        goal
    }

    fn is_significant(&self, candidate: &Candidate) -> bool {
        let scoring = self.search.scoring;
        let by_literals = || candidate.sides.iter().map(|chain| chain.chance(scoring)).product();
        candidate.parts.p_value(scoring, by_literals) <= self.search.max_p
    }

    /// What makes two candidates the same. Within one table, the sides can swap.
    fn identity(&self, candidate: &Candidate) -> [Form; 2] {
        let mut forms = candidate.sides.each_ref().map(|chain| chain.form());
        if self.views.is_one_table() {
            forms.sort_unstable();
        }
        forms
    }

    fn finish(&self, candidate: &Candidate) -> Redescription {
        let query =
            |side: usize| candidate.sides[side].query(|it| self.variable_of(side, it).literal(it));
        Redescription::new([query(0), query(1)], self.views, self.search.scoring)
            .expect("mined literals fit their variables")
    }
}
