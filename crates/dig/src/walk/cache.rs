//! The sums of all frequent sets of predicates, each computed once.
//!
//! Where every predicate is also a focus, the search meets a set once for each of its members, as
//! the focus under all the others. A first search without foci meets it once, and the real one then
//! needs no rows.

use std::convert::Infallible;

use cooccur_patterns::{Control, Stopped};

use crate::collect::collect;
use crate::plan::{Plan, Rank};
use crate::{Conditions, Dig};

/// With more sets than this, the search goes without a cache, in bounded memory.
const MOST_SETS: u64 = 1 << 21;

/// A set's number. The empty set has 0.
pub(super) type Set = u32;

pub(super) struct SumCache {
    /// The length, the last predicate and the sum of each set, in search order.
    sets: Vec<(u32, Rank, f64)>,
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
        let first = Plan::new(&settings, plan.table).expect("its columns have been checked");
        let outcome = collect(&first, &limited, |set, _, found| {
            found.push((set.len() as u32, set.ranks.last().copied().unwrap_or(0), set.sum));
            Ok::<_, Infallible>(1)
        });
        match outcome {
            Ok(dug) => Ok(Some(Self::new(plan, dug.found, dug.statistics.conjunctions))),
            Err(Stopped::TooMany { .. }) => Ok(None),
            Err(stopped) => Err(stopped),
        }
    }

    fn new(plan: &Plan<'_>, sets: Vec<(u32, Rank, f64)>, conjunctions: u64) -> Self {
        let numbered =
            || (0..).zip(&sets).skip(1).map(|(set, &(len, last, _))| (set, len as usize, last));
        let children = Links::new(sets.len(), |links| {
            let mut path = vec![0];
            for (set, len, last) in numbered() {
                path.truncate(len);
                links.add(path[len - 1], last, set);
                path.push(set);
            }
        });
        let extensions = Links::new(sets.len(), |links| {
            // For each set on the path: its members, each with the set that the others make.
            let (mut path, mut splits) = (vec![0], vec![Vec::new()]);
            for (set, len, last) in numbered() {
                path.truncate(len);
                splits.resize_with(splits.len().max(len + 1), Vec::new);
                let [before, own] = splits.get_disjoint_mut([len - 1, len]).expect("two levels");
                own.clear();
                let with_last =
                    |&(member, rest): &(Rank, Set)| Some((member, children.find(rest, last)?));
                own.extend(before.iter().filter_map(with_last));
                // An earlier member can only be a focus of the others, and few pass as that.
                let (rounding, sum) = (plan.rounding(len), |set: Set| sets[set as usize].2);
                let share = plan.settings.min_conditional_focus_support;
                let may_pass =
                    |(_, rest): &&(Rank, Set)| sum(set) >= rounding.floor(share, sum(*rest));
                own.iter()
                    .filter(may_pass)
                    .for_each(|&(member, rest)| links.add(rest, member, set));
                own.push((last, path[len - 1]));
                links.add(path[len - 1], last, set);
                path.push(set);
            }
        });
        Self { sets, extensions, conjunctions }
    }

    /// Each candidate of `set`, by rank, with the set that it makes and its sum.
    pub(super) fn extensions(&self, set: Set) -> impl Iterator<Item = (Rank, Set, f64)> {
        self.extensions.from(set).iter().map(|&(rank, set)| (rank, set, self.sets[set as usize].2))
    }
}

/// For each set, some predicates by rank, and the sets that they make of it.
struct Links {
    /// Those of set `s` end at `ends[s + 1]`.
    ends: Vec<u32>,
    /// Absent while they are only counted.
    all: Option<Vec<(Rank, Set)>>,
}

impl Links {
    /// Calls `add_all` twice, to count and then to fill, so that all links share one allocation.
    fn new(sets: usize, add_all: impl Fn(&mut Self)) -> Self {
        let mut links = Self { ends: vec![0; sets + 1], all: None };
        add_all(&mut links);
        let total =
            links.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        links.all = Some(vec![(0, 0); total as usize]);
        add_all(&mut links);
        links
    }

    #[inline]
    fn add(&mut self, from: Set, rank: Rank, to: Set) {
        let end = &mut self.ends[from as usize + 1];
        self.all.iter_mut().for_each(|all| all[*end as usize] = (rank, to));
        *end += 1;
    }

    #[inline]
    fn from(&self, set: Set) -> &[(Rank, Set)] {
        let range = self.ends[set as usize] as usize..self.ends[set as usize + 1] as usize;
        self.all.as_ref().map_or(&[], |all| &all[range])
    }

    #[inline]
    fn find(&self, set: Set, rank: Rank) -> Option<Set> {
        let links = self.from(set);
        links.binary_search_by_key(&rank, |&(rank, _)| rank).ok().map(|at| links[at].1)
    }
}
