//! The searches that the tasks compare.

use std::time::{Duration, Instant};

use anyhow::Result;
use cooccur_bundles::{BundleSearch, Bundles};
use cooccur_eclat::{Eclat, Support};
use cooccur_nbminer::{Baseline, NbSearch};
use cooccur_nbmodel::{Fit, NbFit, Scale, Trim};
use cooccur_patterns::{Control, Patterns};
use cooccur_transactions::Transactions;

/// The longest itemset that an NB search looks for by default, and that recall counts.
pub(crate) const MAX_LEN: usize = NbSearch::DEFAULT_MAX_LEN;
/// Fits all items, as the manual does.
pub(crate) const UNTRIMMED: Trim = Trim::Share(0.0);

pub(crate) fn fit(trim: Trim, baskets: &Transactions) -> Result<Fit> {
    Ok(NbFit::new().trim(trim).check()?.fit(baskets.item_counts())?)
}

/// A search at its defaults, against one distribution for all items.
pub(crate) fn pooled(fit: &Fit, scale: Scale) -> NbSearch {
    NbSearch::new().baseline(Baseline::Pooled(fit.model.pooled(scale)))
}

pub(crate) fn mine(search: NbSearch, baskets: &Transactions) -> Result<Patterns> {
    Ok(search.check()?.mine(baskets, &Control::new())?.patterns)
}

pub(crate) fn bundles(baskets: &Transactions) -> Result<Bundles> {
    Ok(BundleSearch::new().check()?.mine(baskets, &Control::new())?.bundles)
}

/// The frequent itemsets of 2 to `max_len` items.
pub(crate) fn eclat(support: Support, max_len: usize, baskets: &Transactions) -> Result<Patterns> {
    let search = Eclat::new(support).min_len(2).max_len(Some(max_len)).check()?;
    Ok(search.mine(baskets, &Control::new())?)
}

/// The outcome of `job`, and its wall time.
pub(crate) fn timed<T>(job: impl FnOnce() -> Result<T>) -> Result<(T, Duration)> {
    let start = Instant::now();
    Ok((job()?, start.elapsed()))
}
