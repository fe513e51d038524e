//! Text that is put together from many short pieces.
//!
//! Copying a piece of unknown length is a call and a hard-to-predict branch. So every piece is
//! followed by padding, a fixed number of bytes is copied, and the next piece overwrites the excess.

/// The padding after the text of every [`Buffer`], and so the widest fixed copy.
const PADDING: usize = 64;

/// Some text, and at least [`PADDING`] bytes that follow it.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    padded: &'a [u8],
    len: usize,
}

impl Piece<'_> {
    /// Copies it in steps of `STEP` bytes, so `room` needs padding.
    #[inline(always)]
    fn copy_to<const STEP: usize>(self, room: &mut [u8]) {
        const { assert!(STEP <= PADDING) };
        room[..STEP].copy_from_slice(&self.padded[..STEP]);
        let mut at = STEP;
        while at < self.len {
            room[at..at + STEP].copy_from_slice(&self.padded[at..at + STEP]);
            at += STEP;
        }
    }
}

/// Growing text.
#[derive(Clone, Debug)]
pub(crate) struct Buffer {
    padded: Vec<u8>,
    len: usize,
}

impl Default for Buffer {
    fn default() -> Self {
        Self { padded: vec![0; PADDING], len: 0 }
    }
}

impl From<&str> for Buffer {
    fn from(text: &str) -> Self {
        Self { padded: [text.as_bytes(), &[0; PADDING]].concat(), len: text.len() }
    }
}

impl Buffer {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.padded[..self.len]
    }

    #[inline]
    pub(crate) fn whole(&self) -> Piece<'_> {
        self.piece(0, self.len)
    }

    #[inline]
    pub(crate) fn piece(&self, start: usize, end: usize) -> Piece<'_> {
        Piece { padded: &self.padded[start..], len: end - start }
    }

    /// Goes back to an earlier length.
    #[inline]
    pub(crate) fn rewind(&mut self, len: usize) {
        self.len = len;
    }

    /// Appends a piece, quickly if it has at most `USUAL` bytes.
    #[inline(always)]
    pub(crate) fn put<const USUAL: usize>(&mut self, piece: Piece<'_>) {
        piece.copy_to::<USUAL>(self.extend(piece.len));
    }

    /// Appends each piece of `tails`, which end at `ends`, after a copy of `beginning`.
    #[inline]
    pub(crate) fn put_lines(&mut self, beginning: Piece<'_>, tails: &Self, ends: &[usize]) {
        let room = self.extend(beginning.len * ends.len() + tails.len);
        let (mut at, mut start) = (0, 0);
        for &end in ends {
            for piece in [beginning, tails.piece(start, end)] {
                piece.copy_to::<32>(&mut room[at..]);
                at += piece.len;
            }
            start = end;
        }
    }

    #[inline]
    pub(crate) fn put_str(&mut self, text: &str) {
        self.extend(text.len())[..text.len()].copy_from_slice(text.as_bytes());
    }

    /// Lengthens the text, and gives the new bytes with their padding.
    #[inline(always)]
    fn extend(&mut self, more: usize) -> &mut [u8] {
        let start = self.len;
        self.len += more;
        if self.len + PADDING > self.padded.len() {
            self.grow();
        }
        &mut self.padded[start..start + more + PADDING]
    }

    #[cold]
    fn grow(&mut self) {
        self.padded.resize(self.len + self.len / 4 + PADDING, 0);
    }
}
