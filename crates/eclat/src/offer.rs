//! Reporting those members of a family that meet the lengths and the constraints.

use cooccur_patterns::ordered::Halt;
use cooccur_patterns::{Constraints, Family, Pattern, Sink};
use cooccur_transactions::Item;

use crate::plan::Plan;
use crate::task::Emitter;

/// Reports the patterns made of `base` and any `optional` items on its left that are admitted.
#[inline(always)]
pub(crate) fn offer<S: Sink>(
    plan: &Plan<'_>,
    base: Pattern<'_>,
    optional: &[Item],
    emitter: &mut Emitter<'_, '_, S>,
) -> Result<(), Halt> {
    let Some(most) = plan.max_len.checked_sub(base.length()) else { return Ok(()) };
    let fewest = plan.min_len.saturating_sub(base.length()).max(base.lhs.is_empty().into());
    if fewest > most.min(optional.len()) {
        return Ok(());
    }
    match plan.constraints {
        Some(given) if !is_met(given, base, &[]) => {
            offer_by_cases(plan, given, base, optional, emitter)
        }
        _ => emitter.push(&Family { base, optional, fewest, most }),
    }
}

/// Splits the family on the required items: those members with one, then those without it.
#[inline(never)]
fn offer_by_cases<S: Sink>(
    plan: &Plan<'_>,
    constraints: &Constraints,
    base: Pattern<'_>,
    optional: &[Item],
    emitter: &mut Emitter<'_, '_, S>,
) -> Result<(), Halt> {
    let (mut lhs, mut optional) = (base.lhs.to_vec(), optional.to_vec());
    let is_wanted = |&item: &Item| {
        constraints.items.is_helped_by(base.items(), item)
            || constraints.lhs.is_helped_by(base.lhs.iter().copied(), item)
    };
    while is_met(constraints, base, &optional) {
        let wanted = optional.iter().position(is_wanted).expect("the base lacks one of them");
        lhs.push(optional.remove(wanted));
        offer(plan, Pattern { lhs: &lhs, ..base }, &optional, emitter)?;
        lhs.pop();
    }
    Ok(())
}

/// Whether `base`, with `more` on its left, holds the required items.
fn is_met(constraints: &Constraints, base: Pattern<'_>, more: &[Item]) -> bool {
    let more = more.iter().copied();
    constraints.rhs.is_met_by(base.rhs.iter().copied())
        && constraints.lhs.is_met_by(base.lhs.iter().copied().chain(more.clone()))
        && constraints.items.is_met_by(base.items().chain(more))
}
