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
    has_codes: bool,
}

/// Whether reading a cell as a number would change it.
#[inline]
fn is_code(cell: &str) -> bool {
    (cell.len() > 15 || (cell.len() > 1 && cell.starts_with('0')))
        && cell.bytes().all(|byte| byte.is_ascii_digit())
}

impl Piece {
    fn has_marks(&self) -> bool {
        self.text.contains(',') || self.text.contains('.')
    }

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
        let piece = self.pieces.last_mut().expect("just ensured");
        let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
        let is_trim = is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last());
        let cell = if is_trim { cell } else { cell.trim() };
        piece.has_codes |= is_code(cell);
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

    /// Whether reading some cell as a number would change it, as with `007` or a card number.
    pub fn has_codes(&self) -> bool {
        self.pieces.iter().any(|piece| piece.has_codes)
    }

    /// Whether some cell has a comma or a point.
    pub fn has_marks(&self) -> bool {
        self.pieces.iter().any(Piece::has_marks)
    }

    /// The decimal mark of the first number that shows it, as `0,5` does and `1,234` does not.
    pub fn decimal_mark(&self) -> Option<char> {
        self.pieces
            .par_iter()
            .filter(|piece| piece.has_marks())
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
