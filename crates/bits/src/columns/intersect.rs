//! Intersecting one column with many.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u64x4, u64x8};

use super::shrink::set_bits;
use super::{BitColumns, Head};
use crate::aligned::LINE;

/// Which intersections to keep, by their counts.
#[derive(Clone, Copy, Debug)]
pub struct CountBounds {
    /// Smaller ones are dropped.
    pub least: u32,
    /// The first one this large ends the work.
    pub stop_at: u32,
}

impl CountBounds {
    /// Keeps counts from `least` on, and never stops early.
    #[inline]
    pub fn at_least(least: u32) -> Self {
        Self { least, stop_at: u32::MAX }
    }
}

impl BitColumns {
    /// Intersects the column `pivot` with each of `others`, and returns whether it got through all.
    ///
    /// Columns that hold all of the pivot's rows have their tags added to `full`. Of the rest,
    /// those that pass `bounds` are added to `out`, after [`BitColumns::start_from`].
    #[inline(always)]
    pub fn intersect(
        &self,
        pivot: usize,
        others: Range<usize>,
        bounds: CountBounds,
        out: &mut Self,
        full: &mut Vec<u32>,
    ) -> bool {
        if others.is_empty() {
            return true;
        }
        let pass = Pass { columns: self, pivot, others, bounds, out, full };
        dispatch!(crate::level(), simd => match self.width {
            _ if !self.shifts.is_empty() => pass.run(simd, self.width, Weighted(simd, &self.shifts)),
            1 => pass.run(simd, 1, Scalar),
            2 => pass.run(simd, 2, Scalar),
            4 => pass.run(simd, 4, HalfLine(simd)),
            LINE => pass.run(simd, LINE, Lines(simd)),
            width => pass.run(simd, width, Lines(simd)),
        })
    }
}

struct Pass<'a> {
    columns: &'a BitColumns,
    pivot: usize,
    others: Range<usize>,
    bounds: CountBounds,
    out: &'a mut BitColumns,
    full: &'a mut Vec<u32>,
}

impl Pass<'_> {
    /// Inlined with a constant `width` where there is one, which removes the inner loop.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, width: usize, kernel: impl AndCount) -> bool {
        let Self { columns, pivot, others, bounds, out, full } = self;
        let all = columns.heads[pivot].count;
        let mask = &columns.words[pivot * width..][..width];
        let (words, heads, len) = (&mut *out.words, &mut *out.heads, out.len);
        let mut kept = Kept { mask, all, bounds, words, heads, len, full };
        if others.len() < LINE || !columns.shifts.is_empty() {
            let words = columns.words[others.start * width..].chunks_exact(width);
            for (head, column) in columns.heads[others].iter().zip(words) {
                if !kept.offer(kernel, head.tag, column) {
                    return false;
                }
            }
        } else {
            let least = bounds.least.min(bounds.stop_at).min(all);
            for first in others.clone().step_by(64) {
                let next = first..others.end.min(first + 64);
                for at in set_bits(columns.screen(simd, width, mask, next, least)) {
                    let column = &columns.words[(first + at) * width..][..width];
                    if !kept.offer(kernel, columns.heads[first + at].tag, column) {
                        return false;
                    }
                }
            }
        }
        out.len = kept.len;
        true
    }
}

/// The intersections with `mask`, which has `all` rows, so far.
struct Kept<'a> {
    mask: &'a [u64],
    all: u32,
    bounds: CountBounds,
    words: &'a mut [u64],
    heads: &'a mut [Head],
    len: usize,
    full: &'a mut Vec<u32>,
}

impl Kept<'_> {
    /// Intersects one more column, and returns whether to go on.
    #[inline(always)]
    fn offer(&mut self, kernel: impl AndCount, tag: u32, column: &[u64]) -> bool {
        let width = self.mask.len();
        let count =
            kernel.and_count(self.mask, column, &mut self.words[self.len * width..][..width]);
        if count >= self.all.min(self.bounds.stop_at) {
            if count >= self.bounds.stop_at {
                return false;
            }
            self.full.push(tag);
        } else {
            // Whether a column is kept is a coin toss, so no branch may depend on it.
            self.heads[self.len] = Head { tag, count };
            self.len += usize::from(count >= self.bounds.least);
        }
        true
    }
}

/// Writes `a & b` to `out` and counts its rows.
trait AndCount: Copy {
    fn and_count(self, a: &[u64], b: &[u64], out: &mut [u64]) -> u32;
}

#[derive(Clone, Copy)]
struct Scalar;

impl AndCount for Scalar {
    #[inline(always)]
    fn and_count(self, a: &[u64], b: &[u64], out: &mut [u64]) -> u32 {
        let mut count = 0;
        for ((a, b), out) in a.iter().zip(b).zip(out) {
            *out = a & b;
            count += out.count_ones();
        }
        count
    }
}

#[derive(Clone, Copy)]
struct HalfLine<S>(S);

impl<S: Simd> AndCount for HalfLine<S> {
    #[inline(always)]
    fn and_count(self, a: &[u64], b: &[u64], out: &mut [u64]) -> u32 {
        let both = u64x4::from_slice(self.0, a) & u64x4::from_slice(self.0, b);
        both.store_slice(out);
        both.count_ones().reduce_sum() as u32
    }
}

#[derive(Clone, Copy)]
struct Lines<S>(S);

impl<S: Simd> AndCount for Lines<S> {
    #[inline(always)]
    fn and_count(self, a: &[u64], b: &[u64], out: &mut [u64]) -> u32 {
        let mut counts = u64x8::splat(self.0, 0);
        for ((a, b), out) in lines(a).zip(lines(b)).zip(out.as_chunks_mut().0) {
            counts += and_count_line(self.0, a, b, out);
        }
        counts.reduce_sum() as u32
    }
}

#[derive(Clone, Copy)]
struct Weighted<'a, S>(S, &'a [u64]);

impl<S: Simd> AndCount for Weighted<'_, S> {
    #[inline(always)]
    fn and_count(self, a: &[u64], b: &[u64], out: &mut [u64]) -> u32 {
        let mut counts = u64x8::splat(self.0, 0);
        let inputs = lines(a).zip(lines(b)).zip(lines(self.1));
        for (((a, b), shifts), out) in inputs.zip(out.as_chunks_mut().0) {
            counts += and_count_line(self.0, a, b, out) << u64x8::from_slice(self.0, shifts);
        }
        counts.reduce_sum() as u32
    }
}

#[inline(always)]
fn lines(words: &[u64]) -> std::slice::Iter<'_, [u64; LINE]> {
    words.as_chunks().0.iter()
}

#[inline(always)]
fn and_count_line<S: Simd>(
    simd: S,
    a: &[u64; LINE],
    b: &[u64; LINE],
    out: &mut [u64; LINE],
) -> u64x8<S> {
    let both = u64x8::from_slice(simd, a) & u64x8::from_slice(simd, b);
    both.store_slice(out);
    both.count_ones()
}
