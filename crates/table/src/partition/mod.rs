//! Turning columns into crisp or fuzzy predicates.

mod breaks;
mod error;
mod fisher;
mod label;
mod levels;
mod numeric;
mod settings;

use cooccur_message::{Message, message};
use rayon::prelude::*;

pub use error::PartitionError;
use settings::MOST_PREDICATES;
pub use settings::{Breaks, Method, Partition, Style};

use crate::select::plain;
use crate::{Column, RowSet, Table, TableError, Truth, Values};

/// The most memory that the predicates of one column may take.
const MOST_BYTES: usize = 1 << 32;

/// The predicates of a column, each under its label, or what is wrong with the column.
type Parts = Result<Vec<Column>, Message>;

impl Partition {
    /// The columns that were not chosen, and then the predicates of those that were.
    ///
    /// A crisp predicate is a Boolean column and a fuzzy one a numeric column. A missing value is
    /// false in all of them but `column=NA`.
    pub fn apply(&self, table: &Table) -> Result<Table, PartitionError> {
        self.check()?;
        if table.rows() == 0 {
            return Err(PartitionError::NoRows);
        }
        let (columns, chosen) = (table.columns(), table.select(&self.columns)?);
        let stays = |position: &usize| self.keep || chosen.binary_search(position).is_err();
        let mut all: Vec<Column> =
            (0..columns.len()).filter(stays).map(|position| columns[position].clone()).collect();
        let parts: Vec<Parts> =
            chosen.par_iter().map(|&at| self.split(&columns[at].values)).collect();
        for (&position, parts) in chosen.iter().zip(parts) {
            let name = &columns[position].name;
            let parts =
                parts.map_err(|fault| PartitionError::Column { column: name.clone(), fault })?;
            let prefixed = |part: Column| Column::new(plain(name) + "=" + &part.name, part.values);
            all.extend(parts.into_iter().map(prefixed));
        }
        Table::new(all).map_err(|error| match error {
            TableError::DuplicateColumn(name) => PartitionError::SameName(name),
            error => error.into(),
        })
    }

    fn split(&self, values: &Values) -> Parts {
        let known = values.known();
        if known.is_empty() {
            return Err("has no values".into());
        }
        let mut parts = match values {
            Values::Boolean(truth) => {
                vec![crisp("T", truth.yes().clone()), crisp("F", truth.no().clone())]
            }
            Values::Categorical(categories) => levels::split(categories, &self.subsets)?,
            Values::Numeric(numbers) => numeric::split(numbers, self)?,
        };
        if self.na && known.count() < known.rows() {
            parts.push(crisp("NA", !&known));
        }
        Ok(parts)
    }
}

fn crisp(label: impl Into<String>, rows: RowSet) -> Column {
    Column::new(label, Values::Boolean(Truth::certain(rows)))
}

/// Fails if there is no room for this many predicates of `bytes` each, as with a column of ids.
fn allow(predicates: usize, bytes: usize) -> Result<(), Message> {
    let most = MOST_PREDICATES.min(MOST_BYTES / bytes.max(1));
    if predicates <= most {
        Ok(())
    } else {
        Err(message!("would give more than {} predicates", most))
    }
}

fn constant(value: impl std::fmt::Debug) -> Message {
    format!("is constant (every value is {value:?}), so it cannot be divided").into()
}
