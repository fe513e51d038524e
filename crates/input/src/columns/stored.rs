//! A column that a parser fills, in which rows may lack an entry.

use super::{Cell, Column, Conventions, Mark, push_marks};

/// A column that a parser fills from top to bottom. Memory follows its entries, not its rows.
#[derive(Default)]
pub(crate) struct Stored {
    /// The rows that have an entry, ascending.
    rows: Vec<u32>,
    entries: Vec<Entry>,
    text: String,
    /// The elements of its lists, each in a row of its own.
    elements: Option<Box<Stored>>,
    /// What the other rows hold.
    absent: String,
}

/// A value of a [`Stored`] column.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Plain(Cell<'static>),
    Text(u32, u32),
    List(u32, u32),
}

impl Stored {
    /// A column whose rows without an entry hold this text.
    pub(crate) fn filled_with(absent: &str) -> Self {
        Self { absent: absent.to_owned(), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Gives `row`, which lies at or below all others, its value.
    pub(crate) fn set(&mut self, row: usize, entry: Entry) {
        if self.rows.pop_if(|last| *last as usize == row).is_some() {
            self.entries.pop();
        }
        self.rows.push(row as u32);
        self.entries.push(entry);
    }

    /// Keeps `text` for an entry.
    pub(crate) fn text(&mut self, text: &str) -> Entry {
        self.text.push_str(text);
        Entry::Text((self.text.len() - text.len()) as u32, self.text.len() as u32)
    }

    /// The column that takes the elements of its lists.
    pub(crate) fn elements(&mut self) -> &mut Self {
        self.elements.get_or_insert_default()
    }

    #[inline]
    fn entry(&self, at: usize) -> Cell<'_> {
        match (self.entries[at], &self.elements) {
            (Entry::Plain(cell), _) => cell,
            (Entry::Text(start, end), _) => Cell::Text(&self.text[start as usize..end as usize]),
            (Entry::List(start, end), Some(elements)) => Cell::List(&**elements, start, end),
            (Entry::List(..), None) => Cell::Missing,
        }
    }
}

impl Column for Stored {
    #[inline]
    fn cell(&self, row: usize) -> Cell<'_> {
        if self.rows.get(row) == Some(&(row as u32)) {
            return self.entry(row);
        }
        self.rows.binary_search(&(row as u32)).map_or(Cell::Text(&self.absent), |at| self.entry(at))
    }

    fn push_present(
        &self,
        len: usize,
        conventions: &Conventions,
        present: &mut Vec<u32>,
    ) -> Result<usize, usize> {
        let entries = (0..self.len()).map(|at| (self.rows[at] as usize, self.entry(at)));
        match conventions.mark(Cell::Text(&self.absent)) {
            Some(Mark::Absent) => push_marks(entries, conventions, present),
            Some(Mark::Missing) => {
                Ok(push_marks(entries, conventions, present)? + len - self.len())
            }
            _ => push_marks((0..len).map(|row| (row, self.cell(row))), conventions, present),
        }
    }
}
