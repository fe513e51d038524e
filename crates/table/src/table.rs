//! Equally long columns with distinct names.

use std::collections::HashSet;

use crate::{Column, Select, TableError};

/// Equally long columns with distinct names. The number of rows fits a `u32`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    columns: Vec<Column>,
}

impl Table {
    /// A table of these columns.
    pub fn new(columns: Vec<Column>) -> Result<Self, TableError> {
        let table = Self { columns };
        let (rows, mut names) = (table.rows(), HashSet::new());
        for Column { name, values } in &table.columns {
            if values.rows() != rows {
                return Err(TableError::Ragged { column: name.clone(), len: values.rows(), rows });
            }
            if !names.insert(name) {
                return Err(TableError::DuplicateColumn(name.clone()));
            }
        }
        u32::try_from(rows).map_err(|_| TableError::TooLong(rows))?;
        Ok(table)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.rows())
    }

    /// The columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The columns, for building another table.
    pub fn into_columns(self) -> Vec<Column> {
        self.columns
    }

    /// The columns' names.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// The positions of the chosen columns, ascending.
    pub fn select(&self, select: &Select) -> Result<Vec<usize>, TableError> {
        select.positions(&self.names().collect::<Vec<_>>())
    }

    /// A table of the chosen columns.
    pub fn keep(self, select: &Select) -> Result<Self, TableError> {
        let chosen = self.select(select)?;
        let columns = self.columns.into_iter().enumerate();
        let kept = columns.filter(|(position, _)| chosen.binary_search(position).is_ok());
        Ok(Self { columns: kept.map(|(_, column)| column).collect() })
    }

    /// The position of the column with exactly this name.
    pub fn position(&self, name: &str) -> Result<usize, TableError> {
        let found = self.names().position(|other| other == name);
        found.ok_or_else(|| TableError::unknown_column(name, self.names()))
    }

    /// The column with exactly this name.
    pub fn column(&self, name: &str) -> Result<&Column, TableError> {
        Ok(&self.columns[self.position(name)?])
    }

    /// A table of these `rows`, in their order. Panics on a row past the end.
    #[must_use]
    pub fn take(&self, rows: &[usize]) -> Self {
        let take = |column: &Column| Column::new(&column.name, column.values.take(rows));
        Self { columns: self.columns.iter().map(take).collect() }
    }
}
