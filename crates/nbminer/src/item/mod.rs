//! The default baseline, in which each item has its own rate.

mod expect;
mod judge;
mod screen;
mod untestable;

use cooccur_nbmodel::ItemModel;
use cooccur_patterns::{Control, Stopped};
use cooccur_stats::Discoveries;
use cooccur_transactions::{Counter, Item, Transactions};
use rayon::prelude::*;

pub use untestable::Untestable;

use self::judge::ItemJudge;
use crate::search::Search;
use crate::store::Store;
use crate::{Mined, NbSearch};

/// A basket is set aside if it holds most of all items and is this many times the median size.
const FAR_LARGER: usize = 10;

pub(crate) fn mine(
    settings: &NbSearch,
    baskets: &Transactions,
    control: &Control,
) -> Result<Mined, Stopped> {
    let mut store = Store::new(baskets);
    let sweeping = (store.items() / 2 + 1).max(FAR_LARGER * median_size(&store.size_counts()));
    let set_aside = store.set_aside(sweeping);
    let chance = &Chance::new(&store, settings.max_len - 1);
    let search = Search::new(settings, baskets, &store, control);

    // Benjamini-Hochberg cannot pass a larger p-value than it would if every repeated pair passed.
    let (level, tests) = (1.0 - settings.precision, chance.items * (chance.items - 1.0));
    let cutoff = level * (chance.most_repeated_pairs / tests).min(1.0);
    let mut pairs = search.pairs(|_| settings.max_len > 1, || ItemJudge::new(chance, cutoff))?;
    let mut p_values: Vec<f64> = pairs.par_iter().map(|(_, it)| it.verdict.doubt).collect();
    p_values.par_sort_unstable_by_key(|p| p.to_bits());
    let found = Discoveries::new(&p_values, tests, level);

    let threshold = found.as_ref().map_or(0.0, Discoveries::threshold);
    pairs = pairs.into_par_iter().filter(|(_, it)| it.verdict.doubt <= threshold).collect();
    let precision = |p: f64| found.as_ref().map_or(1.0, |it| 1.0 - it.q_value(p));
    let precision = |p: f64| precision(p).max(settings.precision);
    let patterns = search.extend(&pairs, || ItemJudge::new(chance, threshold), precision)?;

    let found_none = pairs.is_empty() && settings.max_len > 1;
    let untestable = found_none.then(|| Untestable::of(chance, level / tests)).flatten();
    Ok(Mined { patterns, set_aside, untestable })
}

/// What is known of chance in the baskets that are evidence.
struct Chance<'a> {
    store: &'a Store,
    model: ItemModel,
    item_counts: Vec<u32>,
    /// The least weight in each of the counters' groups of items.
    group_weights: Vec<f64>,
    /// The number of items that occur.
    items: f64,
    /// The number of baskets that are not empty.
    baskets: f64,
    /// No more ordered pairs than this can occur twice.
    most_repeated_pairs: f64,
}

impl<'a> Chance<'a> {
    /// `longest` is the length of the longest itemset that will be judged.
    fn new(store: &'a Store, longest: usize) -> Self {
        let count = |item: Item| store.split_aside(store.rows_of(item)).0.len() as u32;
        let item_counts: Vec<u32> = (0..store.items() as Item).map(count).collect();
        let size_counts = store.size_counts();
        let model = ItemModel::fit(&item_counts, &size_counts, longest);
        let least = |weights: &[f64]| weights.iter().copied().fold(f64::INFINITY, f64::min);
        let sizes =
            (0_u32..).map(f64::from).zip(size_counts.iter().copied().map(f64::from)).skip(1);
        Self {
            store,
            group_weights: model.item_weights().chunks(Counter::GROUP).map(least).collect(),
            items: item_counts.iter().filter(|&&count| count > 0).count() as f64,
            baskets: sizes.clone().map(|(_, baskets)| baskets).sum(),
            most_repeated_pairs: sizes.map(|(size, n)| n * size * (size - 1.0) / 2.0).sum(),
            model,
            item_counts,
        }
    }
}

/// The median size of the baskets that are not empty.
fn median_size(size_counts: &[u32]) -> usize {
    let baskets: u64 = size_counts.iter().skip(1).copied().map(u64::from).sum();
    let mut so_far = 0;
    let is_median = |&size: &usize| {
        so_far += u64::from(size_counts[size]);
        2 * so_far >= baskets
    };
    (1..size_counts.len()).find(is_median).unwrap_or(0)
}
