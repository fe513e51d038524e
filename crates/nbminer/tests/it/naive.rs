//! The pooled baseline as its description reads: level by level, with no bound, cache or thread.

use std::collections::BTreeMap;

use cooccur_nbmodel::Pooled;
use cooccur_transactions::{Item, Transactions};
use statrs::distribution::{DiscreteCDF, NegativeBinomial};

/// The count and the precision of each result, by its ascending left side and its right side.
pub(crate) type Results = BTreeMap<(Vec<Item>, Vec<Item>), (u32, f64)>;

/// The itemsets and the rules. `theta` is given in quarters.
pub(crate) fn mine(
    baskets: &Transactions,
    model: Pooled,
    pi: f64,
    quarters: usize,
    max_len: usize,
) -> (Results, Results) {
    let all: Vec<&[Item]> = baskets.rows().iter().filter(|row| !row.is_empty()).collect();
    let items = baskets.dictionary().len();

    let (mut itemsets, mut rules) = (Results::new(), Results::new());
    let mut level: Vec<Vec<Item>> = (0..items as Item).map(|item| vec![item]).collect();
    for len in 2..=max_len {
        let mut votes: BTreeMap<Vec<Item>, Vec<f64>> = BTreeMap::new();
        for itemset in &level {
            for (item, precision) in pooled(model, pi, itemset, &beside(&all, itemset)) {
                let mut larger = [&itemset[..], &[item]].concat();
                larger.sort_unstable();
                let count = holding(&all, &larger).len() as u32;
                rules.insert((itemset.clone(), vec![item]), (count, precision));
                votes.entry(larger).or_default().push(precision);
            }
        }
        level.clear();
        for (itemset, mut precisions) in votes {
            precisions.sort_by(|a, b| b.total_cmp(a));
            if let Some(&precision) = precisions.get((quarters * len).div_ceil(4).max(1) - 1) {
                let count = holding(&all, &itemset).len() as u32;
                itemsets.insert((itemset.clone(), vec![]), (count, precision));
                level.push(itemset);
            }
        }
    }
    (itemsets, rules)
}

fn holding<'a>(baskets: &[&'a [Item]], itemset: &[Item]) -> Vec<&'a [Item]> {
    baskets.iter().copied().filter(|row| itemset.iter().all(|item| row.contains(item))).collect()
}

/// The count of each other item in the baskets of `itemset`.
fn beside(baskets: &[&[Item]], itemset: &[Item]) -> BTreeMap<Item, u32> {
    let mut counts = BTreeMap::new();
    for item in holding(baskets, itemset).concat().into_iter().filter(|it| !itemset.contains(it)) {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

fn negative_binomial(count: u32, shape: f64, mean: f64) -> f64 {
    NegativeBinomial::new(shape, shape / (shape + mean)).unwrap().sf(u64::from(count) - 1)
}

fn pooled(
    model: Pooled,
    pi: f64,
    itemset: &[Item],
    counts: &BTreeMap<Item, u32>,
) -> Vec<(Item, f64)> {
    let highest = counts.values().copied().max().unwrap_or(0);
    let mean = model.k() * model.a() * f64::from(counts.values().sum::<u32>());
    let others = (f64::from(model.n()) - itemset.len() as f64).max(0.0);
    let mut selected = Vec::new();
    for least in (1..=highest).rev().filter(|_| highest >= 2) {
        let observed = counts.values().filter(|&&count| count >= least).count() as f64;
        let precision = 1.0 - others * negative_binomial(least, model.k(), mean) / observed;
        if precision < pi {
            break;
        }
        selected.extend(counts.iter().filter(|it| *it.1 == least).map(|it| (*it.0, precision)));
    }
    selected
}
