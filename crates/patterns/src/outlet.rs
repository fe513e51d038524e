//! The receiving end of an ordered search, for results of any type.

use crate::{Batch, Sink};

/// Where the results of [`run`](crate::ordered::run) go. Every [`Sink`] is one; a search whose results are not patterns
/// brings its own.
pub trait Outlet: Send {
    /// What each thread fills.
    type Batch: Send;
    /// Why it may stop the search.
    type Error: Send;
    /// See [`Batch::LISTS`].
    const LISTS: bool = true;

    /// A maker of empty batches.
    fn batches<'a>(&self) -> Box<dyn Fn() -> Self::Batch + Sync + 'a>
    where
        Self: 'a;

    /// See [`Batch::bytes`].
    fn bytes(batch: &Self::Batch) -> usize;

    /// See [`Sink::take`].
    fn accept(&mut self, batch: &mut Self::Batch) -> Result<(), Self::Error>;

    /// See [`Sink::excess_bytes`].
    fn excess(&self) -> usize {
        0
    }
}

impl<S: Sink> Outlet for S {
    type Batch = S::Batch;
    type Error = S::Error;
    const LISTS: bool = S::Batch::LISTS;

    fn batches<'a>(&self) -> Box<dyn Fn() -> S::Batch + Sync + 'a>
    where
        Self: 'a,
    {
        let empty = self.batch();
        Box::new(move || empty.clone())
    }

    #[inline]
    fn bytes(batch: &S::Batch) -> usize {
        batch.bytes()
    }

    fn accept(&mut self, batch: &mut S::Batch) -> Result<(), S::Error> {
        self.take(batch)
    }

    fn excess(&self) -> usize {
        self.excess_bytes()
    }
}
