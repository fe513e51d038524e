//! Writing a sheet, row by row.

use std::io::Write;
use std::ops::Range;

use cooccur_patterns::Control;
use cooccur_transactions::Dictionary;
use rayon::prelude::*;

use super::buffer::Buffer;
use super::template::{Template, TextFile};
use super::{Cell, Format, Sheet, WriteError};

const ROWS_PER_TASK: usize = 1 << 11;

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

pub(crate) fn in_steps(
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
