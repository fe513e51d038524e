//! Finding the few counters that are large.

use std::ops::AddAssign;

use fearless_simd::{dispatch, prelude::*, u8x64, u32x16};

/// The number of neighbouring counters that share a threshold in [`drain_counters`].
pub const GROUP: usize = 16;

/// A type of counter: `u32`, or `u8`, of which four times as many fit a vector and the cache.
pub trait Count: Copy + Default + AddAssign + From<u8> + Into<u32> {
    /// The counters in one vector.
    const LANES: usize = 64 / size_of::<Self>();

    /// A bit for each of one vector's `counts` that has reached `least`.
    fn reaching<S: Simd>(simd: S, counts: &[Self], least: u32) -> u64;
}

impl Count for u8 {
    #[inline(always)]
    fn reaching<S: Simd>(simd: S, counts: &[Self], least: u32) -> u64 {
        let reaching = u8x64::from_slice(simd, counts).simd_ge(least as u8).to_bitmask();
        if least > Self::MAX.into() { 0 } else { reaching }
    }
}

impl Count for u32 {
    #[inline(always)]
    fn reaching<S: Simd>(simd: S, counts: &[Self], least: u32) -> u64 {
        u32x16::from_slice(simd, counts).simd_ge(least).to_bitmask()
    }
}

/// Zeroes `counters`, and calls `found(index, count)` in order for each that had reached
/// `least(group)`, the threshold of its group of [`GROUP`] counters. `floor` is positive and no
/// more than any threshold; it saves asking for most of them.
///
/// Panics unless the counters fill whole [vectors](Count::LANES).
///
/// ```
/// let (mut counters, mut large) = ([3_u32; 32], Vec::new());
/// counters[18] = 5;
/// cooccur_bits::drain_counters(&mut counters, 4, |_| 4, |index, count| large.push((index, count)));
/// assert_eq!((large, counters), (vec![(18, 5)], [0; 32]));
/// ```
#[inline]
pub fn drain_counters<C: Count>(
    counters: &mut [C],
    floor: u32,
    mut least: impl FnMut(usize) -> u32,
    mut found: impl FnMut(u32, u32),
) {
    assert!(counters.len().is_multiple_of(C::LANES));
    dispatch!(crate::level(), simd => {
        for (vector, counts) in counters.chunks_exact_mut(C::LANES).enumerate() {
            if C::reaching(simd, counts, floor) != 0 {
                let (first, mut large) = (vector * C::LANES, 0);
                for lane in (0..C::LANES).step_by(GROUP) {
                    let group = ((1 << GROUP) - 1) << lane;
                    large |= C::reaching(simd, counts, least((first + lane) / GROUP)) & group;
                }
                while large != 0 {
                    let lane = large.trailing_zeros() as usize % C::LANES;
                    found((first + lane) as u32, counts[lane].into());
                    large &= large - 1;
                }
            }
            counts.fill(C::default());
        }
    });
}
