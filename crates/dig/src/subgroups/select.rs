//! From thousands of significant conditions to the few that are worth reading.
//!
//! This is forward selection. The next result is the condition that adds most to those above it,
//! with its cuts tuned, and the list ends when none adds anything significant. What a condition
//! adds seldom grows along the list, so only those that might still be best are measured again.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use cooccur_patterns::{Control, Stopped};
use cooccur_table::RowSet;
use rayon::prelude::*;

use super::outcome::{Aim, Sums};
use super::search::Candidate;
use super::significance::{Tests, ln_normal_tail};
use super::strata::{Contrast, Strata, strength};
use super::terms::{TermId, Test};

/// Only so many of the strongest candidates take part.
const MOST_CANDIDATES: usize = 1 << 16;
/// The candidates that are measured again together. It is fixed, so that threads change nothing.
const BATCH: usize = 64;
/// The candidates whose cuts are tuned for each place in the list.
const FINALISTS: usize = 4;
/// Two conditions are near-copies if their rows have a higher Jaccard coefficient.
const MOST_OVERLAP: f64 = 0.75;
/// Less leverage than this is the rounding of none.
const LEAST_LEVERAGE: f64 = 0.25;

/// A result.
pub(super) struct Selected {
    pub terms: Vec<TermId>,
    pub sums: Sums,
    /// The logarithm of its corrected p-value.
    pub ln_p: f64,
    /// What it adds to the results above it.
    pub strength: f64,
}

impl Selected {
    fn new(tests: &Tests<'_>, aim: &Aim, Candidate { terms, strength }: Candidate) -> Self {
        // Only rounding, right at the level, can fail a candidate here.
        let ln_p = tests.corrected(aim, &terms).unwrap_or(tests.ln_threshold(0.0));
        Self { sums: aim.sums(&tests.terms.rows(&terms)), terms, ln_p, strength }
    }
}

/// The first `top` candidates as they are.
pub(super) fn all(
    tests: &Tests<'_>,
    aim: &Aim,
    candidates: Vec<Candidate>,
    top: usize,
) -> Vec<Selected> {
    candidates.into_par_iter().take(top).map(|it| Selected::new(tests, aim, it)).collect()
}

/// Up to `top` results, each of which adds something to those before it.
pub(super) fn distinct(
    tests: &Tests<'_>,
    aim: &Aim,
    candidates: Vec<Candidate>,
    top: usize,
    control: &Control,
) -> Result<Vec<Selected>, Stopped> {
    let waiting = candidates.into_iter().take(MOST_CANDIDATES);
    let mut queue =
        BinaryHeap::from_iter(waiting.map(|candidate| Waiting { candidate, listed: 0 }));
    let mut list = List { tests, aim, strata: Strata::new(aim), rows: Vec::new() };
    let mut selected = Vec::new();
    control.begin("choosing results", top as u64);
    while selected.len() < top {
        let finalists = list.finalists(&mut queue, control)?;
        let listed = selected.len();
        let tuned =
            finalists.into_par_iter().map(|it| Waiting { candidate: list.tuned(it), listed });
        let mut tuned: Vec<Waiting> = tuned.collect();
        tuned.sort_unstable();
        let Some(Waiting { candidate: best, .. }) = tuned.pop() else { break };
        queue.extend(tuned);
        list.push(tests.terms.rows(&best.terms));
        control.advance(1);
        // With other cuts, the same columns may still add something.
        let again = list.tuned(Candidate { strength: f64::NEG_INFINITY, ..best.clone() });
        queue.extend(
            (again.terms != best.terms).then_some(Waiting { candidate: again, listed: listed + 1 }),
        );
        selected.push(Selected::new(tests, aim, best));
    }
    Ok(selected)
}

/// A candidate, whose strength was measured when so many results were `listed`.
struct Waiting {
    candidate: Candidate,
    listed: usize,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        let (own, other) = (&self.candidate, &other.candidate);
        own.strength.total_cmp(&other.strength).then_with(|| other.terms.cmp(&own.terms))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting {}

/// The results so far.
struct List<'a> {
    tests: &'a Tests<'a>,
    aim: &'a Aim,
    strata: Strata<'a>,
    /// The rows of each result, and their number.
    rows: Vec<(RowSet, usize)>,
}

