//! Where a miner's results go.

use std::convert::Infallible;

use crate::{Family, Lattice, Stopped};

/// Consecutive results, gathered by one thread.
///
/// This is where the work of consuming belongs, such as formatting, because it runs in parallel.
pub trait Batch: Clone + Send + Sync {
    /// Whether the batch does work for each member of a family. If so, families come in small
    /// pieces and the limit on results applies.
    const LISTS: bool = true;

    /// Whether the batch reads more of a family than its size. If not, a miner may skip the
    /// counting that only measures need.
    const MEASURES: bool = true;

    /// Adds the members of a family, in its order.
    fn push(&mut self, family: &Family<'_>);

    /// Adds the families of a lattice, in its order.
    #[inline]
    fn push_lattice(&mut self, lattice: &Lattice<'_>) {
        lattice.for_each(|family| self.push(family));
    }

    /// About how much memory the results take, which decides when they are handed over.
    fn bytes(&self) -> usize;
}

/// Receives a miner's results, one batch at a time and in the canonical order.
pub trait Sink: Send {
    /// What each thread fills.
    type Batch: Batch;
    /// Why the sink may stop the search.
    type Error: Send;

    /// An empty batch.
    fn batch(&self) -> Self::Batch;

    /// Takes the next results, and leaves `batch` empty for reuse.
    ///
    /// Other threads of the search may be waiting for it to return, so it must not wait for
    /// rayon tasks itself.
    fn take(&mut self, batch: &mut Self::Batch) -> Result<(), Self::Error>;

    /// The memory that it holds beyond what so many ordinary results take, which counts toward the
    /// [limit](crate::Control::allow_bytes).
    fn excess_bytes(&self) -> usize {
        0
    }
}

/// Counts results without listing them. `u128::MAX` stands for too many to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count(pub u128);

impl Count {
    /// The number, unless it has overflowed.
    pub fn exact(self) -> Result<u128, Stopped> {
        if self.0 < u128::MAX { Ok(self.0) } else { Err(Stopped::TooMany { limit: u64::MAX }) }
    }
}

impl Batch for Count {
    const LISTS: bool = false;
    const MEASURES: bool = false;

    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        self.0 = self.0.saturating_add(family.size());
    }

    #[inline]
    fn push_lattice(&mut self, lattice: &Lattice<'_>) {
        self.0 = self.0.saturating_add(lattice.size());
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl Sink for Count {
    type Batch = Self;
    type Error = Infallible;

    fn batch(&self) -> Self {
        Self(0)
    }

    fn take(&mut self, batch: &mut Self) -> Result<(), Infallible> {
        self.0 = self.0.saturating_add(std::mem::take(&mut batch.0));
        Ok(())
    }
}
