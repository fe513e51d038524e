//! Keeping some rows of all sets of a panel.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u32x16};

use super::{Line, RowPanel, half_word};
use crate::{GROUP, RowSet};

/// How the kept rows of one line get to their place.
struct Step {
    source: usize,
    kept: u32,
    /// The bits that move down by 1, 2, 4, 8 and 16 places, in turn, to close the gaps.
    moves: [u32; 5],
    /// The place of the first of them, in bits from the start of the block.
    place: usize,
}

impl RowPanel {
    /// Makes `into` the sets from `first` on, with only the `rows` of each of the `parts`.
    ///
    /// The sets keep their positions. This panel must come from [`RowPanel::new`].
    pub fn project(&self, rows: &RowSet, parts: &[Range<usize>], first: usize, into: &mut Self) {
        let (mut steps, mut place) = (Vec::with_capacity(self.stride + parts.len()), 0_usize);
        into.parts.clear();
        for part in parts {
            let start = place / 32;
            for source in part.start / 32..part.end.div_ceil(32) {
                let below = |row: usize| (1_u64 << row.saturating_sub(source * 32).min(32)) - 1;
                let kept = half_word(rows, source) & (below(part.end) & !below(part.start)) as u32;
                if kept != 0 {
                    steps.push(Step { source, kept, moves: moves(kept), place });
                    place += kept.count_ones() as usize;
                }
            }
            place = place.next_multiple_of(32);
            into.parts.push(start..place / 32);
        }
        // Every step also writes the line after its own.
        (into.stride, into.blocks) = (place / 32 + 1, self.blocks);
        into.lines.resize(into.lines.len().max(into.blocks * into.stride), Line::default());
        dispatch!(crate::level(), simd => {
            for block in first / GROUP..self.blocks {
                let (lines, packed) = (self.block(block), &mut into.lines[block * into.stride..]);
                for &Step { source, kept, moves, place } in &steps {
                    let mut bits = u32x16::from_slice(simd, &lines[source].0) & kept;
                    for (round, moving) in (0..).zip(moves) {
                        let moving = bits & moving;
                        bits = (bits ^ moving) | (moving >> (1_u32 << round));
                    }
                    let (line, shift) = (place / 32, place as u32 % 32);
                    let earlier = u32x16::from_slice(simd, &packed[line].0) & ((1 << shift) - 1);
                    (earlier | (bits << shift)).store_slice(&mut packed[line].0);
                    ((bits >> 1) >> (31 - shift)).store_slice(&mut packed[line + 1].0);
                }
            }
        });
    }
}

/// Each kept bit moves down by the number of gaps below it, one binary digit of it a round.
fn moves(mut kept: u32) -> [u32; 5] {
    let mut gaps = !kept << 1;
    std::array::from_fn(|round| {
        let odd = [1, 2, 4, 8, 16].iter().fold(gaps, |parity, by| parity ^ parity << by);
        let moving = odd & kept;
        kept = (kept ^ moving) | moving >> (1 << round);
        gaps &= !odd;
        moving
    })
}
