//! The item baseline as its description reads, with no code of the product: basket by basket, with
//! weights found by bisection and tails by exact enumeration.
//!
//! The product approximates those tails, so a result near the threshold may go either way. Each
//! step is therefore checked given what the product made of the step before it.

use std::collections::{BTreeMap, BTreeSet};

use cooccur_nbminer::{Control, Factor, Facts, NbSearch, Transactions};
use cooccur_transactions::Item;
use statrs::distribution::{ContinuousCDF, DiscreteCDF, Normal, Poisson};

/// A p-value within this factor of its limit is too close to call.
const SLACK: f64 = 1.6;

/// Divides the baskets into strata, and adds a column that follows their sizes, with some blanks.
pub(crate) fn with_facts(baskets: &Transactions, strata: usize, values: usize) -> Transactions {
    let labelled = |(at, row): (usize, &[Item])| {
        let value = (values > 1 && at % 9 > 0)
            .then(|| format!("day={}", (row.len() / 4 + at / 7 % 2) % values));
        row.iter()
            .map(|&item| baskets.dictionary().label(item).to_owned())
            .chain(value)
            .collect::<Vec<_>>()
    };
    let all = Transactions::from_labels(baskets.rows().iter().enumerate().map(labelled));
    let columns =
        all.dictionary().labels().iter().map(|label| label.contains('=').then_some("day"));
    let stores = (0..all.len()).map(|at| Some((at % strata).to_string()));
    let (columns, strata) =
        (Factor::from_labels("column", columns), Factor::from_labels("store", stores));
    all.with_facts(Facts { columns: Some(columns), strata: vec![strata], ..Facts::default() })
}

/// The factor on some odds at which their probabilities add up to `total`.
fn factor(odds: &[f64], total: f64) -> f64 {
    let (mut low, mut high) = (-40_f64, 40_f64);
    for _ in 0..36 {
        let middle = (low + high) / 2.0;
        let factor = middle.exp();
        let sum: f64 = odds.iter().map(|odds| factor * odds / (1.0 + factor * odds)).sum();
        *(if sum < total { &mut low } else { &mut high }) = middle;
    }
    low.exp()
}

fn convolve(left: &[f64], right: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; left.len() + right.len() - 1];
    for (at, a) in left.iter().enumerate() {
        right.iter().enumerate().for_each(|(more, b)| sum[at + more] += a * b);
    }
    sum
}

/// The distribution of an item's count beside an itemset.
struct Null {
    mean: f64,
    variance: f64,
    masses: Vec<f64>,
}

impl Null {
    fn tail(&self, count: usize) -> f64 {
        self.masses.iter().skip(count).sum()
    }
}

struct Model<'a> {
    baskets: &'a Transactions,
    size_weights: Vec<f64>,
}

impl<'a> Model<'a> {
    fn new(baskets: &'a Transactions) -> Self {
        let mut model = Self { baskets, size_weights: Vec::new() };
        let sizes: Vec<usize> = baskets.rows().iter().map(|row| model.size(row, false)).collect();
        let counts = (0..).zip(baskets.item_counts()).filter(|it| !model.is_value(it.0));
        let counts: Vec<f64> = counts.map(|(_, &count)| count.into()).collect();
        model.size_weights = (0..=*sizes.iter().max().unwrap()).map(|size| size as f64).collect();
        for _ in 0..8 {
            let of_baskets: Vec<f64> = sizes.iter().map(|&size| model.size_weights[size]).collect();
            let of_items: Vec<f64> =
                counts.iter().map(|&count| factor(&of_baskets, count)).collect();
            for (size, weight) in model.size_weights.iter_mut().enumerate().skip(1) {
                *weight = factor(&of_items, size as f64);
            }
        }
        model
    }

    fn is_value(&self, item: Item) -> bool {
        self.baskets.dictionary().label(item).contains('=')
    }

    fn size(&self, items: &[Item], of_values: bool) -> usize {
        items.iter().filter(|&&item| self.is_value(item) == of_values).count()
    }

    fn count(&self, items: &[Item]) -> usize {
        self.baskets.rows().iter().filter(|row| items.iter().all(|it| row.contains(it))).count()
    }

    fn null(&self, itemset: &[Item], item: Item, is_flat: bool) -> Null {
        let (strata, is_value) = (&self.baskets.facts().strata[0], self.is_value(item));
        let mut null = Null { mean: 0.0, variance: 0.0, masses: vec![1.0] };
        for stratum in 0..strata.labels().len() as u32 {
            let rows = self.baskets.rows().iter().zip(strata.codes()).filter(|it| *it.1 == stratum);
            let (mut sides, mut total) = ([vec![], vec![]], 0);
            for row in rows.map(|it| it.0).filter(|row| self.size(row, is_value) > 0) {
                let is_inside = itemset.iter().all(|it| row.contains(it));
                let room =
                    self.size(row, false) - if is_inside { self.size(itemset, false) } else { 0 };
                sides[usize::from(!is_inside)].push(if is_flat || is_value {
                    1.0
                } else {
                    self.size_weights[room]
                });
                total += usize::from(row.contains(&item));
            }
            let scale = factor(&sides.concat(), total as f64);
            let chances = sides
                .map(|side| Vec::from_iter(side.iter().map(|w| scale * w / (1.0 + scale * w))));
            let [v_in, v_out] =
                chances.each_ref().map(|side| side.iter().map(|p| p * (1.0 - p)).sum::<f64>());
            null.mean += chances[0].iter().sum::<f64>();
            null.variance += v_in * v_out / (v_in + v_out).max(1e-300);
            let [inside, outside] = chances.map(|side| {
                let mut masses = vec![0.0; total + 1];
                masses[0] = 1.0;
                for p in side {
                    (0..=total).rev().for_each(|k| {
                        masses[k] =
                            masses[k] * (1.0 - p) + if k > 0 { masses[k - 1] * p } else { 0.0 }
                    });
                }
                masses
            });
            let joint: Vec<f64> = (0..=total).map(|k| inside[k] * outside[total - k]).collect();
            let all: f64 = joint.iter().sum();
            null.masses = convolve(&null.masses, &Vec::from_iter(joint.iter().map(|it| it / all)));
        }
        null
    }
}

