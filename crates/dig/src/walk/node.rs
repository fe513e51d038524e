//! A condition that has extensions, with the rows that they need.

use std::ops::Range;
use std::sync::Arc;

use cooccur_bits::{DegreeSource, Degrees};
use cooccur_table::RowSet;

use super::cache::SumCache;
use crate::plan::{Plan, Predicate, Rank};

/// A subtree is shared out if it may read more bytes than this, or have more nodes than the next.
const SHARED_BYTES: f64 = 1e8;
/// This also bounds the depth of recursion, at its binary logarithm.
const SHARED_NODES: f64 = 4096.0;
/// What copying a column costs, counted in conjunctions with it.
const COPY_PRICE: f64 = 24.0;
/// No thread makes a larger copy of the rows.
const LARGEST_COPY_BYTES: usize = 1 << 27;

/// A predicate that may be joined to a condition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(super) rank: Rank,
    /// Its position in the columns, or the set that it makes in the cache.
    place: u32,
    group: u32,
    /// Whether it can make a longer condition.
    pub(super) extends: bool,
    pub(super) is_focus: bool,
    /// The sum of its conjunction with the condition.
    pub(super) sum: f64,
    /// The sum of the plan's outcome within that conjunction.
    pub(super) outcome: f64,
}

/// A condition that has extensions.
pub(crate) struct Node {
    pub(super) ranks: Vec<Rank>,
    /// By rank.
    pub(super) candidates: Vec<Candidate>,
    /// The candidates that extend it.
    pub(super) children: Vec<Candidate>,
    data: Data,
}

/// Absent without an outcome, so that other searches pay nothing for it.
type Planes = Option<Arc<[Degrees]>>;

/// Where a node's sums come from.
#[derive(Clone)]
enum Data {
    /// The predicates and the condition, on at least the rows in which that holds.
    Rows {
        columns: Arc<Degrees>,
        weights: Arc<Degrees>,
        /// The condition together with each bit plane of the outcome.
        planes: Planes,
        /// A column that the weights and the planes still lack. It spares a node whose children
        /// are the last a column of its own, which would be read only once.
        pending: Option<u32>,
    },
    SumCache(Arc<SumCache>),
}

impl Candidate {
    fn new(plan: &Plan<'_>, (rank, place, sum): (Rank, u32, f64), may_extend: bool) -> Self {
        let Predicate { group, in_conditions, is_focus, .. } = *plan.predicate(rank);
        Self {
            rank,
            place,
            group,
            extends: in_conditions && may_extend,
            is_focus,
            sum,
            outcome: 0.0,
        }
    }
}

impl Node {
    /// The empty condition.
    pub(super) fn root(plan: &Plan<'_>, cache: Option<SumCache>) -> Self {
        let candidate = |found| Candidate::new(plan, found, plan.settings.conditions.max_len > 0);
        if let Some(cache) = cache {
            let candidates = cache.extensions(0).map(candidate).collect();
            return Self::new(Vec::new(), candidates, Data::SumCache(cache.into()));
        }
        let sources = Vec::from_iter(plan.predicates.iter().map(|it| it.truths.source()));
        let columns = Degrees::new(plan.logic, plan.rows, &sources);
        let column =
            |rows: &RowSet| Degrees::new(plan.logic, plan.rows, &[DegreeSource::Rows(rows)]);
        let all = column(&RowSet::full(plan.rows));
        let planes = (!plan.outcome.is_empty()).then(|| plan.outcome.iter().map(column).collect());
        let mut sums = vec![0.0; sources.len()];
        columns.sums(&all, &mut sums);
        let outcomes = outcome_sums(&planes, sums.len(), |plane, sums| columns.sums(plane, sums));
        let mut candidates =
            Vec::from_iter((0..).zip(sums).map(|(rank, sum)| candidate((rank, rank, sum))));
        candidates.iter_mut().zip(outcomes).for_each(|(it, outcome)| it.outcome = outcome);
        let data =
            Data::Rows { columns: columns.into(), weights: all.into(), planes, pending: None };
        Self::new(Vec::new(), candidates, data)
    }

    fn new(ranks: Vec<Rank>, candidates: Vec<Candidate>, data: Data) -> Self {
        let children = candidates.iter().copied().filter(|it| it.extends).collect();
        Self { ranks, candidates, children, data }
    }

    /// The same condition with fewer candidates.
    pub(super) fn with(&self, candidates: Vec<Candidate>) -> Self {
        Self::new(self.ranks.clone(), candidates, self.data.clone())
    }

