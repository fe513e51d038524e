//! Counting results on their way to a sink.

use cooccur_patterns::{Batch, Family, Sink};

/// A sink, or a batch of one, and the number of results that it was given.
#[derive(Clone)]
pub(super) struct Tally<T> {
    inner: T,
    pub results: u128,
}

impl<T> Tally<T> {
    pub(super) fn new(inner: T) -> Self {
        Self { inner, results: 0 }
    }
}

impl<B: Batch> Batch for Tally<B> {
    const LISTS: bool = B::LISTS;

    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        self.results = self.results.saturating_add(family.size());
        self.inner.push(family);
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.inner.bytes()
    }
}

impl<S: Sink> Sink for Tally<&mut S> {
    type Batch = Tally<S::Batch>;
    type Error = S::Error;

    fn batch(&self) -> Self::Batch {
        Tally::new(self.inner.batch())
    }

    fn take(&mut self, batch: &mut Self::Batch) -> Result<(), S::Error> {
        self.results = self.results.saturating_add(std::mem::take(&mut batch.results));
        self.inner.take(&mut batch.inner)
    }
}
