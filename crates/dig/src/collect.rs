//! Gathering results of any type in search order.

use cooccur_patterns::ordered::Outlet;
use cooccur_patterns::{Control, Stopped};

use crate::plan::Plan;
use crate::walk::{self, Pause};
use crate::{Condition, Dig, Dug};

/// Runs the search, and lists what `visit` adds to its vector.
///
/// `visit` is told how many more results are wanted, and says how many of those it has used.
pub(crate) fn collect<T: Send, E: Send>(
    plan: &Plan<'_>,
    control: &Control,
    visit: impl Fn(&Condition<'_>, u64, &mut Vec<T>) -> Result<u64, E> + Sync,
) -> Result<Dug<Vec<T>, Dig>, Stopped<E>> {
    let mut all = Found::default();
    let dug = walk::run(plan, &mut all, control, |condition, wanted, emitter| {
        let mut used = None;
        emitter.fill(|batch: &mut Found<T, E>| {
            let before = batch.results.len();
            let outcome = visit(condition, wanted, &mut batch.results);
            used = outcome.map_err(|error| batch.error = Some(error)).ok();
            (batch.results.len() - before) as u64 + u64::from(used.is_none())
        })?;
        used.ok_or(Pause::Failed)
    })?;
    Ok(dug.with(plan.settings.clone(), |()| all.results))
}

/// Consecutive results, and the error that ended them. It waits for its turn like any result, so
/// the same error is reported on any number of threads.
struct Found<T, E> {
    results: Vec<T>,
    error: Option<E>,
}

impl<T, E> Default for Found<T, E> {
    fn default() -> Self {
        Self { results: Vec::new(), error: None }
    }
}

impl<T: Send, E: Send> Outlet for Found<T, E> {
    type Batch = Self;
    type Error = E;

    fn batches<'a>(&self) -> Box<dyn Fn() -> Self + Sync + 'a>
    where
        Self: 'a,
    {
        Box::new(Self::default)
    }

    fn bytes(batch: &Self) -> usize {
        // Results of no size must be handed over too, or the limit would never be checked.
        batch.results.len() * size_of::<T>().max(size_of::<usize>())
    }

    fn accept(&mut self, batch: &mut Self) -> Result<(), E> {
        self.results.append(&mut batch.results);
        batch.error.take().map_or(Ok(()), Err)
    }
}
