//! The counts of a panel's sets.

use fearless_simd::{dispatch, f32x16, prelude::*, u32x16};

use crate::GROUP;

/// For each set of a [`RowPanel`](super::RowPanel), a count in each part and their total.
#[derive(Clone, Debug, Default)]
pub struct Tallies {
    /// One row for each part, and then the totals.
    counts: Vec<u32>,
    width: usize,
}

/// What the sum of some of a set's counts must reach, for [`Tallies::screen`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// The least sum.
    pub least: u32,
    /// The least share of the set's total.
    pub share: f32,
}

impl Tallies {
    /// Makes room for the counts of `sets` sets, which are then arbitrary.
    #[inline]
    pub fn reshape(&mut self, parts: usize, sets: usize) {
        self.width = sets.next_multiple_of(GROUP);
        self.counts.resize((parts + 1) * self.width, 0);
    }

    /// The count of each set in one part. The totals follow the last part.
    #[inline]
    pub fn part(&self, part: usize) -> &[u32] {
        &self.counts[part * self.width..][..self.width]
    }

    /// The same counts as [`Tallies::part`], for changing them.
    #[inline]
    pub fn part_mut(&mut self, part: usize) -> &mut [u32] {
        &mut self.counts[part * self.width..][..self.width]
    }

    /// The count of each set in all parts.
    #[inline]
    pub fn total(&self) -> &[u32] {
        &self.counts[self.counts.len() - self.width..]
    }

    /// The count of one set in these parts.
    #[inline]
    pub fn sum(&self, parts: &[usize], set: usize) -> u32 {
        parts.iter().map(|part| self.counts[part * self.width + set]).sum()
    }

    /// Replaces each count from the set at `first` on by what it lacks of that in `whole`.
    pub fn complement(&mut self, whole: &Self, first: usize) {
        assert_eq!((self.width, self.counts.len()), (whole.width, whole.counts.len()));
        dispatch!(crate::level(), simd => {
            for row in (0..self.counts.len()).step_by(self.width.max(1)) {
                let range = row + first / GROUP * GROUP..row + self.width;
                let own = self.counts[range.clone()].as_chunks_mut::<GROUP>().0;
                for (own, whole) in own.iter_mut().zip(whole.counts[range].as_chunks::<GROUP>().0) {
                    (u32x16::from_slice(simd, whole) - u32x16::from_slice(simd, own)).store_slice(own);
                }
            }
        });
    }

    /// Appends the sets from `first` on whose sum over `parts` reaches `bar`.
    ///
    /// Shares are compared in single precision, so leave a margin. Unless `bar.least` is above 0,
    /// positions past the last set may be appended too.
    pub fn screen(&self, parts: &[usize], bar: Bar, first: usize, passed: &mut Vec<usize>) {
        let totals = self.total();
        dispatch!(crate::level(), simd => {
            for start in (first / GROUP * GROUP..self.width).step_by(GROUP) {
                let mut sums = u32x16::splat(simd, 0);
                for part in parts {
                    sums += u32x16::from_slice(simd, &self.counts[part * self.width + start..][..GROUP]);
                }
                let totals: f32x16<_> = u32x16::from_slice(simd, &totals[start..][..GROUP]).to_float();
                let has_share = sums.to_float::<f32x16<_>>().simd_ge(totals * bar.share);
                let mut lanes = has_share.to_bitmask() & sums.simd_ge(bar.least).to_bitmask();
                while lanes != 0 {
                    passed.extend(Some(start + lanes.trailing_zeros() as usize).filter(|&at| at >= first));
                    lanes &= lanes - 1;
                }
            }
        });
    }

    #[inline]
    pub(super) fn block_mut(&mut self, part: usize, block: usize) -> &mut [u32] {
        &mut self.counts[part * self.width + block * GROUP..][..GROUP]
    }
}
