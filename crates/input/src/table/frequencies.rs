//! A column that may say for how many cases each row of a table stands.

use cooccur_message::{Message, message, quoted, setting};
use cooccur_table::{Column, Table, Values};

use crate::names::{Role, same_name};
use crate::tally::distinct;

/// A column of whole numbers with a name such as `Freq`, `count` or `n`.
#[derive(Clone, Copy, Debug)]
pub struct Frequencies<'a> {
    table: &'a Table,
    /// Its name.
    pub name: &'a str,
}

impl<'a> Frequencies<'a> {
    /// The last such column of `table`.
    pub fn of(table: &'a Table) -> Option<Self> {
        let may_count = |Column { name, values }: &&Column| {
            let is_count = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
            (matches!(Role::of(name), Some(Role::Frequency | Role::Quantity))
                || same_name(name, "n"))
                && matches!(values, Values::Numeric(numbers) if numbers.iter().all(is_count))
        };
        Some(Self { table, name: &table.columns().iter().rfind(may_count)?.name })
    }

    /// Whether each row is another combination of the other columns, as in a cross-tabulation.
    /// Rows that an id or a measurement tells apart are cases.
    pub fn are_of_distinct_rows(&self) -> bool {
        let others = self.table.columns().iter().filter(|column| column.name != self.name);
        let others = Vec::from_iter(others.map(|column| column.values.as_categories()));
        let rows = self.table.rows();
        let row = |row: usize| Vec::from_iter(others.iter().map(|column| column.codes()[row]));
        others.iter().all(|column| 2 * distinct(column.codes()) <= rows)
            && distinct((0..rows).map(row)) == rows
    }

    /// A sentence on how to count the rows by it.
    pub fn advice(&self) -> Message {
        message!(
            "If column {} says for how many cases a row stands, give {}",
            quoted(self.name),
            setting("weight_col").text(self.name),
        )
    }
}