    /// The node of a child. It gets its own copy of the rows if that saves more than it costs.
    pub(super) fn child(&self, plan: &Plan<'_>, child: Candidate, all: Vec<Candidate>) -> Self {
        let ranks = [&self.ranks[..], &[child.rank]].concat();
        let mut node = Self::new(ranks, all, self.data.clone());
        let (passes, is_last) = (
            node.likely_descendants(plan),
            node.ranks.len() + 1 >= plan.settings.conditions.max_len,
        );
        let Data::Rows { columns, weights, planes, pending } = &mut node.data else { return node };
        if is_last && passes <= COPY_PRICE {
            *pending = Some(child.place);
            return node;
        }
        *weights = columns.and(weights, child.place).into();
        *planes = each_plane(planes, |plane| columns.and(plane, child.place));
        if passes <= COPY_PRICE {
            return node;
        }
        let bytes = Degrees::column_bytes(plan.logic, weights.weighty_rows());
        let saved = 1.0 - bytes as f64 / columns.bytes_per_column() as f64;
        let fits = bytes * node.candidates.len() <= LARGEST_COPY_BYTES;
        if fits && saved > 0.25 && saved * passes > COPY_PRICE {
            let kept = Vec::from_iter(node.candidates.iter().map(|it| it.place));
            *columns = columns.project(weights, &kept).into();
            *planes = each_plane(planes, |plane| plane.project(weights, &[0]));
            *weights = weights.project(weights, &[0]).into();
            (0..).zip(&mut node.candidates).for_each(|(place, it)| it.place = place);
            node = Self::new(node.ranks, node.candidates, node.data);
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
        let column_bytes = match &self.data {
            Data::Rows { columns, .. } => columns.bytes_per_column(),
            Data::SumCache(_) => 0,
        };
        let bytes = nodes * (self.candidates.len() * column_bytes) as f64;
        nodes > SHARED_NODES || bytes > SHARED_BYTES
    }

    /// Some of its children, each with the candidates that it inherits and their sums.
    pub(super) fn expand(
        &self,
        plan: &Plan<'_>,
        siblings: Range<usize>,
        scratch: &mut Vec<u64>,
        conjunctions: &mut u64,
    ) -> Vec<(Candidate, Vec<Candidate>)> {
        let children = &self.children[siblings];
        let may_grow = self.ranks.len() + 1 < plan.settings.conditions.max_len;
        let (columns, weights, planes, pending) = match &self.data {
            Data::Rows { columns, weights, planes, pending } => {
                (columns, weights, planes, *pending)
            }
            Data::SumCache(cache) => {
                let look_up = |child: &Candidate| {
                    let candidate = |found: (Rank, _, _)| {
                        Candidate::new(plan, found, may_grow && found.0 > child.rank)
                    };
                    (*child, cache.extensions(child.place).map(candidate).collect())
                };
                return children.iter().map(look_up).collect();
            }
        };
        let (first, last) = (children[0].rank, children[children.len() - 1].rank);
        let is_needed =
            |it: &&Candidate| it.is_focus || (may_grow && it.extends && it.rank >= first);
        let inherited: Vec<&Candidate> = self.candidates.iter().filter(is_needed).collect();

        // With the children first, the sum of each two of them is computed once.
        let is_child = |it: &Candidate| it.extends && (first..=last).contains(&it.rank);
        let mut order = Vec::from_iter(0..inherited.len());
        order.sort_by_key(|&at| !is_child(inherited[at]));
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &at)| places[at] = place);
        let lefts = Vec::from_iter(children.iter().map(|child| child.place));
        let rights = Vec::from_iter(order.iter().map(|&at| inherited[at].place));
        let mut sums = vec![0.0; lefts.len() * rights.len()];
        columns.cross_sums(weights, pending, &lefts, &rights, scratch, &mut sums);
        *conjunctions += sums.len() as u64;
        let outcomes = outcome_sums(planes, sums.len(), |plane, sums| {
            columns.cross_sums(plane, pending, &lefts, &rights, scratch, sums);
        });

        // Most candidates are far too rare, and go here without a branch. The rest are filtered later.
        let rounding = plan.rounding(self.ranks.len() + 2);
        let [to_extend, for_focus] =
            plan.least_shares().map(|it| rounding.floor(it, plan.rows as f64));
        let first_focus = inherited.iter().position(|it| it.is_focus).unwrap_or(inherited.len());
        let mut candidates = vec![children[0]; inherited.len()];
        let inherit = |(index, child): (usize, &Candidate)| {
            let start = inherited.partition_point(|it| it.rank <= child.rank).min(first_focus);
            let mut len = 0;
            for (&it, &place) in inherited[start..].iter().zip(&places[start..]) {
                let sum = sums[index * rights.len() + place];
                let outcome = outcomes.get(index * rights.len() + place).copied().unwrap_or(0.0);
                let extends = may_grow & it.extends & (it.rank > child.rank) & (sum >= to_extend);
                let is_focus = it.is_focus & (sum >= for_focus);
                candidates[len] = Candidate { extends, is_focus, sum, outcome, ..*it };
                len += usize::from((it.group != child.group) & (extends | is_focus));
            }
            (*child, candidates[..len].to_vec())
        };
        children.iter().enumerate().map(inherit).collect()
    }
}

fn each_plane(planes: &Planes, change: impl Fn(&Degrees) -> Degrees) -> Planes {
    planes.as_ref().map(|planes| planes.iter().map(change).collect())
}

/// The `len` sums of the outcome, from those that `sum` gives for each plane. Without an outcome
/// there are none.
fn outcome_sums(
    planes: &Planes,
    len: usize,
    mut sum: impl FnMut(&Degrees, &mut [f64]),
) -> Vec<f64> {
    let Some(planes) = planes else { return Vec::new() };
    let (mut totals, mut sums) = (vec![0.0; len], vec![0.0; len]);
    for plane in planes.iter().rev() {
        sum(plane, &mut sums);
        totals.iter_mut().zip(&sums).for_each(|(total, sum)| *total = 2.0 * *total + sum);
    }
    totals
}
