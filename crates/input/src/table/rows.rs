//! Sorting a table's cells into columns of text.

use cooccur_patterns::Control;
use cooccur_table::Cells;

use super::header::Header;
use super::malformed;
use crate::error::Fault;
use crate::input::{Batch, Input, RowFault};
use crate::records::Row;
use crate::values::{TOTALS, is_one_of};
use crate::{Dropped, Separator};
use cooccur_message::counted;

/// Consecutive rows of data.
#[derive(Default)]
pub(super) struct Body {
    pub(super) columns: Vec<Cells>,
    /// For each row, the number of lines above it.
    pub(super) lines: Vec<u64>,
    pub(super) dropped: Dropped,
    pub(super) comments: u64,
    /// The number of lines, data or not.
    height: u64,
}

impl Body {
    /// Rows of which none was dropped.
    pub(super) fn of(columns: Vec<Cells>, lines: Vec<u64>) -> Self {
        Self { columns, lines, ..Self::default() }
    }
}

pub(super) fn read(input: Input<'_>, header: &Header, control: &Control) -> Result<Body, Fault> {
    let is_spaced = input.origin.separator() == Some(Separator::SPACE);
    let step = |parts: &mut Vec<(usize, Body)>, batch: Batch<'_>| {
        parts.push((batch.index, sort_cells(&batch, header, is_spaced)?));
        Ok(())
    };
    let parts = input.fold(header.first_row, control, |_| Vec::new(), step)?;
    let mut parts: Vec<(usize, Body)> = parts.into_iter().flatten().collect();
    parts.sort_unstable_by_key(|&(index, _)| index);

    let mut body = Body { columns: vec![Cells::default(); header.names.len()], ..Body::default() };
    for (_, part) in parts {
        body.columns.iter_mut().zip(part.columns).for_each(|(all, more)| all.append(more));
        body.lines.extend(part.lines.iter().map(|line| body.height + line));
        body.height += part.height;
        body.dropped += part.dropped;
        body.comments += part.comments;
    }
    // A word that only the last row starts with is no category.
    let is_total = |cell: &str| is_one_of(cell, &TOTALS);
    let first = &body.columns[0];
    if first.last().is_some_and(is_total) && first.iter().filter(|cell| is_total(cell)).count() == 1
    {
        body.columns.iter_mut().for_each(Cells::pop);
        body.lines.pop();
        body.dropped.totals += 1;
    }
    Ok(body)
}

fn sort_cells(batch: &Batch<'_>, header: &Header, is_spaced: bool) -> Result<Body, RowFault> {
    let squeezed = is_spaced.then(|| batch.records.squeezed());
    let records = squeezed.as_ref().unwrap_or(batch.records);
    // Names of one letter could as well be values.
    let may_recur = header.is_written && header.names.iter().any(|name| name.chars().count() > 1);
    let repeats_header = |row: Row<'_>| {
        may_recur && (0..).zip(&header.names).all(|(column, name)| row.cell(column) == name)
    };
    let (mut rows, mut body) = (Vec::new(), Body::default());
    for at in batch.first_row..records.len() {
        let row = records.row(at);
        if row.is_blank() {
            body.dropped.blank_rows += 1;
        } else if repeats_header(row) {
            body.dropped.headers += 1;
        } else if header.has_comments && row.cell(0).starts_with('#') {
            body.comments += 1;
        } else {
            check_width(row, header).map_err(|reason| (at, malformed(reason)))?;
            body.lines.push(records.lines_above(at));
            rows.push(row);
        }
    }
    let column = |column: usize| rows.iter().map(|row| row.cell(column)).collect();
    body.columns = (0..header.names.len()).map(column).collect();
    body.height = records.lines_above(records.len());
    Ok(body)
}

fn check_width(row: Row<'_>, header: &Header) -> Result<(), String> {
    let (&least, &most) = (header.width.start(), header.width.end());
    let (columns, advice) = if row.len() < least {
        (least, "if the file is not cut short, complete or remove the row")
    } else if (most..row.len()).any(|at| !(header.may_be_padded && row.cell(at).is_empty())) {
        (most, "put quotes around a cell that holds the separator")
    } else {
        return Ok(());
    };
    let (cells, columns) = (counted(row.len() as u64, "cell"), counted(columns as u64, "column"));
    Err(format!("this row has {cells}, but the table has {columns}; {advice}"))
}
