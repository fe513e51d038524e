//! A table of typed columns, as the writers see it.

use cooccur_patterns::{Value, ValueType};
use cooccur_table::{Table, Values};

use super::{Cell, Heading, Sheet};

/// A [`Table`] as a [`Sheet`]. Booleans are 1 and 0, or `TRUE` and `FALSE` where some are missing.
/// A missing value is NaN among numbers, and otherwise empty.
#[derive(Clone, Debug)]
pub struct TableSheet<'a> {
    table: &'a Table,
    value_types: Vec<Option<ValueType>>,
}

impl<'a> TableSheet<'a> {
    /// The sheet of a table.
    pub fn new(table: &'a Table) -> Self {
        let is_whole = |&number: &f64| f64::from(number as u32) == number;
        let value_type = |values: &Values| match values {
            Values::Boolean(truth) if truth.unknown().is_empty() => Some(ValueType::Integer),
            Values::Numeric(numbers) if numbers.iter().all(is_whole) => Some(ValueType::Integer),
            Values::Numeric(_) => Some(ValueType::Real),
            _ => None,
        };
        let value_types = table.columns().iter().map(|column| value_type(&column.values)).collect();
        Self { table, value_types }
    }
}

impl Sheet for TableSheet<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let headings = self.table.names().zip(&self.value_types);
        headings.map(|(name, &value_type)| Heading { name, value_type }).collect()
    }

    fn rows(&self) -> usize {
        self.table.rows()
    }

    #[inline]
    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let is_whole = self.value_types[column] == Some(ValueType::Integer);
        let whole = |number| Cell::Value(Value::Integer(number));
        match &self.table.columns()[column].values {
            Values::Boolean(truth) if is_whole => whole(truth.yes().contains(row).into()),
            Values::Boolean(truth) => {
                Cell::Text(truth.get(row).map_or("", |it| if it { "TRUE" } else { "FALSE" }).into())
            }
            Values::Numeric(numbers) if is_whole => whole(numbers[row] as u32),
            Values::Numeric(numbers) => Cell::Value(Value::Real(numbers[row])),
            Values::Categorical(categories) => Cell::Text(categories.get(row).unwrap_or("").into()),
        }
    }
}
