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
    /// Each cell's length, or `u8::MAX` if it is the next of `long`.
    lens: Vec<u8>,
    long: Vec<usize>,
}

impl Piece {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        let (mut rest, mut long) = (self.text.as_str(), self.long.iter());
        self.lens.iter().map(move |&len| {
            let len = if len < u8::MAX { len.into() } else { *long.next().expect("it was pushed") };
            let cell;
            (cell, rest) = rest.split_at(len);
            cell
        })
    }
}

impl Cells {
    /// Adds a cell.
    #[inline]
    pub fn push(&mut self, cell: &str) {
        if self.pieces.last().is_none_or(|piece| piece.lens.len() == PIECE) {
            self.pieces.push(Piece::default());
        }
        let (piece, cell) = (self.pieces.last_mut().expect("just ensured"), cell.trim());
        piece.text.push_str(cell);
        piece.lens.push(cell.len().min(u8::MAX.into()) as u8);
        if cell.len() >= u8::MAX.into() {
            piece.long.push(cell.len());
        }
    }

    /// Adds the cells of `later` without copying them, so that threads can each read a part.
    pub fn append(&mut self, later: Self) {
        self.pieces.extend(later.pieces);
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.pieces.iter().map(|piece| piece.lens.len()).sum()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The decimal mark of the first number that shows it, as `0,5` does and `1,234` does not.
    pub fn decimal_mark(&self) -> Option<char> {
        let has_marks = |piece: &&Piece| piece.text.contains(',') || piece.text.contains('.');
        self.pieces
            .par_iter()
            .filter(has_marks)
            .find_map_first(|piece| piece.iter().find_map(number::decimal_mark))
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
        for piece in &mut cells.pieces {
            piece.text.shrink_to_fit();
            piece.lens.shrink_to_fit();
        }
        cells
    }
}
