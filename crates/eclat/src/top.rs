//! The most frequent results, without a support to guess.

use std::cmp::Reverse;

use cooccur_patterns::{Batch, Control, Family, Patterns, Schema, Sink, Stopped};
use cooccur_transactions::Transactions;
use rayon::prelude::*;

use crate::{Eclat, search};

/// Lowers the minimum count until there are enough results, and keeps the best.
///
/// Each trial gives up at a few times the wanted number, so that a step too far costs little.
pub(crate) fn most_frequent(
    eclat: &Eclat,
    schema: Schema,
    wanted: usize,
    baskets: &Transactions,
    control: &Control,
) -> Result<Patterns, Stopped> {
    // One more than the limit is enough to know that it is passed.
    let limit = control.limit().and_then(|limit| usize::try_from(limit).ok());
    let wanted = limit.map_or(wanted, |limit| wanted.min(limit.saturating_add(1)));
    let budget = wanted.saturating_mul(2).saturating_add(10_000);
    // The first results, and whether they are all.
    let trial = |min_count: u32, room: usize| {
        let mut first = First { found: Patterns::new(schema.clone()), room, control };
        let unlimited = control.clone().max_results(None);
        match search::run(eclat, min_count, baskets, &mut first, &unlimited) {
            Ok(()) => Ok((first.found, true)),
            Err(Stopped::Sink(Full)) => Ok((first.found, false)),
            Err(_) => Err(Stopped::Cancelled),
        }
    };

    // Too few results reach `high`, and they are in `found`; too many reach `low`, unless it is 0.
    let (mut low, mut high) = (0, baskets.item_counts().first().map_or(1, |most| most + 1));
    let mut found = Patterns::new(schema.clone());
    while found.len() < wanted && low + 1 < high {
        let middle = low + (high - low) / 2;
        match trial(middle, budget)? {
            (all, true) => (high, found) = (middle, all),
            _ => low = middle,
        }
    }
    if found.len() < wanted && low > 0 {
        // The last places are a tie, and the first `wanted` results hold enough to fill them.
        let (tied, _) = trial(low, wanted)?;
        control.allow_bytes(tied.excess_bytes() as u64)?;
        tied.iter()
            .filter(|pattern| pattern.count() == low)
            .for_each(|pattern| found.push(pattern));
    }

    let mut order: Vec<usize> = (0..found.len()).collect();
    order.par_sort_by_key(|&index| Reverse(found.get(index).count()));
    order.truncate(wanted);
    control.allow(order.len() as u64)?;
    Ok(found.select(&order))
}

/// Keeps the first results, and stops the search once it has `room` or more, or too much memory.
struct First<'a> {
    found: Patterns,
    room: usize,
    control: &'a Control,
}

struct Full;

/// Hands results over early, since a trial may need few.
#[derive(Clone)]
struct Eager(Patterns);

impl Batch for Eager {
    fn push(&mut self, family: &Family<'_>) {
        Batch::push(&mut self.0, family);
    }

    fn bytes(&self) -> usize {
        8 * self.0.bytes()
    }
}

impl Sink for First<'_> {
    type Batch = Eager;
    type Error = Full;

    fn batch(&self) -> Eager {
        Eager(self.found.batch())
    }

    fn take(&mut self, batch: &mut Eager) -> Result<(), Full> {
        let Ok(()) = self.found.take(&mut batch.0);
        let fits = self.control.allow_bytes(self.found.excess_bytes() as u64).is_ok();
        if fits && self.found.len() < self.room { Ok(()) } else { Err(Full) }
    }
}
