//! Copying scattered rows into one flat list.

use fearless_simd::{dispatch, prelude::*, u32x16};

const LANES: usize = 16;
/// How many rows ahead of their use values are fetched; their bounds come twice as early.
const LEAD: usize = 12;

/// The values of some rows in one flat list, each with the number of its row.
///
/// Loops over short rows spend most of their time on mispredicted loop ends. A flat list has
/// none, and is built without any.
///
/// ```
/// let mut cells = cooccur_bits::FlatRows::default();
/// cells.gather(&[1, 4, 0, 2, 3, 9], &[0, 2, 3, 6], &[0, 2], 4);
/// assert_eq!((cells.values(), cells.rows()), (&[1, 2, 3][..], &[0, 1, 1][..]));
/// ```
#[derive(Debug, Default)]
pub struct FlatRows {
    values: Vec<u32>,
    rows: Vec<u32>,
    lengths: Vec<u32>,
    len: usize,
    kept_rows: usize,
}

impl FlatRows {
    /// Replaces the cells with the values below `limit` of the `chosen` rows, which are then
    /// numbered by their place in `chosen`.
    ///
    /// Row `i` is `values[bounds[i]..bounds[i + 1]]`, and must ascend.
    pub fn gather(&mut self, values: &[u32], bounds: &[usize], chosen: &[u32], limit: u32) {
        self.len =
            dispatch!(crate::level(), simd => self.copy(simd, values, bounds, chosen, limit));
    }

    #[inline(always)]
    fn copy<S: Simd>(
        &mut self,
        simd: S,
        values: &[u32],
        bounds: &[usize],
        chosen: &[u32],
        limit: u32,
    ) -> usize {
        let mut len = 0;
        for (place, &row) in chosen.iter().enumerate() {
            if let Some(&later) = chosen.get(place + 2 * LEAD) {
                prefetch(bounds, later as usize);
            }
            if let Some(&soon) = chosen.get(place + LEAD) {
                prefetch(values, bounds[soon as usize]);
                prefetch(values, bounds[soon as usize] + LANES - 1);
            }
            let (mut at, end) = (bounds[row as usize], bounds[row as usize + 1]);
            if len + (end - at) + LANES >= self.values.len() {
                self.grow(len + (end - at) + LANES);
            }
            loop {
                let lanes = match values[at..].first_chunk::<LANES>() {
                    Some(lanes) => u32x16::from_slice(simd, lanes),
                    None => u32x16::from_slice(simd, &padded(&values[at..])),
                };
                store(lanes, &mut self.values, len);
                store(u32x16::splat(simd, place as u32), &mut self.rows, len);
                let below = lanes.simd_lt(limit).to_bitmask().trailing_ones() as usize;
                let taken = below.min(end - at);
                len += taken;
                at += taken;
                if taken < LANES {
                    break;
                }
            }
        }
        len
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.values.resize(len + len / 2, 0);
        self.rows.resize(len + len / 2, 0);
    }

    /// The values, row after row.
    #[inline]
    pub fn values(&self) -> &[u32] {
        &self.values[..self.len]
    }

    /// The row of each value.
    #[inline]
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.len]
    }

    /// Replaces each value `v` with `numbers[v] - 1`, and drops it if that number is 0.
    pub fn renumber(&mut self, numbers: &[u32]) {
        let Self { values, rows, len, .. } = self;
        values[..*len].iter_mut().for_each(|value| *value = numbers[*value as usize]);
        // Gathering leaves room past the end.
        values[*len..][..LANES].fill(0);
        *len = dispatch!(crate::level(), simd => {
            let mut kept = 0;
            for at in (0..*len).step_by(LANES) {
                let (numbers, their_rows) = (load(simd, values, at), load(simd, rows, at));
                let stays = numbers.simd_gt(0);
                store((numbers - 1).compress(stays), values, kept);
                store(their_rows.compress(stays), rows, kept);
                kept += stays.to_bitmask().count_ones() as usize;
            }
            kept
        });
    }

    /// The length of each row, after [`FlatRows::keep_rows_with_pairs`].
    #[inline]
    pub fn lengths(&self) -> &[u32] {
        &self.lengths[..self.kept_rows]
    }

    /// Drops the rows with a single value, and numbers the others from 0.
    pub fn keep_rows_with_pairs(&mut self) {
        let Self { values, rows, lengths, len, .. } = self;
        // No two of these rows are equal, so nothing past the end is kept.
        (0..).zip(&mut rows[*len..][..=LANES]).for_each(|(at, row)| *row = u32::MAX - at);
        if lengths.len() < *len / 2 + LANES {
            lengths.resize(*len + LANES, 0);
        }
        let (mut kept, mut kept_rows) = (0, 0);
        dispatch!(crate::level(), simd => {
            let (lanes, none) = (u32x16::from_fn(simd, |lane| lane as u32), u32x16::splat(simd, 0));
            let mut before = u32x16::splat(simd, u32::MAX);
            for at in (0..*len).step_by(LANES) {
                let own = load(simd, rows, at);
                let follows = own.simd_eq(before.slide::<{ LANES - 1 }>(own));
                let stays = follows | own.simd_eq(load(simd, rows, at + 1));
                let opens = follows.select(none, none + 1).compress(stays);
                store(load(simd, values, at).compress(stays), values, kept);
                store(running_sums(opens) + (kept_rows as u32).wrapping_sub(1), rows, kept);
                // These are the rows' starts as yet. They may wrap, which spares their differences.
                store((lanes + kept as u32).compress(opens.simd_gt(0)), lengths, kept_rows);
                kept += stays.to_bitmask().count_ones() as usize;
                kept_rows += (stays & !follows).to_bitmask().count_ones() as usize;
                before = own;
            }
            let starts = &mut lengths[..=kept_rows];
            starts[kept_rows] = kept as u32;
            (0..kept_rows).for_each(|row| starts[row] = starts[row + 1].wrapping_sub(starts[row]));
        });
        (self.len, self.kept_rows) = (kept, kept_rows);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, from: &[u32], at: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &from[at..at + LANES])
}

#[inline(always)]
fn store<S: Simd>(lanes: u32x16<S>, to: &mut [u32], at: usize) {
    lanes.store_slice(&mut to[at..at + LANES]);
}

/// Each lane plus all before it.
#[inline(always)]
fn running_sums<S: Simd>(mut lanes: u32x16<S>) -> u32x16<S> {
    lanes += lanes.shift_elements_right::<1>(0);
    lanes += lanes.shift_elements_right::<2>(0);
    lanes += lanes.shift_elements_right::<4>(0);
    lanes + lanes.shift_elements_right::<8>(0)
}

#[cold]
fn padded(values: &[u32]) -> [u32; LANES] {
    std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0))
}

/// Hints that `slice[index]` will soon be read. The index may be out of bounds.
#[inline(always)]
pub fn prefetch<T>(slice: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code)]
    // SAFETY: SSE is part of x86-64, and a prefetch of any address reads nothing and cannot fault.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(slice.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (slice, index);
}
