//! Each item's chance of being in a basket of each size.

use rayon::prelude::*;

const TOLERANCE: f64 = 1e-6;
/// Nested baskets have no finite solution and approach it slowly. What is reached by then serves.
const MOST_ROUNDS: usize = 200;
/// Keeps the products of weights finite.
const HEAVIEST: f64 = 1e60;
/// The products that are worth a task of their own.
const WORK_PER_TASK: usize = 1 << 14;

/// The chance that a basket of some size holds some item, if nothing is associated.
///
/// The odds of it are an item's weight times a size's weight. They are fitted so that each item's
/// chances add up to its count over the baskets, and each basket's to its size over the items.
///
/// ```
/// use cooccur_nbmodel::ItemModel;
///
/// // Six baskets of one item, and four of two.
/// let model = ItemModel::fit(&[7, 4, 3], &[0, 6, 4], 0);
/// let expected = 6.0 * model.chance(0, 1) + 4.0 * model.chance(0, 2);
/// assert!((expected - 7.0).abs() < 1e-4);
/// ```
#[derive(Clone, Debug)]
pub struct ItemModel {
    item_weights: Vec<f64>,
    size_weights: Vec<f64>,
    /// For each size, the sum of all items' chances.
    totals: Vec<f64>,
}

/// Items of one count, or baskets of one size, which share a weight.
#[derive(Clone, Copy)]
struct Class {
    /// The count or the size.
    target: f64,
    members: f64,
    weight: f64,
}

impl ItemModel {
    /// Fits the model to each item's count and to the number of baskets of each size.
    ///
    /// It covers the sizes that occur, and those up to `fewer` below them. Other sizes, and items
    /// that never occur, have the weight 0.
    pub fn fit(item_counts: &[u32], size_counts: &[u32], fewer: usize) -> Self {
        let mut counts: Vec<u32> = item_counts.iter().copied().filter(|&count| count > 0).collect();
        counts.sort_unstable();
        let incidences: f64 = counts.iter().copied().map(f64::from).sum();
        let class = |target: f64, members: f64| Class {
            target,
            members,
            weight: target / incidences.sqrt(),
        };
        let equal_counts = counts.chunk_by(|a, b| a == b);
        let mut items: Vec<Class> =
            equal_counts.map(|run| class(run[0].into(), run.len() as f64)).collect();

        let (mut sizes, mut smaller, mut next_seen) = (Vec::new(), Vec::new(), usize::MAX);
        for (size, &baskets) in size_counts.iter().enumerate().skip(1).rev() {
            if baskets > 0 {
                next_seen = size;
                sizes.push(class(size as f64, baskets.into()));
            } else if next_seen - size <= fewer {
                smaller.push(class(size as f64, 0.0));
            }
        }
        settle(|| improve(&mut items, &sizes).max(improve(&mut sizes, &items)));
        settle(|| improve(&mut smaller, &items));

        let mut size_weights = vec![0.0; size_counts.len()];
        let mut totals = size_weights.clone();
        for size in sizes.iter().chain(&smaller) {
            size_weights[size.target as usize] = size.weight;
            totals[size.target as usize] = moments(size.weight, &items).0;
        }
        let weight = |&count: &u32| {
            let found = items.binary_search_by(|class| class.target.total_cmp(&count.into()));
            found.map_or(0.0, |class| items[class].weight)
        };
        Self { item_weights: item_counts.iter().map(weight).collect(), size_weights, totals }
    }

    /// The chance that a basket of `size` holds `item`.
    pub fn chance(&self, item: usize, size: usize) -> f64 {
        let odds = self.item_weights[item] * self.size_weights[size];
        odds / (1.0 + odds)
    }

    /// The items' weights.
    #[inline]
    pub fn item_weights(&self) -> &[f64] {
        &self.item_weights
    }

    /// The weight of a size.
    #[inline]
    pub fn size_weight(&self, size: usize) -> f64 {
        self.size_weights[size]
    }

    /// The sum of all items' chances at `size`, which is about that size.
    #[inline]
    pub fn total(&self, size: usize) -> f64 {
        self.totals[size]
    }
}

/// Repeats `round`, which returns the error that it started from, until that is small.
fn settle(mut round: impl FnMut() -> f64) {
    for _ in 0..MOST_ROUNDS {
        if round() <= TOLERANCE {
            return;
        }
    }
}

/// Takes one Newton step for each class, and returns the largest relative error before it.
fn improve(classes: &mut [Class], others: &[Class]) -> f64 {
    let step = |class: &mut Class| {
        let (mean, variance) = moments(class.weight, others);
        let miss = class.target - mean;
        // The mean is concave in the weight and convex in its inverse, so neither step overshoots.
        let factor = (1.0 + miss.abs() / variance.max(f64::MIN_POSITIVE)).min(1e3);
        let weight = if miss > 0.0 { class.weight * factor } else { class.weight / factor };
        class.weight = weight.clamp(HEAVIEST.recip(), HEAVIEST);
        miss.abs() / class.target
    };
    let per_task = WORK_PER_TASK.div_ceil(others.len().max(1));
    classes.par_iter_mut().with_min_len(per_task).map(step).reduce(|| 0.0, f64::max)
}

/// The mean and the variance of the number of `others` that one with this weight meets.
fn moments(weight: f64, others: &[Class]) -> (f64, f64) {
    others.iter().fold((0.0, 0.0), |(mean, variance), other| {
        let odds = weight * other.weight;
        let absent = 1.0 / (1.0 + odds);
        let present = other.members * odds * absent;
        (mean + present, variance + present * absent)
    })
}
