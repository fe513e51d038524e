//! Rows that reports and database shells put around a table's data.

use super::Records;
use super::records::Row;
use super::values::{TOTALS, is_one_of};

/// A footer has at most this many rows, empty ones too.
const LONGEST_FOOTER: usize = 12;

/// Whether `row` is a line such as `-----+-----`, or a count such as `(12 rows)`.
#[inline]
pub(crate) fn is_decoration(row: Row, first: &str) -> bool {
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

/// Whether `cell` reads like the start of a remark: `Printed 2024-02-01`, `Source:`.
pub(crate) fn is_prose(cell: &str) -> bool {
    cell.contains([' ', ':']) && !cell.starts_with(|c: char| c.is_ascii_digit())
}

/// How the remarks below a table differ from its rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footer {
    /// The rows of data start with a number or a code.
    pub(crate) below_codes: bool,
}

impl Footer {
    /// Where the remarks start that end `records`, below an empty row. The data starts at
    /// `first_row`, which is 0 if these rows continue others.
    pub(crate) fn start(self, records: &Records, first_row: usize) -> usize {
        let mut start = records.len();
        for at in (first_row..records.len()).rev().take(LONGEST_FOOTER) {
            let row = records.row(at);
            match row.is_blank() {
                false if !self.is_remark(row) => break,
                false if at > 0 => {}
                _ => start = at,
            }
        }
        start
    }

    fn is_remark(self, row: Row) -> bool {
        let first = row.cell(0);
        match (self.below_codes, row.len() == 1) {
            (true, true) => !first.contains(|c: char| c.is_ascii_digit()) || is_prose(first),
            (true, false) => is_prose(first) || is_one_of(first, &TOTALS),
            (false, is_lone) => is_lone && is_prose(first),
        }
    }
}
