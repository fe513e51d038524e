//! One set of rows, one bit a row.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};

use fearless_simd::{dispatch, prelude::*, u64x8};

use crate::aligned::LINE;

/// A set of the rows of a table, one bit a row.
///
/// `&`, `|`, `-` and `!` work on references. Sets that meet in one operation must be over the same
/// number of rows, or it panics.
///
/// ```
/// use cooccur_bits::RowSet;
///
/// let even = RowSet::from_fn(10, |row| row % 2 == 0);
/// let early = RowSet::from_rows(10, 0..3);
/// assert_eq!((&even & &early).iter().collect::<Vec<_>>(), [0, 2]);
/// assert_eq!((even.count_both(&early), (!&early).count()), (2, 7));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowSet {
    /// Whole vectors, with no bit set past `rows`.
    words: Vec<u64>,
    rows: usize,
}

impl RowSet {
    /// None of `rows` rows.
    pub fn empty(rows: usize) -> Self {
        Self { words: vec![0; rows.div_ceil(64).next_multiple_of(LINE)], rows }
    }

    /// All of `rows` rows.
    pub fn full(rows: usize) -> Self {
        !&Self::empty(rows)
    }

    /// The `members`, out of `rows` rows.
    pub fn from_rows(rows: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(rows);
        members.into_iter().for_each(|row| set.insert(row));
        set
    }

    /// Those of `rows` rows for which `holds` is true.
    #[inline]
    pub fn from_fn(rows: usize, mut holds: impl FnMut(usize) -> bool) -> Self {
        let mut set = Self::empty(rows);
        for (word, first) in set.words.iter_mut().zip((0..rows).step_by(64)) {
            let bits = 0..(rows - first).min(64);
            *word = bits.fold(0, |word, bit| word | u64::from(holds(first + bit)) << bit);
        }
        set
    }

    /// The positions of the `values` for which `holds` is true. Simple tests are vectorised.
    #[inline]
    pub fn from_values<T>(values: &[T], holds: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::empty(values.len());
        dispatch!(crate::level(), _simd => {
            for (word, values) in set.words.iter_mut().zip(values.chunks(64)) {
                for (bit, value) in values.iter().enumerate() {
                    *word |= u64::from(holds(value)) << bit;
                }
            }
        });
        set
    }

    /// The number of rows in the table, whether they are in the set or not.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Row `r` is bit `r % 64` of word `r / 64`. Zeros fill the words up to a multiple of eight.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Adds a row. Panics if the table has no such row.
    #[inline]
    pub fn insert(&mut self, row: usize) {
        assert!(row < self.rows, "row {row} of {}", self.rows);
        self.words[row / 64] |= 1 << (row % 64);
    }

