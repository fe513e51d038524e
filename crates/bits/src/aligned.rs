//! Words that start on a cache line.

use std::ops::{Deref, DerefMut};

/// The words of one cache line, and of the widest vector.
pub(crate) const LINE: usize = 8;

/// Words that start on a cache line, so that no vector load straddles two.
#[derive(Debug, Default)]
pub(crate) struct Aligned {
    words: Vec<u64>,
    start: usize,
}

impl Aligned {
    pub(crate) fn zeroed(len: usize) -> Self {
        let words = vec![0_u64; len + LINE];
        let start = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % LINE;
        Self { words, start }
    }

    /// Makes room for `len` words, whose values are then arbitrary.
    #[inline]
    pub(crate) fn make_room(&mut self, len: usize) {
        if self.words.len() < len + LINE {
            *self = Self::zeroed(len + len / 2);
        }
    }
}

impl Deref for Aligned {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.words[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.start..]
    }
}
