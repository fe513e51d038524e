//! A pair of queries with its statistics.

use cooccur_table::{RowSet, TableError, Truth};

use crate::{Parts, Query, Scoring, Views};

/// A pair of queries, evaluated on two views.
#[derive(Clone, Debug, PartialEq)]
pub struct Redescription {
    queries: [Query; 2],
    truths: [Truth; 2],
    parts: Parts,
    accuracy: f64,
    p_value: f64,
}

impl Redescription {
    /// Evaluates `queries`. It fails only for one that was not parsed against these views.
    pub fn new(queries: [Query; 2], views: &Views, scoring: Scoring) -> Result<Self, TableError> {
        let truths = [queries[0].evaluate(views.table(0))?, queries[1].evaluate(views.table(1))?];
        let parts = Parts::of(&truths[0], &truths[1]);
        let by_literals = || (0..2).map(|side| queries[side].chance(views.table(side))).product();
        let p_value = parts.p_value(scoring.null_model, by_literals);
        Ok(Self { accuracy: parts.accuracy(scoring.unknowns), p_value, queries, truths, parts })
    }

    /// The left query and the right.
    pub fn queries(&self) -> &[Query; 2] {
        &self.queries
    }

    /// Where each query is true, false or unknown.
    pub fn truths(&self) -> &[Truth; 2] {
        &self.truths
    }

    /// The number of entities with each pair of truth values.
    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    /// The Jaccard coefficient of the two supports.
    pub fn accuracy(&self) -> f64 {
        self.accuracy
    }

    /// The chance of so large an intersection between unrelated queries. It is 0 below 1e-308.
    pub fn p_value(&self) -> f64 {
        self.p_value
    }

    /// The entities with these truth values, where `None` is unknown.
    pub fn rows(&self, left: Option<bool>, right: Option<bool>) -> RowSet {
        let with = |truth: &Truth, value| match value {
            Some(true) => truth.yes().clone(),
            Some(false) => truth.no().clone(),
            None => truth.unknown(),
        };
        &with(&self.truths[0], left) & &with(&self.truths[1], right)
    }
}
