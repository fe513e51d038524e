//! The rules whose left side is a node's itemset.
//!
//! A node knows how often every frequent item occurs with it, so its rules need no table of
//! other itemsets' counts, and stream like itemsets do. Longer right sides come from a small
//! search of their own among the node's confident columns.

use cooccur_patterns::ordered::Halt;
use cooccur_patterns::{Batch, Counts, Pattern, Sink};
use cooccur_stats::least_count;
use cooccur_transactions::Item;
use hashbrown::HashMap;

use crate::node::{Node, Path};
use crate::offer::offer;
use crate::plan::Plan;
use crate::project::{LookBack, Step};
use crate::task::{Emitter, Nodes};

/// The most right sides whose counts one thread remembers.
const REMEMBERED: usize = 1 << 16;

pub(crate) struct Consequents<'a> {
    plan: &'a Plan<'a>,
    /// The right side so far in `chosen`, and in `free` the items that can join it at no cost.
    right: Path,
    /// The left side's free items that are not on the right.
    optional: Vec<Item>,
    counts: HashMap<Vec<Item>, u32>,
}

/// What the rules of one node share.
#[derive(Clone, Copy)]
struct Left<'p> {
    items: &'p [Item],
    count: u32,
    /// The count that makes a rule frequent and confident.
    least: u32,
    /// The most items that fit on the right.
    room: usize,
}

impl<'a> Consequents<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>) -> Self {
        Self { plan, right: Path::default(), optional: Vec::new(), counts: HashMap::new() }
    }

    #[inline]
    pub(crate) fn report<S: Sink>(
        &mut self,
        min_confidence: f64,
        node: &Node<'a>,
        path: &Path,
        nodes: &mut Nodes<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<(), Halt> {
        if path.chosen.is_empty() && path.free.is_empty() {
            return Ok(());
        }
        let left = Left {
            items: &path.chosen,
            count: node.count,
            least: least_count(min_confidence, node.count).max(self.plan.min_count),
            room: self.plan.max_rhs.min(self.plan.max_len - path.chosen.len().max(1)),
        };
        self.optional.clear();
        self.optional.extend(path.free.iter().copied());
        self.right.free.clear();
        self.right.free.extend(path.free.iter().chain(&path.implied));
        self.add_free_items(left, node.count, 0, emitter)?;
        self.add_columns(left, node, nodes, emitter)
    }

    /// Extends the right side by each confident column of `node`, and further.
    #[inline]
    fn add_columns<S: Sink>(
        &mut self,
        left: Left<'_>,
        node: &Node<'a>,
        nodes: &mut Nodes<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<(), Halt> {
        for (pivot, head) in node.heads().iter().enumerate() {
            if head.count < left.least || !self.plan.allows_right(head.tag) {
                continue;
            }
            self.right.chosen.push(head.tag);
            if self.right.chosen.len() == left.room {
                self.offer(left, head.count, emitter)?;
            } else {
                self.descend(left, node, pivot, nodes, emitter)?;
            }
            self.right.chosen.pop();
        }
        Ok(())
    }

    #[inline(never)]
    fn descend<S: Sink>(
        &mut self,
        left: Left<'_>,
        node: &Node<'a>,
        pivot: usize,
        nodes: &mut Nodes<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<(), Halt> {
        emitter.check()?;
        let (lengths, mut child) = (self.right.lengths(), nodes.take());
        let needs_rows = self.right.chosen.len() + 1 < left.room;
        let step = Step { pivot, least: left.least, look_back: LookBack::Never, needs_rows };
        nodes.projector.project(node, step, &mut child, &mut self.right);
        self.offer(left, child.count, emitter)?;
        self.add_free_items(left, child.count, 0, emitter)?;
        self.add_columns(left, &child, nodes, emitter)?;
        self.right.truncate(lengths);
        nodes.give_back(child);
        Ok(())
    }

    /// Extends the right side by every subset that fits of its free items from `first` on.
    fn add_free_items<S: Sink>(
        &mut self,
        left: Left<'_>,
        both: u32,
        first: usize,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<(), Halt> {
        for at in first..self.right.free.len() {
            let item = self.right.free[at];
            if !self.plan.allows_right(item) {
                continue;
            }
            let on_left = self.optional.iter().position(|&other| other == item);
            if let Some(place) = on_left {
                self.optional.swap_remove(place);
            }
            self.right.chosen.push(item);
            self.offer(left, both, emitter)?;
            if self.right.chosen.len() < left.room {
                emitter.check()?;
                self.add_free_items(left, both, at + 1, emitter)?;
            }
            self.right.chosen.pop();
            if let Some(place) = on_left {
                let last = self.optional.len();
                self.optional.push(item);
                self.optional.swap(place, last);
            }
        }
        Ok(())
    }

    #[inline]
    fn offer<S: Sink>(
        &mut self,
        left: Left<'_>,
        both: u32,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<(), Halt> {
        // A sink that only counts rules never reads their measures.
        let rhs = if S::Batch::MEASURES { self.right_count() } else { both };
        let counts = Counts { both, lhs: left.count, rhs, rows: self.plan.baskets.len() as u32 };
        let rule = Pattern { lhs: left.items, rhs: &self.right.chosen, counts, evidence: None };
        offer(self.plan, rule, &self.optional, emitter)
    }

    /// The number of all baskets that hold the right side.
    #[inline]
    fn right_count(&mut self) -> u32 {
        let (baskets, items) = (self.plan.baskets, &self.right.chosen[..]);
        if let [item] = *items {
            return baskets.item_counts()[item as usize];
        }
        if self.counts.len() == REMEMBERED {
            self.counts.clear();
        }
        *self.counts.entry_ref(items).or_insert_with(|| baskets.count(items))
    }
}
