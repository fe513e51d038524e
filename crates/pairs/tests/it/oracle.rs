//! Both searches against their definitions, worked out for every pair with no screen.

use std::collections::{BTreeMap, BTreeSet};

use cooccur_chance::Chance;
use cooccur_pairs::{Facts, Item, Transactions};
use cooccur_stats::conditional::normal_tail;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{any_of, avoiding, baskets, differing, with_customers, with_groups, with_strata};

const TWINS: [[&str; 2]; 6] =
    [["a", "A"], ["b", "B"], ["c", "C"], ["d", "D"], ["e", "E"], ["f", "F"]];

/// Baskets in which the second of two twins comes more or less often beside the first, by a factor
/// of its own in each of the `groups`. Some seeds have customers, and some strata.
fn mixed(seed: u64, groups: usize) -> Transactions {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let rates = TWINS.map(|_| random.random_range(0.04..0.3));
    let factors =
        Vec::from_iter((0..groups).map(|_| TWINS.map(|_| 3.0 * random.random::<f64>().powi(2))));
    let mut data = baskets(2400, seed, |row, random| {
        let twins = |at: usize| {
            let mut own = any_of([(TWINS[at][0], rates[at])], random);
            let factor = if own.is_empty() { 1.0 } else { factors[row % groups][at] };
            own.extend(any_of([(TWINS[at][1], rates[at] * factor)], random));
            own
        };
        (0..TWINS.len()).flat_map(twins).collect()
    });
    if seed % 2 == 1 {
        data = with_customers(data, |row| row * row % 1009 % 150);
    }
    if seed % 3 == 1 {
        data = with_strata(data, |row| row / 1300);
    }
    with_groups(data, |row| row % groups)
}

fn all_pairs(data: &Transactions) -> impl Iterator<Item = [Item; 2]> + use<> {
    let items = data.dictionary().len() as Item;
    (0..items).flat_map(move |first| (first + 1..items).map(move |second| [first, second]))
}

/// The baskets that agree in their strata.
fn strata(data: &Transactions) -> Vec<Vec<usize>> {
    let mut all = BTreeMap::<Vec<u32>, Vec<usize>>::new();
    for row in 0..data.len() {
        let key = data.facts().strata.iter().map(|it| it.codes()[row]).collect();
        all.entry(key).or_default().push(row);
    }
    all.into_values().collect()
}

fn count(data: &Transactions, rows: &[usize], items: &[Item]) -> f64 {
    rows.iter().filter(|&&row| items.iter().all(|it| data.rows()[row].contains(it))).count() as f64
}

/// Each pair's p-value over its share of the level, of which either kind of pair gets half; and
/// the threshold of Benjamini and Hochberg on those, at 1%.
fn weighted(tests: BTreeMap<[Item; 2], (bool, f64)>) -> (BTreeMap<[Item; 2], f64>, f64) {
    let alike = |kind: bool| tests.values().filter(|it| it.0 == kind).count() as f64;
    let kinds = if alike(true) * alike(false) > 0.0 { 2.0 } else { 1.0 };
    let weigh =
        |(items, &(kind, p))| (items, if p <= 0.01 { p * kinds * alike(kind) } else { 1e9 });
    let weighted = BTreeMap::from_iter(tests.keys().copied().zip(tests.values()).map(weigh));
    let mut ascending = Vec::from_iter(weighted.values().copied());
    ascending.sort_by(f64::total_cmp);
    let bars = (1..).map(|rank| 0.01 * f64::from(rank));
    let last = ascending.iter().zip(bars).filter(|&(&p, bar)| p <= bar).last();
    (weighted, last.map_or(-1.0, |it| it.1))
}