    /// Becomes equal to a set over as many rows, without allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        assert_eq!(self.rows, other.rows, "sets over different tables");
        self.words.copy_from_slice(&other.words);
    }

    /// Whether a row is in the set.
    #[inline]
    pub fn contains(&self, row: usize) -> bool {
        self.words.get(row / 64).is_some_and(|word| word >> (row % 64) & 1 != 0)
    }

    /// Whether no row is in the set.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The number of rows in the set.
    pub fn count(&self) -> usize {
        self.count_both(self)
    }

    /// The number of rows in both sets, without building their intersection.
    pub fn count_both(&self, other: &Self) -> usize {
        assert_eq!(self.rows, other.rows, "sets over different tables");
        let lines = self.words.as_chunks::<LINE>().0.iter().zip(other.words.as_chunks::<LINE>().0);
        dispatch!(crate::level(), simd => {
            let mut counts = u64x8::splat(simd, 0);
            for (a, b) in lines {
                counts += (u64x8::from_slice(simd, a) & u64x8::from_slice(simd, b)).count_ones();
            }
            counts.reduce_sum() as usize
        })
    }

    /// The sizes of `M` sets that follow from `N` others word by word, in one pass.
    ///
    /// `combine` must set no bit that all its words lack. Simple ones are vectorised.
    ///
    /// ```
    /// use cooccur_bits::RowSet;
    ///
    /// let (a, b) = (RowSet::from_rows(9, 0..4), RowSet::from_rows(9, 3..6));
    /// assert_eq!(RowSet::count_each([&a, &b], |[a, b]| [a & b, a | b, a & !b]), [1, 6, 3]);
    /// ```
    #[inline]
    pub fn count_each<const N: usize, const M: usize>(
        sets: [&Self; N],
        combine: impl Fn([u64; N]) -> [u64; M],
    ) -> [u32; M] {
        assert!(sets.iter().all(|set| set.rows == sets[0].rows), "sets over different tables");
        dispatch!(crate::level(), simd => {
            // Slices of one known length spare the loop its bounds checks.
            let (len, mut sources) = (sets[0].words.len() / LINE, [&[][..]; N]);
            for (source, set) in sources.iter_mut().zip(sets) {
                *source = &set.words.as_chunks::<LINE>().0[..len];
            }
            let mut counts = [u64x8::splat(simd, 0); M];
            for at in 0..len {
                let (mut lines, mut combined) = ([[0; LINE]; N], [[0; LINE]; M]);
                for (line, source) in lines.iter_mut().zip(&sources) {
                    *line = source[at];
                }
                for lane in 0..LINE {
                    let words = combine(std::array::from_fn(|set| lines[set][lane]));
                    combined.iter_mut().zip(words).for_each(|(line, word)| line[lane] = word);
                }
                for (count, line) in counts.iter_mut().zip(&combined) {
                    *count += u64x8::from_slice(simd, line).count_ones();
                }
            }
            let mut sums = [0; M];
            for (sum, count) in sums.iter_mut().zip(counts) {
                *sum = count.reduce_sum() as u32;
            }
            sums
        })
    }

    /// The rows in the set, in ascending order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rest = |&word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(word).filter(|&word| word != 0), rest)
                .map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $OpAssign:ident $op_assign:ident, $combine:expr) => {
        impl $OpAssign<&RowSet> for RowSet {
            fn $op_assign(&mut self, other: &RowSet) {
                assert_eq!(self.rows, other.rows, "sets over different tables");
                for (word, &other) in self.words.iter_mut().zip(&other.words) {
                    *word = $combine(*word, other);
                }
            }
        }

        impl $Op for &RowSet {
            type Output = RowSet;

            fn $op(self, other: Self) -> RowSet {
                let mut set = self.clone();
                set.$op_assign(other);
                set
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a: u64, b: u64| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a: u64, b: u64| a | b);
operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);

impl Not for &RowSet {
    type Output = RowSet;

    fn not(self) -> RowSet {
        let mut set = self.clone();
        for (word, first) in set.words.iter_mut().zip((0..self.rows).step_by(64)) {
            *word = !*word & u64::MAX >> (64 - (self.rows - first).min(64));
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::RowSet;

    type Operation = fn([bool; 2]) -> bool;

    proptest! {
        #[test]
        fn operations_agree_with_booleans(rows in prop::collection::vec(any::<[bool; 2]>(), 0..700)) {
            let a = RowSet::from_values(&rows, |row| row[0]);
            let b = RowSet::from_fn(rows.len(), |row| rows[row][1]);
            let cases: [(RowSet, Operation); 4] = [
                (&a & &b, |[a, b]| a && b),
                (&a | &b, |[a, b]| a || b),
                (&a - &b, |[a, b]| a && !b),
                (!&a, |[a, _]| !a),
            ];
            prop_assert_eq!(a.count_both(&b), cases[0].0.count());
            for (set, holds) in cases {
                let members: Vec<usize> = (0..rows.len()).filter(|&row| holds(rows[row])).collect();
                prop_assert_eq!(set.count(), members.len());
                prop_assert_eq!(&set.iter().collect::<Vec<_>>(), &members);
                prop_assert_eq!(set, RowSet::from_rows(rows.len(), members));
            }
        }
    }
}
