//! The best pair of intervals on two numeric variables.

use super::Miner;
use super::slot::{Scratch, turn_round};
use super::tally::Tally;
use super::variable::{Choice, Term, Variable};

/// Every interval of the variable with fewer values is tried, after merging down to this many.
const ROWS: usize = 71;
/// The other variable's values are merged so that the grid has about this many cells.
const CELLS: usize = ROWS * ROWS;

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

impl Miner<'_> {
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
        let mut cells = vec![0; (rows.len() + 1) * width];
        for (&a, &b) in a.bins.iter().zip(&b.bins) {
            cells[rows.of_bin[a as usize] * width + columns.of_bin[b as usize]] += 1;
        }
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
