//! The results that belong to one node.

use cooccur_bits::SubsetCounts;
use cooccur_patterns::ordered::Halt;
use cooccur_patterns::{Constraints, Family, Lattice, Pattern, Sink};
use cooccur_transactions::Item;

use crate::consequents::Consequents;
use crate::node::{Layout, Node, Path};
use crate::offer::offer;
use crate::plan::Plan;
use crate::settings::Target;
use crate::task::{Emitter, Nodes};

/// With more words in a column, counting infrequent subsets costs more than a lattice saves.
const WIDEST_LATTICE: usize = 64;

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

    /// How many of the node's first branches are best searched together, as a lattice. That takes
    /// all frequent itemsets in them to be results.
    #[inline(always)]
    pub(crate) fn lattice_columns(&self, node: &Node<'_>, path: &Path) -> usize {
        let (plan, columns) = (self.plan, node.branches.min(SubsetCounts::COLUMNS));
        let admits_all = plan.target == Target::Frequent
            && plan.constraints.is_none()
            && plan.min_len <= path.chosen.len() + 1
            && plan.max_len >= path.chosen.len() + path.free.len() + columns;
        let pays =
            node.layout == Layout::Dense && columns > 1 && node.columns.width() <= WIDEST_LATTICE;
        if admits_all && pays { columns } else { 0 }
    }

    /// Reports all that lies in the node's first `columns` branches.
    #[inline(always)]
    pub(crate) fn report_lattice<S: Sink>(
        &self,
        node: &Node<'_>,
        columns: usize,
        path: &Path,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<(), Halt> {
        let SubsetCounts { counts, frequent } =
            &node.columns.count_subsets(columns, self.plan.min_count);
        let tag = |column: usize| node.heads()[column.min(columns - 1)].tag;
        let items: [Item; SubsetCounts::COLUMNS] = std::array::from_fn(tag);
        let base = Pattern::itemset(&path.chosen, node.count, self.plan.baskets.len() as u32);
        let family = Family { base, optional: &path.free, fewest: 0, most: path.free.len() };
        emitter.push_lattice(&Lattice {
            family,
            items: &items[..columns],
            counts,
            subsets: *frequent,
        })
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
