//! Rows that reports and database shells put among and below a table's data.

use cooccur_table::words::is_one_of;

use super::line::{has_digit, is_number};
use crate::columns::{Cell, Grid, Row};

/// A footer has at most this many rows, empty ones too.
const LONGEST_FOOTER: usize = 12;

/// How a row of totals starts.
pub(crate) const TOTALS: [&str; 8] =
    ["total", "totals", "total:", "grand total", "sum", "summe", "gesamt", "gesamtergebnis"];
/// What stands in the place of an item in a row that sums up its basket.
pub(crate) const SUBTOTALS: [&str; 5] =
    ["subtotal", "sub-total", "sub total", "order total", "zwischensumme"];
/// How a remark below a table starts.
const REMARKS: [&str; 18] = [
    "printed",
    "exported",
    "generated",
    "created",
    "downloaded",
    "updated",
    "source",
    "note",
    "notes",
    "page",
    "report",
    "end",
    "total",
    "copyright",
    "©",
    "quelle",
    "stand",
    "erstellt",
];

#[inline]
pub(super) fn is_total(cell: &str) -> bool {
    cell.starts_with(|first: char| first.is_ascii_alphabetic()) && is_one_of(cell, &TOTALS)
}

/// Whether `row` is a line such as `-----+-----`, or a count such as `(12 rows)`.
#[inline]
pub(super) fn is_decoration(row: Row, first: &str) -> bool {
    match first.as_bytes() {
        [b'-', b'-', ..] | [b'=', b'=', ..] => {
            row.cells().flat_map(str::bytes).all(|byte| b"-=+ ".contains(&byte))
                && row.cells().all(|cell| cell.len() != 1)
        }
        [b'(', b'0'..=b'9', .., b')'] => {
            first.contains(" row") && row.cells().skip(1).all(str::is_empty)
        }
        _ => false,
    }
}

/// Whether `row` has a word for totals in `column`, and otherwise only numbers.
pub(super) fn sums_up(grid: &Grid, row: usize, column: usize) -> bool {
    let is_sum = |cell: String| cell.is_empty() || is_number(&cell);
    let mut others = (0..grid.width(row)).filter(|&other| other != column);
    matches!(grid.cell(row, column), Cell::Text(word) if is_total(crate::columns::trim(word)))
        && others.all(|other| is_sum(grid.cell(row, other).to_string()))
}

/// Where the footer starts in `grid`, which ends the file of a table whose rows have at least
/// `width` cells. It is made of totals, which show in the column `totals`, and of remarks below an
/// empty row if it `has_remarks`.
pub(super) fn start(
    grid: &Grid,
    first_row: usize,
    width: usize,
    totals: Option<usize>,
    has_remarks: bool,
) -> usize {
    let (mut start, mut is_above_footer) = (grid.len(), false);
    for at in (first_row..grid.len()).rev().take(LONGEST_FOOTER) {
        match grid {
            _ if totals.is_some_and(|column| sums_up(grid, at, column)) => {
                (start, is_above_footer) = (at, true);
            }
            Grid::Text(records) if has_remarks => match records.row(at) {
                row if row.is_blank() && is_above_footer => (start, is_above_footer) = (at, false),
                row if row.is_blank() || is_decoration(row, row.cell(0)) => {}
                row if is_remark(row, width) => is_above_footer = true,
                _ => break,
            },
            _ => break,
        }
    }
    start
}

/// Whether `row` is a lone phrase, or starts like `Printed 2024-02-01` or `Source:`.
fn is_remark(row: Row, width: usize) -> bool {
    let mut values = row.cells().filter(|cell| !cell.is_empty());
    let first = values.next().unwrap_or_default();
    let (word, is_phrase) = (first.split(' ').next().unwrap_or(first), first.contains(' '));
    let is_lone = width != 1 && values.clone().next().is_none();
    let opens_remark = word.ends_with(':') || (is_phrase && is_one_of(word, &REMARKS));
    (opens_remark && !values.any(is_number))
        || (is_lone && !has_digit(word) && (is_phrase || row.len() < width))
}
