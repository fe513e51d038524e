//! Intersecting one column with many.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u64x4, u64x8};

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
            _ if !self.shifts.is_empty() => pass.run(self.width, Weighted(simd, &self.shifts)),
            1 => pass.run(1, Scalar),
            2 => pass.run(2, Scalar),
            4 => pass.run(4, HalfLine(simd)),
            LINE => pass.run(LINE, Lines(simd)),
            width => pass.run(width, Lines(simd)),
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
    fn run(self, width: usize, kernel: impl AndCount) -> bool {
        let Self { columns, pivot, others, bounds, out, full } = self;
        let all = columns.heads[pivot].count;
        let special = all.min(bounds.stop_at);
        let mask = &columns.words[pivot * width..][..width];
        let words = columns.words[others.start * width..].chunks_exact(width);
        let (out_words, out_heads) = (&mut *out.words, &mut *out.heads);
        let mut len = out.len;
        for (head, column) in columns.heads[others].iter().zip(words) {
            let count = kernel.and_count(mask, column, &mut out_words[len * width..][..width]);
            if count >= special {
                if count >= bounds.stop_at {
                    return false;
                }
                full.push(head.tag);
            } else {
                // Whether a column is kept is a coin toss, so no branch may depend on it.
                out_heads[len] = Head { tag: head.tag, count };
                len += usize::from(count >= bounds.least);
            }
        }
        out.len = len;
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
