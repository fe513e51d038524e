//! Intersecting ascending lists.

use fearless_simd::{dispatch, prelude::*, u32x16};

const LANES: usize = 16;
/// The long step through the second list.
const STRIDE: usize = 16 * LANES;

/// Writes the values that two ascending lists share to `out`, which has room for one more, and
/// returns their number. It is quickest if `few` is the shorter list.
///
/// ```
/// let mut out = [0; 3];
/// let len = cooccur_bits::intersect_lists(&[2, 5, 9], &[1, 2, 3, 9, 10], &mut out);
/// assert_eq!(out[..len], [2, 9]);
/// ```
pub fn intersect_lists(mut few: &[u32], mut many: &[u32], out: &mut [u32]) -> usize {
    let mut len = 0;
    dispatch!(crate::level(), simd => {
        while let (Some(&next), Some(block)) = (few.first(), many.first_chunk::<LANES>()) {
            if many.get(STRIDE).is_some_and(|&far| far <= next) {
                many = &many[STRIDE..];
                continue;
            }
            let lanes = u32x16::from_slice(simd, block);
            while let Some((&value, rest)) = few.split_first().filter(|it| *it.0 <= block[LANES - 1]) {
                out[len] = value;
                len += usize::from(lanes.simd_eq(value).any_true());
                few = rest;
            }
            many = &many[LANES..];
        }
    });
    for &value in few.iter().take_while(|&value| Some(value) <= many.last()) {
        out[len] = value;
        len += usize::from(many.binary_search(&value).is_ok());
    }
    len
}
