//! The sums of all frequent sets of predicates, each computed once.
//!
//! Where every predicate is also a focus, the search meets a set once for each of its members, as
//! the focus under all the others. A first search without foci meets it once, and the real one then
//! needs no rows. Nobody sees the order of the first, so it takes the quickest.

use std::convert::Infallible;

use cooccur_patterns::{Control, Stopped};
use rayon::prelude::*;

use crate::collect::collect;
use crate::plan::{Plan, Rank};
use crate::{Conditions, Dig};

/// With more sets than this, the search goes without a cache, in bounded memory.
const MOST_SETS: u64 = 1 << 21;

/// A set's number. The empty set has 0.
pub(super) type Set = u32;

/// A set, as the first search met it.
struct Entry {
    len: u32,
    /// Its most frequent predicate, which was added last.
    last: Rank,
    sum: f64,
}

pub(super) struct SumCache {
    /// In the order of the first search.
    sets: Vec<Entry>,
    /// For each set, the predicates that may extend it or be its foci, by rank, and the sets that they make.
    extensions: Links,
    pub(super) conjunctions: u64,
}

impl SumCache {
    /// The cache of a search, if it saves work and fits.
    pub(super) fn of(plan: &Plan<'_>, control: &Control) -> Result<Option<Self>, Stopped> {
        let (conditions, [min_support, for_focus]) =
            (&plan.settings.conditions, plan.least_shares());
        let is_symmetric = plan.predicates.iter().all(|it| it.in_conditions && it.is_focus);
        let is_whole =
            conditions.max_results.is_none() && plan.bar.is_none() && !plan.predicates.is_empty();
        if !is_symmetric || !is_whole || min_support != for_focus || conditions.max_len < 2 {
            return Ok(None);
        }
        let max_len = conditions.max_len.saturating_add(1);
        let (min_len, max_support, excluded) = (0, 1.0, Vec::new());
        let sets = Conditions {
            min_len,
            max_len,
            min_support,
            max_support,
            excluded,
            ..conditions.clone()
        };
        let (settings, limited) = (Dig::new(sets), control.clone().max_results(Some(MOST_SETS)));
        let outcome = collect(&plan.rarest_first(&settings), &limited, |set, _, found| {
            let last = set.ranks.last().map_or(0, |&at| plan.predicates.len() as Rank - 1 - at);
            found.push(Entry { len: set.len() as u32, last, sum: set.sum });
            Ok::<_, Infallible>(1)
        });
        match outcome {
            Ok(dug) => Ok(Some(Self::new(plan, dug.found, dug.statistics.conjunctions))),
            Err(Stopped::TooMany { .. }) => Ok(None),
            Err(stopped) => Err(stopped),
        }
    }

    fn new(plan: &Plan<'_>, sets: Vec<Entry>, conjunctions: u64) -> Self {
        // The sets that start with one predicate are together, and need no other's path.
        let branches = sets[1.min(sets.len())..].chunk_by(|_, next| next.len > 1);
        let branches = Vec::from_iter(branches.scan(1, |next, branch| {
            Some((std::mem::replace(next, *next + branch.len() as Set), branch))
        }));
        let links = |of_branch: &(dyn Fn(Set, &[Entry]) -> Vec<Link> + Sync)| {
            let tasks = branches.par_iter().with_max_len(1);
            let all: Vec<_> = tasks.map(|&(first, branch)| of_branch(first, branch)).collect();
            Links::new(sets.len(), &all)
        };
        let children = links(&|first, branch| {
            let mut path = vec![0];
            let link = |(to, &Entry { len, last, .. }): (Set, &Entry)| {
                path.truncate(len as usize);
                path.push(to);
                Link { from: path[len as usize - 1], rank: last, to }
            };
            (first..).zip(branch).map(link).collect()
        });
        let extensions = links(&|first, branch| extensions(plan, &sets, &children, first, branch));
        Self { sets, extensions, conjunctions }
    }

    /// Each candidate of `set`, by rank, with the set that it makes and its sum.
    pub(super) fn extensions(&self, set: Set) -> impl Iterator<Item = (Rank, Set, f64)> {
        let links = self.extensions.from(set).iter();
        links.map(|&(rank, set)| (rank, set, self.sets[set as usize].sum))
    }
}

/// The ways in which the real search can reach the sets of a `branch`, which count from `first`.
fn extensions(
    plan: &Plan<'_>,
    sets: &[Entry],
    children: &Links,
    first: Set,
    branch: &[Entry],
) -> Vec<Link> {
    let Dig { conditions, min_conditional_focus_support: share, .. } = plan.settings;
    // For each set on the path: its members, each with the set that the others make.
    let (mut path, mut splits, mut links) = (vec![0], vec![Vec::new()], Vec::new());
    for (to, &Entry { len, last, sum }) in (first..).zip(branch) {
        let len = len as usize;
        path.truncate(len);
        splits.resize_with(splits.len().max(len + 1), Vec::new);
        let [before, own] = splits.get_disjoint_mut([len - 1, len]).expect("two levels");
        let with_last = |&(member, rest): &(Rank, Set)| Some((member, children.find(rest, last)?));
        own.clear();
        own.extend(before.iter().filter_map(with_last));
        own.push((last, path[len - 1]));
        path.push(to);

        // The rarest member extends the rest. Any other can only be their focus, and few pass.
        let rounding = plan.rounding(len);
        let is_useful = |&&(member, rest): &&(Rank, Set)| {
            (member == branch[0].last && len <= conditions.max_len)
                || sum >= rounding.floor(*share, sets[rest as usize].sum)
        };
        links.extend(own.iter().filter(is_useful).map(|&(rank, from)| Link { from, rank, to }));
    }
    links
}

/// A set, a predicate, and the set that they make.
struct Link {
    from: Set,
    rank: Rank,
    to: Set,
}

/// For each set, some predicates by rank, and the sets that they make of it.
struct Links {
    /// Those of set `s` start at `starts[s]`.
    starts: Vec<u32>,
    all: Vec<(Rank, Set)>,
}

impl Links {
    /// The links of each set must come from the highest rank down.
    fn new(sets: usize, links: &[Vec<Link>]) -> Self {
        let mut starts = vec![0; sets + 1];
        links.iter().flatten().for_each(|link| starts[link.from as usize] += 1);
        (1..=sets).for_each(|set| starts[set] += starts[set - 1]);
        let mut all = vec![(0, 0); starts[sets] as usize];
        links.iter().flatten().for_each(|&Link { from, rank, to }| {
            starts[from as usize] -= 1;
            all[starts[from as usize] as usize] = (rank, to);
        });
        Self { starts, all }
    }

    #[inline]
    fn from(&self, set: Set) -> &[(Rank, Set)] {
        &self.all[self.starts[set as usize] as usize..self.starts[set as usize + 1] as usize]
    }

    #[inline]
    fn find(&self, set: Set, rank: Rank) -> Option<Set> {
        let links = self.from(set);
        links.binary_search_by_key(&rank, |&(rank, _)| rank).ok().map(|at| links[at].1)
    }
}