#[test]
fn avoiding_pairs_are_those_of_the_definition() {
    let mut results = 0;
    for seed in 0..12 {
        let data = mixed(seed, 1);
        let mut facts = data.facts().clone();
        facts.strata.extend(facts.customers.clone());
        let within = &data.clone().with_facts(facts);
        let (chance, strata) = (Chance::of(within), strata(within));
        let (mut beside, mut p_values) = (chance.beside(), BTreeMap::new());
        for [a, b] in all_pairs(&data) {
            let (both, mut mean, mut variance) = (data.count(&[a, b]), 0.0, 0.0);
            for rows in &strata {
                let (n, x, y) =
                    (rows.len() as f64, count(within, rows, &[a]), count(within, rows, &[b]));
                mean += x * y / n;
                variance += x * (n - x) * y * (n - y) / (n * n * (n - 1.0).max(1.0));
            }
            let mut below = |first: Item, second: Item| {
                beside.turn_to(&[first], data.holding(&[first]));
                let null = beside.null(second);
                let guard = null.p_value_below_with_equal_weights(both) / 10.0;
                let tail = null.p_value_below(both).max(guard);
                if 1.1 * f64::from(both) <= null.expected() { tail } else { 1.0 }
            };
            if variance >= 2.0 {
                let normal = normal_tail((mean - f64::from(both)) / (variance / 2.0).sqrt());
                let p = if normal > 0.5 {
                    1.0
                } else {
                    (normal / 10.0).max(below(a, b)).max(below(b, a))
                };
                p_values.insert([a, b], (variance >= 8.0, p));
            }
        }

        let (found, (p_values, threshold)) = (avoiding(&data), weighted(p_values));
        let right =
            BTreeSet::from_iter(p_values.iter().filter(|it| *it.1 <= threshold).map(|it| *it.0));
        let ours = BTreeSet::from_iter(found.iter().map(|it| [it.lhs[0], it.lhs[1]]));
        assert_eq!((found.tested, ours), (p_values.len() as u64, right), "seed {seed}");
        for pair in found.iter() {
            let outcome = chance.test(&pair.lhs[..1], pair.lhs[1]);
            assert_eq!(pair.count(), outcome.count);
            assert!((pair.evidence.unwrap().expected - outcome.expected).abs() < 1e-6);
        }
        assert!(found.iter().map(|it| p_values[it.lhs]).is_sorted_by(|a, b| *a <= b * 1.000_001));
        results += found.len();
    }
    assert!(results > 12, "{results}");
}

/// Where a `rising` function crosses zero, between `low` and `high`.
fn root(mut low: f64, mut high: f64, rising: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..45 {
        let middle = low.midpoint(high);
        *(if rising(middle) < 0.0 { &mut low } else { &mut high }) = middle;
    }
    high
}

/// A pair in some groups: its count, and its four exposures, of which the first is the expected count.
type Sums = [f64; 5];

/// The sums of one stratum, with each basket's own chance of the second item.
fn sums(chance: &Chance, rows: &[usize], [a, b]: [Item; 2]) -> Sums {
    let data = chance.margins().baskets();
    let odds = |&row: &usize| {
        let holds = data.rows()[row].contains(&a);
        let chance = chance.probability_beside(row, b, holds.into());
        (holds, chance / (1.0 - chance))
    };
    let odds = Vec::from_iter(rows.iter().map(odds));
    let total = |scale: f64, all: bool| -> f64 {
        odds.iter().filter(|it| all || it.0).map(|it| scale * it.1 / (1.0 + scale * it.1)).sum()
    };
    let [with_a, with_b] = [a, b].map(|item| count(data, rows, &[item]));
    let expected = total(root(0.5, 4.0, |scale| total(scale, true) - with_b), false);
    [count(data, rows, &[a, b]), expected, with_a, with_b, rows.len() as f64]
}

fn added(parts: impl IntoIterator<Item = Sums>) -> Sums {
    parts.into_iter().fold([0.0; 5], |sum, part| std::array::from_fn(|at| sum[at] + part[at]))
}

/// A customer on each side: their baskets of the pair and of either item, and their purchases.
type Customer = [[f64; 4]; 2];

/// The weakest of the four deviances.
fn deviance(sides: [Sums; 2], customers: &[Customer]) -> f64 {
    let totals = [0, 1]
        .map(|side| [0, 1, 2, 3].map(|at| customers.iter().map(|it| it[side][at]).sum::<f64>()));
    let by_exposure = |at: usize| {
        let means = |theta: f64| sides.map(|it| it[1] + theta * it[at]);
        let fit = |counts: [f64; 2]| {
            let least = sides.map(|it| -it[1] / it[at]).into_iter().fold(f64::MIN, f64::max);
            let part =
                |side: usize, theta| sides[side][at] * (1.0 - counts[side] / means(theta)[side]);
            means(root(least, 100.0, |theta| part(0, theta) + part(1, theta)))
        };
        let counts = sides.map(|it| it[0]);
        let (plain, all) = (fit(counts), counts[0] + counts[1]);
        let share = plain[0] / (plain[0] + plain[1]);
        let residual = |own: &Customer, side: usize| {
            let [a, b] =
                [1, 2].map(|it| own[side][it] / (totals[side][it] - own[side][it]).max(1.0));
            let purchases = own[side][3] / totals[side][3];
            let of_exposure = [a + b - purchases, a, b, purchases][at - 1];
            let expected = sides[side][1];
            own[side][0] - expected * (a + b - purchases) - (plain[side] - expected) * of_exposure
        };
        let contrast = |own| (1.0 - share) * residual(own, 0) - share * residual(own, 1);
        let independent = counts[0] * (1.0 - 2.0 * share) + all * share * share;
        let of_counts = |own: &Customer| (1.0 - share) * own[0][0] - share * own[1][0];
        let variances = [
            customers.iter().map(|it| contrast(it).powi(2)).sum::<f64>(),
            customers.iter().map(|it| of_counts(it).powi(2)).sum(),
        ];
        let unit = (variances[0].max(variances[1]) / independent).max(1.0);
        let moved = [counts[0] - unit / 2.0, counts[1] + unit / 2.0];
        let means = fit(moved);
        if counts[0] / plain[0] < 1.25 * counts[1] / plain[1] || moved[0] <= means[0] {
            return 0.0;
        }
        let part = |side: usize| {
            moved[side] * (moved[side] / means[side]).ln() - moved[side] + means[side]
        };
        2.0 * (part(0) + part(1)) / unit
    };
    (1..5).map(by_exposure).fold(f64::INFINITY, f64::min)
}

