//! Sets of rows side by side, for counting the overlap of one with all the others.

mod project;
mod tallies;

use std::borrow::Borrow;
use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u32x16};
pub use tallies::{Bar, Tallies};

use crate::{GROUP, RowSet};

/// The same 32 rows of each set of a block.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Line([u32; GROUP]);

/// Sets of rows side by side, each in a lane of its own, so that counts need no sum across lanes.
///
/// The rows are in parts, which are counted apart. Memory is kept for reuse.
///
/// ```
/// use cooccur_bits::{RowPanel, RowSet, Tallies};
///
/// let multiples = |of: usize| RowSet::from_fn(100, |row| row % of == 0);
/// let panel = RowPanel::new(100, [2, 3, 5].map(multiples));
///
/// // Keep the even rows, in two parts: those below 50, and the others.
/// let (mut even, mut shared) = (RowPanel::default(), [Tallies::default()]);
/// panel.project(&multiples(2), &[0..50, 50..100], 0, &mut even);
/// even.count_with(&[1], 0, &mut shared);
/// assert_eq!([shared[0].part(0)[2], shared[0].part(1)[2], shared[0].total()[2]], [2, 2, 4]);
/// ```
#[derive(Debug, Default)]
pub struct RowPanel {
    /// Block after block, each of `stride` lines.
    lines: Vec<Line>,
    stride: usize,
    blocks: usize,
    /// The lines of each part within a block.
    parts: Vec<Range<usize>>,
}

impl RowPanel {
    /// The number of probes that [`RowPanel::count_with`] serves in one pass.
    pub const PROBES: usize = 4;

    /// These sets, each over `rows` rows, which form one part.
    pub fn new(rows: usize, sets: impl IntoIterator<Item: Borrow<RowSet>>) -> Self {
        let stride = rows.div_ceil(32);
        let mut panel = Self { stride, ..Self::default() };
        panel.parts.push(0..stride);
        for (index, set) in sets.into_iter().enumerate() {
            assert_eq!(set.borrow().rows(), rows, "sets over different tables");
            panel.blocks = index / GROUP + 1;
            panel.lines.resize(panel.blocks * stride, Line::default());
            for (at, line) in panel.lines[index / GROUP * stride..].iter_mut().enumerate() {
                line.0[index % GROUP] = half_word(set.borrow(), at);
            }
        }
        panel
    }

    /// Counts the rows of each set from the one at `first` on. Earlier counts are arbitrary.
    pub fn count(&self, first: usize, tallies: &mut Tallies) {
        self.count_masked(|_| [u32::MAX], first, std::slice::from_mut(tallies));
    }

    /// Counts the rows that each of the sets at `probes` shares with each set from `first` on.
    ///
    /// Panics with fewer `tallies` than probes.
    pub fn count_with(&self, probes: &[usize], first: usize, tallies: &mut [Tallies]) {
        let tallies = tallies[..probes.len()].chunks_mut(Self::PROBES);
        for (probes, tallies) in probes.chunks(Self::PROBES).zip(tallies) {
            match probes.len() {
                1 => self.count_probes::<1>(probes, first, tallies),
                2 => self.count_probes::<2>(probes, first, tallies),
                3 => self.count_probes::<3>(probes, first, tallies),
                _ => self.count_probes::<{ Self::PROBES }>(probes, first, tallies),
            }
        }
    }

    fn count_probes<const N: usize>(&self, probes: &[usize], first: usize, into: &mut [Tallies]) {
        let blocks: [&[Line]; N] = std::array::from_fn(|at| self.block(probes[at] / GROUP));
        let lanes: [usize; N] = std::array::from_fn(|at| probes[at] % GROUP);
        let words = |line: usize| std::array::from_fn(|at| blocks[at][line].0[lanes[at]]);
        self.count_masked::<N>(words, first, into);
    }

    /// `masks` gives the `N` words to intersect a line with.
    #[inline]
    fn count_masked<const N: usize>(
        &self,
        masks: impl Fn(usize) -> [u32; N],
        first: usize,
        tallies: &mut [Tallies],
    ) {
        let masks: Vec<[u32; N]> = (0..self.stride).map(masks).collect();
        tallies.iter_mut().for_each(|it| it.reshape(self.parts.len(), self.blocks * GROUP));
        dispatch!(crate::level(), simd => {
            for block in first / GROUP..self.blocks {
                let (lines, mut totals) = (self.block(block), [u32x16::splat(simd, 0); N]);
                for (part, range) in self.parts.iter().enumerate() {
                    let mut counts = [u32x16::splat(simd, 0); N];
                    for (line, masks) in lines[range.clone()].iter().zip(&masks[range.clone()]) {
                        let line = u32x16::from_slice(simd, &line.0);
                        for at in 0..N {
                            counts[at] += (line & masks[at]).count_ones();
                        }
                    }
                    for at in 0..N {
                        totals[at] += counts[at];
                        counts[at].store_slice(tallies[at].block_mut(part, block));
                    }
                }
                for at in 0..N {
                    totals[at].store_slice(tallies[at].block_mut(self.parts.len(), block));
                }
            }
        });
    }

    #[inline]
    fn block(&self, block: usize) -> &[Line] {
        &self.lines[block * self.stride..][..self.stride]
    }
}

/// The 32 rows of `set` from row `32 * at` on.
#[inline]
fn half_word(set: &RowSet, at: usize) -> u32 {
    (set.words()[at / 2] >> (at % 2 * 32)) as u32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn counts_on_chosen_rows_agree_with_plain_loops(
            rows in prop::collection::vec(any::<u64>(), 0..400),
            cuts in prop::collection::vec(0..400_usize, 0..4),
            probes in prop::collection::vec(20..40_usize, 1..7),
            first in 0..20_usize,
        ) {
            let set = |bit: usize| RowSet::from_values(&rows, |row| row >> bit & 1 == 1);
            let mut cuts: Vec<usize> = cuts.iter().map(|&cut| cut.min(rows.len())).collect();
            cuts.extend([0, rows.len()]);
            cuts.sort_unstable();
            let parts: Vec<_> = cuts.array_windows().map(|&[start, end]| start..end).collect();
            let (whole, mut panel) = (RowPanel::new(rows.len(), (0..40).map(set)), RowPanel::default());
            whole.project(&RowSet::full(rows.len()), &parts, 0, &mut panel);
            whole.project(&(&set(62) | &set(63)), &parts, first, &mut panel);

            let (mut alone, mut shared) = (Tallies::default(), vec![Tallies::default(); 7]);
            panel.count(first, &mut alone);
            panel.count_with(&probes, first, &mut shared);
            let count = |range: Range<usize>, bits: u64| {
                rows[range].iter().filter(|&row| row >> 62 != 0 && row & bits == bits).count() as u32
            };
            let probed = probes.iter().map(|probe| 1 << probe).zip(&shared);
            for (probe, tallies) in probed.chain([(0, &alone)]) {
                for set in first..40 {
                    prop_assert_eq!(tallies.total()[set], count(0..rows.len(), probe | 1 << set));
                    for (at, part) in parts.iter().enumerate() {
                        prop_assert_eq!(tallies.part(at)[set], count(part.clone(), probe | 1 << set));
                    }
                }
            }
        }
    }
}
