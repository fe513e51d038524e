//! Finding the row that names a table's columns.

use std::ops::RangeInclusive;

use cooccur_table::number;

use super::{TableOptions, malformed};
use crate::detect::most_common;
use crate::error::Fault;
use crate::input::Origin;
use crate::{Problem, Records, Separator};
use cooccur_message::listed;

const SAMPLE_ROWS: usize = 200;

/// The top of a table.
pub(super) struct Header {
    /// Each column's name. It may be empty, and is its position if the table has no header.
    pub(super) names: Vec<String>,
    /// Whether the names are a row of the file.
    pub(super) is_written: bool,
    pub(super) first_row: usize,
    /// The rows above the table that are not blank.
    pub(super) titles: u64,
    /// How many cells a row has.
    pub(super) width: RangeInclusive<usize>,
    /// Whether a row may have more cells still, if they are empty.
    pub(super) may_be_padded: bool,
    /// Whether a row that starts with `#` is no data.
    pub(super) has_comments: bool,
}

pub(super) fn find(
    head: &Records,
    origin: &Origin,
    options: &TableOptions,
) -> Result<Header, Fault> {
    let is_frame = *origin == Origin::Frame;
    let is_spaced = origin.separator() == Some(Separator::SPACE);
    let hinted = matches!(origin, Origin::Text { hinted: true, .. });
    let skip = if is_frame { 0 } else { options.skip.unwrap_or(0).max(hinted.into()) };
    let line = |row: usize| {
        let cells = head.row(row).cells().filter(|cell| !is_spaced || !cell.is_empty());
        let mut cells: Vec<&str> = cells.collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some((row, cells))
    };
    let lines: Vec<(usize, Vec<&str>)> =
        (skip..head.len()).filter_map(line).take(SAMPLE_ROWS).collect();
    let Some((usual, _)) = most_common(lines.iter().map(|(_, cells)| cells.len())) else {
        return Err(malformed("the table is empty").into());
    };

    // A title fills fewer cells than the rows do. A header may lack the name of an index.
    let filled = |cells: &[&str]| cells.iter().filter(|cell| !cell.is_empty()).count();
    let most = lines.iter().map(|(_, cells)| filled(cells)).max().unwrap_or(0).min(usual);
    let starts_table = |(_, cells): &(usize, Vec<&str>)| {
        let is_comment = cells[0].starts_with("# ") && filled(cells) < most;
        let is_full =
            cells.len() >= usual && 2 * filled(cells) + usize::from(cells[0].is_empty()) > most;
        !is_comment && is_full
    };
    let is_placed = is_frame || options.skip.is_some();
    let at = if is_placed { 0 } else { lines.iter().position(starts_table).unwrap_or(0) };
    let ((row, cells), body) = (&lines[at], &lines[at + 1..]);
    let is_written = is_frame || options.header != Some(false);
    let fault = |problem| Fault::at(head.lines_above(*row), problem);
    if let Some((above, names)) =
        lines[..at].last().filter(|(_, it)| filled(it) > 1 && filled(it) + 1 >= most)
    {
        let (names, rows) = (names.len(), cells.len());
        let reason = format!(
            "this row has {names} cells and those below have {rows}; name every column, put \
             quotes around cells that hold the separator, or give --skip {} if this is a title",
            above + 1
        );
        return Err(Fault::at(head.lines_above(*above), malformed(reason)));
    }
    if !is_frame && options.header.is_none() && is_like_data(cells, body) {
        return Err(fault(Problem::ambiguous(
            format!("the row {} does not look like a header", listed(cells, 6)),
            [("--header", "it names the columns"), ("--no-header", "it is data")],
        )));
    }
    let widest = if is_spaced { cells.len() } else { head.row(*row).len() };
    let columns =
        if is_written && origin.separator().is_some() { widest } else { widest.max(usual) };
    let name = |column: usize| match is_written {
        true => cells.get(column).copied().unwrap_or("").to_owned(),
        false => (column + 1).to_string(),
    };
    Ok(Header {
        names: (0..columns).map(name).collect(),
        is_written,
        may_be_padded: true,
        has_comments: false,
        first_row: row + usize::from(is_written),
        titles: (usize::from(hinted)..*row).filter(|&row| !head.row(row).is_blank()).count() as u64,
        width: if origin.separator().is_some() { cells.len() } else { 0 }..=columns,
    })
}

/// Whether a row names no column of numbers, and has a number or mostly values that come again.
fn is_like_data(cells: &[&str], body: &[(usize, Vec<&str>)]) -> bool {
    let is_number = |cell: &str| number::parse(cell, '.').is_some();
    let others = || body.iter().filter(|(_, below)| below != cells);
    let below = |column: usize| others().filter_map(move |(_, below)| below.get(column).copied());
    let named = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let names_numbers = |(column, cell): (usize, &&str)| {
        !is_number(cell) && below(column).all(|it| it != *cell) && below(column).any(is_number)
    };
    let recurs = |(column, cell): (usize, &&str)| below(column).any(|it| it == *cell);
    !named().any(names_numbers)
        && (named().any(|(_, cell)| is_number(cell))
            || 2 * named().filter(|&it| recurs(it)).count() > named().count())
}
