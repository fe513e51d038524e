//! Sorting many short runs.

use fearless_simd::{dispatch, prelude::*, u32x16};

/// Writes each run `values[bounds[i]..bounds[i + 1]]` to the same place in `sorted`, ascending.
///
/// The values of one run must be distinct.
///
/// ```
/// let mut sorted = [0; 5];
/// cooccur_bits::sort_runs(&[7, 2, 9, 4, 1], &[0, 2, 5], &mut sorted);
/// assert_eq!(sorted, [2, 7, 1, 4, 9]);
/// ```
pub fn sort_runs(values: &[u32], bounds: &[usize], sorted: &mut [u32]) {
    dispatch!(crate::level(), simd => {
        for run in bounds.windows(2) {
            let (rest, sorted) = (&values[run[0]..], &mut sorted[run[0]..run[1]]);
            let vectors = Some(sorted.len().div_ceil(16)).filter(|&n| 16 * n <= rest.len());
            match vectors {
                Some(1) => place_by_rank::<_, 1>(simd, rest, sorted),
                Some(2) => place_by_rank::<_, 2>(simd, rest, sorted),
                Some(3) => place_by_rank::<_, 3>(simd, rest, sorted),
                Some(4) => place_by_rank::<_, 4>(simd, rest, sorted),
                Some(5 | 6) if rest.len() >= 96 => place_by_rank::<_, 6>(simd, rest, sorted),
                // Ranking is quadratic, so longer runs go to the standard sort.
                _ => {
                    sorted.copy_from_slice(&rest[..sorted.len()]);
                    sorted.sort_unstable();
                }
            }
        }
    });
}

/// A value's place is the number of smaller ones, which needs no branch that depends on the data.
/// `rest` starts with the run and extends to `N` whole vectors; the extra lanes are ignored.
#[inline(always)]
fn place_by_rank<S: Simd, const N: usize>(simd: S, rest: &[u32], sorted: &mut [u32]) {
    let (run, vectors) = (&rest[..sorted.len()], &rest.as_chunks::<16>().0[..N]);
    // The vectors advance together, so that none waits for its own last sum.
    let mut ranks = [u32x16::splat(simd, 0); N];
    for &other in run {
        for (ranks, lanes) in ranks.iter_mut().zip(vectors) {
            *ranks = u32x16::from_slice(simd, lanes).simd_gt(other).select(*ranks + 1, *ranks);
        }
    }
    let mut places = [[0; 16]; N];
    for (places, ranks) in places.iter_mut().zip(ranks) {
        ranks.store_slice(places);
    }
    for (&value, &place) in run.iter().zip(places.as_flattened()) {
        sorted[place as usize] = value;
    }
}
