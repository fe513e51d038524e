//! A pair of queries with its statistics.

use std::fmt;

use cooccur_table::{RowSet, TableError, TruthValues};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Parts, Query, Scoring, Views};

/// A pair of queries, evaluated on two views.
#[derive(Clone, Debug, PartialEq)]
pub struct Redescription {
    queries: [Query; 2],
    texts: [String; 2],
    truths: [TruthValues; 2],
    parts: Parts,
    accuracy: f64,
    p_value: f64,
}

impl Redescription {
    /// Evaluates `queries`. It fails only for one that was not parsed against these views.
    pub fn new(queries: [Query; 2], views: &Views, scoring: Scoring) -> Result<Self, TableError> {
        let truths = [queries[0].evaluate(views.table(0))?, queries[1].evaluate(views.table(1))?];
        let parts = Parts::of(&truths[0], &truths[1]);
        let by_literals =
            || (0..2).map(|side| queries[side].chance(views.table(side), scoring)).product();
        let p_value = parts.p_value(scoring, by_literals);
        let texts = [0, 1].map(|side| queries[side].named(views.table(side)));
        Ok(Self {
            accuracy: parts.accuracy(scoring.unknowns),
            p_value,
            queries,
            texts,
            truths,
            parts,
        })
    }

    /// The left query and the right.
    pub fn queries(&self) -> &[Query; 2] {
        &self.queries
    }

    /// The two queries as text, with the names of their variables.
    pub fn texts(&self) -> &[String; 2] {
        &self.texts
    }

    /// Where each query is true, false or unknown.
    pub fn truths(&self) -> &[TruthValues; 2] {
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

    /// The chance of so large an intersection between unrelated queries, among the entities for
    /// which both are known. It is not corrected for a search. It is 0 below 1e-308.
    pub fn p_value(&self) -> f64 {
        self.p_value
    }

    /// The entities with these truth values, where `None` is unknown.
    pub fn rows(&self, left: Option<bool>, right: Option<bool>) -> RowSet {
        let with = |truth: &TruthValues, value| match value {
            Some(true) => truth.yes().clone(),
            Some(false) => truth.no().clone(),
            None => truth.unknown(),
        };
        &with(&self.truths[0], left) & &with(&self.truths[1], right)
    }
}

/// The queries and their statistics, on one line.
impl fmt::Display for Redescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { texts: [left, right], accuracy, p_value, .. } = self;
        write!(f, "{left}  ~  {right}  accuracy {accuracy:.3}, p_value {p_value:.1e}")
    }
}

/// Under the names of Siren's columns.
impl Serialize for Redescription {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Redescription", 8)?;
        fields.serialize_field("query_LHS", &self.texts[0])?;
        fields.serialize_field("query_RHS", &self.texts[1])?;
        fields.serialize_field("acc", &self.accuracy)?;
        fields.serialize_field("pval", &self.p_value)?;
        for (name, left, right) in [
            ("card_Exo", true, false),
            ("card_Eox", false, true),
            ("card_Exx", true, true),
            ("card_Eoo", false, false),
        ] {
            fields.serialize_field(name, &self.parts.count(Some(left), Some(right)))?;
        }
        fields.end()
    }
}
