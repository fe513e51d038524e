//! A table from a data frame.

use std::fmt;

use cooccur_table::{Cells, Select, Values};
use rayon::prelude::*;

use super::rows::Body;
use super::{LoadedTable, TableOptions, malformed, typed};
use crate::error::Fault;
use crate::input::Slices;
use crate::memory::check_unused;
use crate::{Dropped, Frame, ReadError, Records, Source};

/// Where a table is.
#[derive(Clone, Copy)]
pub enum TableData<'a> {
    /// In a file.
    File(&'a Source),
    /// In a data frame, which messages call by this name.
    Frame(&'a str, &'a dyn Frame),
}

impl<'a> From<&'a Source> for TableData<'a> {
    fn from(source: &'a Source) -> Self {
        Self::File(source)
    }
}

impl fmt::Display for TableData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(source) => source.fmt(f),
            Self::Frame(name, _) => f.write_str(name),
        }
    }
}

/// Reads a table from a data frame, and keeps every row in its place.
///
/// Columns of text get their types as those of a file do, and the others keep their own. `name`
/// stands for the frame in messages, where the column names count as line 1.
pub fn table_from_frame(
    name: &str,
    frame: &dyn Frame,
    options: &TableOptions,
) -> Result<LoadedTable, ReadError> {
    let load = || -> Result<LoadedTable, Fault> {
        let for_files = [
            (options.separator.is_some(), "--sep"),
            (options.encoding.is_some(), "--encoding"),
            (options.header == Some(false), "--no-header"),
            (options.skip.is_some(), "--skip"),
            (options.sheet.is_some(), "--sheet"),
        ];
        check_unused("a data frame", for_files)?;
        if frame.rows() == 0 || frame.names().is_empty() {
            return Err(malformed("the table is empty").into());
        }
        let name_of = |(position, name): (usize, &String)| match name.trim() {
            "" => (position + 1).to_string(),
            name => name.to_owned(),
        };
        let names: Vec<String> = frame.names().iter().enumerate().map(name_of).collect();
        let labels = Select::of(&options.categorical)
            .positions(&Vec::from_iter(names.iter().map(String::as_str)))
            .map_err(malformed)?;
        let column = |position: usize| {
            let stands = |values: &Values| match values {
                Values::Categorical(all) => {
                    !all.levels().iter().any(|l| options.missing.contains(l))
                }
                _ => options.missing.is_empty() && !labels.contains(&position),
            };
            let known = frame.values(position).filter(stands);
            (if known.is_some() { Cells::default() } else { cells(frame, position) }, known)
        };
        let (columns, known) = (0..names.len()).into_par_iter().map(column).unzip();
        let body = Body::of(columns, (1..).take(frame.rows()).collect());
        let table = typed::table(names, body, known, None, options)?;
        Ok(LoadedTable { table, file: name.to_owned(), dropped: Dropped::default() })
    };
    load().map_err(|fault| fault.in_file(name))
}

fn cells(frame: &dyn Frame, column: usize) -> Cells {
    let (mut cells, mut records) = (Cells::default(), Records::default());
    let step = Slices::CELLS;
    for first in (0..frame.rows()).step_by(step) {
        records.clear();
        frame.push_rows(first..frame.rows().min(first + step), &[Some(column)], &mut records);
        (0..records.len()).for_each(|row| cells.push(records.row(row).cell(0)));
    }
    cells
}
