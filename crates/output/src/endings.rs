//! The ends of lines that recur, each formatted once.

use std::sync::OnceLock;

use super::buffer::{Buffer, Piece};

/// Texts by their keys, shared among threads. A slot keeps the first text that it is asked for.
#[derive(Debug)]
pub(crate) struct Endings<K>(Vec<OnceLock<(K, Buffer)>>);

impl<K: Copy + PartialEq> Endings<K> {
    /// Room for no fewer than `slots` texts, or for none.
    pub(crate) fn new(slots: usize) -> Self {
        Self(vec![OnceLock::new(); if slots > 0 { slots.next_power_of_two() } else { 0 }])
    }

    /// The text that `put` writes for `key`, unless another key has taken the slot of its `number`.
    #[inline(always)]
    pub(crate) fn known(
        &self,
        key: K,
        number: usize,
        put: impl FnOnce(&mut Buffer),
    ) -> Option<Piece<'_>> {
        let slot = self.0.get(number & self.0.len().wrapping_sub(1))?;
        let (owner, text) = slot.get_or_init(|| {
            let mut text = Buffer::default();
            put(&mut text);
            (key, text)
        });
        (*owner == key).then(|| text.whole())
    }
}
