//! Counting the values of long rows, 512 at a time.

use fearless_simd::{dispatch, prelude::*, u8x64, u32x16};
use rayon::prelude::*;

use crate::Count;

const BYTES: usize = 64;
/// The values that one line covers.
const SPAN: usize = BYTES * u8::BITS as usize;
/// The rows that one step adds.
const STEP: usize = 8;
/// The most rows, in whole steps, whose counts fit eight bits.
const BATCH: usize = u8::MAX as usize / STEP * STEP;

/// Value `v` is bit `v / 64` of byte `v % 64`, so that one bit of all bytes makes 64 neighbours.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Line([u8; BYTES]);

impl Line {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u8x64::from_slice(simd, &self.0).bitcast()
    }
}

/// Rows as one bit per value, for counting the values of many long rows.
///
/// ```
/// use cooccur_bits::BitRows;
///
/// let lists: [&[u32]; 3] = [&[0, 5], &[5, 700], &[1, 5]];
/// let rows = BitRows::new(3, 701, |row| lists[row]);
/// let mut counts = vec![0_u32; BitRows::counters_for(701)];
/// rows.count([0, 1].into_iter(), &mut counts);
/// assert_eq!([0, 1, 5, 700].map(|value| counts[value]), [1, 0, 2, 1]);
/// ```
#[derive(Debug)]
pub struct BitRows {
    /// The rows' lines, and then those of one empty row that fills up the last step.
    lines: Vec<Line>,
    lines_per_row: usize,
}

impl BitRows {
    /// The number of counters, and of bits in a row, for values below `width`.
    pub fn counters_for(width: usize) -> usize {
        width.max(1).next_multiple_of(SPAN)
    }

    /// Builds `len` rows in parallel from their values, which are below `width`.
    pub fn new<'a, V: Copy + Into<u32> + 'a>(
        len: usize,
        width: usize,
        row: impl Fn(usize) -> &'a [V] + Sync,
    ) -> Self {
        const LINES_PER_TASK: usize = 1 << 12;
        let lines_per_row = Self::counters_for(width) / SPAN;
        let zeros = rayon::iter::repeat_n(Line([0; BYTES]), (len + 1) * lines_per_row);
        let mut lines: Vec<Line> = zeros.with_min_len(LINES_PER_TASK).collect();
        let rows = lines.par_chunks_mut(lines_per_row).take(len).enumerate();
        rows.with_min_len(LINES_PER_TASK.div_ceil(lines_per_row)).for_each(|(index, lines)| {
            for value in row(index).iter().map(|&value| value.into() as usize) {
                lines[value / SPAN].0[value % BYTES] |= 1 << (value % SPAN / BYTES);
            }
        });
        Self { lines, lines_per_row }
    }

    /// Whether a row has `value`.
    #[inline]
    pub fn holds(&self, row: usize, value: u32) -> bool {
        let value = value as usize;
        let line = &self.lines[row * self.lines_per_row + value / SPAN];
        line.0[value % BYTES] >> (value % SPAN / BYTES) & 1 != 0
    }

    /// About how many cycles [`BitRows::count`] takes for this many rows.
    #[inline]
    pub fn cost(&self, rows: usize) -> usize {
        self.lines_per_row * (100 + 4 * rows)
    }

    /// Adds to each value's counter the number of `rows` that have it.
    ///
    /// Panics with fewer counters than [`BitRows::counters_for`] asks for.
    pub fn count<C: Count>(
        &self,
        mut rows: impl ExactSizeIterator<Item = usize>,
        counters: &mut [C],
    ) {
        let counters = counters[..self.lines_per_row * SPAN].as_chunks_mut::<SPAN>().0;
        let empty = self.lines.len() - self.lines_per_row;
        let mut starts = [0; BATCH];
        while rows.len() > 0 {
            let starts = &mut starts[..rows.len().min(BATCH).next_multiple_of(STEP)];
            starts.fill_with(|| rows.next().map_or(empty, |row| row * self.lines_per_row));
            for &start in &*starts {
                (start..start + self.lines_per_row.min(2))
                    .for_each(|line| crate::prefetch(&self.lines, line));
            }
            dispatch!(crate::level(), simd => {
                for (line, counters) in counters.iter_mut().enumerate() {
                    let planes = sum_lines(simd, &self.lines[line..], starts);
                    add_planes(planes, counters);
                }
            });
        }
    }
}

/// Sums the lines at `starts` bit by bit. Plane `i` has bit `i` of each sum.
#[inline(always)]
fn sum_lines<S: Simd>(simd: S, lines: &[Line], starts: &[usize]) -> [u32x16<S>; 8] {
    let mut planes = [u32x16::splat(simd, 0); 8];
    for step in starts.as_chunks::<STEP>().0 {
        let [ones, twos, fours, higher @ ..] = &mut planes;
        let mut carries = [*ones; STEP / 2];
        for (carry, pair) in carries.iter_mut().zip(step.as_chunks::<2>().0) {
            *carry = full_add(ones, lines[pair[0]].load(simd), lines[pair[1]].load(simd));
        }
        let first = full_add(twos, carries[0], carries[1]);
        let second = full_add(twos, carries[2], carries[3]);
        let mut carry = full_add(fours, first, second);
        for plane in higher {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
        }
    }
    planes
}

/// Adds two bits to `sum` in every position, and returns the carries.
#[inline(always)]
fn full_add<S: Simd>(sum: &mut u32x16<S>, a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
    let odd = a ^ b;
    let carry = (a & b) | (odd & *sum);
    *sum ^= odd;
    carry
}

#[inline(always)]
fn add_planes<S: Simd, C: Count>(mut planes: [u32x16<S>; 8], counters: &mut [C; SPAN]) {
    // Transposing the bits of each byte across the planes makes each byte one whole sum.
    for (shift, mask) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f)] {
        for low in 0..8 {
            if low & shift == 0 {
                let swapped = ((planes[low] >> shift as u32) ^ planes[low + shift]) & mask;
                planes[low + shift] ^= swapped;
                planes[low] ^= swapped << shift as u32;
            }
        }
    }
    for (plane, counters) in planes.into_iter().zip(counters.as_chunks_mut::<BYTES>().0) {
        let sums: [u8; BYTES] = plane.bitcast::<u8x64<S>>().into();
        for (counter, sum) in counters.iter_mut().zip(sums) {
            *counter += sum.into();
        }
    }
}
