//! A column of text, before it has a type.

use rayon::prelude::*;

use crate::number;

/// The most cells in a piece, which is one thread's task.
const PIECE: usize = 1 << 16;

/// A column of text, before it has a type. Cells are trimmed, and an empty one is missing.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub(crate) pieces: Vec<Piece>,
}

/// Consecutive cells in one allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    text: String,
    ends: Vec<u32>,
}

impl Piece {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        let mut start = 0;
        let ends = self.ends.iter().map(|&end| end as usize);
        ends.map(move |end| &self.text[std::mem::replace(&mut start, end)..end])
    }
}

impl Cells {
    /// Adds a cell. Panics if it is longer than 2 GiB.
    #[inline]
    pub fn push(&mut self, cell: &str) {
        let has_room = |piece: &Piece| piece.ends.len() < PIECE && piece.text.len() < 1 << 31;
        if !self.pieces.last().is_some_and(has_room) {
            self.pieces.push(Piece::default());
        }
        let piece = self.pieces.last_mut().expect("just ensured");
        piece.text.push_str(cell.trim());
        piece.ends.push(u32::try_from(piece.text.len()).expect("a cell of at most 2 GiB"));
    }

    /// Adds the cells of `later` without copying them, so that threads can each read a part.
    pub fn append(&mut self, later: Self) {
        self.pieces.extend(later.pieces.into_iter().map(|mut piece| {
            piece.text.shrink_to_fit();
            piece.ends.shrink_to_fit();
            piece
        }));
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.pieces.iter().map(|piece| piece.ends.len()).sum()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The last cell.
    pub fn last(&self) -> Option<&str> {
        self.pieces.last()?.iter().last()
    }

    /// Removes the last cell.
    pub fn pop(&mut self) {
        if let Some(piece) = self.pieces.last_mut() {
            piece.ends.pop();
            piece.text.truncate(piece.ends.last().map_or(0, |&end| end as usize));
        }
        self.pieces.pop_if(|piece| piece.ends.is_empty());
    }

    /// The decimal mark of the first number that shows it, as `0,5` does and `1,234` does not.
    pub fn decimal_mark(&self) -> Option<char> {
        let shown = |cell: &str| {
            number::own_decimal_mark(cell.trim_start_matches(['-', '−', '+']))
                .filter(|&mark| number::parse(cell, mark).is_some())
        };
        let has_marks = |piece: &&Piece| piece.text.contains(',') || piece.text.contains('.');
        self.pieces
            .par_iter()
            .filter(has_marks)
            .find_map_first(|piece| piece.iter().find_map(shown))
    }

    /// The cells in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.pieces.iter().flat_map(Piece::iter)
    }
}

impl<S: AsRef<str>> FromIterator<S> for Cells {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let mut cells = Self::default();
        texts.into_iter().for_each(|text| cells.push(text.as_ref()));
        cells
    }
}
