//! Writing a sheet, row by row.

use std::io::Write;
use std::ops::Range;

use cooccur_patterns::Control;
use cooccur_transactions::Dictionary;
use rayon::prelude::*;

use super::buffer::Buffer;
use super::endings::Endings;
use super::template::{Template, TextFile};
use super::{Cell, Format, Sheet, WriteError};

const ROWS_PER_TASK: usize = 1 << 11;
const MOST_ENDINGS: usize = 1 << 17;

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
    let put_cells = |row: usize, columns: Range<usize>, text: &mut Buffer| {
        for column in columns {
            match sheet.cell_at(row, column) {
                Cell::Text(cell) => template.put_text(&cell, text),
                Cell::Value(value) => template.put_value(value, text),
            }
            template.put_joint(column, text);
        }
    };
    let repeating = sheet.repeating_from().unwrap_or(headings.len())..headings.len();
    let endings = Endings::new(if repeating.is_empty() { 0 } else { MOST_ENDINGS.min(rows / 16) });
    let put_row = |row: usize, text: &mut Buffer| {
        text.put::<16>(template.row_start());
        put_cells(row, 0..repeating.start, text);
        let put_ending = |text: &mut Buffer| put_cells(row, repeating.clone(), text);
        let key = sheet.repeat_key(row);
        match endings.known(key, key, put_ending) {
            Some(ending) => text.put::<64>(ending),
            None => put_ending(text),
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
