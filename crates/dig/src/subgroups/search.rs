//! Finding the significant conditions among those with coarse cuts.
//!
//! A first walk records the sums of all conditions that can be a part of another. The second walk
//! then tests each condition by looking up its parts, and touches no row for that.

use std::convert::Infallible;

use cooccur_patterns::ordered::Outlet;
use cooccur_patterns::{Control, Stopped};
use cooccur_table::{Column, Table, TruthValues, Values};
use hashbrown::HashMap;
use rayon::prelude::*;

use super::Target;
use super::outcome::{Aim, Sums};
use super::significance::Tests;
use super::strata::strength;
use super::terms::{FEWEST_ROWS, TermId};
use crate::collect::collect;
use crate::plan::{Plan, Rank};
use crate::{Condition, Conditions, Dig, Disjoint, walk};

/// A significant condition.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// Ascending.
    pub terms: Vec<TermId>,
    pub strength: f64,
}

/// The significant conditions of each of `aims`, the strongest first. Of those that differ only in
/// their cuts, there is the strongest.
///
/// A second aim must be the opposite of the first.
pub(super) fn run(
    tests: &Tests<'_>,
    aims: &[Aim],
    control: &Control,
) -> Result<Vec<Vec<Candidate>>, Stopped> {
    let coarse = Vec::from_iter(tests.terms.coarse());
    if coarse.is_empty() {
        return Ok(vec![Vec::new(); aims.len()]);
    }
    let predicate = |&id: &TermId| {
        let holds = TruthValues::certain(tests.terms.rows_of(id).clone());
        Column::new(id.to_string(), Values::Boolean(holds))
    };
    let table = Table::new(coarse.par_iter().map(predicate).collect()).expect("ids are distinct");
    let families = coarse.iter().map(|&id| tests.terms.get(id).family.to_string()).collect();
    let fewest = f64::from(tests.min_count).max(FEWEST_ROWS as f64);
    let conditions = Conditions::default()
        .disjoint(Disjoint::Groups(families))
        .min_support((fewest / table.rows() as f64).min(1.0));
    let [shorter, all] =
        [1, 0].map(|less| Dig::new(conditions.clone().max_len(tests.max_len - less)));
    let plan = Plan::new(&all, &table).expect("the predicates are Boolean");
    let plan = Plan { outcome: &aims[0].planes, ..plan };
    let [shorter, all] = [&shorter, &all].map(|settings| plan.rarest_first(settings));

    let parts = collect(&shorter, control, |part, _, found| {
        let scatter = if aims[0].value.is_some() { 0.0 } else { aims[0].scatter_in(part.rows()) };
        found.push((key(part.ranks.iter().copied()), (sums(part), scatter)));
        Ok::<_, Infallible>(1)
    })?;
    let by_rank = all.predicates.iter().map(|it| coarse[it.column]).collect();
    let tester = Tester { tests, aims, by_rank, parts: parts.found.into_iter().collect() };
    let is_promising = |ranks: &[Rank], next, sums| tester.is_promising(ranks, next, sums);
    let all = Plan { is_promising: aims[0].value.as_ref().map(|_| &is_promising as _), ..all };
    let mut best = Strongest { by_family: HashMap::new(), control };
    // The limit is on the conditions that are held, and not on all their cuts.
    walk::run(&all, &mut best, &control.clone().max_results(None), |condition, _, emitter| {
        if let Some(passed) = tester.test(condition) {
            emitter.fill(|batch: &mut Vec<Passed>| {
                batch.push(passed);
                1
            })?;
        }
        Ok(0)
    })
    .map_err(|stopped| if let Stopped::Sink(full) = stopped { full } else { Stopped::Cancelled })?;

    let mut passed = Vec::from_iter(best.by_family.into_values());
    passed.par_sort_unstable_by(|a, b| b.strength.total_cmp(&a.strength).then(a.ids.cmp(&b.ids)));
    let of_aim = |(at, aim): (usize, &Aim)| {
        let own = passed.par_iter().filter(|it| it.aim == at && control.check().is_ok());
        let own =
            own.map(|it| Candidate { terms: it.ids[..it.len].to_vec(), strength: it.strength });
        own.filter(|it| aim.value.is_some() || tests.corrected(aim, &it.terms).is_some()).collect()
    };
    let candidates = aims.iter().enumerate().map(of_aim).collect();
    control.check().map(|()| candidates)
}

