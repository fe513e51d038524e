//! The best pair of intervals on two numeric variables.

use super::Miner;
use super::slot::{Scratch, turn_round};
use super::tally::Tally;
use super::variable::{Choice, Term, Variable};

/// Every interval of the variable with fewer values is tried, after merging down to this many.
const ROWS: usize = 71;
/// The other variable's values are merged so that the grid has about this many cells.
const CELLS: usize = ROWS * ROWS;

/// The buckets of each variable in the search for the most associated intervals.
const COARSE: usize = 16;

/// Neighbouring bins, merged into buckets of about equally many entities.
struct Buckets {
    /// The first bin of each bucket, and the one for missing values, which is a last bucket.
    starts: Vec<usize>,
    of_bin: Vec<usize>,
}

impl Buckets {
    fn new(variable: &Variable<'_>, most: usize) -> Self {
        let (mut starts, mut of_bin) = (Vec::new(), Vec::new());
        let (mut remaining, mut room) = (variable.known.count(), 0);
        for (bin, size) in variable.sizes().into_iter().enumerate() {
            let unused = most - starts.len();
            if unused > 0 && (size > room || variable.len() - bin <= unused) {
                room = remaining.div_ceil(unused);
                starts.push(bin);
            }
            of_bin.push(starts.len() - 1);
            (room, remaining) = (room.saturating_sub(size), remaining - size);
        }
        of_bin.push(starts.len());
        starts.push(variable.len());
        Self { starts, of_bin }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn choice(&self, start: usize, end: usize) -> Choice {
        Choice::between(&(self.starts[start]..self.starts[end]))
    }
}

/// The entities in each bucket of `a` and each of `b`, row by row. Missing values come last.
fn cross_table([a, b]: [&Variable<'_>; 2], [rows, columns]: [&Buckets; 2]) -> Vec<usize> {
    let width = columns.len() + 1;
    let mut cells = vec![0; (rows.len() + 1) * width];
    for (&a, &b) in a.bins.iter().zip(&b.bins) {
        cells[rows.of_bin[a as usize] * width + columns.of_bin[b as usize]] += 1;
    }
    cells
}

impl Miner<'_> {
    /// The literals on `a` and `b` with the most merit, among those on a coarse grid. Of a pair and
    /// its opposite, it is the one that holds for fewer entities.
    pub(super) fn associated_pair(&self, [a, b]: [&Variable<'_>; 2]) -> Option<[Term; 2]> {
        let [rows, columns] = [a, b].map(|variable| Buckets::new(variable, COARSE));
        let (cells, width) = (cross_table([a, b], [&rows, &columns]), columns.len() + 1);
        // The entities before each row and each column, of those that have both values.
        let mut before = vec![[0_u32; COARSE + 1]; rows.len() + 1];
        for (row, cells) in cells.chunks(width).take(rows.len()).enumerate() {
            let mut sum = 0;
            for (column, &count) in cells[..width - 1].iter().enumerate() {
                sum += count as u32;
                before[row + 1][column + 1] = before[row][column + 1] + sum;
            }
        }
        let (totals, last) = (before[rows.len()], columns.len());
        let [firsts, seconds] = [(a, rows.len()), (b, last)].map(|(variable, len)| {
            let spans = (0..len).flat_map(|start| (start + 1..=len).map(move |end| (start, end)));
            let cost = |start, end| {
                f64::from(u8::from(start > 0) + u8::from(end < len)) * variable.ln_len()
            };
            let signed = spans.flat_map(|(start, end)| {
                variable.signs.iter().map(move |&negated| (start, end, negated, cost(start, end)))
            });
            Vec::from_iter(signed)
        });
        let (mut bar, mut best) = ((f64::NEG_INFINITY, 0), None);
        for &(start, end, negated, cost) in &firsts {
            let inside: [u32; COARSE + 1] = std::array::from_fn(|at| {
                let count = before[end][at] - before[start][at];
                if negated { totals[at] - count } else { count }
            });
            for &(from, to, other_negated, other_cost) in &seconds {
                let holds = |sums: &[u32; COARSE + 1]| match other_negated {
                    true => sums[last] - (sums[to] - sums[from]),
                    false => sums[to] - sums[from],
                };
                let both = holds(&inside);
                let (left, right) = (inside[last] - both, holds(&totals) - both);
                let neither = totals[last] - both - left - right;
                if i64::from(both) < self.limits.min_both
                    || i64::from(neither) < self.limits.min_neither
                {
                    continue;
                }
                let ln_ratio = self.likelihoods.ln_ratio([both, left, right, neither]);
                let rank = (ln_ratio - (cost + other_cost), neither);
                if ln_ratio > 0.0 && rank > bar {
                    let first = a.term(rows.choice(start, end), negated);
                    (bar, best) =
                        (rank, Some([first, b.term(columns.choice(from, to), other_negated)]));
                }
            }
        }
        best
    }

    /// The most accurate literals on `a` and `b` whose bounds are on the grid.
    pub(super) fn interval_pair(
        &self,
        [a, b]: [&Variable<'_>; 2],
        scratch: &mut Scratch,
    ) -> Option<[Term; 2]> {
        if a.len() > b.len() {
            return self.interval_pair([b, a], scratch).map(|[b, a]| [a, b]);
        }
        let rows = Buckets::new(a, ROWS);
        let columns = Buckets::new(b, CELLS / rows.len().max(1));
        let width = columns.len() + 1;
        let cells = cross_table([a, b], [&rows, &columns]);
        // If the first literal has this value in a row: the row's tally under a false second
        // literal, and then what each column adds under a true one.
        let effects = |row: usize, value: Option<bool>| -> Vec<Tally> {
            let [yes, no, unknown] =
                [Some(true), Some(false), None].map(|it| Tally::of(value, it, self.unknowns));
            let (&missing, known) = cells[row * width..][..width].split_last().expect("not empty");
            let base = no * known.iter().sum() + unknown * missing;
            [base].into_iter().chain(known.iter().map(|&count| (yes - no) * count)).collect()
        };
        let add = |sums: &mut [Tally], more: &[Tally]| {
            sums.iter_mut().zip(more).for_each(|(sum, &it)| *sum += it);
        };

        let (mut goal, mut best) = (self.limits, None);
        for &a_negated in a.signs {
            let (mut none, mut steps) = (effects(rows.len(), None), Vec::new());
            for row in 0..rows.len() {
                let [inside, outside] = [!a_negated, a_negated].map(|it| effects(row, Some(it)));
                add(&mut none, &outside);
                steps.push(Vec::from_iter(inside.iter().zip(&outside).map(|(&a, &b)| a - b)));
            }
            for start in 0..rows.len() {
                let mut sums = none.clone();
                for (end, step) in (start + 1..).zip(&steps[start..]) {
                    add(&mut sums, step);
                    for &b_negated in b.signs {
                        let (mut base, mut changes) = (sums[0], &sums[1..]);
                        if b_negated {
                            changes.clone_into(&mut scratch.changes);
                            base = turn_round(base, &mut scratch.changes);
                            changes = &scratch.changes;
                        }
                        if let Some(span) = scratch.intervals.best(base, changes, b_negated, goal) {
                            goal.bar = span.tally.accuracy();
                            let second = columns.choice(span.open.start, span.open.end);
                            let first = a.term(rows.choice(start, end), a_negated);
                            best = Some([first, b.term(second, b_negated)]);
                        }
                    }
                }
            }
        }
        best
    }
}
