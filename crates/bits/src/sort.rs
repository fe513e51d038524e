//! Sorting many short runs.

use fearless_simd::{dispatch, prelude::*, u32x16};

/// Ranking is quadratic, so longer runs go to the standard sort.
const LONGEST_RANKED: usize = 96;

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
            if sorted.len() <= LONGEST_RANKED && sorted.len().next_multiple_of(16) <= rest.len() {
                place_by_rank(simd, rest, sorted);
            } else {
                sorted.copy_from_slice(&rest[..sorted.len()]);
                sorted.sort_unstable();
            }
        }
    });
}

/// A value's place is the number of smaller ones, which needs no branch that depends on the data.
/// `rest` starts with the run and extends to a whole vector; the extra lanes are ignored.
#[inline(always)]
fn place_by_rank<S: Simd>(simd: S, rest: &[u32], sorted: &mut [u32]) {
    let run = &rest[..sorted.len()];
    for (lanes, own) in rest.as_chunks::<16>().0.iter().zip(run.chunks(16)) {
        let lanes = u32x16::from_slice(simd, lanes);
        let mut ranks = u32x16::splat(simd, 0);
        for &other in run {
            ranks = lanes.simd_gt(other).select(ranks + 1, ranks);
        }
        for (&value, &rank) in own.iter().zip(ranks.as_slice()) {
            sorted[rank as usize] = value;
        }
    }
}
