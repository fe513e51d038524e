//! Making columns narrower without changing the count of any intersection.

use fearless_simd::dispatch;

use super::BitColumns;
use crate::aligned::{Aligned, LINE};

/// Makes columns narrower without changing the count of any intersection. It keeps its working
/// memory for the next call.
#[derive(Debug, Default)]
pub struct Shrinker {
    source: Aligned,
    /// The rows that are in two columns or more.
    shared: Vec<u64>,
    /// Each distinct row, as the set of its columns, with its weight.
    distinct: Vec<(u64, u32)>,
    /// Open addressing into `distinct`, from 1.
    slots: Vec<u32>,
}

impl Shrinker {
    /// The most columns whose equal rows can be merged.
    pub const MERGEABLE: usize = 64;

    /// Drops the rows that are in fewer than two columns, if that narrows the columns.
    ///
    /// Columns with merged rows stay as they are.
    pub fn compact(&mut self, columns: &mut BitColumns) {
        if !columns.shifts.is_empty() {
            return;
        }
        let (old, new) = (columns.width, BitColumns::width_for(self.find_shared(columns)));
        if new < old {
            std::mem::swap(&mut self.source, &mut columns.words);
            extract_bits(&self.source, &self.shared, columns.zeroed_words(new), new);
        }
    }

    /// Stores equal rows once, with a weight, if that narrows the columns.
    ///
    /// A weight is split into powers of two, and rows of one power share words, so that counting
    /// costs only a shift more. Panics past [`Shrinker::MERGEABLE`] columns.
    pub fn merge(&mut self, columns: &mut BitColumns) {
        assert!(columns.len <= Self::MERGEABLE);
        self.find_distinct(columns);

        let mut with_power = [0_usize; 32];
        for &(_, weight) in &self.distinct {
            set_bits(weight.into()).for_each(|power| with_power[power] += 1);
        }
        let words: usize = with_power.iter().map(|rows| rows.div_ceil(64)).sum();
        let width = words.max(1).next_multiple_of(LINE);
        if width >= columns.width {
            return;
        }

        // Lay the rows out 64 to a word, then turn each block of them into columns.
        self.source.make_room(words * 64);
        let rows = &mut self.source[..words * 64];
        rows.fill(0);
        columns.zeroed_words(width);
        let mut next = [0; 32];
        for (power, count) in with_power.into_iter().enumerate() {
            next[power] = columns.shifts.len() * 64;
            columns.shifts.extend(std::iter::repeat_n(power as u64, count.div_ceil(64)));
        }
        columns.shifts.resize(width, 0);
        for &(row, weight) in &self.distinct {
            for power in set_bits(weight.into()) {
                rows[next[power]] = row;
                next[power] += 1;
            }
        }
        for (word, block) in rows.as_chunks_mut().0.iter_mut().enumerate() {
            transpose(block);
            for (column, &bits) in block[..columns.len].iter().enumerate() {
                columns.words[column * width + word] = bits;
            }
        }
    }

    /// Fills `shared`, and returns the number of such rows.
    fn find_shared(&mut self, columns: &BitColumns) -> usize {
        self.shared.clear();
        self.shared.resize(columns.width, 0);
        self.source.make_room(columns.width);
        let (once, twice) = (&mut self.source[..columns.width], &mut self.shared[..]);
        once.fill(0);
        dispatch!(crate::level(), _ => {
            for index in 0..columns.len {
                for ((once, twice), bits) in once.iter_mut().zip(&mut *twice).zip(columns.column(index)) {
                    *twice |= *once & bits;
                    *once |= bits;
                }
            }
            twice.iter().map(|word| word.count_ones() as usize).sum()
        })
    }

    fn find_distinct(&mut self, columns: &BitColumns) {
        let possible = 1_usize.checked_shl(columns.len as u32).unwrap_or(usize::MAX);
        let capacity = (2 * self.find_shared(columns).clamp(1, possible)).next_power_of_two();
        self.distinct.clear();
        self.slots.clear();
        self.slots.resize(capacity, 0);
        for (word, &shared) in self.shared.iter().enumerate().filter(|(_, shared)| **shared != 0) {
            let weight = 1 << columns.shifts.get(word).unwrap_or(&0);
            let mut block = [0; 64];
            for (column, bits) in block[..columns.len].iter_mut().enumerate() {
                *bits = columns.words[column * columns.width + word];
            }
            transpose(&mut block);
            for row in set_bits(shared).map(|bit| block[bit]) {
                let mut slot =
                    (row.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - capacity.ilog2())) as usize;
                loop {
                    let Some(index) = self.slots[slot].checked_sub(1) else {
                        self.distinct.push((row, weight));
                        self.slots[slot] = self.distinct.len() as u32;
                        break;
                    };
                    let known = &mut self.distinct[index as usize];
                    if known.0 == row {
                        known.1 += weight;
                        break;
                    }
                    slot = (slot + 1) & (capacity - 1);
                }
            }
        }
    }
}

/// The positions of the set bits, ascending.
#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Mirrors a square of bits, by swapping ever smaller corners.
fn transpose(block: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_corners<const HALF: usize>(block: &mut [u64; 64]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for square in block.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = square.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = ((*upper >> HALF) ^ *lower) & low_halves;
                *upper ^= differ << HALF;
                *lower ^= differ;
            }
        }
    }
    dispatch!(crate::level(), _ => {
        swap_corners::<32>(block);
        swap_corners::<16>(block);
        swap_corners::<8>(block);
        swap_corners::<4>(block);
        swap_corners::<2>(block);
        swap_corners::<1>(block);
    });
}

/// Packs the bits that `mask` selects from each column of `source` into a column of `target`.
pub(crate) fn extract_bits(source: &[u64], mask: &[u64], target: &mut [u64], width: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::level().as_avx2() {
        fearless_simd::kernel!(
            fn with_pext(
                _avx2: Avx2,
                source: &[u64],
                mask: &[u64],
                target: &mut [u64],
                width: usize,
            ) {
                pack(source, mask, target, width, |bits, mask| {
                    core::arch::x86_64::_pext_u64(bits, mask)
                });
            }
        );
        return with_pext(avx2, source, mask, target, width);
    }
    pack(source, mask, target, width, |bits, mask| {
        let place = |bit: usize| (mask & ((1 << bit) - 1)).count_ones();
        set_bits(bits & mask).fold(0, |packed, bit| packed | 1 << place(bit))
    });
}

#[inline(always)]
fn pack(
    source: &[u64],
    mask: &[u64],
    target: &mut [u64],
    width: usize,
    extract: impl Fn(u64, u64) -> u64,
) {
    // Word by word across the columns, so that the bookkeeping is done once for all of them.
    let mut filled = 0;
    for (word, &selected) in mask.iter().enumerate().filter(|(_, selected)| **selected != 0) {
        let (at, shift) = (filled / 64, filled % 64);
        filled += selected.count_ones() as usize;
        let spills = filled > (at + 1) * 64;
        for (from, to) in source.chunks_exact(mask.len()).zip(target.chunks_exact_mut(width)) {
            let bits = extract(from[word], selected);
            to[at] |= bits << shift;
            if spills {
                to[at + 1] = bits >> (64 - shift);
            }
        }
    }
}
