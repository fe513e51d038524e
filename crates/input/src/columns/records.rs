//! Rows of text cells.

use std::fmt::{Display, Write};
use std::ops::Range;

/// A run of consecutive rows of text cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Records {
    /// The cells, each followed by one byte, as in a file without quotes.
    pub(crate) text: String,
    /// Where each cell starts in the text, and where one more would.
    pub(crate) starts: Vec<u32>,
    /// Each row's first cell, and the one that would begin another row.
    pub(crate) firsts: Vec<u32>,
    /// The rows with line breaks inside their cells, and how many there are up to each.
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
    pub(crate) fn push_cell(&mut self, value: impl Display) {
        write!(self.text, "{value}").expect("a value can be displayed");
        self.end_cell();
    }

    /// Completes a row from the cells pushed since the last one.
    #[inline]
    pub(crate) fn end_row(&mut self) {
        self.firsts.push(self.starts.len() as u32 - 1);
    }

    /// Whether these rows are enough for one batch.
    pub(crate) fn is_full(&self) -> bool {
        self.text.len() + self.len() >= Self::FULL
    }

    /// The same as [`Records::push_cell`], but faster.
    #[inline]
    pub(crate) fn push_text(&mut self, cell: &str) {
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

    #[inline]
    pub(crate) fn row(&self, row: usize) -> Row<'_> {
        let starts = &self.starts[self.firsts[row] as usize..=self.firsts[row + 1] as usize];
        Row { text: &self.text, starts }
    }

    /// The number of lines above `row`.
    pub(crate) fn lines_above(&self, row: usize) -> u64 {
        let above = &self.inner_breaks[..self.inner_breaks.partition_point(|&(at, _)| at < row)];
        (row + above.last().map_or(0, |&(_, breaks)| breaks)) as u64
    }

    /// Notes that the open row takes so many more lines than one.
    pub(crate) fn add_breaks(&mut self, breaks: usize) {
        let above = self.inner_breaks.last().map_or(0, |&(_, breaks)| breaks);
        self.inner_breaks.extend((breaks > 0).then_some((self.len(), above + breaks)));
    }

    /// The same rows with only the cells that pass `keep`, which is given their row and column.
    pub(crate) fn filtered(&self, keep: impl Fn(usize, usize, &str) -> bool) -> Self {
        let mut kept = Self { inner_breaks: self.inner_breaks.clone(), ..Self::default() };
        for row in 0..self.len() {
            let cells = self.row(row).cells().enumerate().filter(|&(at, it)| keep(row, at, it));
            cells.for_each(|(_, cell)| kept.push_text(cell));
            kept.end_row();
        }
        kept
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
    pub(crate) fn spans(self) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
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
    pub(crate) fn cells(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.spans().map(move |span| trim(&self.text[span]))
    }

    pub(crate) fn is_blank(self) -> bool {
        self.cells().all(str::is_empty)
    }
}

/// `cell` without white space at its ends, nor the NULs with which some exports pad it, nor the
/// byte-order mark that joining files leaves.
#[inline]
pub(crate) fn trim(cell: &str) -> &str {
    let plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    let is_trim = |cell: &str| plain(cell.as_bytes().first()) && plain(cell.as_bytes().last());
    if is_trim(cell) {
        return cell;
    }
    match cell.trim_ascii() {
        cell if is_trim(cell) => cell,
        cell => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{feff}')),
    }
}
