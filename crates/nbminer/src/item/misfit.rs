//! A second opinion on a pair that is only a little above its expected count.
//!
//! The model gives all items' odds one shape over the basket sizes. Where popular items follow
//! another, two of them can seem a sixth more frequent than chance. The observed shares cannot.

use std::ops::Range;

use cooccur_stats::conditional::{Class, Conditional, Stratum};

use crate::store::Store;

/// Up to this multiple of its expected count, a pair may owe its excess to the model.
pub(super) const SLIGHT_EXCESS: f64 = 1.25;

/// The chance that `count` or more of `rows` are among an item's `own`, given how many of each are
/// of each size. That is the test of Cochran, Mantel and Haenszel, with the sizes for strata.
pub(super) fn p_value(store: &Store<'_>, rows: &[u32], own: &[u32], count: u32) -> f64 {
    let mut own = store.by_size(own).peekable();
    let table = |(all, run): (Range<usize>, &[u32])| {
        while own.next_if(|(smaller, _)| smaller.start < all.start).is_some() {}
        let held = own.next_if(|(equal, _)| *equal == all)?.1.len();
        let sides = [run.len(), all.len() - run.len()];
        Some((sides.map(|trials| Class { trials: trials as f64, weight: 1.0 }), held as u32))
    };
    let tables: Vec<([Class; 2], u32)> = store.by_size(rows).filter_map(table).collect();
    let strata = tables.iter().map(|(sides, successes)| {
        let (inside, outside) = sides.split_at(1);
        Stratum { inside, outside, successes: *successes, guess: 1.0 }
    });
    Conditional::new(strata).score_test(count)
}
