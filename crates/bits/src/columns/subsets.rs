//! Counting all intersections of a few columns at once.

use fearless_simd::{dispatch, prelude::*, u64x8};

use super::BitColumns;

/// The number of rows in each intersection of the first few [`BitColumns`].
///
/// A subset of the columns is a number, whose bit `i` says whether it has column `i`.
#[derive(Clone, Debug)]
pub struct SubsetCounts {
    /// By subset. It is arbitrary for the empty one, and for those with a column too many.
    pub counts: [u32; 1 << Self::COLUMNS],
    /// One bit for each subset but the empty one, set if its count is large enough.
    pub frequent: u64,
}

impl SubsetCounts {
    /// The most columns that are counted together.
    pub const COLUMNS: usize = 6;
}

impl BitColumns {
    /// Counts every subset of the first `columns`, and marks those with `least` rows or more.
    ///
    /// Going from subset to subset would spend most of its time on mispredicted branches, and this
    /// has none. Panics past [`SubsetCounts::COLUMNS`].
    #[inline]
    pub fn count_subsets(&self, columns: usize, least: u32) -> SubsetCounts {
        assert!(columns <= SubsetCounts::COLUMNS.min(self.len));
        dispatch!(crate::level(), simd => match self.shifts.is_empty() {
            true => self.count_in_lanes(simd, columns, least, |counts, _| counts),
            false => self.count_in_lanes(simd, columns, least, |counts, word| {
                counts << u64x8::splat(simd, self.shifts[word])
            }),
        })
    }

    /// The lanes of a vector are the subsets of the first three columns, and there is a vector for
    /// each subset of the other three.
    #[inline(always)]
    fn count_in_lanes<S: Simd>(
        &self,
        simd: S,
        columns: usize,
        least: u32,
        weigh: impl Fn(u64x8<S>, usize) -> u64x8<S>,
    ) -> SubsetCounts {
        // The first column stands in for missing ones, whose subsets are masked out below.
        let or_first = |column: usize| if column < columns { column } else { 0 };
        let [a, b, c, d, e, f] = std::array::from_fn(|column| self.column(or_first(column)));
        let without = |column: usize| {
            let lanes: [u64; 8] =
                std::array::from_fn(|lane| (lane as u64 >> column & 1).wrapping_sub(1));
            u64x8::from_slice(simd, &lanes)
        };
        let mut sums = [u64x8::splat(simd, 0); 8];
        for word in 0..self.width {
            let splat = |column: &[u64]| u64x8::splat(simd, column[word]);
            let low = (splat(a) | without(0)) & (splat(b) | without(1)) & (splat(c) | without(2));
            let (with_d, with_e) = (low & splat(d), low & splat(e));
            for (high, rows) in [low, with_d, with_e, with_d & with_e].into_iter().enumerate() {
                sums[high] += weigh(rows.count_ones(), word);
                sums[high + 4] += weigh((rows & splat(f)).count_ones(), word);
            }
        }

        let (mut counts, mut frequent) = ([0; 1 << SubsetCounts::COLUMNS], 0);
        for (high, (sum, counts)) in sums.into_iter().zip(counts.as_chunks_mut::<8>().0).enumerate()
        {
            frequent |= sum.simd_ge(u64::from(least)).to_bitmask() << (8 * high);
            *counts = std::array::from_fn(|lane| sum[lane] as u32);
        }
        // Rows of only one column may lack their bits.
        for column in 0..SubsetCounts::COLUMNS {
            let count = self.heads[or_first(column)].count;
            counts[1 << column] = count;
            frequent |= u64::from(count >= least) << (1 << column);
        }
        SubsetCounts { counts, frequent: frequent & (u64::MAX >> (64 - (1 << columns))) & !1 }
    }
}
