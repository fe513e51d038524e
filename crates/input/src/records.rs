//! Rows of text cells: the form in which every source hands over its data.

use std::fmt::{Display, Write};
use std::ops::Range;

/// A run of consecutive rows of text cells.
///
/// ```
/// use cooccur_input::Records;
///
/// let mut records = Records::default();
/// records.push_cell(501);
/// records.push_cell("lamp");
/// records.end_row();
/// assert_eq!(records, Records::from_iter([["501", "lamp"]]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Records {
    /// The cells, each followed by one byte, as in a file without quotes.
    pub(crate) text: String,
    /// Where each cell starts in the text, and where one more would.
    pub(crate) starts: Vec<u32>,
    /// Each row's first cell, and the one that would begin another row.
    pub(crate) firsts: Vec<u32>,
    /// The rows with line breaks inside their cells, and how many each has.
    pub(crate) inner_breaks: Vec<(usize, usize)>,
}

impl Default for Records {
    fn default() -> Self {
        Self { text: String::new(), starts: vec![0], firsts: vec![0], inner_breaks: Vec::new() }
    }
}

impl Records {
    /// The size, in bytes, at which a source should hand over its rows. They then stay in the
    /// cache of the thread that works on them.
    const FULL: usize = 1 << 17;

    /// Adds a cell to the row that the next [`Records::end_row`] completes. A missing value is an
    /// empty cell. Panics at 4 GiB of text.
    pub fn push_cell(&mut self, value: impl Display) {
        write!(self.text, "{value}").expect("a value can be displayed");
        self.end_cell();
    }

    /// Completes a row from the cells pushed since the last one.
    #[inline]
    pub fn end_row(&mut self) {
        self.firsts.push(self.starts.len() as u32 - 1);
    }

    /// Whether these rows are enough for one batch.
    pub fn is_full(&self) -> bool {
        self.text.len() + self.len() >= Self::FULL
    }

    /// The same as [`Records::push_cell`], but faster.
    #[inline]
    pub fn push_text(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.end_cell();
    }

    #[inline]
    fn end_cell(&mut self) {
        self.text.push('\n');
        self.starts.push(u32::try_from(self.text.len()).expect("less than 4 GiB of text"));
    }

    /// Removes all rows and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.starts.truncate(1);
        self.firsts.truncate(1);
        self.inner_breaks.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    /// The number of cells in all rows.
    pub(crate) fn cell_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> Row<'_> {
        let starts = &self.starts[self.firsts[row] as usize..=self.firsts[row + 1] as usize];
        Row { text: &self.text, starts }
    }

    /// The number of lines above `row`.
    pub(crate) fn lines_above(&self, row: usize) -> u64 {
        let above = self.inner_breaks.iter().take_while(|&&(at, _)| at < row);
        (row + above.map(|(_, breaks)| breaks).sum::<usize>()) as u64
    }

    /// The same rows without their empty cells.
    pub(crate) fn squeezed(&self) -> Self {
        let mut squeezed = Self { inner_breaks: self.inner_breaks.clone(), ..Self::default() };
        squeezed.append(self, |cell| !cell.is_empty());
        squeezed
    }

    /// Appends the rows of `other`, with the cells that pass `keep`.
    pub(crate) fn append(&mut self, other: &Self, keep: impl Fn(&&str) -> bool) {
        for row in 0..other.len() {
            other.row(row).cells().filter(&keep).for_each(|cell| self.push_text(cell));
            self.end_row();
        }
    }
}

impl<R: IntoIterator<Item: Display>> FromIterator<R> for Records {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut records = Self::default();
        for row in rows {
            row.into_iter().for_each(|cell| records.push_cell(cell));
            records.end_row();
        }
        records
    }
}

/// One row of [`Records`].
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) text: &'a str,
    starts: &'a [u32],
}

impl<'a> Row<'a> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.starts.len() - 1
    }

    /// Where each cell lies in the text, untrimmed.
    #[inline]
    pub(crate) fn spans(self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.starts.array_windows().map(|&[start, next]| start as usize..next as usize - 1)
    }

    /// Where a cell lies in the text, untrimmed. Cells past the row's end are empty.
    #[inline]
    pub(crate) fn span(self, column: usize) -> Range<usize> {
        match self.starts.get(column..column + 2) {
            Some(&[start, next]) => start as usize..next as usize - 1,
            _ => 0..0,
        }
    }

    /// A cell, trimmed.
    #[inline]
    pub(crate) fn cell(self, column: usize) -> &'a str {
        trim(&self.text[self.span(column)])
    }

    /// The cells, trimmed.
    pub(crate) fn cells(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.spans().map(|span| trim(&self.text[span]))
    }

    pub(crate) fn is_blank(self) -> bool {
        self.cells().all(str::is_empty)
    }
}

/// `cell` without white space at its ends, nor the byte-order mark that joining files leaves.
#[inline]
pub(crate) fn trim(cell: &str) -> &str {
    let plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    if plain(cell.as_bytes().first()) && plain(cell.as_bytes().last()) {
        return cell;
    }
    cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}
