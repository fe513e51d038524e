//! Finding the few counters that are large.

use fearless_simd::{dispatch, prelude::*, u32x16};

/// The number of neighbouring counters that share a threshold in [`drain_counters`].
pub const GROUP: usize = 16;

/// Zeroes `counters`, and calls `found(index, count)` in order for each that had reached
/// `least(group)`, the threshold of its group of [`GROUP`] counters. `floor` is positive and no
/// more than any threshold; it saves asking for most of them.
///
/// ```
/// let (mut counters, mut large) = ([[3; cooccur_bits::GROUP]; 2], Vec::new());
/// counters[1][2] = 5;
/// cooccur_bits::drain_counters(&mut counters, 4, |_| 4, |index, count| large.push((index, count)));
/// assert_eq!((large, counters), (vec![(18, 5)], [[0; 16]; 2]));
/// ```
#[inline]
pub fn drain_counters(
    counters: &mut [[u32; GROUP]],
    floor: u32,
    mut least: impl FnMut(usize) -> u32,
    mut found: impl FnMut(u32, u32),
) {
    dispatch!(crate::level(), simd => {
        for (group, counts) in counters.iter_mut().enumerate() {
            let lanes = u32x16::from_slice(simd, counts);
            if lanes.simd_ge(floor).any_true() {
                let mut large = lanes.simd_ge(least(group)).to_bitmask();
                while large != 0 {
                    let lane = large.trailing_zeros() as usize % GROUP;
                    found((group * GROUP + lane) as u32, counts[lane]);
                    large &= large - 1;
                }
            }
            *counts = [0; GROUP];
        }
    });
}
