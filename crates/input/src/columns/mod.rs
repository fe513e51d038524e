//! Rows as every source hands them over: as text, or as columns that keep their types.

mod cell;
mod labeller;
pub(crate) mod list;
mod records;
mod stored;

use std::ops::Deref;
use std::sync::Arc;

use cooccur_transactions::Rows;

pub(crate) use self::cell::{Cell, Conventions, Mark};
#[cfg(feature = "arrow")]
pub(crate) use self::cell::{SECONDS_PER_DAY, Spell, Time};
pub(crate) use self::labeller::{Labeller, checked_id};
pub(crate) use self::records::{Records, Row, trim};
pub(crate) use self::stored::{Entry, Stored};
use crate::error::RowFault;

/// The cells of one column in consecutive rows.
///
/// The provided loops are compiled for each type of column, so a cell costs no indirect call.
pub(crate) trait Column: Send + Sync {
    fn cell(&self, row: usize) -> Cell<'_>;

    #[inline]
    fn are_equal(&self, one: usize, other: usize) -> bool {
        self.cell(one) == self.cell(other)
    }

    /// Sets `changed` for each of `rows` whose cell differs from that of the one before.
    fn mark_changes(&self, rows: &[u32], changed: &mut [bool]) {
        for (&[before, row], changed) in rows.array_windows().zip(changed.iter_mut().skip(1)) {
            *changed |= !self.are_equal(before as usize, row as usize);
        }
    }

    /// Appends the items of each of `rows`.
    fn push_items(
        &self,
        rows: &[u32],
        labeller: &mut Labeller,
        items: &mut Rows,
    ) -> Result<(), RowFault> {
        for row in rows.iter().map(|&row| row as usize) {
            labeller.push(self.cell(row), items).map_err(|problem| (row, problem))?;
            items.end_row();
        }
        Ok(())
    }

    /// Appends the number of each of `rows`: NaN if it is missing, and infinity if it is no number.
    fn push_numbers(&self, rows: &[u32], conventions: &Conventions, numbers: &mut Vec<f64>) {
        let number = |&row: &u32| conventions.number(self.cell(row as usize));
        numbers.extend(rows.iter().map(|row| number(row).unwrap_or(f64::INFINITY)));
    }

    /// Appends those of the first `len` rows that are true or above zero, and gives the number of
    /// missing cells. The error is a row that holds no [`Mark`].
    fn push_present(
        &self,
        len: usize,
        conventions: &Conventions,
        present: &mut Vec<u32>,
    ) -> Result<usize, usize> {
        push_marks((0..len).map(|row| (row, self.cell(row))), conventions, present)
    }
}

/// [`Column::push_present`] for some rows and their cells.
#[inline]
pub(crate) fn push_marks<'a>(
    cells: impl Iterator<Item = (usize, Cell<'a>)>,
    conventions: &Conventions,
    present: &mut Vec<u32>,
) -> Result<usize, usize> {
    let mut missing = 0;
    for (row, cell) in cells {
        match conventions.mark(cell).ok_or(row)? {
            Mark::Present => present.push(row as u32),
            Mark::Absent => {}
            Mark::Missing => missing += 1,
        }
    }
    Ok(missing)
}

/// What a source says of a column's type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "arrow"), expect(dead_code, reason = "only Arrow has all types"))]
pub(crate) enum Type {
    /// Nothing: its cells are to be read like those of a text file.
    Unknown,
    Boolean,
    Number,
    /// Categories, with their scale if they are ordered.
    Labels(Option<Vec<String>>),
    /// A type of this name, whose values are no items, ids or numbers.
    Unreadable(String),
}

/// Consecutive rows of a source.
pub(crate) enum Grid {
    Text(Records),
    Typed(Typed),
}

