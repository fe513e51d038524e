//! How rare a target can get when two more columns shrink the universe.

use cooccur_bits::{RowPanel, RowSet, Tallies};

use crate::job::Job;

/// The least share of a universe in which each target holds, over the pairs of columns that may
/// complete a prefix. It is infinite if no pair leaves enough rows.
///
/// Lift is confidence over that share, so a floor on lift becomes one on confidence. The shares
/// depend on the prefix's columns alone, and are kept while those stay the same.
#[derive(Default)]
pub(crate) struct Rates {
    columns: Option<Vec<usize>>,
    /// For each target, then each column: the least over the pairs that have the column.
    by_column: Vec<f32>,
    least: Vec<f32>,
    known: RowPanel,
    shared: [Tallies; RowPanel::PROBES],
}

impl Rates {
    /// For the pairs from column `first` on, after the `chosen` clauses with their `universe`.
    pub(crate) fn update(
        &mut self,
        job: &Job<'_>,
        chosen: &[usize],
        universe: &RowSet,
        first: usize,
    ) {
        let space = job.space;
        let columns = Some(chosen.iter().map(|&clause| space.clauses[clause].column).collect());
        if self.columns == columns || (space.is_complete && self.columns.is_some()) {
            return;
        }
        self.columns = columns;
        let (width, targets) = (space.columns.len(), space.targets.len());
        let least_rhs = job.thresholds.min_rhs_support.max(job.thresholds.least_support());
        let rate = |rhs: u32, rows: u32| {
            let is_enough = (rhs >= least_rhs) & (rows >= job.thresholds.min_universe);
            if is_enough { rhs as f32 / rows as f32 } else { f32::INFINITY }
        };
        if space.is_complete {
            let rates =
                space.targets.iter().map(|it| rate(it.yes.count() as u32, space.rows as u32));
            self.least = rates.collect();
            self.by_column = self.least.iter().flat_map(|&rate| vec![rate; width]).collect();
            return;
        }

        self.by_column.clear();
        self.by_column.resize(width * targets, f32::INFINITY);
        space.known.project(universe, &space.classes, first, &mut self.known);
        let mut rhs = Vec::new();
        for probes in Vec::from_iter(first..width).chunks(RowPanel::PROBES) {
            self.known.count_with(probes, probes[0], &mut self.shared);
            for (&column, shared) in probes.iter().zip(&self.shared) {
                let later = column + 1..width;
                for (target, rates) in space.targets.iter().zip(self.by_column.chunks_mut(width)) {
                    rhs.clear();
                    rhs.resize(later.len(), 0);
                    for &class in &target.classes {
                        let counts = &shared.part(class)[later.clone()];
                        rhs.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
                    }
                    let (own, others) = rates[column..].split_first_mut().expect("a column");
                    let (totals, mut least) = (&shared.total()[later.clone()], own.to_bits());
                    for ((other, &rhs), &rows) in others.iter_mut().zip(&rhs).zip(totals) {
                        let rate = rate(rhs, rows);
                        // Positive floats order as their bits do, whose minimum is vectorised.
                        (*other, least) = (other.min(rate), least.min(rate.to_bits()));
                    }
                    *own = f32::from_bits(least);
                }
            }
        }
        let least = |rates: &[f32]| rates.iter().copied().fold(f32::INFINITY, f32::min);
        self.least = self.by_column.chunks(width).map(least).collect();
    }

    /// Over all pairs.
    pub(crate) fn least(&self, target: usize) -> f64 {
        self.least[target].into()
    }

    /// Over the pairs that have this column.
    pub(crate) fn of(&self, column: usize, target: usize) -> f64 {
        self.by_column[target * (self.by_column.len() / self.least.len()) + column].into()
    }
}
