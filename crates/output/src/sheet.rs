//! Any result as typed, named columns.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;

use cooccur_patterns::{Control, Value, ValueType};
use cooccur_transactions::Dictionary;
use rayon::prelude::*;

use super::buffer::Buffer;
use super::template::{Template, TextFile};
use super::{Format, WriteError};

const ROWS_PER_TASK: usize = 1 << 11;

/// The name and the type of a column of a [`Sheet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading<'a> {
    /// The name, which may be any text.
    pub name: &'a str,
    /// The type of its [`Cell::Value`]s, or `None` if it holds [`Cell::Text`].
    pub value_type: Option<ValueType>,
}

/// One cell of a [`Sheet`].
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    /// An id or a label.
    Text(Cow<'a, str>),
    /// A number, or items of [`Sheet::labels`].
    Value(Value<'a>),
}

/// Rows under typed, named columns: what the writers and the terminal need of any stored result.
pub trait Sheet: Sync {
    /// The columns in order.
    fn headings(&self) -> Vec<Heading<'_>>;

    /// The labels of the items in the cells, if any cell lists items.
    fn labels(&self) -> Option<&Dictionary> {
        None
    }

    /// The number of rows.
    fn rows(&self) -> usize;

    /// A cell, of its heading's type.
    fn cell_at(&self, row: usize, column: usize) -> Cell<'_>;
}

/// Writes a sheet as CSV, TSV, JSON, JSONL or Parquet, and gives `out` back.
pub fn sheet<W: Write + Send>(
    sheet: &impl Sheet,
    format: Format,
    out: W,
    control: &Control,
) -> Result<W, WriteError> {
    format.check_sheet("this table")?;
    let (headings, rows) = (sheet.headings(), sheet.rows());
    control.begin("writing", rows as u64);
    #[cfg(feature = "parquet")]
    if format == Format::Parquet {
        let mut file = super::parquet::ParquetFile::new(&headings, out)?;
        in_steps(rows, super::parquet::ROWS_PER_GROUP, control, |rows| file.append(sheet, rows))?;
        return file.finish();
    }
    let template =
        Template::new(format, &headings, sheet.labels().unwrap_or(&Dictionary::default()));
    let mut file = TextFile::new(&template, out);
    let mut parts = vec![Buffer::default(); 4 * rayon::current_num_threads()];
    let put_row = |row: usize, text: &mut Buffer| {
        text.put::<16>(template.row_start());
        for column in 0..headings.len() {
            match sheet.cell_at(row, column) {
                Cell::Text(cell) => template.put_text(&cell, text),
                Cell::Value(value) => template.put_value(value, text),
            }
            template.put_joint(column, text);
        }
    };
    in_steps(rows, parts.len() * ROWS_PER_TASK, control, |rows| {
        parts.par_iter_mut().enumerate().for_each(|(part, text)| {
            let own = rows.clone().skip(part * ROWS_PER_TASK).take(ROWS_PER_TASK);
            own.for_each(|row| put_row(row, text));
        });
        Ok(parts.iter_mut().try_for_each(|text| file.append(text))?)
    })?;
    Ok(file.finish()?)
}

fn in_steps(
    rows: usize,
    step: usize,
    control: &Control,
    mut write: impl FnMut(Range<usize>) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    (0..rows).step_by(step).try_for_each(|first| {
        control.check().map_err(|_| WriteError::Cancelled)?;
        let rows = first..rows.min(first + step);
        control.advance(rows.len() as u64);
        write(rows)
    })
}