fn sums(condition: &Condition<'_>) -> Sums {
    Sums { rows: condition.sum as u32, total: condition.outcome as u64 }
}

/// A few numbers below 2²⁵ as one.
#[inline]
fn key(numbers: impl Iterator<Item = u32>) -> u128 {
    numbers.fold(0, |key, number| key << 25 | u128::from(number + 1))
}

/// A condition that has passed for one aim.
struct Passed {
    aim: usize,
    ids: [TermId; Target::LONGEST],
    len: usize,
    family: u128,
    strength: f64,
}

struct Tester<'a> {
    tests: &'a Tests<'a>,
    aims: &'a [Aim],
    by_rank: Vec<TermId>,
    /// The sums and the scatter for the first aim, by the key of the ranks.
    parts: HashMap<u128, (Sums, f64)>,
}

impl Tester<'_> {
    fn is_promising(&self, ranks: &[Rank], next: Rank, [rows, hits]: [f64; 2]) -> bool {
        let ids = || ranks.iter().chain([&next]).map(|&rank| self.by_rank[rank as usize]);
        let mut aims = self.aims.iter().zip([hits, rows - hits]);
        aims.any(|(aim, hits)| self.tests.could_pass(aim, hits as u64, ids()))
    }

    #[inline]
    fn test(&self, condition: &Condition<'_>) -> Option<Passed> {
        let (tests, ranks, own) = (self.tests, condition.ranks, sums(condition));
        let excess = |part: Sums| {
            own.total as f64 * f64::from(part.rows) - part.total as f64 * f64::from(own.rows)
        };
        let is_opposite = excess(self.aims[0].all) <= 0.0;
        let aim = self.aims.get(usize::from(is_opposite)).filter(|_| !ranks.is_empty())?;
        let for_aim = |Sums { rows, total }| match is_opposite {
            true => Sums { rows, total: u64::from(rows) * u64::from(aim.top_score) - total },
            false => Sums { rows, total },
        };
        let mut all_ids = [0; Target::LONGEST];
        all_ids.iter_mut().zip(ranks).for_each(|(id, &rank)| *id = self.by_rank[rank as usize]);
        let ids = &mut all_ids[..ranks.len()];
        let ln_share = tests.ln_share(ids);
        let threshold = tests.ln_threshold(ln_share);
        let beats = |members: u32| {
            let part = (0..ranks.len()).filter(|at| members >> at & 1 == 1).map(|at| ranks[at]);
            let (part, scatter) = self.parts[&key(part)];
            tests.ln_p_from_sums(aim, for_aim(own), for_aim(part), scatter) <= threshold
        };
        // The first part tried lacks the most frequent predicate, and so is likeliest to do as well.
        let whole = (1_u32 << ranks.len()) - 1;
        let mut parts =
            [whole >> 1].into_iter().chain((0..whole).rev().filter(|&it| it != whole >> 1));
        if !(tests.admits(aim, for_aim(own)) && parts.all(beats)) {
            return None;
        }
        ids.sort_unstable();
        let (rows, all) = (f64::from(own.rows), f64::from(aim.all.rows));
        Some(Passed {
            aim: is_opposite.into(),
            family: key(ids.iter().map(|&id| tests.terms.get(id).family)),
            strength: strength(
                aim,
                excess(self.aims[0].all) / all,
                rows * (all - rows) / all,
                ranks.len(),
                ln_share,
            ),
            ids: all_ids,
            len: ranks.len(),
        })
    }
}

/// Keeps the strongest cuts of each condition, and of equally strong ones the first.
struct Strongest<'a> {
    by_family: HashMap<(usize, u128), Passed>,
    control: &'a Control,
}

impl Outlet for Strongest<'_> {
    type Batch = Vec<Passed>;
    type Error = Stopped;

    fn batches<'a>(&self) -> Box<dyn Fn() -> Vec<Passed> + Sync + 'a>
    where
        Self: 'a,
    {
        Box::new(Vec::new)
    }

    fn bytes(batch: &Vec<Passed>) -> usize {
        size_of_val(batch.as_slice())
    }

    fn accept(&mut self, batch: &mut Vec<Passed>) -> Result<(), Stopped> {
        for passed in batch.drain(..) {
            let family = (passed.aim, passed.family);
            if self.by_family.get(&family).is_none_or(|held| held.strength < passed.strength) {
                self.by_family.insert(family, passed);
            }
        }
        self.control.allow(self.by_family.len() as u64)
    }
}
