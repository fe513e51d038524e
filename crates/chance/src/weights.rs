//! Fitting the weight of each basket size.

use cooccur_stats::conditional::{Class, scale_for};
use rayon::prelude::*;

const TOLERANCE: f64 = 1e-6;
/// Nested baskets have no finite solution and approach it slowly. What is reached by then serves.
const MOST_ROUNDS: usize = 200;
/// The products that are worth a task of their own.
const WORK_PER_TASK: usize = 1 << 15;

/// The weight of each size from 0 to the largest, given each item's count and the number of
/// baskets of each size.
///
/// The odds that a basket holds an item are the item's weight times the size's. Each side is fitted
/// to the other in turn, until every item's chances add up to its count over the baskets, and every
/// basket's to its size over the items. Items of one count share a weight.
pub(crate) fn of_sizes(mut item_counts: Vec<u32>, size_counts: &[u32]) -> Vec<f64> {
    item_counts.retain(|&count| count > 0);
    item_counts.sort_unstable();
    let unit = item_counts.iter().copied().map(f64::from).sum::<f64>().sqrt();
    let class = |total: f64, members: f64| (total, Class { trials: members, weight: total / unit });
    let equal_counts = item_counts.chunk_by(|a, b| a == b);
    let (counts, mut items): (Vec<f64>, Vec<Class>) =
        equal_counts.map(|run| class(run[0].into(), run.len() as f64)).unzip();
    let occurring = (1..size_counts.len()).filter(|&size| size_counts[size] > 0);
    let (sizes, mut baskets): (Vec<f64>, Vec<Class>) =
        occurring.map(|size| class(size as f64, size_counts[size].into())).unzip();
    for _ in 0..MOST_ROUNDS {
        if refit(&mut items, &counts, &baskets).max(refit(&mut baskets, &sizes, &items))
            <= TOLERANCE
        {
            break;
        }
    }

    // Beside an itemset, a basket counts as smaller than it is, so the sizes between matter too.
    let mut weights = vec![0.0; size_counts.len()];
    for size in 1..weights.len() {
        let guess = if size == 1 { unit.recip() } else { weights[size - 1] };
        weights[size] = scale_for(&items, size as f64, guess);
    }
    weights
}

/// Gives each class the weight at which it meets its total of `others`, and returns the largest
/// relative change.
fn refit(classes: &mut [Class], totals: &[f64], others: &[Class]) -> f64 {
    let refit = |(class, &total): (&mut Class, &f64)| {
        let before = class.weight;
        class.weight = scale_for(others, total, before);
        (class.weight / before - 1.0).abs()
    };
    let per_task = WORK_PER_TASK.div_ceil(others.len().max(1));
    classes.par_iter_mut().zip(totals).with_min_len(per_task).map(refit).reduce(|| 0.0, f64::max)
}
