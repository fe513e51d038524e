//! Counting results.

use std::convert::Infallible;

use cooccur_patterns::{Batch, Column, Family, Lattice, Sink, Threshold};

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
    const MEASURES: bool = B::MEASURES;

    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        self.results = self.results.saturating_add(family.size());
        self.inner.push(family);
    }

    #[inline]
    fn push_lattice(&mut self, lattice: &Lattice<'_>) {
        self.results = self.results.saturating_add(lattice.size());
        self.inner.push_lattice(lattice);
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

    fn excess_bytes(&self) -> usize {
        self.inner.excess_bytes()
    }
}

/// Counts the results that meet some thresholds, without listing the members of a family.
#[derive(Clone)]
pub(super) struct Passing<'a> {
    pub thresholds: &'a [Threshold],
    pub results: u128,
}

impl Batch for Passing<'_> {
    const LISTS: bool = false;

    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        let mut passing = *family;
        for threshold in self.thresholds {
            if threshold.column == Column::Length {
                // Members differ in nothing else.
                let room = |bound: f64| bound - family.base.length() as f64;
                passing.fewest = passing.fewest.max(room(threshold.min).ceil() as usize);
                passing.most = passing.most.min(room(threshold.max) as usize);
                if room(threshold.max) < 0.0 {
                    return;
                }
            } else if !threshold.admits(&family.base) {
                return;
            }
        }
        self.results = self.results.saturating_add(passing.size());
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl Sink for Passing<'_> {
    type Batch = Self;
    type Error = Infallible;

    fn batch(&self) -> Self {
        Self { results: 0, ..*self }
    }

    fn take(&mut self, batch: &mut Self) -> Result<(), Infallible> {
        self.results = self.results.saturating_add(std::mem::take(&mut batch.results));
        Ok(())
    }
}
