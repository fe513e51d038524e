//! A condition that has extensions, with the rows that they need.

use std::ops::Range;
use std::sync::Arc;

use cooccur_bits::{Degrees, Logic, Source};
use cooccur_table::RowSet;

use crate::plan::{Plan, Rank};

/// A subtree is shared out if it may read more bytes than this, or have more nodes than the next.
const SHARED_BYTES: f64 = 1e8;
/// This also bounds the depth of recursion, at its binary logarithm.
const SHARED_NODES: f64 = 4096.0;
/// No thread makes a larger copy of the rows.
const LARGEST_COPY_BYTES: usize = 1 << 27;

/// A predicate that may be joined to a condition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(super) rank: Rank,
    /// Its position in [`Node::columns`].
    column: u32,
    group: u32,
    /// Whether it can make a longer condition.
    pub(super) extends: bool,
    pub(super) is_focus: bool,
    /// The sum of its conjunction with the condition.
    pub(super) sum: f64,
}

/// A condition that has extensions.
pub(crate) struct Node {
    pub(super) ranks: Vec<Rank>,
    /// By rank.
    pub(super) candidates: Vec<Candidate>,
    /// The candidates that extend it.
    pub(super) children: Vec<Candidate>,
    /// The predicates, on at least the rows in which the condition holds.
    columns: Arc<Degrees>,
    weights: Arc<Degrees>,
}

impl Node {
    /// The empty condition, with every predicate as a candidate.
    pub(super) fn root(plan: &Plan<'_>) -> Self {
        let sources = Vec::from_iter(plan.predicates.iter().map(|it| it.truths.source()));
        let columns = Degrees::new(plan.logic, plan.rows, &sources);
        let all = Degrees::new(plan.logic, plan.rows, &[Source::Rows(&RowSet::full(plan.rows))]);
        let (ranks, mut sums) = (Vec::from_iter(0..sources.len() as u32), vec![0.0; sources.len()]);
        columns.sums(&all, &mut sums);
        let may_grow = plan.settings.conditions.max_len > 0;
        let candidate = |(rank, sum)| {
            let predicate = plan.predicate(rank);
            let (extends, is_focus) = (predicate.in_conditions && may_grow, predicate.is_focus);
            Candidate { rank, column: rank, group: predicate.group, extends, is_focus, sum }
        };
        let candidates = ranks.into_iter().zip(sums).map(candidate).collect();
        Self::new(Vec::new(), candidates, Arc::new(columns), Arc::new(all))
    }

    fn new(
        ranks: Vec<Rank>,
        candidates: Vec<Candidate>,
        columns: Arc<Degrees>,
        weights: Arc<Degrees>,
    ) -> Self {
        let children = candidates.iter().copied().filter(|it| it.extends).collect();
        Self { ranks, candidates, children, columns, weights }
    }

    /// The same condition with fewer candidates.
    pub(super) fn with(&self, candidates: Vec<Candidate>) -> Self {
        Self::new(self.ranks.clone(), candidates, self.columns.clone(), self.weights.clone())
    }

    /// The node of a child. It gets its own copy of the rows if that saves more than it costs.
    pub(super) fn child(&self, plan: &Plan<'_>, child: Candidate, all: Vec<Candidate>) -> Self {
        let weights = Arc::new(self.columns.and(&self.weights, child.column));
        let ranks = [&self.ranks[..], &[child.rank]].concat();
        let mut node = Self::new(ranks, all, Arc::clone(&self.columns), weights);
        // What copying a column costs, counted in conjunctions with it.
        let price = if plan.logic == Logic::Crisp { 24.0 } else { 8.0 };
        let passes = node.likely_descendants(plan);
        if passes <= price {
            return node;
        }
        let bytes = Degrees::column_bytes(plan.logic, node.weights.weighty_rows());
        let saved = 1.0 - bytes as f64 / node.columns.bytes_per_column() as f64;
        let fits = bytes * node.candidates.len() <= LARGEST_COPY_BYTES;
        if fits && saved > 0.25 && saved * passes > price {
            let columns = Vec::from_iter(node.candidates.iter().map(|it| it.column));
            let kept = node.columns.project(&node.weights, &columns);
            let weights = node.weights.project(&node.weights, &[0]);
            (0..).zip(&mut node.candidates).for_each(|(column, it)| it.column = column);
            node = Self::new(node.ranks, node.candidates, Arc::new(kept), Arc::new(weights));
        }
        node
    }

    /// A guess at the number of conditions below it that need sums.
    fn likely_descendants(&self, plan: &Plan<'_>) -> f64 {
        let has_foci = self.candidates.iter().any(|candidate| candidate.is_focus);
        let levels = plan.settings.conditions.max_len - self.ranks.len() - usize::from(!has_foci);
        let children = self.children.len() as f64;
        match levels {
            0 => 0.0,
            1 => children,
            _ => children + children * children / 8.0,
        }
    }

    /// Whether its subtree may be too large for one thread.
    pub(super) fn is_worth_sharing(&self, plan: &Plan<'_>) -> bool {
        let children = self.children.len();
        let levels = children.min(plan.settings.conditions.max_len - self.ranks.len());
        let (mut on_level, mut nodes) = (1.0, 0.0);
        for level in 0..levels {
            on_level *= (children - level) as f64 / (level + 1) as f64;
            nodes += on_level;
        }
        let bytes = nodes * (self.candidates.len() * self.columns.bytes_per_column()) as f64;
        nodes > SHARED_NODES || bytes > SHARED_BYTES
    }

    /// Some of its children, each with the candidates that it inherits and their sums.
    pub(super) fn bequeath(
        &self,
        plan: &Plan<'_>,
        brood: Range<usize>,
        scratch: &mut Vec<u64>,
        conjunctions: &mut u64,
    ) -> Vec<(Candidate, Vec<Candidate>)> {
        let children = &self.children[brood];
        let may_grow = self.ranks.len() + 1 < plan.settings.conditions.max_len;
        let extends =
            |it: &Candidate, child: &Candidate| may_grow && it.extends && it.rank > child.rank;
        let heirlooms: Vec<&Candidate> =
            self.candidates.iter().filter(|it| it.is_focus || extends(it, &children[0])).collect();
        let lefts = Vec::from_iter(children.iter().map(|child| child.column));
        let rights = Vec::from_iter(heirlooms.iter().map(|it| it.column));
        let mut sums = vec![0.0; lefts.len() * rights.len()];
        self.columns.cross_sums(&self.weights, &lefts, &rights, scratch, &mut sums);
        *conjunctions += sums.len() as u64;

        let inherit = |(index, child): (usize, &Candidate)| {
            let mut candidates = Vec::with_capacity(heirlooms.len());
            for (&it, &sum) in heirlooms.iter().zip(&sums[index * rights.len()..]) {
                let extends = extends(it, child);
                if it.group != child.group && (extends || it.is_focus) {
                    candidates.push(Candidate { extends, sum, ..*it });
                }
            }
            (*child, candidates)
        };
        children.iter().enumerate().map(inherit).collect()
    }
}
