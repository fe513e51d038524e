use std::collections::BTreeMap;

use cooccur_eclat::Support;
use cooccur_patterns::{Constraints, Control, Factor, ItemFilter, Patterns};
use cooccur_transactions::{Item, Transactions};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::{Found, Target, brute_force, listed};

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Default::default()
    }
}

/// Baskets in which each item has its own chance, some of them certain.
fn baskets(
    items: std::ops::Range<usize>,
    rows: std::ops::Range<usize>,
) -> impl Strategy<Value = Transactions> {
    let chance = prop_oneof![4 => 0.05..0.95, 2 => 0.9..1.0, 1 => Just(1.0)];
    (vec(chance, items), rows).prop_perturb(|(chances, rows), mut rng| {
        let mut basket = || -> Vec<String> {
            let held = chances.iter().enumerate().filter(|(_, chance)| rng.random_bool(**chance));
            held.map(|(item, _)| item.to_string()).collect()
        };
        Transactions::from_labels((0..rows).map(|_| basket()))
    })
}

fn target() -> impl Strategy<Value = Target> {
    let rules = (0..=10, 1..4_usize).prop_map(|(tenths, max_rhs)| Target::Rules {
        min_confidence: f64::from(tenths) / 10.0,
        max_rhs,
    });
    prop_oneof![1 => Just(Target::Frequent), 1 => Just(Target::Closed), 1 => Just(Target::Maximal), 2 => rules]
}

fn filter() -> impl Strategy<Value = ItemFilter> {
    let some = |most| proptest::option::weighted(0.2, vec(0..8 as Item, 1..most));
    let across = proptest::option::weighted(0.3, vec(proptest::option::of("[abc]"), 8));
    let any = [some(4), some(4)];
    (some(3), any, some(12), some(3), across).prop_map(|(all, any, only, none, across)| {
        ItemFilter {
            all: all.unwrap_or_default().into(),
            any: any.into_iter().flatten().map(Into::into).collect(),
            only: only.map(Into::into),
            none: none.unwrap_or_default().into(),
            across: across.map(|values| Factor::from_labels("aisle", values)),
        }
    })
}

fn sorted(patterns: &Patterns) -> Vec<Found> {
    let mut found = listed(patterns);
    found.sort_unstable();
    found
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn small_data_under_any_settings(
        baskets in baskets(1..9, 0..40),
        target in target(),
        min_count in 1..6_u32,
        (min_len, extra) in (1..4_usize, proptest::option::of(1..4_usize)),
        (items, lhs, rhs) in (filter(), filter(), filter()),
    ) {
        let constraints = match target {
            Target::Rules { .. } => Constraints { items, lhs, rhs },
            _ => Constraints { items, ..Constraints::default() },
        };
        let max_len = extra.map(|extra| min_len + extra - usize::from(min_len > 1));
        let mut expected = brute_force(&baskets, target, min_count, &constraints);
        let lengths = min_len..=max_len.unwrap_or(usize::MAX);
        expected.retain(|(lhs, rhs, _)| lengths.contains(&((lhs | rhs).count_ones() as usize)));

        let eclat = target.search(Support::Count(min_count)).constraints(constraints);
        let eclat = eclat.min_len(min_len).max_len(max_len).check().unwrap();
        prop_assert_eq!(eclat.count(&baskets, &Control::new()).unwrap(), expected.len() as u128);
        prop_assert_eq!(sorted(&eclat.mine(&baskets, &Control::new()).unwrap()), expected);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_top_results_are_the_most_frequent(
        baskets in baskets(1..9, 0..40),
        target in target().prop_filter("has no top", |target| *target != Target::Maximal),
        wanted in 1..60_usize,
    ) {
        let all = brute_force(&baskets, target, 1, &Constraints::default());
        let mut counts: Vec<u32> = all.iter().map(|found| found.2[0]).collect();
        counts.sort_unstable_by(|a, b| b.cmp(a));
        counts.truncate(wanted);

        let eclat = target.search(Support::Top(wanted)).check().unwrap();
        let top = eclat.mine(&baskets, &Control::new()).unwrap();
        prop_assert!(top.iter().map(|pattern| pattern.count()).eq(counts));
        let top = sorted(&top);
        prop_assert!(top.is_sorted_by(|a, b| a < b));
        prop_assert!(top.iter().all(|found| all.binary_search(found).is_ok()));
    }
}

proptest! {
    #![proptest_config(config(16))]

    /// Large enough for wide columns, merged and compacted rows, and divided tasks.
    #[test]
    fn dense_data_in_one_order_on_any_threads(
        baskets in baskets(15..18, 2000..9000),
        target in target(),
        min_count in 5..300_u32,
    ) {
        let target = match target {
            Target::Rules { .. } => Target::Rules { min_confidence: 0.97, max_rhs: 1 },
            other => other,
        };
        let eclat = target.search(Support::Count(min_count)).check().unwrap();
        let run = |threads| on_threads(threads, || eclat.mine(&baskets, &Control::new()).unwrap());
        let found = run(1);
        prop_assert!(found == run(2) && found == run(8));
        if !matches!(target, Target::Rules { .. }) {
            prop_assert!(sorted(&found) == brute_force(&baskets, target, min_count, &Constraints::default()));
        }
    }

    /// Many items in short baskets, which the search holds as lists for several levels.
    #[test]
    fn sparse_data(
        rows in vec((0..3_u32, vec(3..400_u32, 0..5)), 1500..4000),
        min_count in 1..4_u32,
    ) {
        let labels = |(hub, rest): &(Item, Vec<Item>)| -> Vec<String> {
            (0..=*hub).chain(rest.iter().copied()).map(|item| item.to_string()).collect()
        };
        let baskets = Transactions::from_labels(rows.iter().map(labels));
        let mut counts: BTreeMap<Vec<Item>, u32> = BTreeMap::new();
        for row in baskets.rows().iter() {
            for subset in 1..1_u32 << row.len() {
                let items = (0..row.len()).filter(|at| subset >> at & 1 == 1).map(|at| row[at]);
                *counts.entry(items.collect()).or_default() += 1;
            }
        }
        counts.retain(|_, count| *count >= min_count);
        let (mut closed, mut maximal, mut rules) = (counts.clone(), counts.clone(), 0);
        for (items, &count) in &counts {
            for at in 0..items.len() {
                let subset = [&items[..at], &items[at + 1..]].concat();
                maximal.remove(&subset);
                if counts.get(&subset) == Some(&count) {
                    closed.remove(&subset);
                }
                rules += u128::from(counts.get(&subset).is_some_and(|&lhs| 2 * count >= lhs));
            }
        }

        let eclat = |target: Target| target.search(Support::Count(min_count)).check().unwrap();
        for (target, expected) in [(Target::Frequent, counts), (Target::Closed, closed), (Target::Maximal, maximal)] {
            let patterns = eclat(target).mine(&baskets, &Control::new()).unwrap();
            let mut found: Vec<_> = patterns.iter().map(|it| (it.lhs.to_vec(), it.count())).collect();
            found.iter_mut().for_each(|(items, _)| items.sort_unstable());
            found.sort_unstable();
            prop_assert!(found.into_iter().eq(expected), "{target:?}");
        }
        let confident = eclat(Target::Rules { min_confidence: 0.5, max_rhs: 1 });
        prop_assert_eq!(confident.count(&baskets, &Control::new()).unwrap(), rules);
    }
}
