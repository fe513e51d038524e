//! Counting what the first rows show.

use std::hash::Hash;

use hashbrown::{HashMap, HashSet};

/// Shares at which something is taken for the rule, with ever fewer exceptions.
pub(crate) const HALF: f64 = 0.5;
pub(crate) const MOST: f64 = 0.7;
pub(crate) const NEARLY_ALL: f64 = 0.9;
/// A share at which something is taken for an exception.
pub(crate) const FEW: f64 = 0.1;
/// Fewer rows than this may look like anything by chance.
pub(crate) const ENOUGH_ROWS: usize = 8;

/// The number of different values.
pub(crate) fn distinct<T: Hash + Eq>(values: impl IntoIterator<Item = T>) -> usize {
    values.into_iter().collect::<HashSet<T>>().len()
}

/// How often each value occurs.
pub(crate) fn counts<T: Hash + Eq>(values: impl IntoIterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

/// The most common value, of several the largest, and its count.
pub(crate) fn most_common(values: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    counts(values).into_iter().max_by_key(|&(value, count)| (count, value))
}

/// The share of `all` that passes `test`; 0 if there is nothing.
pub(crate) fn share<T>(all: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> f64 {
    let count = |(passed, seen), one| (passed + usize::from(test(one)), seen + 1);
    let (passed, seen) = all.into_iter().fold((0, 0), count);
    ratio(passed, seen)
}

/// `part / whole`; 0 if there is nothing.
pub(crate) fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
