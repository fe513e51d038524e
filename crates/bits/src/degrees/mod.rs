//! Columns of truth values, crisp or fuzzy, for summing many conjunctions at once.

mod cross;
mod logic;
mod project;

use fearless_simd::{prelude::*, u32x16};
use rayon::prelude::*;

pub use logic::Logic;
use logic::{Kernel, with_kernel};

use crate::RowSet;
use crate::aligned::{Aligned, LINE};

/// The lanes of the widest vector.
type Line = [u32; 2 * LINE];

/// What a column of [`Degrees`] is made from.
#[derive(Clone, Copy, Debug)]
pub enum DegreeSource<'a> {
    /// The rows that are wholly true.
    Rows(&'a RowSet),
    /// Each row's degree, from 0 to 1. [`Logic::Crisp`] takes any but 0 as true.
    Degrees(&'a [f64]),
}

/// Equally long columns of truth values, crisp or fuzzy, for summing many conjunctions at once.
///
/// Where a method takes `weights`, that is a single column over the same rows.
///
/// ```
/// use cooccur_bits::{Degrees, Logic, DegreeSource};
///
/// let sources = [DegreeSource::Degrees(&[1.0, 0.5, 0.0]), DegreeSource::Degrees(&[0.25, 0.5, 1.0])];
/// let columns = Degrees::new(Logic::Product, 3, &sources);
/// let all = Degrees::new(Logic::Product, 3, &[DegreeSource::Degrees(&[1.0; 3])]);
/// let mut sums = [0.0; 2];
/// columns.cross_sums(&all, None, &[0], &[0, 1], &mut Vec::new(), &mut sums);
/// assert_eq!(sums, [1.25, 0.5]);
/// ```
#[derive(Debug)]
pub struct Degrees {
    logic: Logic,
    words: Aligned,
    /// The words of one column, in whole lines. Those past its last row are zero.
    width: usize,
}

impl Degrees {
    /// One column for each source, built in parallel. Panics unless each has `rows` rows.
    pub fn new(logic: Logic, rows: usize, sources: &[DegreeSource<'_>]) -> Self {
        let mut columns = Self::zeroed(logic, sources.len(), rows);
        let targets = columns.words.par_chunks_exact_mut(columns.width);
        targets.zip(sources).for_each(|(words, &source)| fill(logic, rows, source, words));
        columns
    }

    /// The memory that one column of this many rows takes.
    pub fn column_bytes(logic: Logic, rows: usize) -> usize {
        rows.div_ceil(logic.rows_per_word()).max(1).next_multiple_of(LINE) * size_of::<u64>()
    }

    /// The memory that one of these columns takes, to which the time of a conjunction is
    /// proportional.
    pub fn bytes_per_column(&self) -> usize {
        self.width * size_of::<u64>()
    }

    /// The conjunction of `weights` and a column, as new weights.
    #[must_use]
    pub fn and(&self, weights: &Self, column: u32) -> Self {
        let mut both = Self { words: Aligned::zeroed(self.width), ..*self };
        let out = as_lines_mut(&mut both.words[..self.width]);
        let (weights, column) = (weights.lines(0), self.lines(column));
        with_kernel!(self.logic, simd, K => and_lines::<_, K>(simd, weights, column, out));
        both
    }

    fn zeroed(logic: Logic, columns: usize, rows: usize) -> Self {
        let width = Self::column_bytes(logic, rows) / size_of::<u64>();
        Self { logic, words: Aligned::zeroed(columns * width), width }
    }

    #[inline(always)]
    fn column(&self, column: u32) -> &[u64] {
        &self.words[column as usize * self.width..][..self.width]
    }

    #[inline(always)]
    fn lines(&self, column: u32) -> &[Line] {
        bytemuck::cast_slice(self.column(column))
    }
}

fn as_lines_mut(words: &mut [u64]) -> &mut [Line] {
    bytemuck::cast_slice_mut(words)
}

fn fill(logic: Logic, rows: usize, source: DegreeSource<'_>, words: &mut [u64]) {
    match (logic, source) {
        (Logic::Crisp, DegreeSource::Degrees(degrees)) => {
            let set = RowSet::from_values(degrees, |&degree| degree != 0.0);
            fill(logic, rows, DegreeSource::Rows(&set), words);
        }
        (_, DegreeSource::Rows(set)) => {
            assert_eq!(set.rows(), rows, "a column of another length");
            if logic == Logic::Crisp {
                return words[..set.words().len()].copy_from_slice(set.words());
            }
            let lanes: &mut [u32] = bytemuck::cast_slice_mut(words);
            set.iter().for_each(|row| lanes[row] = logic.encode(1.0));
        }
        (_, DegreeSource::Degrees(degrees)) => {
            assert_eq!(degrees.len(), rows, "a column of another length");
            let lanes: &mut [u32] = bytemuck::cast_slice_mut(words);
            lanes.iter_mut().zip(degrees).for_each(|(lane, &degree)| *lane = logic.encode(degree));
        }
    }
}

#[inline(always)]
fn and_lines<S: Simd, K: Kernel>(simd: S, a: &[Line], b: &[Line], out: &mut [Line]) {
    for ((a, b), out) in a.iter().zip(b).zip(out) {
        K::and(u32x16::from_slice(simd, a), u32x16::from_slice(simd, b)).store_slice(out);
    }
}
