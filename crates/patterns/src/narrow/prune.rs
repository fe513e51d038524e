//! Dropping rules that say no more than others.
//!
//! Both steps take ascending positions in a list of rules, and return those that remain.

use rayon::prelude::*;

use crate::preference::Preference;
use crate::{Column, Patterns, SubsetIndex, SubsetSearch};

pub(super) fn without_redundant(rules: &Patterns, positions: &[usize]) -> Vec<usize> {
    let by_rhs = SubsetIndex::new(positions.iter().map(|&at| rules.get(at).rhs.iter().copied()));
    let groups: Vec<&[u32]> = by_rhs.groups().collect();
    let mut kept: Vec<usize> = (groups.into_par_iter())
        .flat_map(|group| {
            let rivals: Vec<usize> = group.iter().map(|&at| positions[at as usize]).collect();
            essential(rules, &rivals)
        })
        .collect();
    kept.par_sort_unstable();
    kept
}

/// Those of some rules with one right side that beat all their simpler forms.
fn essential(rules: &Patterns, rivals: &[usize]) -> Vec<usize> {
    let lhs = |&at: &usize| rules.get(at).lhs.iter().copied();
    let index = SubsetIndex::new(rivals.iter().map(lhs));
    let standing = |&at: &usize| (rules.get(at).lhs.len(), rules.get(at).counts.confidence());
    let standings: Vec<(usize, f64)> = rivals.iter().map(standing).collect();
    let unbeaten = |search: &mut SubsetSearch<'_>, (at, &(len, confidence)): (&usize, _)| {
        let mut simpler = (search.inside(lhs(at)).map(|other| standings[other]))
            .take_while(|&(other_len, _)| other_len < len);
        let is_beaten = simpler.any(|(other_len, other)| other_len > 0 && other >= confidence);
        (!is_beaten).then_some(*at)
    };
    let all = rivals.par_iter().zip(&standings).with_min_len(1 << 8);
    all.map_init(|| index.search(), unbeaten).flatten_iter().collect()
}

pub(super) fn one_per_itemset(rules: &Patterns, positions: &[usize]) -> Vec<usize> {
    let by_items = SubsetIndex::new(positions.iter().map(|&at| rules.get(at).items()));
    let groups: Vec<&[u32]> = by_items.groups().collect();
    let preference = Preference::new(rules, Column::CONFIDENCE);
    let best = |group: &[u32]| {
        let rivals = group.iter().map(|&at| positions[at as usize]);
        rivals.min_by(|&a, &b| preference.compare(a, b))
    };
    let mut kept: Vec<usize> = groups.into_par_iter().filter_map(best).collect();
    kept.par_sort_unstable();
    kept
}
