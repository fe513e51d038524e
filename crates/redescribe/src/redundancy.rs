//! Dropping results that say much the same as an earlier one.

use std::collections::BTreeSet;

use cooccur_table::RowSet;

use crate::{Redescription, Views};

/// What a redescription is about.
struct Footprint {
    variables: BTreeSet<(usize, usize)>,
    entities: RowSet,
}

impl Footprint {
    fn of(found: &Redescription, views: &Views) -> Self {
        let on = |side: usize| {
            let table = if views.is_one_table() { 0 } else { side };
            found.queries()[side].literals().into_iter().map(move |it| (table, it.variable))
        };
        Self {
            variables: on(0).chain(on(1)).collect(),
            entities: found.rows(Some(true), Some(true)),
        }
    }

    fn overlap(&self, other: &Self) -> f64 {
        let variables = self.variables.intersection(&other.variables).count();
        let entities = self.entities.count_both(&other.entities);
        let all_variables = self.variables.len() + other.variables.len() - variables;
        let all_entities = self.entities.count() + other.entities.count() - entities;
        (variables * entities) as f64 / (all_variables * all_entities).max(1) as f64
    }
}

/// For each of `list`, whether it stays: going down the list, one goes if its overlap with one
/// that stayed is above `max_overlap`. Siren's default is 0.5.
///
/// The overlap is the Jaccard coefficient of the two sets of variables, times that of the two sets
/// of entities for which both queries hold.
pub fn non_redundant<'a>(
    list: impl IntoIterator<Item = &'a Redescription>,
    views: &Views,
    max_overlap: f64,
) -> Vec<bool> {
    let mut kept: Vec<Footprint> = Vec::new();
    let stays = |found| {
        let footprint = Footprint::of(found, views);
        let stays = kept.iter().all(|earlier| earlier.overlap(&footprint) <= max_overlap);
        kept.extend(stays.then_some(footprint));
        stays
    };
    list.into_iter().map(stays).collect()
}
