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
    len: usize,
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
            if len + (end - at) + LANES > self.values.len() {
                self.grow(len + (end - at) + LANES);
            }
            loop {
                let lanes = match values[at..].first_chunk::<LANES>() {
                    Some(lanes) => u32x16::from_slice(simd, lanes),
                    None => u32x16::from_slice(simd, &padded(&values[at..])),
                };
                lanes.store_slice(&mut self.values[len..len + LANES]);
                u32x16::splat(simd, place as u32).store_slice(&mut self.rows[len..len + LANES]);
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
        let (values, rows) = (&mut self.values[..self.len], &mut self.rows[..self.len]);
        let mut len = 0;
        for at in 0..values.len() {
            let number = numbers[values[at] as usize];
            (values[len], rows[len]) = (number.wrapping_sub(1), rows[at]);
            len += usize::from(number != 0);
        }
        self.len = len;
    }

    /// Drops the rows with a single value, and numbers the others from 0.
    ///
    /// Returns the number of rows left, and of the pairs of values that share a row.
    pub fn keep_rows_with_pairs(&mut self) -> (usize, u64) {
        // Gathering leaves room past the end.
        self.rows[self.len] = u32::MAX;
        let (values, rows) = (&mut self.values[..self.len], &mut self.rows[..=self.len]);
        let (mut len, mut kept_rows, mut pairs, mut before) = (0, 0, 0, 0);
        for at in 0..values.len() {
            let continues = rows[at + 1] == rows[at];
            (values[len], rows[len]) = (values[at], kept_rows);
            len += usize::from(continues | (before > 0));
            kept_rows += u32::from(!continues & (before > 0));
            pairs += before;
            before = std::hint::select_unpredictable(continues, before + 1, 0);
        }
        self.len = len;
        (kept_rows as usize, pairs)
    }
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
