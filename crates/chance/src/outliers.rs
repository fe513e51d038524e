//! Baskets so large that they are no evidence, such as a stock-taking booked as a sale.

use cooccur_transactions::Transactions;

/// No basket under this many times the median size is set aside.
const FAR_LARGER: usize = 10;
/// A basket with this share of all meetings of two items would sway the test of too many pairs.
const MOST_OF_ALL_PAIRS: f64 = 0.02;
/// In few baskets, an ordinary one has that share. A smaller one than this is taken for ordinary.
const LARGE: usize = 100;

/// The size from which baskets are set aside: they are far larger than most, and each holds over
/// half of all items, or too great a share of the pairs in the baskets up to its size.
pub(crate) fn least_size(baskets: &Transactions) -> usize {
    let size_counts = baskets.size_counts();
    let pairs_in = |size: usize| (size * size.saturating_sub(1) / 2) as f64;
    let pairs_of_size = |size: usize| f64::from(size_counts[size]) * pairs_in(size);
    let mut pairs: f64 = (0..size_counts.len()).map(pairs_of_size).sum();
    let mut least = size_counts.len();
    let large = FAR_LARGER * median(&size_counts).max(1)..size_counts.len();
    for size in large.rev().filter(|&size| size_counts[size] > 0) {
        let sways = size >= LARGE && pairs_in(size) > MOST_OF_ALL_PAIRS * pairs;
        if !sways && 2 * size <= baskets.dictionary().len() {
            break;
        }
        pairs -= pairs_of_size(size);
        least = size;
    }
    least
}

/// The median size of the baskets that are not empty.
fn median(size_counts: &[u32]) -> usize {
    let baskets: u64 = size_counts.iter().skip(1).copied().map(u64::from).sum();
    let mut so_far = 0;
    let is_median = |&size: &usize| {
        so_far += u64::from(size_counts[size]);
        2 * so_far >= baskets
    };
    (1..size_counts.len()).find(is_median).unwrap_or(0)
}
