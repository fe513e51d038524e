//! The results that belong to one node.

use cooccur_patterns::ordered::Halt;
use cooccur_patterns::{Constraints, Pattern, Sink};
use cooccur_transactions::Item;

use crate::consequents::Consequents;
use crate::node::{Node, Path};
use crate::offer::offer;
use crate::plan::Plan;
use crate::settings::Target;
use crate::task::{Emitter, Nodes};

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
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<(), Halt> {
        let itemset = |items| Pattern::itemset(items, node.count, self.plan.baskets.len() as u32);
        match self.plan.target {
            Target::Frequent => offer(self.plan, itemset(&path.chosen), &path.free, emitter),
            Target::Maximal if !node.heads().is_empty() => Ok(()),
            Target::Closed | Target::Maximal => {
                self.closure.clear();
                self.closure.extend(path.chosen.iter().chain(&path.free));
                offer(self.plan, itemset(&self.closure), &[], emitter)
            }
            Target::Rules { min_confidence, .. } => {
                self.consequents.report(min_confidence, node, path, nodes, emitter)
            }
        }
    }
}
