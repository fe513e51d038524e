//! Subgroup discovery: the conditions that go with an outcome, as a use of the search.
//!
//! [`outcome`] turns the target into scores, and [`terms`] the other columns into predicates, with
//! [`cuts`] for numbers. [`search`] finds the conditions that pass the tests of [`significance`],
//! and [`select`] lists those that add something to the ones above them, by [`strata`].

mod cuts;
mod outcome;
mod results;
mod search;
mod select;
mod settings;
mod significance;
mod strata;
mod terms;

use std::cmp::Reverse;

use cooccur_patterns::{Control, Counts};
use cooccur_table::{RowSet, Table};
use rayon::prelude::*;

pub use outcome::TargetError;
pub use results::{Effect, Subgroup, Subgroups};
pub use settings::{CheckedTarget, Target};

use outcome::{Aim, Outcome};
use select::Selected;
use significance::Tests;
use terms::Terms;

/// The default length of conditions, unless it would pass [`MOST_WORK`].
const USUAL_LEN: usize = 3;
/// Conditions times rows: about half a minute on one core.
const MOST_WORK: f64 = 1e13;
/// Visiting a condition costs as much as counting this many rows.
const ROWS_PER_VISIT: f64 = 2e4;

impl CheckedTarget {
    /// Finds the subgroups of `table`, on all threads of the current rayon pool. The result does
    /// not depend on their number.
    pub fn mine(&self, table: &Table, control: &Control) -> Result<Subgroups, TargetError> {
        let outcome = Outcome::new(&self.target, table)?;
        let rows = outcome.rows.len();
        let terms = Terms::new(table, outcome.column, &outcome.rows);
        let passes: usize = outcome.searches().map(|aims| 1 + aims[0].planes.len()).sum();
        let work =
            |len| terms.conditions(len) * passes as f64 * (rows as f64 + ROWS_PER_VISIT) / 2.0;
        let affordable = || (1..=USUAL_LEN).rfind(|&len| work(len) <= MOST_WORK).unwrap_or(1);
        let max_len = self.max_len.unwrap_or_else(affordable);
        let tests = Tests::new(self, &terms, max_len, outcome.aims.len());

        let (mut lists, mut significant) = (Vec::new(), 0);
        for aims in outcome.searches() {
            for (aim, candidates) in aims.iter().zip(search::run(&tests, aims, control)?) {
                significant += candidates.len();
                let list = match self.keep_similar {
                    true => select::all(&tests, aim, candidates, self.top),
                    false => select::distinct(&tests, aim, candidates, self.top, control)?,
                };
                lists.push((aim, list));
            }
        }
        let listed = merged(lists, self.top);
        let found =
            listed.par_iter().map(|(aim, it)| subgroup(it, aim, &outcome, &terms)).collect();
        Ok(Subgroups {
            found,
            significant,
            target: table.columns()[outcome.column].name.clone(),
            is_numeric: outcome.numbers.is_some(),
            rows,
            unknown: table.rows() - rows,
            skipped: terms.skipped().to_vec(),
            max_len,
            is_shortened: self.max_len.is_none() && max_len < USUAL_LEN,
            settings: (**self).clone(),
        })
    }
}

/// The `top` best of all lists, each list's together and in its own order.
///
/// A condition and its opposite are equally strong. The rarer outcome then comes first, or else the
/// smaller group.
fn merged(mut lists: Vec<(&Aim, Vec<Selected>)>, top: usize) -> Vec<(&Aim, Selected)> {
    // Single precision hides the rounding that tells such opposites apart.
    let strength = |it: &Selected| (it.strength.max(0.0) as f32).to_bits();
    lists.sort_by_key(|(aim, list)| {
        let frequency = if aim.value.is_some() { aim.all.total } else { 0 };
        (Reverse(list.first().map(strength)), frequency, list.first().map(|it| it.sums.rows))
    });
    let mut taken = vec![0; lists.len()];
    for _ in 0..top {
        let next = |at: usize| Some((Reverse(strength(lists[at].1.get(taken[at])?)), at));
        let Some((_, best)) = (0..lists.len()).filter_map(next).min() else { break };
        taken[best] += 1;
    }
    let lists = lists.into_iter().zip(taken);
    lists
        .flat_map(|((aim, list), len)| list.into_iter().take(len).map(move |it| (aim, it)))
        .collect()
}

fn subgroup(selected: &Selected, aim: &Aim, outcome: &Outcome, terms: &Terms<'_>) -> Subgroup {
    let effect = match (&aim.value, &outcome.numbers) {
        (Some(rhs), _) => {
            let (both, lhs) = (selected.sums.total as u32, selected.sums.rows);
            let counts = Counts { both, lhs, rhs: aim.all.total as u32, rows: aim.all.rows };
            Effect::Rule { rhs: rhs.clone(), counts }
        }
        (None, numbers) => {
            let numbers = numbers.as_deref().expect("an aim without a value is a mean");
            let mean = |rows: &RowSet| {
                let count = rows.count() as f64;
                crate::exact::sum(&Vec::from_iter(rows.iter().map(|row| numbers[row] / count)))
            };
            let rows = terms.rows(&selected.terms);
            Effect::Mean { count: selected.sums.rows, mean: mean(&rows), rest_mean: mean(&!&rows) }
        }
    };
    let lhs = selected.terms.iter().map(|&term| terms.label(term)).collect();
    Subgroup { lhs, effect, p_value: selected.ln_p.exp() }
}
