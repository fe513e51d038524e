//! The results that belong to one node.

use cooccur_patterns::ordered::Halt;
use cooccur_patterns::{Constraints, Family, Pattern, Sink};
use cooccur_transactions::Item;

use crate::consequents::Consequents;
use crate::node::{Node, Path};
use crate::plan::Plan;
use crate::search::{Lane, Nodes};
use crate::settings::Target;

pub(crate) struct Reporter<'a> {
    plan: &'a Plan<'a>,
    closure: Vec<Item>,
    consequents: Consequents<'a>,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>) -> Self {
        Self { plan, closure: Vec::new(), consequents: Consequents::new(plan) }
    }

    /// Whether the node or one below it may have a result that is admitted.
    #[inline(always)]
    pub(crate) fn can_succeed(&self, node: &Node<'_>, path: &Path) -> bool {
        let held = path.chosen.len() + path.free.len();
        (held + node.branches).saturating_add(self.plan.max_rhs) >= self.plan.min_len
            && !(self.plan.takes_closures() && held > self.plan.max_len)
            && self.plan.constraints.is_none_or(|given| self.can_meet(given, node, path))
    }

    fn can_meet(&self, constraints: &Constraints, node: &Node<'_>, path: &Path) -> bool {
        let columns = node.heads().iter().map(|head| head.tag);
        let left = path.chosen.iter().chain(&path.free).copied();
        let left = left.chain(columns.clone().take(node.branches));
        if self.plan.max_rhs == 0 {
            return constraints.items.is_met_by(left);
        }
        let right = path.free.iter().chain(&path.implied).copied().chain(columns);
        let right = right.filter(|&item| self.plan.allows_right(item));
        right.clone().next().is_some()
            && constraints.rhs.is_met_by(right.clone())
            && constraints.lhs.is_met_by(left.clone())
            && constraints.items.is_met_by(left.chain(right))
    }

    #[inline(always)]
    pub(crate) fn report<S: Sink>(
        &mut self,
        node: &Node<'a>,
        path: &Path,
        nodes: &mut Nodes<'a>,
        lane: &mut Lane<'_, 'a, S>,
    ) -> Result<(), Halt> {
        let itemset = |items| Pattern::itemset(items, node.count, self.plan.baskets.len() as u32);
        match self.plan.target {
            Target::Frequent => offer(self.plan, itemset(&path.chosen), &path.free, lane),
            Target::Maximal if !node.heads().is_empty() => Ok(()),
            Target::Closed | Target::Maximal => {
                self.closure.clear();
                self.closure.extend(path.chosen.iter().chain(&path.free));
                offer(self.plan, itemset(&self.closure), &[], lane)
            }
            Target::Rules { min_confidence, .. } => {
                self.consequents.report(min_confidence, node, path, nodes, lane)
            }
        }
    }
}

/// Reports the patterns made of `base` and any `optional` items on its left that are admitted.
#[inline(always)]
pub(crate) fn offer<S: Sink>(
    plan: &Plan<'_>,
    base: Pattern<'_>,
    optional: &[Item],
    lane: &mut Lane<'_, '_, S>,
) -> Result<(), Halt> {
    let Some(most) = plan.max_len.checked_sub(base.length()) else { return Ok(()) };
    let fewest = plan.min_len.saturating_sub(base.length()).max(base.lhs.is_empty().into());
    if fewest > most.min(optional.len()) {
        return Ok(());
    }
    match plan.constraints {
        Some(given) if !is_met(given, base, &[]) => {
            offer_by_cases(plan, given, base, optional, lane)
        }
        _ => lane.push(&Family { base, optional, fewest, most }),
    }
}

/// Splits the family on the required items: those members with one, then those without it.
#[inline(never)]
fn offer_by_cases<S: Sink>(
    plan: &Plan<'_>,
    constraints: &Constraints,
    base: Pattern<'_>,
    optional: &[Item],
    lane: &mut Lane<'_, '_, S>,
) -> Result<(), Halt> {
    let (mut lhs, mut optional) = (base.lhs.to_vec(), optional.to_vec());
    let filters = [&constraints.items, &constraints.lhs];
    let is_wanted = |item: &Item| {
        filters.iter().any(|it| it.all.iter().chain(it.any.iter().flatten()).any(|it| it == item))
    };
    while is_met(constraints, base, &optional) {
        let wanted = optional.iter().position(is_wanted).expect("the base lacks one of them");
        lhs.push(optional.remove(wanted));
        offer(plan, Pattern { lhs: &lhs, ..base }, &optional, lane)?;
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