/// Consecutive rows whose columns keep their types.
#[derive(Clone, Default)]
pub(crate) struct Typed {
    pub(crate) rows: usize,
    /// `None` in the place of a column that is not wanted.
    pub(crate) columns: Vec<Option<Arc<dyn Column>>>,
    /// The lines above each row and above the end, unless each row is one line.
    pub(crate) lines: Vec<u64>,
}

impl Typed {
    /// Enough rows to tell a layout, and no more than so many cells unless they are very wide.
    pub(crate) fn sample_rows(columns: usize) -> usize {
        (20_000 / columns.max(1)).clamp(10, 500)
    }

    /// The `names` and the first rows, as text.
    pub(crate) fn head(&self, names: &[String]) -> Records {
        let mut head = Records::from_iter([names]);
        self.push_to(&mut head);
        head
    }

    /// Appends its first rows to `head`.
    pub(crate) fn push_to(&self, head: &mut Records) {
        for row in 0..self.rows.min(Self::sample_rows(self.columns.len())) {
            for column in &self.columns {
                head.push_cell(column.as_ref().map_or(Cell::Unreadable, |column| column.cell(row)));
            }
            head.end_row();
        }
    }
}

impl Grid {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Text(records) => records.len(),
            Self::Typed(typed) => typed.rows,
        }
    }

    /// The number of cells in `row`.
    pub(crate) fn width(&self, row: usize) -> usize {
        match self {
            Self::Text(records) => records.row(row).len(),
            Self::Typed(typed) => typed.columns.len(),
        }
    }

    /// A cell. One past the end of its row, or in a column that is not wanted, is missing.
    #[inline(always)]
    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        match self {
            Self::Text(records) => Cell::Text(records.row(row).cell(column)),
            Self::Typed(typed) => match typed.columns.get(column) {
                Some(Some(column)) => column.cell(row),
                _ => Cell::Missing,
            },
        }
    }

    /// Panics if the column is not wanted.
    pub(crate) fn column(&self, column: usize) -> ColumnOf<'_> {
        match self {
            Self::Text(records) => ColumnOf::Text(TextColumn { records, column }),
            Self::Typed(typed) => {
                ColumnOf::Typed(typed.columns[column].as_deref().expect("wanted"))
            }
        }
    }

    /// The number of lines above `row`, which may be the one past the last.
    pub(crate) fn lines_above(&self, row: usize) -> u64 {
        match self {
            Self::Text(records) => records.lines_above(row),
            Self::Typed(typed) => typed.lines.get(row).copied().unwrap_or(row as u64),
        }
    }
}

/// A column of a [`Grid`].
pub(crate) enum ColumnOf<'a> {
    Text(TextColumn<'a>),
    Typed(&'a dyn Column),
}

impl<'a> Deref for ColumnOf<'a> {
    type Target = dyn Column + 'a;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Text(column) => column,
            Self::Typed(column) => *column,
        }
    }
}

pub(crate) struct TextColumn<'a> {
    records: &'a Records,
    column: usize,
}

impl Column for TextColumn<'_> {
    #[inline]
    fn cell(&self, row: usize) -> Cell<'_> {
        Cell::Text(self.records.row(row).cell(self.column))
    }

    fn mark_changes(&self, rows: &[u32], changed: &mut [bool]) {
        let (text, mut before) = (self.records.text.as_bytes(), &[][..]);
        for (&row, changed) in rows.iter().zip(changed) {
            let cell = &text[self.records.row(row as usize).span(self.column)];
            // Ids mostly differ in their last byte, which spares the call that compares them all.
            *changed = *changed || cell.last() != before.last() || cell != before;
            before = cell;
        }
    }

    fn push_items(
        &self,
        rows: &[u32],
        labeller: &mut Labeller,
        items: &mut Rows,
    ) -> Result<(), RowFault> {
        for at in rows.iter().map(|&row| row as usize) {
            let row = self.records.row(at);
            labeller.push_within(row.text, row.span(self.column), items).map_err(|e| (at, e))?;
            items.end_row();
        }
        Ok(())
    }
}
