//! Dropping the rows that weigh nothing.

use fearless_simd::{dispatch, prelude::*, u32x16};

use super::{Degrees, Line, Logic};
use crate::columns::extract_bits;

impl Degrees {
    /// The number of rows in which these weights are not zero.
    pub fn weighty_rows(&self) -> usize {
        dispatch!(crate::level(), _ => match self.logic {
            Logic::Crisp => self.column(0).iter().map(|word| word.count_ones() as usize).sum(),
            _ => self.lines(0).as_flattened().iter().filter(|&&lane| lane != 0).count(),
        })
    }

    /// Some `columns`, numbered from 0, without the rows in which `weights` are zero.
    #[must_use]
    pub fn project(&self, weights: &Self, columns: &[u32]) -> Self {
        let mut projected = Self::zeroed(self.logic, columns.len(), weights.weighty_rows());
        let (width, mut targets) = (projected.width, &mut *projected.words);
        for run in columns.chunk_by(|&column, &next| column + 1 == next) {
            let source = &self.words[run[0] as usize * self.width..][..run.len() * self.width];
            let target = targets.split_off_mut(..run.len() * width).expect("room for each column");
            if self.logic == Logic::Crisp {
                extract_bits(source, weights.column(0), target, width);
                continue;
            }
            for (&column, target) in run.iter().zip(target.chunks_exact_mut(width)) {
                let (source, target) = (self.lines(column), bytemuck::cast_slice_mut(target));
                dispatch!(crate::level(), simd => compress(simd, weights.lines(0), source, target));
            }
        }
        projected
    }
}

#[inline(always)]
fn compress<S: Simd>(simd: S, weights: &[Line], source: &[Line], target: &mut [u32]) {
    let mut filled = 0;
    for (weights, lanes) in weights.iter().zip(source) {
        let weighty = u32x16::from_slice(simd, weights).simd_gt(0);
        // The lanes past the kept ones are zero, as the end of a column must be.
        let kept = u32x16::from_slice(simd, lanes).compress(weighty);
        let count = weighty.to_bitmask().count_ones() as usize;
        match target[filled..].first_chunk_mut::<16>() {
            Some(room) => kept.store_slice(room),
            None => target[filled..filled + count].copy_from_slice(&kept.as_slice()[..count]),
        }
        filled += count;
    }
}
