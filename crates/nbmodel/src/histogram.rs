//! Item counts, grouped by value.

use crate::FitError;

/// The items that share one count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bar {
    pub(crate) count: u32,
    pub(crate) items: u32,
}

/// The positive item counts, ascending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Histogram(Vec<Bar>);

impl Histogram {
    pub(crate) fn new(counts: &[u32]) -> Self {
        let mut counts: Vec<u32> = counts.iter().copied().filter(|&count| count > 0).collect();
        counts.sort_unstable();
        let bar = |equal: &[u32]| Bar { count: equal[0], items: equal.len() as u32 };
        Self(counts.chunk_by(u32::eq).map(bar).collect())
    }

    /// Without the highest counts: at least `share` of the items, and all that tie with them.
    pub(crate) fn trimmed(&self, share: f64) -> Self {
        let wanted = share * f64::from(self.items());
        let mut bars = self.0.clone();
        let mut removed = 0;
        while let Some(bar) = bars.pop_if(|_| f64::from(removed) < wanted) {
            removed += bar.items;
        }
        Self(bars)
    }

    pub(crate) fn bars(&self) -> &[Bar] {
        &self.0
    }

    pub(crate) fn items(&self) -> u32 {
        self.0.iter().map(|bar| bar.items).sum()
    }

    /// The number of items with a count from `first` to `last`.
    pub(crate) fn items_between(&self, first: u32, last: u32) -> u32 {
        let from = self.0.partition_point(|bar| bar.count < first);
        self.0[from..].iter().take_while(|bar| bar.count <= last).map(|bar| bar.items).sum()
    }

    /// The sum over the items of their counts raised to `power`.
    pub(crate) fn power_sum(&self, power: u32) -> u128 {
        self.0.iter().map(|bar| u128::from(bar.items) * u128::from(bar.count).pow(power)).sum()
    }

    pub(crate) fn incidences(&self) -> u64 {
        self.power_sum(1) as u64
    }

    pub(crate) fn mean(&self) -> f64 {
        self.incidences() as f64 / f64::from(self.items())
    }

    pub(crate) fn too_even(&self) -> FitError {
        let mean = self.mean();
        let square = |bar: &Bar| f64::from(bar.items) * (f64::from(bar.count) - mean).powi(2);
        let variance = self.0.iter().map(square).sum::<f64>() / f64::from(self.items() - 1);
        FitError::TooEven { mean, variance }
    }
}
