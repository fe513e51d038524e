//! Text that is put together from many short pieces.
//!
//! Copying a piece of unknown length is a call and a hard-to-predict branch. So every piece is
//! followed by padding, a fixed number of bytes is copied, and the next piece overwrites the excess.

/// The padding after the text of every [`Buffer`], and so the widest fixed copy.
const PADDING: usize = 64;

/// Some text, and the [`PADDING`] bytes from its start on.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    text: &'a [u8],
    start: &'a [u8; PADDING],
}

impl Piece<'_> {
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.text.len()
    }
}

/// New bytes of a [`Buffer`] with their padding, to be filled from the start.
pub(crate) struct Room<'a> {
    padded: &'a mut [u8],
    filled: usize,
}

impl Room<'_> {
    /// Appends a piece, quickly if it has at most `USUAL` bytes.
    #[inline(always)]
    pub(crate) fn put<const USUAL: usize>(&mut self, piece: Piece<'_>) {
        if piece.len() <= USUAL {
            self.padded[self.filled..self.filled + USUAL].copy_from_slice(&piece.start[..USUAL]);
        } else {
            std::hint::cold_path();
            self.padded[self.filled..][..piece.len()].copy_from_slice(piece.text);
        }
        self.filled += piece.len();
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> usize {
        self.filled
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

    #[inline(always)]
    pub(crate) fn piece(&self, start: usize, end: usize) -> Piece<'_> {
        let padded = &self.padded[start..];
        Piece { text: &padded[..end - start], start: padded.first_chunk().expect("padding") }
    }

    /// Goes back to an earlier length.
    #[inline]
    pub(crate) fn rewind(&mut self, len: usize) {
        self.len = len;
    }

    /// Appends a piece, quickly if it has at most `USUAL` bytes.
    #[inline(always)]
    pub(crate) fn put<const USUAL: usize>(&mut self, piece: Piece<'_>) {
        self.extend(piece.len()).put::<USUAL>(piece);
    }

    #[inline]
    pub(crate) fn put_str(&mut self, text: &str) {
        self.extend(text.len()).padded[..text.len()].copy_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub(crate) fn put_byte(&mut self, byte: u8) {
        self.extend(1).padded[0] = byte;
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