/// The p-value of a pair that has these sums in its groups, and its strongest group.
fn difference(data: &Transactions, items: [Item; 2], by_group: &[Sums]) -> (f64, usize) {
    let (all, groups) = (added(by_group.iter().copied()), by_group.len());
    let deviate = |group: &usize| {
        let (count, mean) = (by_group[*group][0], by_group[*group][1] * all[0] / all[1]);
        (count - mean) / (count + mean).sqrt()
    };
    let mut ranking = Vec::from_iter(0..groups);
    ranking.sort_by(|a, b| deviate(b).total_cmp(&deviate(a)));
    let weight = |strong: usize| 1.0 / strong.min(groups - strong) as f64;
    let price = |strong: usize| {
        let sets = (0..1_u32 << groups).filter(|set| set.count_ones() as usize == strong).count();
        sets as f64 * (1..groups).map(weight).sum::<f64>() / weight(strong)
    };
    let cut = |strong: usize, customers: &[Customer]| {
        let side = |groups: &[usize]| added(groups.iter().map(|&group| by_group[group]));
        deviance([side(&ranking[..strong]), side(&ranking[strong..])], customers)
    };
    let merit = |strong: &usize| cut(*strong, &[]) / 2.0 - price(*strong).ln();
    let best = (1..groups).max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap();
    let mut customers = BTreeMap::<u32, Customer>::new();
    for (row, &customer) in data.facts().customers.iter().flat_map(|it| it.codes()).enumerate() {
        let side = usize::from(ranking[best..].contains(&(row % groups)));
        let own = &mut customers.entry(customer).or_default()[side];
        for (at, items) in [&items[..], &items[..1], &items[1..]].into_iter().enumerate() {
            own[at] += count(data, &[row], items);
        }
        own[3] += data.rows()[row].len() as f64;
    }
    let deviance = cut(best, &Vec::from_iter(customers.into_values()));
    (price(best) * normal_tail(deviance.sqrt()), ranking[0])
}

#[test]
fn differences_are_those_of_the_definition() {
    let mut results = 0;
    for (seed, groups) in [(0, 2), (1, 2), (2, 3), (3, 4), (4, 5)] {
        let data = mixed(seed, groups);
        let columns = data.facts().strata.iter().chain(&data.facts().groups).cloned().collect();
        let within = &data.clone().with_facts(Facts { strata: columns, ..Facts::default() });
        let (chance, strata) = (Chance::of(within), strata(within));
        let (mut beside, mut p_values, mut figures) =
            (chance.beside(), BTreeMap::new(), BTreeMap::new());
        for items in all_pairs(&data).filter(|items| data.count(items) >= 10) {
            let of_group = |group: usize| {
                let own = strata.iter().filter(|rows| rows[0] % groups == group);
                added(own.map(|rows| sums(&chance, rows, items)))
            };
            let by_group = Vec::from_iter((0..groups).map(of_group));
            let (p_value, strongest) = difference(&data, items, &by_group);
            beside.turn_to(&items[..1], data.holding(&items[..1]));
            let rough: f64 = beside.rough_overlaps(items[1]).map(|it| it.expected).sum();
            let is_promising = f64::from(data.count(&items)) >= 1.25 * rough + 4.0 * rough.sqrt();
            p_values.insert(items, (is_promising, p_value));
            figures.insert(items, (by_group, strongest));
        }

        // The miner's classes of baskets move an expected count a little, and a p-value with it.
        let (found, (p_values, threshold)) = (differing(&data), weighted(p_values));
        assert_eq!(found.tested(), p_values.len() as u64);
        for (items, &p_value) in &p_values {
            let is_found = found.iter().any(|it| it.items == items);
            let is_right =
                if is_found { p_value < 1.2 * threshold } else { p_value > threshold / 1.2 };
            assert!(is_right, "seed {seed}: {items:?} has {p_value} at {threshold}");
        }
        for pair in found.iter() {
            let (by_group, strongest) = &figures[pair.items];
            assert_eq!(
                (pair.strongest().0, pair.groups().len()),
                (&*strongest.to_string(), groups)
            );
            for (group, ours) in pair.groups() {
                let [count, expected, ..] = by_group[group.parse::<usize>().unwrap()];
                assert!(
                    f64::from(ours.count) == count && (ours.expected / expected - 1.0).abs() < 5e-3
                );
            }
        }
        results += found.len();
    }
    assert!(results > 5, "{results}");
}
