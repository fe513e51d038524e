//! A second opinion on a pair that is only a little above its expected count.
//!
//! The model gives all items' odds one shape over the basket sizes. Where popular items follow
//! another, two of them can seem a sixth more frequent than chance. The observed shares cannot.

use cooccur_stats::tails;
use cooccur_transactions::Item;

use crate::store::Store;

/// Up to this multiple of its expected count, a pair may owe its excess to the model.
pub(super) const SLIGHT_EXCESS: f64 = 1.25;

/// The chance that `count` or more of `rows` hold `item`, at its real share of each basket size.
pub(super) fn p_value(store: &Store, rows: &[u32], item: Item, count: u32) -> f64 {
    let mut holding = store.by_size(store.rows_of(item)).peekable();
    let expected = |(size, run): (usize, &[u32])| {
        while holding.next_if(|&(own, _)| own < size).is_some() {}
        let held = holding.next_if(|&(own, _)| own == size).map_or(0, |(_, rows)| rows.len());
        run.len() as f64 * held as f64 / store.count_of_size(size) as f64
    };
    let expected: f64 = store.by_size(rows).map(expected).sum();
    tails::binomial(count, rows.len() as u32, expected / rows.len() as f64)
}
