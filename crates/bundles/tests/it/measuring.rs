use std::collections::BTreeSet;
use std::sync::Arc;

use cooccur_bundles::{Bundles, Control, Dictionary, Rows, Transactions};
use cooccur_chance::Chance;
use cooccur_synth::shuffle;
use cooccur_transactions::{Factor, Facts};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{generate, mine};

#[test]
fn expected_is_the_mean_count_of_shuffled_copies() {
    let baskets = generate(
        r#"{"model": "kits", "baskets": 4000, "kits": 20, "items": 100, "sizes": "exponential"}"#,
    )
    .baskets;
    let (bundles, control) = (mine(&baskets), Control::new());
    let (mut means, mut pair_ratios) = (vec![0.0; bundles.len()], Vec::new());
    for seed in 0..20 {
        let measured =
            bundles.measured_on(&shuffle(&baskets, seed, &control).unwrap(), &control).unwrap();
        means
            .iter_mut()
            .zip(measured.iter())
            .for_each(|(mean, it)| *mean += f64::from(it.figures.count) / 20.0);
        pair_ratios.extend(measured.iter().map(|it| it.figures.pair_ratio));
    }
    let pair_ratio = pair_ratios.iter().sum::<f64>() / pair_ratios.len() as f64;
    assert!((pair_ratio - 1.0).abs() < 0.03, "{pair_ratio}");
    assert!(bundles.len() >= 15);
    // A pair's expected count is given the sizes of one item's real baskets, which a shuffle changes.
    for (bundle, mean) in bundles.iter().zip(means).filter(|it| it.0.items.len() > 2) {
        let expected = bundle.figures.expected;
        assert!(
            (mean - expected).abs() < 0.04 * expected + 4.0 * (expected / 20.0).sqrt(),
            "{mean}: {bundle}"
        );
    }
}

#[test]
fn a_pair_expects_what_its_test_does() {
    let baskets = generate(r#"{"baskets": 3000}"#).baskets;
    let (bundles, chance) = (mine(&baskets), Chance::of(&baskets));
    let pair = bundles.iter().find(|bundle| bundle.items.len() == 2).unwrap();
    assert_eq!(pair.figures.expected, chance.test(&pair.items[..1], pair.items[1]).expected);
}

#[test]
fn items_of_different_strata_are_not_expected_to_meet() {
    let rows = (0..90).map(|row| [["a", "x"], ["b", "x"], ["c", "y"]][row % 3]);
    let stores = Factor::from_labels("store", (0..90).map(|row| Some((row % 3).to_string())));
    let baskets = Transactions::from_labels(rows)
        .with_facts(Facts { strata: vec![stores], ..Facts::default() });
    let labels: Arc<Dictionary> = Arc::new(["a", "b", "c", "y"].into_iter().collect());
    let sets: Rows = [vec![0, 1, 2], vec![0, 2, 3]].into_iter().collect();
    let measured = Bundles::measure(&sets, &labels, &baskets, &Control::new()).unwrap();
    assert_eq!(measured.get(0).figures.expected, 0.0);
    assert!((measured.get(1).figures.expected - 30.0).abs() < 0.01);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn figures_agree_with_looking_at_every_basket(
        rows in prop::collection::vec((prop::collection::btree_set(0..8_u32, 0..6), 0..5_u32), 1..40),
        sets in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(0..9_u32), 2..6).prop_shuffle(), 1..5),
    ) {
        // The baskets number the items in their own way, and never hold item 8.
        let baskets = Transactions::from_labels(rows.iter().map(|row| row.0.iter().map(u32::to_string)));
        let price = |&item: &u32| baskets.dictionary().label(item).parse().unwrap();
        let facts = Facts {
            customers: Some(Factor::from_labels("who", rows.iter().map(|row| Some(row.1.to_string())))),
            values: Some(baskets.rows().values().iter().map(price).collect()),
            ..Facts::default()
        };
        let (baskets, control) = (baskets.with_facts(facts), Control::new());
        let labels = Arc::new((0..9).map(|item| item.to_string()).collect());
        let bundles = Bundles::measure(&sets.iter().cloned().collect(), &labels, &baskets, &control).unwrap();
        let listed = bundles.baskets_in(&baskets, &control).unwrap();

        for ((set, bundle), listed) in sets.iter().zip(bundles.iter()).zip(listed.iter()) {
            let held = |row: u32| Vec::from_iter(set.iter().copied().filter(|it| rows[row as usize].0.contains(it)));
            let own = Vec::from_iter((0..rows.len() as u32).filter(|&row| held(row).len() >= 2));
            let count = |passes: &dyn Fn(Vec<u32>) -> bool| own.iter().filter(|&&row| passes(held(row))).count() as u32;
            let customers = BTreeSet::from_iter(own.iter().map(|&row| rows[row as usize].1));
            prop_assert_eq!((bundle.items, listed), (&set[..], &own[..]));
            prop_assert_eq!(bundle.figures.count, own.len() as u32);
            prop_assert_eq!(bundle.figures.whole, count(&|held| held.len() == set.len()));
            prop_assert_eq!(bundle.figures.customers, Some(customers.len() as u32));
            let sales = f64::from(own.iter().flat_map(|&row| held(row)).sum::<u32>());
            let excess = (1.0 - bundle.figures.expected / own.len() as f64).max(0.0);
            prop_assert_eq!(bundle.figures.value, Some(sales * excess));
            prop_assert_eq!(bundle.member_counts, Vec::from_iter(set.iter().map(|item| count(&|held| held.contains(item)))));
            prop_assert!((0.0..=rows.len() as f64 + 1e-6).contains(&bundle.figures.expected));
        }
    }
}

#[test]
fn the_pairs_of_a_kit_show_what_its_count_hides() {
    // Each basket has five of the 20 items, and most have two of any ten.
    let basket =
        |row: usize| (0..5).map(move |at| (row % 2 * 10 + (row / 2 + at) % 10).to_string());
    let baskets = Transactions::from_labels((0..200).map(basket));
    let labels = Arc::new((0..10).map(|item| item.to_string()).collect());
    let kit =
        Bundles::measure(&std::iter::once(0..10).collect(), &labels, &baskets, &Control::new());
    let figures = kit.unwrap().get(0).figures;
    assert!(figures.ratio() < 0.8 && figures.is_understated(), "{figures:?}");
    // 100 baskets have ten pairs each, and chance gives each of 45 pairs 200 × 5/20 × 4/19 baskets.
    assert!(
        (figures.pair_ratio / (1000.0 / (45.0 * 200.0 / 19.0)) - 1.0).abs() < 0.06,
        "{figures:?}"
    );
}
