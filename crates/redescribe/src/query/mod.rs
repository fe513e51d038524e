//! Siren's query language.

mod parse;
mod print;
mod tokens;

use cooccur_table::{Predicate, RowSet, Table, TableError, TruthValues};
pub use parse::QueryError;
pub use print::{Symbols, bound_text};

use serde::{Deserialize, Serialize};

use crate::Scoring;

/// What joins the parts of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Operator {
    /// `&`
    And,
    /// `|`
    Or,
}

impl Operator {
    pub(crate) fn apply(self, a: &TruthValues, b: &TruthValues) -> TruthValues {
        match self {
            Self::And => a.and(b),
            Self::Or => a.or(b),
        }
    }

    /// The chance of the result, for independent parts with these chances.
    pub(crate) fn chance(self, a: f64, b: f64) -> f64 {
        match self {
            Self::And => a * b,
            Self::Or => a + b - a * b,
        }
    }
}

/// A statement about one variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Literal {
    /// The variable's position in its table.
    pub variable: usize,
    /// What is said of it.
    pub predicate: Predicate,
    /// Whether the opposite is meant.
    pub negated: bool,
}

impl Literal {
    fn evaluate(&self, table: &Table) -> Result<TruthValues, TableError> {
        let unknown = || TableError::unknown_column(&format!("v{}", self.variable), table.names());
        let column = table.columns().get(self.variable).ok_or_else(unknown)?;
        Ok(negate_if(self.negated, self.predicate.evaluate(column)?))
    }
}

/// A statement about the variables of one side.
///
/// ```
/// use cooccur_redescribe::Query;
/// use cooccur_table::{Column, Table, Values};
///
/// let table = Table::new(vec![Column::new("mass", Values::Numeric(vec![1.0, 5.0, f64::NAN]))])?;
/// let query = Query::parse("¬ [2 ≤ mass ≤ 1e3]", &table)?;
/// assert_eq!(query.to_string(), "! 2.0<v0<1000.0");
/// let truth = query.evaluate(&table)?;
/// assert_eq!([0, 1, 2].map(|row| truth.get(row)), [Some(true), Some(false), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    /// `[]`, which holds nowhere. It is never a part of a group.
    Empty,
    /// One literal.
    Literal(Literal),
    /// Two or more parts under one operator.
    Group {
        /// What joins the parts.
        operator: Operator,
        /// The parts.
        parts: Vec<Query>,
        /// Whether the opposite is meant.
        negated: bool,
    },
}

impl Query {
    /// The most parentheses that may be open at once.
    pub const MAX_DEPTH: usize = 64;

    /// Where it is true, false or unknown. A literal on a missing value is unknown.
    pub fn evaluate(&self, table: &Table) -> Result<TruthValues, TableError> {
        match self {
            Self::Empty => Ok(TruthValues::certain(RowSet::empty(table.rows()))),
            Self::Literal(literal) => literal.evaluate(table),
            Self::Group { operator, parts, negated } => {
                let nowhere = Self::Empty.evaluate(table)?;
                let neutral = negate_if(*operator == Operator::And, nowhere);
                let join = |all, part: &Self| Ok(operator.apply(&all, &part.evaluate(table)?));
                parts.iter().try_fold(neutral, join).map(|truth| negate_if(*negated, truth))
            }
        }
    }

    /// Its literals, from left to right.
    pub fn literals(&self) -> Vec<&Literal> {
        match self {
            Self::Empty => Vec::new(),
            Self::Literal(literal) => vec![literal],
            Self::Group { parts, .. } => parts.iter().flat_map(Self::literals).collect(),
        }
    }

    /// The chance that it holds if its literals are independent.
    pub(crate) fn chance(&self, table: &Table, scoring: Scoring) -> f64 {
        match self {
            Self::Group { operator, parts, negated } => {
                let chances = parts.iter().map(|part| part.chance(table, scoring));
                let chance = chances.reduce(|a, b| operator.chance(a, b)).unwrap_or(0.0);
                if *negated { 1.0 - chance } else { chance }
            }
            _ => self.evaluate(table).map_or(0.0, |truth| share(&truth, scoring)),
        }
    }
}

/// How often it is true where it is known, or for Siren in all rows.
pub(crate) fn share(truth: &TruthValues, scoring: Scoring) -> f64 {
    let rows = if scoring.siren { truth.rows() } else { truth.known().count() };
    truth.yes().count() as f64 / rows.max(1) as f64
}

pub(crate) fn negate_if(negated: bool, truth: TruthValues) -> TruthValues {
    if negated { truth.negated() } else { truth }
}
