//! The thresholds and filters.

use cooccur_patterns::{Counts, Pattern, TopBar};

use super::node::Candidate;
use crate::plan::Plan;
use crate::{Condition, Contingency, Focus};

/// Drops the candidates that are of no use to a condition, and so of none to its extensions.
/// Returns false if the condition itself is of none.
pub(super) fn keep_useful(condition: &Condition<'_>, candidates: &mut Vec<Candidate>) -> bool {
    let (plan, settings) = (condition.plan, condition.plan.settings);
    let mut follows = Vec::new();
    if !plan.exclusions.is_empty() {
        if plan.exclusions.is_redundant(&Vec::from_iter(condition.columns())) {
            return false;
        }
        follows = plan.exclusions.closure(condition.columns());
    }
    let [to_extend, for_focus] = plan.least_shares();
    let (rounding, rows) = (plan.rounding(condition.len() + 1), plan.rows as f64);
    candidates.retain_mut(|it| {
        let reaches = |share| {
            rounding.reaches(share, [it.sum, rows], || [condition.exact_sum(&[it.rank]), rows])
        };
        (it.extends, it.is_focus) =
            (it.extends && reaches(to_extend), it.is_focus && reaches(for_focus));
        (it.extends || it.is_focus)
            && follows.iter().all(|&known| known != plan.predicate(it.rank).column)
    });
    drop_hopeless_foci(condition, candidates);
    if let Some(is_promising) = plan.is_promising
        && condition.len() + 1 < settings.conditions.max_len
    {
        candidates.retain(|it| is_promising(condition.ranks, it.rank, [it.sum, it.outcome]));
    }
    !settings.filter_empty_foci || candidates.iter().any(|candidate| candidate.is_focus)
}

/// Drops the foci with which neither a condition nor any extension can give a top rule.
///
/// An extension only loses rows. At best it loses just those without the focus, and no measure of
/// a rule is then greater, but for coverage, which is greatest if it loses none.
fn drop_hopeless_foci(condition: &Condition<'_>, candidates: &mut [Candidate]) {
    let plan = condition.plan;
    let Some(could_be_kept) = plan.bar.as_ref().and_then(TopBar::test) else { return };
    let (rows, unit) = (plan.rows as u32, plan.unit());
    for it in candidates.iter_mut().filter(|candidate| candidate.is_focus) {
        let now = Counts::of_sums([it.sum, condition.sum, plan.predicate(it.rank).sum], rows, unit);
        // A rule that holds in no row has most measures undefined, and so one row does better.
        let best = [now.both, now.both.max(1).min(now.lhs), now.lhs];
        it.is_focus = best.into_iter().any(|lhs| {
            could_be_kept(&Pattern {
                lhs: &[],
                rhs: &[],
                counts: Counts { lhs, ..now },
                evidence: None,
            })
        });
    }
}

/// Whether a frequent condition is to be reported, and if so with which `foci`.
pub(super) fn passes<'a>(
    plan: &Plan<'a>,
    condition: &mut Condition<'_>,
    candidates: &[Candidate],
    totals: &[f64],
    foci: &mut Vec<Focus<'a>>,
) -> bool {
    let (settings, conditions) = (plan.settings, &plan.settings.conditions);
    let (rounding, rows) = (plan.rounding(condition.len() + 1), plan.rows as f64);
    let most = conditions.max_support * rows;
    let exact = || [most, condition.exact_sum(&[])];
    if condition.len() < conditions.min_len
        || (most < rows && !rounding.reaches(1.0, [most, condition.sum], exact))
    {
        return false;
    }
    // A sum within its own error says nothing about the shares of it.
    let is_negligible = condition.sum < rounding.error;
    if is_negligible {
        condition.sum = condition.exact_sum(&[]);
    }

    foci.clear();
    let sum = condition.sum;
    let passed_over = candidates.partition_point(|it| Some(&it.rank) < condition.ranks.last());
    let (earlier, later) = candidates.split_at(passed_over);
    for it in later.iter().chain(earlier).filter(|candidate| candidate.is_focus) {
        let mut pp =
            if is_negligible && sum > 0.0 { condition.exact_sum(&[it.rank]) } else { it.sum };
        let share = settings.min_conditional_focus_support;
        let is_kept = sum == 0.0
            || rounding.reaches(share, [pp, sum], || {
                let [part, whole] = [condition.exact_sum(&[it.rank]), condition.exact_sum(&[])];
                pp = sum * (part / whole);
                [part, whole]
            });
        if is_kept {
            let (predicate, total) = (plan.predicate(it.rank), totals[it.rank as usize]);
            let pp = pp.min(sum).min(total);
            let nn = (rows - sum - total + pp).max(0.0);
            let counts = Contingency { pp, pn: sum - pp, np: total - pp, nn };
            foci.push(Focus { column: predicate.column, name: predicate.name, counts });
        }
    }
    !settings.filter_empty_foci || !foci.is_empty()
}
