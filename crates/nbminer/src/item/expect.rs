//! How often chance puts each item into the baskets of an itemset.

use cooccur_transactions::Item;

use super::Chance;
use crate::store::split_before;

/// The baskets of one size among an itemset's.
#[derive(Clone, Copy)]
struct Run {
    baskets: f64,
    /// The weight of the room that the itemset leaves in them.
    weight: f64,
    size: usize,
}

/// The expected counts beside one itemset.
pub(super) struct Expectation<'a> {
    chance: &'a Chance<'a>,
    runs: Vec<Run>,
    /// Makes the expected counts of the other items add up to their real ones.
    scale: f64,
    /// The sums over the baskets of their weights, and of the squares of those.
    weights: f64,
    squares: f64,
    /// The last item weight asked for, and its answer. Neighbouring items often share one.
    last: (f64, f64),
}

impl<'a> Expectation<'a> {
    pub(super) fn new(chance: &'a Chance<'a>) -> Self {
        Self { chance, runs: Vec::new(), scale: 0.0, weights: 0.0, squares: 0.0, last: (0.0, 0.0) }
    }

    /// Turns to `itemset`, whose `rows` have `others` more items. Returns false if the model
    /// leaves no room for any, so that nothing can be tested.
    pub(super) fn turn_to(&mut self, itemset: &[Item], rows: &[u32], others: u64) -> bool {
        let Chance { store, model, .. } = self.chance;
        self.runs.clear();
        let (mut all, mut weights, mut squares) = (0.0, 0.0, 0.0);
        for (size, run) in store.by_size(rows) {
            let (room, baskets) = (size - itemset.len(), run.len() as f64);
            let weight = model.size_weight(room);
            all += baskets * model.total(room);
            weights += baskets * weight;
            squares += baskets * weight * weight;
            self.runs.push(Run { baskets, weight, size });
        }
        let own = itemset.iter().map(|&item| self.unscaled(model.item_weights()[item as usize]));
        self.scale = others as f64 / (all - own.sum::<f64>());
        (self.weights, self.squares, self.last) = (weights, squares, (0.0, 0.0));
        self.scale > 0.0 && self.scale.is_finite()
    }

    #[inline]
    pub(super) fn of(&mut self, item: Item) -> f64 {
        let weight = self.chance.model.item_weights()[item as usize];
        if weight != self.last.0 {
            self.last = (weight, self.scale * self.unscaled(weight));
        }
        self.last.1
    }

    /// No item of at least this weight is expected less often, by the Cauchy-Schwarz inequality.
    #[inline]
    pub(super) fn at_least(&self, weight: f64) -> f64 {
        self.scale * self.weights * weight * self.weights / (self.weights + weight * self.squares)
    }

    /// The expected count if the model is replaced by the item's real share of each size.
    pub(super) fn by_observed_shares(&self, item: Item) -> f64 {
        let store = self.chance.store;
        let mut later = store.rows_of(item);
        let expected = |run: &Run| {
            let all = store.rows_of_size(run.size);
            let holding;
            (holding, later) = split_before(split_before(later, all.start).1, all.end);
            run.baskets * holding.len() as f64 / all.len() as f64
        };
        self.runs.iter().map(expected).sum()
    }

    #[inline]
    fn unscaled(&self, weight: f64) -> f64 {
        let expected = |run: &Run| {
            let odds = weight * run.weight;
            run.baskets * odds / (1.0 + odds)
        };
        self.runs.iter().map(expected).sum()
    }
}