impl List<'_> {
    fn push(&mut self, rows: RowSet) {
        self.strata.split(&rows);
        let count = rows.count();
        self.rows.push((rows, count));
    }

    /// Takes the strongest few from the `queue`, and drops on the way those that add nothing.
    fn finalists(
        &self,
        queue: &mut BinaryHeap<Waiting>,
        control: &Control,
    ) -> Result<Vec<Candidate>, Stopped> {
        let (listed, mut finalists) = (self.rows.len(), Vec::new());
        while finalists.len() < FINALISTS
            && let Some(first) = queue.pop()
        {
            control.check()?;
            if first.listed == listed {
                finalists.push(first.candidate);
                continue;
            }
            let batch = Vec::from_iter(
                [first].into_iter().chain(std::iter::from_fn(|| queue.pop())).take(BATCH),
            );
            let measured = batch.into_par_iter().with_min_len(8).filter_map(|it| {
                let candidate = if it.listed == listed {
                    it.candidate
                } else {
                    self.measured(it.candidate.terms)?
                };
                Some(Waiting { candidate, listed })
            });
            queue.extend(measured.collect::<Vec<_>>());
        }
        Ok(finalists)
    }

    /// A condition with its strength beside the results so far, unless it adds nothing to them.
    fn measured(&self, terms: Vec<TermId>) -> Option<Candidate> {
        let rows = self.tests.terms.rows(&terms);
        let Contrast { excess, leverage, variance } = self.strata.contrast(&rows);
        let (ln_share, count) = (self.tests.ln_share(&terms), rows.count());
        let is_significant = || {
            let ln_p = ln_normal_tail(excess * excess / variance);
            self.rows.is_empty() || (variance > 0.0 && ln_p <= self.tests.ln_threshold(ln_share))
        };
        let is_copied = |(other, other_count): &(RowSet, usize)| {
            let shared = rows.count_both(other);
            shared as f64 > MOST_OVERLAP * (count + other_count - shared) as f64
        };
        let adds = excess > 0.0 && leverage > LEAST_LEVERAGE && is_significant();
        let strength = strength(self.aim, excess, leverage, terms.len(), ln_share);
        (adds && !self.rows.iter().any(is_copied)).then_some(Candidate { terms, strength })
    }

    /// Moves or adds one bound at a time, as long as that gives a stronger significant condition.
    fn tuned(&self, mut best: Candidate) -> Candidate {
        let all = self.tests.terms;
        let mut families = Vec::new();
        for (ids, _) in best.terms.iter().filter_map(|&id| all.scale(all.get(id).variable)) {
            let bounds = ids.filter(|&id| all.get(id).test != Test::Missing);
            families.extend(bounds.filter(|&id| all.get(id).family == id));
        }
        families.dedup();
        let mut settled = 0;
        for &family in families.iter().cycle() {
            let better = (self.with_best_cut(&best, family))
                .and_then(|terms| self.measured(terms))
                .filter(|it| it.strength > best.strength)
                .filter(|it| self.tests.corrected(self.aim, &it.terms).is_some());
            (best, settled) = better.map_or((best, settled + 1), |better| (better, 1));
            if settled >= families.len() {
                break;
            }
        }
        best
    }

    /// The condition with the strongest bound of one `family`, if that beats what it has.
    fn with_best_cut(&self, now: &Candidate, family: TermId) -> Option<Vec<TermId>> {
        let all = self.tests.terms;
        let (ids, order) = all.scale(all.get(family).variable)?;
        let mut terms =
            Vec::from_iter(now.terms.iter().copied().filter(|&id| all.get(id).family != family));
        let others = all.rows(&terms);
        terms.push(family);
        let ln_others = self.tests.ln_share(&terms) - all.get(family).ln_share;
        terms.pop();

        let (mut growing, mut passed, mut inside) = (self.strata.growing(), 0, Vec::new());
        let (mut bar, mut best) = (now.strength, None);
        for id in (family..ids.end).take_while(|&id| all.get(id).family == family) {
            let gained = match all.get(id).test {
                Test::Above(cut) => &order[cut.below..order.len() - passed],
                Test::AtMost(cut) => &order[passed..cut.below],
                _ => unreachable!("a family of bounds"),
            };
            passed += gained.len();
            // Whether a row is inside is hard to predict, so each is written and perhaps overwritten.
            inside.resize(inside.len().max(gained.len()), 0);
            let mut len = 0;
            for &row in gained {
                inside[len] = row;
                len += usize::from(others.contains(row as usize));
            }
            inside[..len].iter().for_each(|&row| growing.add(row as usize));
            let (excess, leverage) = (growing.excess, growing.leverage);
            let ln_share = ln_others + all.get(id).ln_share;
            let strength = strength(self.aim, excess, leverage, terms.len() + 1, ln_share);
            if excess > 0.0 && leverage > LEAST_LEVERAGE && strength > bar {
                (bar, best) = (strength, Some(id));
            }
        }
        terms.push(best.filter(|id| !now.terms.contains(id))?);
        terms.sort_unstable();
        Some(terms)
    }
}