/// Checks the rules and the itemsets of up to four items. `theta` is given in quarters.
pub(crate) fn check(baskets: &Transactions, pi: f64, quarters: usize) {
    let search = NbSearch::new().precision(pi).theta(quarters as f64 / 4.0).max_len(4);
    let mine = |search: NbSearch| search.check().unwrap().mine(baskets, &Control::new()).unwrap();
    let (itemsets, rules) = (mine(search.clone()), mine(search.rules()));
    let rules: Rules = (rules.iter())
        .map(|it| {
            ((it.lhs.to_vec(), it.rhs[0]), (it.count() as usize, it.evidence.unwrap().expected))
        })
        .collect();

    let mut votes: BTreeMap<Vec<Item>, usize> = BTreeMap::new();
    for (lhs, rhs) in rules.keys() {
        *votes
            .entry(BTreeSet::from_iter(lhs.iter().chain([rhs]).copied()).into_iter().collect())
            .or_default() += 1;
    }
    votes.retain(|itemset, votes| 4 * *votes >= quarters * itemset.len());
    assert_eq!(
        BTreeSet::from_iter(itemsets.iter().map(|it| it.lhs)),
        votes.keys().map(|it| &it[..]).collect()
    );
    assert!(rules.keys().all(|(lhs, _)| lhs.len() == 1 || votes.contains_key(lhs)));

    let model = Model::new(baskets);
    let threshold = check_pairs(&model, &rules, 1.0 - pi);
    for itemset in votes.keys().filter(|itemset| itemset.len() < 4) {
        check_beside(&model, &rules, itemset, threshold);
    }
}

/// The count and the expected count of each rule.
type Rules = BTreeMap<(Vec<Item>, Item), (usize, f64)>;

/// `excess` is the p-value over its limit.
fn assert_decision(
    found: Option<&(usize, f64)>,
    count: usize,
    mean: f64,
    excess: f64,
    is_close: bool,
) {
    match found {
        Some(&(ours, expected)) => {
            assert!(excess < SLACK || is_close, "passed at {excess} times its limit");
            assert!(ours == count && (expected / mean - 1.0).abs() < 0.01, "{expected} for {mean}");
        }
        None => assert!(excess > SLACK.recip() || is_close, "failed at {excess} times its limit"),
    }
}

/// Returns the threshold.
fn check_pairs(model: &Model<'_>, rules: &Rules, rate: f64) -> f64 {
    let items = model.baskets.item_counts().iter().filter(|&&count| count >= 2).count();
    let step = rate / (items * (items - 1) / 2) as f64;
    let passed = rules.keys().filter(|(lhs, _)| lhs.len() == 1).count() / 2;
    let mut p_values = Vec::new();
    for (a, b) in (0..items as Item).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let (a, b) = if model.is_value(b) && !model.is_value(a) { (b, a) } else { (a, b) };
        let (found, count) = (rules.get(&(vec![a], b)), model.count(&[a, b]));
        assert_eq!(found, rules.get(&(vec![b], a)));
        if count < 2 {
            assert_eq!(found, None);
            continue;
        }
        let null = model.null(&[a], b, false);
        let excess = (count as f64 - null.mean) / null.variance;
        let score = Normal::standard().sf(excess * null.variance.sqrt());
        // A slight excess has further bars, which only the far larger data of the study can test.
        let is_slight = (count as f64) < 1.25 * null.mean;
        let mut p = if is_slight { 1.0 } else { score.max(null.tail(count)) };
        if p < SLACK * rate {
            p = p.max(model.null(&[a], b, true).tail(count));
        }
        assert_decision(found, count, null.mean, p / (passed as f64 * step), is_slight);
        p_values.push(p);
    }
    p_values.sort_by(f64::total_cmp);
    let surely =
        (1..=p_values.len()).rfind(|&rank| SLACK * p_values[rank - 1] <= rank as f64 * step);
    assert!(passed >= surely.unwrap_or(0));
    passed as f64 * step
}

fn check_beside(model: &Model<'_>, rules: &Rules, itemset: &[Item], threshold: f64) {
    let ratio = |a: Item, b: Item| rules.get(&(vec![a], b)).map_or(1.0, |it| it.0 as f64 / it.1);
    let partners = |item: &Item| rules.keys().filter(|(lhs, _)| lhs[..] == [*item]).count();
    for item in (0..model.baskets.dictionary().len() as Item).filter(|it| !itemset.contains(it)) {
        let all = [itemset, &[item]].concat();
        let (found, count) = (rules.get(&(itemset.to_vec(), item)), model.count(&all));
        if count < 2 {
            assert_eq!(found, None);
            continue;
        }
        let ways = match *itemset {
            [a, b] => (ratio(a, b) + ratio(a, item) + ratio(b, item)) / ratio(a, b),
            _ => all.len() as f64,
        };
        let tries = (all.iter().map(partners).max().unwrap() as f64).powi(all.len() as i32 - 2);
        let null = model.null(itemset, item, false);
        let mut p =
            Poisson::new(ways * null.mean).unwrap().sf(count as u64 - 1).max(null.tail(count));
        if p * tries < SLACK * threshold {
            p = p.max(model.null(itemset, item, true).tail(count));
        }
        assert_decision(found, count, null.mean, p * tries / threshold, false);
    }
}
