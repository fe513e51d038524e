//! Where a row's items lie, without a table of all rows.

use std::ops::Range;

/// The rows that share an entry of the table of runs.
const ROWS_PER_HINT: usize = 16;

/// Among so many rows for each size, a loop over sizes is quicker than one over rows.
const ROWS_PER_RUN: usize = 8;

/// The rows of one size.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) size: usize,
    pub(super) rows: Range<usize>,
    first_cell: usize,
}

impl Run {
    /// Where the items of one of its rows start, or where its last row ends.
    #[inline]
    pub(super) fn start(&self, row: usize) -> usize {
        self.first_cell + (row - self.rows.start) * self.size
    }
}

/// The sizes of rows that are in ascending order of size.
pub(super) struct Sizes {
    /// One for each size that occurs.
    pub(super) runs: Vec<Run>,
    /// The run of every so many rows.
    hints: Vec<u32>,
}

impl Sizes {
    /// From the number of rows of each size.
    pub(super) fn new(counts: &[usize]) -> Self {
        let (mut runs, mut hints, mut first, mut first_cell) = (Vec::new(), Vec::new(), 0, 0);
        for (size, &count) in counts.iter().enumerate().filter(|it| *it.1 > 0) {
            hints.resize((first + count).div_ceil(ROWS_PER_HINT), runs.len() as u32);
            runs.push(Run { size, rows: first..first + count, first_cell });
            (first, first_cell) = (first + count, first_cell + count * size);
        }
        Self { runs, hints }
    }

    pub(super) fn rows(&self) -> usize {
        self.runs.last().map_or(0, |run| run.rows.end)
    }

    /// The first row that has at least `size` items, or the number of rows.
    pub(super) fn first_of(&self, size: usize) -> usize {
        let run = self.runs.get(self.runs.partition_point(|run| run.size < size));
        run.map_or(self.rows(), |run| run.rows.start)
    }

    #[inline]
    pub(super) fn run_of(&self, row: usize) -> &Run {
        let mut at = self.hints[row / ROWS_PER_HINT] as usize;
        while self.runs[at].rows.end <= row {
            at += 1;
        }
        &self.runs[at]
    }

    #[inline]
    pub(super) fn cells_of(&self, row: usize) -> Range<usize> {
        let run = self.run_of(row);
        run.start(row)..run.start(row) + run.size
    }

    /// Whether ascending `rows` have too many different sizes for a processor to predict where
    /// each ends.
    #[inline]
    pub(super) fn are_few(&self, rows: &[u32]) -> bool {
        let run =
            |row: Option<&u32>| row.map_or(0, |&row| self.hints[row as usize / ROWS_PER_HINT]);
        rows.len() <= ROWS_PER_RUN * (1 + run(rows.last()) - run(rows.first())) as usize
    }

    /// Each run among ascending `rows`, with those of them that are in it.
    #[inline]
    pub(super) fn group<'r>(&self, mut rows: &'r [u32]) -> impl Iterator<Item = (&Run, &'r [u32])> {
        std::iter::from_fn(move || {
            let run = self.run_of(*rows.first()? as usize);
            let own;
            (own, rows) = split_before(rows, run.rows.end);
            Some((run, own))
        })
    }

    /// The rows in stretches of at most `most_rows`, and of about `most_cells` items in all.
    pub(super) fn stretches(&self, most_rows: usize, most_cells: usize) -> Vec<Range<usize>> {
        let (mut stretches, mut start, mut room) = (Vec::new(), 0, most_cells);
        for run in &self.runs {
            let mut row = run.rows.start;
            while row < run.rows.end {
                let fitting = room.div_ceil(run.size.max(1)).min(most_rows - (row - start));
                let taken = fitting.min(run.rows.end - row);
                (row, room) = (row + taken, room.saturating_sub(taken * run.size));
                if room == 0 || row - start == most_rows || row == self.rows() {
                    stretches.push(start..row);
                    (start, room) = (row, most_cells);
                }
            }
        }
        stretches
    }
}

/// Splits ascending rows into those before `row` and the rest.
#[inline]
pub(super) fn split_before(rows: &[u32], row: usize) -> (&[u32], &[u32]) {
    if rows.last().is_none_or(|&last| (last as usize) < row) {
        return (rows, &[]);
    }
    // The place is mostly near the start, so the search widens from there.
    let mut end = 1;
    while end < rows.len() && (rows[end - 1] as usize) < row {
        end *= 4;
    }
    rows.split_at(rows[..end.min(rows.len())].partition_point(|&other| (other as usize) < row))
}
