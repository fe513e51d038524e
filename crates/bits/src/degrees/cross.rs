//! The sums of all conjunctions between two lists of columns.
//!
//! This is a matrix product with a t-norm in place of multiplication, and is organised like one:
//! rows go in blocks that stay in the cache, and each loaded vector serves several sums.

use fearless_simd::{prelude::*, u32x16, u64x8};

use super::logic::{Kernel, with_kernel};
use super::{Degrees, Line, and_lines, as_lines_mut};
use crate::aligned::LINE;

/// The lines of a block. A lane can take the sum of twice as many.
const BLOCK: usize = 128;

impl Degrees {
    /// Sets each of `sums` to the sum of the conjunction of `weights` and the column at its place.
    pub fn sums(&self, weights: &Self, sums: &mut [f64]) {
        sums.fill(0.0);
        with_kernel!(self.logic, simd, K => {
            for (first, weights) in (0..).step_by(BLOCK).zip(weights.lines(0).chunks(BLOCK)) {
                for (right, sum) in (0..).zip(&mut *sums) {
                    let corner = Corner { sums: std::slice::from_mut(sum), stride: 1, width: 1 };
                    let column = &self.lines(right)[first..first + weights.len()];
                    tile::<_, K, 1, 1>(simd, weights, [column], &[], corner);
                }
            }
        });
    }

    /// Sets `sums[l * rights.len() + r]` to the sum over all rows of the conjunction of `weights`
    /// and the columns `also`, `lefts[l]` and `rights[r]`. It is fastest with up to 64 `lefts`, and
    /// sums each pair of them once if `rights` starts with them.
    ///
    /// `scratch` only saves allocations.
    pub fn cross_sums(
        &self,
        weights: &Self,
        also: Option<u32>,
        lefts: &[u32],
        rights: &[u32],
        scratch: &mut Vec<u64>,
        sums: &mut [f64],
    ) {
        assert_eq!(sums.len(), lefts.len() * rights.len());
        sums.fill(0.0);
        if sums.is_empty() {
            return;
        }
        let room = (lefts.len() + 1) * BLOCK * LINE;
        scratch.resize(scratch.len().max(room + LINE), 0);
        let start = scratch.as_ptr().addr().wrapping_neg() / size_of::<u64>() % LINE;
        let weighted = as_lines_mut(&mut scratch[start..start + room]);
        let mirrored = if rights.starts_with(lefts) { lefts.len() } else { 0 };
        let cross =
            Cross { columns: self, weights: weights.lines(0), also, lefts, rights, mirrored };
        with_kernel!(self.logic, simd, K => cross.run::<_, K>(simd, weighted, sums));
        for left in 0..mirrored {
            for right in 0..left {
                sums[left * rights.len() + right] = sums[right * rights.len() + left];
            }
        }
    }
}

struct Cross<'a> {
    columns: &'a Degrees,
    weights: &'a [Line],
    also: Option<u32>,
    lefts: &'a [u32],
    rights: &'a [u32],
    /// The leading rights that are the lefts, for which the sums below the diagonal are skipped.
    mirrored: usize,
}

impl Cross<'_> {
    #[inline(always)]
    fn run<S: Simd, K: Kernel>(&self, simd: S, scratch: &mut [Line], sums: &mut [f64]) {
        let (narrowed, weighted) = scratch.split_at_mut(BLOCK);
        for (first, mut weights) in (0..).step_by(BLOCK).zip(self.weights.chunks(BLOCK)) {
            if let Some(also) = self.also {
                and_lines::<S, K>(simd, weights, &self.columns.lines(also)[first..], narrowed);
                weights = &narrowed[..weights.len()];
            }
            let weighted = &mut weighted[..self.lefts.len() * weights.len()];
            for (&left, out) in self.lefts.iter().zip(weighted.chunks_exact_mut(weights.len())) {
                and_lines::<S, K>(simd, weights, &self.columns.lines(left)[first..], out);
            }
            // A tile's sums must fit the registers.
            if size_of::<S::u32s>() >= size_of::<Line>() {
                self.block::<S, K, 4>(simd, weighted, first, sums);
            } else {
                self.block::<S, K, 1>(simd, weighted, first, sums);
            }
        }
    }

    /// Adds the rows from line `first` on, for which `weighted` has the weighted left columns.
    #[inline(always)]
    fn block<S: Simd, K: Kernel, const R: usize>(
        &self,
        simd: S,
        weighted: &[Line],
        first: usize,
        sums: &mut [f64],
    ) {
        let (len, stride) = (weighted.len() / self.lefts.len(), self.rights.len());
        for (right, chosen) in (0..).step_by(R).zip(self.rights.chunks(R)) {
            let rights: [&[Line]; R] = std::array::from_fn(|at| {
                &self.columns.lines(chosen[at.min(chosen.len() - 1)])[first..first + len]
            });
            let end =
                if right < self.mirrored { right + R } else { usize::MAX }.min(self.lefts.len());
            let (mut left, mut coming) = (0, self.rights.iter().skip(right + R).take(R));
            while left < end {
                let next = coming.next().map_or(&[][..], |&it| &self.columns.lines(it)[first..]);
                let (lefts, sums) = (&weighted[left * len..], &mut sums[left * stride + right..]);
                let corner = Corner { sums, stride, width: chosen.len() };
                left += match end - left {
                    1 => tile::<S, K, 1, R>(simd, lefts, rights, next, corner),
                    2 => tile::<S, K, 2, R>(simd, lefts, rights, next, corner),
                    3 => tile::<S, K, 3, R>(simd, lefts, rights, next, corner),
                    _ => tile::<S, K, 4, R>(simd, lefts, rights, next, corner),
                };
            }
        }
    }
}

/// The part of the sums that starts at a tile, of whose columns the first `width` count.
struct Corner<'a> {
    sums: &'a mut [f64],
    stride: usize,
    width: usize,
}

/// Adds the sums between the first `L` of `lefts` and the `rights`, and returns `L`. Meanwhile
/// the lines of `next` are fetched.
#[inline(always)]
fn tile<S: Simd, K: Kernel, const L: usize, const R: usize>(
    simd: S,
    lefts: &[Line],
    rights: [&[Line]; R],
    next: &[Line],
    corner: Corner<'_>,
) -> usize {
    let len = rights[0].len();
    let lefts: [&[Line]; L] = std::array::from_fn(|at| &lefts[at * len..][..len]);
    let rights = rights.map(|right| &right[..len]);
    let start = u32x16::splat(simd, K::BIAS.wrapping_mul(len as u32).wrapping_neg());
    let mut totals = [[start; R]; L];
    let next = if next.is_empty() { rights[0] } else { next };
    for line in 0..len {
        crate::prefetch(next, line);
        for (totals, left) in totals.iter_mut().zip(lefts) {
            let left = u32x16::from_slice(simd, &left[line]);
            for (total, right) in totals.iter_mut().zip(rights) {
                *total += K::term(left, u32x16::from_slice(simd, &right[line]));
            }
        }
    }
    for (left, totals) in totals.into_iter().enumerate() {
        for (right, total) in totals.into_iter().enumerate() {
            if right < corner.width {
                let pairs: u64x8<S> = total.bitcast();
                let total = ((pairs >> 32) + (pairs & u64::from(u32::MAX))).reduce_sum();
                corner.sums[left * corner.stride + right] += total as f64 / f64::from(K::UNIT);
            }
        }
    }
    L
}
