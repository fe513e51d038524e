use std::ops::Range;

use cooccur_nbminer::{Baseline, NbSearch};
use cooccur_nbmodel::Pooled;
use cooccur_patterns::{Constraints, Control, ItemFilter, Patterns};
use cooccur_transactions::{Item, Transactions};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::naive::{self, Results};
use crate::oracle;

fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(7), None);
    ProptestConfig { cases, rng_seed, failure_persistence, max_shrink_iters: 0, ..<_>::default() }
}

/// Baskets of very different sizes, made of skewed noise and a few planted patterns. Now and then
/// one holds most items.
fn baskets(items: Range<u32>, rows: Range<usize>) -> impl Strategy<Value = Transactions> {
    (items, rows, 1..6_u32, 0..3_usize).prop_perturb(|(items, rows, noise, sweeping), mut rng| {
        let mut patterns: Vec<Vec<u32>> = vec![vec![]; 6];
        for pattern in &mut patterns {
            pattern.extend((0..rng.random_range(2..7)).map(|_| rng.random_range(0..items)));
        }
        let mut all: Vec<Vec<u32>> = vec![vec![]; rows];
        for basket in &mut all {
            let size = (-rng.random::<f64>().ln() * f64::from(noise)) as usize;
            basket
                .extend((0..size).map(|_| (rng.random::<f64>().powi(2) * f64::from(items)) as u32));
            if let Some(pattern) = patterns.get(rng.random_range(0..20)) {
                basket.extend(pattern.iter().filter(|_| rng.random_bool(0.9)));
            }
        }
        all.extend((0..sweeping).map(|_| (0..items).filter(|_| rng.random_bool(0.9)).collect()));
        Transactions::from_labels(all.iter().map(|basket| basket.iter().map(u32::to_string)))
    })
}

fn pooled() -> impl Strategy<Value = Pooled> {
    (0.2..6.0, 0.3..2.0, 1..120_u32).prop_map(|(k, misfit, n)| {
        Pooled::new(k, misfit / k / f64::from(n.max(30)), n.max(20)).unwrap()
    })
}

fn filter() -> impl Strategy<Value = ItemFilter> {
    let some = |sizes| proptest::option::weighted(0.15, vec(0..30 as Item, sizes));
    (some(1..3), some(3..15), some(30..60), some(1..5)).prop_map(|(all, any, only, none)| {
        let [all, none] = [all, none].map(|items| items.unwrap_or_default().into());
        let [any, only] = [any, only].map(|items| items.map(Into::into));
        ItemFilter { all, any: Vec::from_iter(any), only, none, across: None }
    })
}

fn mine(search: NbSearch, baskets: &Transactions) -> Patterns {
    search.check().unwrap().mine(baskets, &Control::new()).unwrap().patterns
}

fn assert_agree(ours: &Patterns, naive: &Results) {
    let listed: Results = (ours.iter())
        .map(|it| {
            ((it.lhs.to_vec(), it.rhs.to_vec()), (it.count(), it.evidence.unwrap().precision))
        })
        .collect();
    assert_eq!(ours.len(), listed.len(), "a result is listed twice");
    assert_eq!(Vec::from_iter(listed.keys()), Vec::from_iter(naive.keys()));
    for ((key, ours), naive) in listed.iter().zip(naive.values()) {
        assert!(
            ours.0 == naive.0 && (ours.1 - naive.1).abs() < 1e-6,
            "{key:?}: {ours:?} {naive:?}"
        );
    }
    assert!(ours.iter().is_sorted_by_key(|it| -it.evidence.unwrap().precision));
}

