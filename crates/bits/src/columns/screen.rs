//! Finding the few columns that share many rows with one.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::BitColumns;
use crate::aligned::LINE;

impl BitColumns {
    /// One bit for each of up to 64 `others`, set if it shares `least` rows with `mask`. The columns
    /// have no weights, and `others` ends no earlier than the eighth.
    ///
    /// Eight columns are counted at once and nothing is stored, which is several times quicker than
    /// intersecting them. Inlined with a constant `width` where there is one.
    #[inline(always)]
    pub(super) fn screen<S: Simd>(
        &self,
        simd: S,
        width: usize,
        mask: &[u64],
        others: Range<usize>,
        least: u32,
    ) -> u64 {
        let mut passing = 0;
        for first in others.clone().step_by(LINE) {
            // The last eight may overlap those before.
            let start = first.min(others.end - LINE);
            let counts = count_eight(simd, mask, &self.words[start * width..][..LINE * width]);
            let large = counts.simd_ge(u64::from(least)).to_bitmask() >> (first - start);
            passing |= large << (first - others.start);
        }
        passing
    }
}

/// The rows that `mask` shares with each of eight `columns`.
#[inline(always)]
fn count_eight<S: Simd>(simd: S, mask: &[u64], columns: &[u64]) -> u64x8<S> {
    let width = mask.len();
    let line = |words: &[u64], at: usize| u64x8::from_slice(simd, &words[at..at + LINE]);
    let mut sums = [u64x8::splat(simd, 0); LINE];
    if width < LINE {
        let repeated = u64x8::from_fn(simd, |lane| mask[lane % width]);
        for (at, sum) in sums[..width].iter_mut().enumerate() {
            *sum = (repeated & line(columns, at * LINE)).count_ones();
        }
    } else {
        for at in (0..width).step_by(LINE) {
            for (column, sum) in sums.iter_mut().enumerate() {
                *sum += (line(mask, at) & line(columns, column * width + at)).count_ones();
            }
        }
    }
    // Adding neighbouring lanes halves the vectors, until each column has one lane.
    for half in [4, 2, 1] {
        if width > half {
            for at in 0..half {
                let (even, odd) = sums[2 * at].deinterleave(sums[2 * at + 1]);
                sums[at] = even + odd;
            }
        }
    }
    sums[0]
}
