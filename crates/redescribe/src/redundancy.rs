//! Dropping results that say much the same as an earlier one.

use std::collections::BTreeSet;

use cooccur_table::{RowSet, TruthValues};

use crate::{Redescription, Views};

/// Siren's limit on the overlap of two results.
pub const MAX_OVERLAP: f64 = 0.5;

/// What a redescription is about.
pub(crate) struct Footprint {
    variables: BTreeSet<(usize, usize)>,
    entities: RowSet,
}

impl Footprint {
    /// `variables` gives those of a side.
    pub(crate) fn new(
        variables: impl Fn(usize) -> Vec<usize>,
        truths: [&TruthValues; 2],
        views: &Views,
    ) -> Self {
        let on = |side| variables(side).into_iter().map(move |it| (views.table_of(side), it));
        Self {
            variables: on(0).chain(on(1)).collect(),
            entities: truths[0].yes() & truths[1].yes(),
        }
    }

    pub(crate) fn overlap(&self, other: &Self) -> f64 {
        let variables = self.variables.intersection(&other.variables).count();
        let entities = self.entities.count_both(&other.entities);
        let all_variables = self.variables.len() + other.variables.len() - variables;
        let all_entities = self.entities.count() + other.entities.count() - entities;
        (variables * entities) as f64 / (all_variables * all_entities).max(1) as f64
    }
}

/// For each of `list`, whether it stays: going down the list, one goes if its overlap with one
/// that stayed is above `max_overlap`.
///
/// The overlap is the Jaccard coefficient of the two sets of variables, times that of the two sets
/// of entities for which both queries hold.
pub fn non_redundant<'a>(
    list: impl IntoIterator<Item = &'a Redescription>,
    views: &Views,
    max_overlap: f64,
) -> Vec<bool> {
    let mut kept: Vec<Footprint> = Vec::new();
    let stays = |found: &Redescription| {
        let variables =
            |side: usize| found.queries()[side].literals().iter().map(|it| it.variable).collect();
        let footprint = Footprint::new(variables, found.truths().each_ref(), views);
        let stays = kept.iter().all(|earlier| earlier.overlap(&footprint) <= max_overlap);
        kept.extend(stays.then_some(footprint));
        stays
    };
    list.into_iter().map(stays).collect()
}
