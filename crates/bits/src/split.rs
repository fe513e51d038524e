//! Finding the cells and the lines of delimited text.

use fearless_simd::{dispatch, prelude::*, u8x64};

const LANES: usize = 64;
/// Positions are written this many at a time, so that the loop's length is easy to predict.
const STRIDE: usize = 8;

/// Finds where cells and lines end in `text`, which is shorter than 4 GiB.
///
/// A line ends at LF, or at a CR that no LF follows. A cell ends with its line, or at either of
/// `separators`. For each cell, the position after its end is appended to `cells`; for each line,
/// the number of cells in it and above it is appended to `lines`.
///
/// ```
/// let (mut cells, mut lines) = (Vec::new(), Vec::new());
/// cooccur_bits::split_text(b"a,bc\r\nd\n", [b','; 2], &mut cells, &mut lines);
/// assert_eq!((cells, lines), (vec![2, 6, 8], vec![2, 3]));
/// ```
pub fn split_text(text: &[u8], separators: [u8; 2], cells: &mut Vec<u32>, lines: &mut Vec<u32>) {
    let earlier = cells.len();
    let (whole, rest) = text.as_chunks::<LANES>();
    // Not ASCII, so the filling ends nothing.
    let mut last = [u8::MAX; LANES];
    last[..rest.len()].copy_from_slice(rest);
    dispatch!(crate::level(), simd => {
        for index in 0..=whole.len() {
            let start = index * LANES;
            let bytes = u8x64::from_slice(simd, whole.get(index).unwrap_or(&last));
            let feeds = bytes.simd_eq(b'\n').to_bitmask();
            let feed_follows = u64::from(text.get(start + LANES) == Some(&b'\n'));
            let returns = bytes.simd_eq(b'\r').to_bitmask() & !(feeds >> 1 | feed_follows << 63);
            let mut line_ends = feeds | returns;
            let between = bytes.simd_eq(separators[0]) | bytes.simd_eq(separators[1]);
            let cell_ends = line_ends | between.to_bitmask();
            while line_ends != 0 {
                let up_to_end = line_ends ^ (line_ends - 1);
                lines.push((cells.len() - earlier) as u32 + (cell_ends & up_to_end).count_ones());
                line_ends &= line_ends - 1;
            }
            push_positions(cell_ends, start as u32 + 1, cells);
        }
    });
}

#[inline(always)]
fn push_positions(mut mask: u64, offset: u32, positions: &mut Vec<u32>) {
    let len = positions.len() + mask.count_ones() as usize;
    while mask != 0 {
        let mut next = [0; STRIDE];
        for position in &mut next {
            *position = offset + mask.trailing_zeros();
            mask &= mask.wrapping_sub(1);
        }
        positions.extend_from_slice(&next);
    }
    positions.truncate(len);
}
