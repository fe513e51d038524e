//! Searching tables: partitioning, and rules and correlations under conditions.
//!
//! ```
//! use cooccur::dig::{self, TableRules};
//! use cooccur::{Context, read::Source};
//!
//! let source = Source::memory("days.csv", "sky,sales\nsun,90\nsun,70\nrain,10\nrain,75\n");
//! let context = Context::default();
//! let table = dig::load_table(&source, &Default::default(), &context)?;
//!
//! let mut search = TableRules::default();
//! search.associations = search.associations.min_support(0.5).min_confidence(0.9);
//! let rules = search.plan(table, &context)?.collect()?;
//! assert_eq!(rules.labels(rules.get(0).lhs), ["sky=sun"]);
//! assert_eq!(rules.labels(rules.get(0).rhs), ["sales=(63.3;Inf]"]);
//! # Ok::<(), cooccur::Error>(())
//! ```

mod correlations;
mod rules;

pub use cooccur_dig::{
    Alternative, Association, Associations, CheckedAssociations, CheckedCorrelations, CheckedDig,
    Coefficient, Condition, Conditions, Contingency, Control, Correlation, CorrelationTest,
    Correlations, Dig, DigError, DigInputError, DigSettingError, Disjoint, Dug, Focus, Statistics,
    TNorm, Tested,
};
use cooccur_input::{self as read, TableData, TableOptions};
use cooccur_patterns::Stopped;
use cooccur_report::text::counted;
pub use cooccur_table::{
    Breaks, Categories, Column, Method, Partition, Select, Style, Table, Truth, Values,
};
use cooccur_table::{PartitionError, TableError, group_of};
pub use correlations::{CorrelationSheet, TableCorrelations};
pub use rules::{RulesPlan, TableRules};

use crate::{Context, Error, Result};

/// Reads a table of typed columns, and notes how it was read.
pub fn load_table<'a>(
    data: impl Into<TableData<'a>>,
    options: &TableOptions,
    context: &Context,
) -> Result<Table> {
    let loaded = match data.into() {
        TableData::File(source) => read::table(source, options, context.control())?,
        TableData::Frame(name, frame) => read::table_from_frame(name, frame, options)?,
    };
    context.inform(loaded.to_string());
    Ok(loaded.table)
}

/// What a search runs on: the predicates that `partition` makes, or without one the table itself.
pub fn as_predicates(
    table: Table,
    partition: Option<&Partition>,
    context: &Context,
) -> Result<Table> {
    let Some(partition) = partition else { return Ok(table) };
    if table.names().all(|name| group_of(name) != name) {
        return Err(Error::usage(
            "every column is named like a predicate, as in size=S; give --partitioned, or rename a \
             column if they are to be partitioned again",
        ));
    }
    let predicates = predicates(&table, partition)?;
    context.inform(format_args!("Made {}", counted(predicates.names().len(), "predicate")));
    Ok(predicates)
}

/// The predicates of the chosen columns alone.
fn predicates(table: &Table, partition: &Partition) -> Result<Table> {
    let chosen = table.select(&partition.columns)?.len();
    let others = table.columns().len() - if partition.keep { 0 } else { chosen };
    Ok(Table::new(partition.apply(table)?.into_columns().split_off(others))?)
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        Self::table(error)
    }
}

impl From<PartitionError> for Error {
    fn from(error: PartitionError) -> Self {
        match error {
            PartitionError::Setting(reason) => Self::usage(reason),
            other => Self::table(other),
        }
    }
}

impl From<DigSettingError> for Error {
    fn from(error: DigSettingError) -> Self {
        Self::usage(error)
    }
}

impl From<DigInputError> for Error {
    fn from(error: DigInputError) -> Self {
        Self::table(error)
    }
}

impl<E: Into<Self>> From<DigError<E>> for Error {
    fn from(error: DigError<E>) -> Self {
        match error {
            DigError::Input(error) => error.into(),
            DigError::Stopped(Stopped::TooMany { limit }) => {
                let advice = "Rare and long conditions are the usual cause: raise --min-support, \
                              lower --max-len, or --select fewer columns.";
                Self::TooMany { limit, advice: advice.into() }
            }
            DigError::Stopped(stopped) => stopped.into(),
        }
    }
}
