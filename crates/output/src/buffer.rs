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
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.len
    }
}

/// New bytes of a [`Buffer`] with their padding, to be filled from the start.
pub(crate) struct Room<'a> {
    padded: &'a mut [u8],
    filled: usize,
}

impl Room<'_> {
    /// Appends a piece, in steps of `STEP` bytes.
    #[inline(always)]
    pub(crate) fn put<const STEP: usize>(&mut self, piece: Piece<'_>) {
        const { assert!(STEP <= PADDING) };
        let mut at = 0;
        while at == 0 || at < piece.len {
            self.padded[self.filled + at..][..STEP].copy_from_slice(&piece.padded[at..][..STEP]);
            at += STEP;
        }
        self.filled += piece.len;
    }

    #[inline(always)]
    pub(crate) fn take_back(&mut self, bytes: usize) {
        self.filled -= bytes;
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
        self.extend(piece.len).put::<USUAL>(piece);
    }

    #[inline]
    pub(crate) fn put_str(&mut self, text: &str) {
        self.extend(text.len()).padded[..text.len()].copy_from_slice(text.as_bytes());
    }

    /// Lengthens the text, and gives the new bytes.
    #[inline(always)]
    pub(crate) fn extend(&mut self, more: usize) -> Room<'_> {
        let start = self.len;
        self.len += more;
        if self.len + PADDING > self.padded.len() {
            self.grow();
        }
        Room { padded: &mut self.padded[start..start + more + PADDING], filled: 0 }
    }

    #[cold]
    fn grow(&mut self) {
        self.padded.resize(self.len + self.len / 4 + PADDING, 0);
    }
}