fn compare(baskets: &Transactions, model: Pooled, pi: f64, quarters: usize, max_len: usize) {
    let search = NbSearch::new().baseline(Baseline::Pooled(model)).precision(pi).max_len(max_len);
    let search = search.theta(quarters as f64 / 4.0);
    let (itemsets, rules) = naive::mine(baskets, model, pi, quarters, max_len);
    assert_agree(&mine(search.clone(), baskets), &itemsets);
    let found = mine(search.rules(), baskets);
    assert_agree(&found, &rules);
    for rule in found.iter() {
        assert_eq!(
            [rule.counts.lhs, rule.counts.rhs],
            [rule.lhs, rule.rhs].map(|it| baskets.count(it))
        );
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn small_data_matches_the_naive_search(
        baskets in baskets(4..90, 0..500),
        model in pooled(),
        pi in prop_oneof![0.9..0.999, 0.5..0.9],
        (quarters, max_len) in (0..=4_usize, 2..=5_usize),
    ) {
        compare(&baskets, model, pi, quarters, max_len);
    }

    #[test]
    fn constraints_only_filter(
        baskets in baskets(30..50, 300..600),
        baseline in prop_oneof![Just(Baseline::Item), pooled().prop_map(Baseline::Pooled)],
        (items, lhs, rhs) in (filter(), filter(), filter()),
        (is_rules, min_len) in (any::<bool>(), 1..4_usize),
    ) {
        let (search, constraints) = match is_rules { true => (NbSearch::new().rules(), Constraints { items, lhs, rhs }),
            false => (NbSearch::new(), Constraints { items, ..Constraints::default() }),
        };
        let search = search.baseline(baseline).precision(0.9).max_len(4);
        let all = mine(search.clone().min_len(1), &baskets);
        let some = mine(search.min_len(min_len).constraints(constraints.clone()), &baskets);
        let admitted = all.iter().filter(|it| it.length() >= min_len && constraints.admits(it));
        prop_assert_eq!(Vec::from_iter(some.iter()), Vec::from_iter(admitted));
    }

    #[test]
    fn across_keeps_every_pair_that_spans_and_adds_nothing(
        baskets in baskets(30..50, 300..600),
        aisles in vec(proptest::option::weighted(0.9, "[abc]"), 50),
        is_rules: bool,
    ) {
        let across = Some(cooccur_patterns::Factor::from_labels("aisle", aisles.clone()));
        let items = ItemFilter { across, ..ItemFilter::default() };
        let search = if is_rules { NbSearch::new().rules() } else { NbSearch::new() };
        let search = search.precision(0.9).max_len(4);
        let all = mine(search.clone(), &baskets);
        let some = mine(search.constraints(Constraints { items, ..Constraints::default() }), &baskets);
        let spans = |it: &cooccur_patterns::Pattern<'_>| {
            std::collections::BTreeSet::from_iter(it.items().filter_map(|item| aisles[item as usize].as_ref())).len() > 1
        };
        let key = |it: cooccur_patterns::Pattern<'_>| (it.lhs.to_vec(), it.rhs.to_vec(), it.count());
        let spanning = std::collections::BTreeSet::from_iter(all.iter().filter(spans).map(key));
        prop_assert!(some.iter().all(|it| spanning.contains(&key(it))));
        let pairs = all.iter().filter(|it| it.length() == 2 && spans(it));
        prop_assert!(some.iter().filter(|it| it.length() == 2).eq(pairs));
    }
}

proptest! {
#![proptest_config(config(24))]

#[test]
fn the_item_baseline_agrees_with_exact_tests(
baskets in baskets(25..70, 150..400),
(strata, values) in (1..4_usize, 0..4_usize),
pi in prop_oneof![0.9..0.999, 0.6..0.9],
quarters in 0..=4_usize,
) {
let ordinary = baskets.filtered(|_, row| 2 * row.len() < baskets.dictionary().len(), |_| true);
oracle::check(&oracle::with_facts(&ordinary, strata, values), pi, quarters);
}
}

proptest! {
#![proptest_config(config(4))]

    #[test]
    fn wide_data_matches_the_naive_search(baskets in baskets(500..1500, 1500..2500)) {

        compare(&baskets, Pooled::new(0.7, 2e-3, 1500).unwrap(), 0.99, 2, 3);
    }

    #[test]
    fn threads_change_nothing(baskets in baskets(100..300, 20_000..40_000)) {
        for baseline in [Baseline::Item, Baseline::Pooled(Pooled::new(1.0, 2e-3, 300).unwrap())] {
            for search in [NbSearch::new(), NbSearch::new().rules()] {
                let [one, two, eight] = [1, 2, 8].map(|threads| {
                    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                    pool.install(|| mine(search.clone().baseline(baseline), &baskets))
                });
                prop_assert!(one.iter().any(|pattern| pattern.length() > 2));
                prop_assert!(one == two && one == eight);
            }
        }
    }
}
