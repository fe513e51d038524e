//! The method as its description reads: level by level, with no bound, cache or thread.

use std::collections::{BTreeMap, BTreeSet};

use cooccur_nbminer::Baseline;
use cooccur_nbmodel::{ItemModel, Pooled};
use cooccur_transactions::{Item, Transactions};
use statrs::distribution::{Binomial, DiscreteCDF, NegativeBinomial};

/// The count and the precision of each result, by its ascending left side and its right side.
pub(crate) type Results = BTreeMap<(Vec<Item>, Vec<Item>), (u32, f64)>;

/// The itemsets and the rules. `theta` is given in quarters.
pub(crate) fn mine(
    baskets: &Transactions,
    baseline: Baseline,
    pi: f64,
    quarters: usize,
    max_len: usize,
) -> (Results, Results) {
    let all: Vec<&[Item]> = baskets.rows().iter().filter(|row| !row.is_empty()).collect();
    let items = baskets.dictionary().len();
    let per_item = PerItem::new(&all, items, pi);
    let (mut itemsets, mut rules) = (Results::new(), Results::new());
    let mut level: Vec<Vec<Item>> = (0..items as Item).map(|item| vec![item]).collect();
    for len in 2..=max_len {
        let mut votes: BTreeMap<Vec<Item>, Vec<f64>> = BTreeMap::new();
        for itemset in &level {
            let selected = match baseline {
                Baseline::Item => per_item.select(itemset),
                Baseline::Pooled(model) => pooled(model, pi, itemset, &beside(&all, itemset)),
            };
            for (item, precision) in selected {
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

fn binomial(count: u32, trials: usize, chance: f64) -> f64 {
    Binomial::new(chance.min(1.0), trials as u64).unwrap().sf(u64::from(count) - 1)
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

struct PerItem<'a> {
    baskets: Vec<&'a [Item]>,
    counts: Vec<u32>,
    model: ItemModel,
    items: f64,
    /// The p-values of the tested ordered pairs, ascending.
    pairs: Vec<f64>,
    threshold: Option<f64>,
}

impl<'a> PerItem<'a> {
    fn new(all: &[&'a [Item]], items: usize, pi: f64) -> Self {
        let mut sizes: Vec<usize> = all.iter().map(|row| row.len()).collect();
        sizes.sort_unstable();
        let median = sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let is_evidence = |row: &&[Item]| 2 * row.len() <= items || row.len() < 10 * median;
        let baskets: Vec<&[Item]> = all.iter().copied().filter(is_evidence).collect();

        let counts: Vec<u32> =
            (0..items as Item).map(|item| holding(&baskets, &[item]).len() as u32).collect();
        let mut size_counts = vec![0; baskets.iter().map(|row| row.len()).max().unwrap_or(0) + 1];
        baskets.iter().for_each(|row| size_counts[row.len()] += 1);
        let model = ItemModel::fit(&counts, &size_counts, items);
        let occurring = baskets.concat().into_iter().collect::<BTreeSet<_>>().len() as f64;
        let mut this =
            Self { baskets, counts, model, items: occurring, pairs: vec![], threshold: None };

        let tested = (0..items as Item).flat_map(|item| this.p_values(&[item]));
        this.pairs = tested.map(|(_, p)| p).collect();
        this.pairs.sort_by(f64::total_cmp);
        let line = |passed: usize| (1.0 - pi) * passed as f64 / this.tests();
        this.threshold = (1..=this.pairs.len()).rfind(|&n| this.pairs[n - 1] <= line(n)).map(line);
        this
    }

    fn tests(&self) -> f64 {
        self.items * (self.items - 1.0)
    }

    fn p_values(&self, itemset: &[Item]) -> Vec<(Item, f64)> {
        let (rows, beside) = (holding(&self.baskets, itemset), beside(&self.baskets, itemset));
        let raw = |item: Item| -> f64 {
            rows.iter().map(|row| self.model.chance(item as usize, row.len() - itemset.len())).sum()
        };
        let outside = (0..self.counts.len() as Item).filter(|item| !itemset.contains(item));
        let scale = f64::from(beside.values().sum::<u32>()) / outside.map(raw).sum::<f64>();
        let ways = if itemset.len() >= 2 { itemset.len() as f64 + 1.0 } else { 1.0 };

        let p_value = |(&item, &count): (&Item, &u32)| {
            let (mean, overall) = (ways * scale * raw(item), f64::from(self.counts[item as usize]));
            let mut p = negative_binomial(count, overall, mean);
            p = p.max(binomial(count, rows.len(), overall / self.baskets.len() as f64));
            if f64::from(count) < 1.25 * mean {
                let share = |row: &&[Item]| {
                    let alike = self.baskets.iter().filter(|other| other.len() == row.len());
                    alike.clone().filter(|other| other.contains(&item)).count() as f64
                        / alike.count() as f64
                };
                let expected: f64 = rows.iter().map(share).sum();
                p = p.max(binomial(count, rows.len(), expected / rows.len() as f64));
            }
            (item, p)
        };
        beside.iter().filter(|(_, count)| **count >= 2).map(p_value).collect()
    }

    fn select(&self, itemset: &[Item]) -> Vec<(Item, f64)> {
        let rate = |t: f64| self.tests() * t / self.pairs.partition_point(|&p| p <= t) as f64;
        let precision = |t: f64| {
            let above = self.pairs.iter().copied().filter(|&p| p >= t);
            1.0 - above.chain([t]).map(rate).fold(f64::INFINITY, f64::min)
        };
        let tries = self.items.powi(itemset.len() as i32 - 1);
        let corrected = self.p_values(itemset).into_iter().map(|(item, p)| (item, p * tries));
        let passing = corrected.filter(|&(_, t)| self.threshold.is_some_and(|most| t <= most));
        passing.map(|(item, t)| (item, precision(t))).collect()
    }
}
