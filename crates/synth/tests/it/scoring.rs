use std::collections::BTreeSet;
use std::sync::Arc;

use cooccur_patterns::{Kind, Pattern, Patterns, Schema};
use cooccur_synth::{Recovery, Truth};
use cooccur_transactions::Transactions;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The items of a set that is given as bits.
fn members(set: u8) -> impl Iterator<Item = u32> {
    (0..8).filter(move |item| set >> item & 1 == 1)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn recovery_agrees_with_comparing_every_two_sets(
        planted in prop::collection::vec(0..64_u8, 0..12),
        found in prop::collection::vec(0..128_u8, 0..12),
    ) {
        let labels = |&set: &u8| members(set).map(|item| item.to_string());
        let recovery = Recovery::of(planted.iter().map(labels), found.iter().map(labels));

        let distinct = |sets: Vec<u8>| BTreeSet::from_iter(sets.into_iter().filter(|set| set.count_ones() >= 2));
        let (planted, found) = (distinct(planted), distinct(found));
        prop_assert_eq!((recovery.planted, recovery.found), (planted.len(), found.len()));
        let jaccard = |a: u8, b: u8| f64::from((a & b).count_ones()) / f64::from((a | b).count_ones());
        for (sets, others, exact, soft) in [
            (&found, &planted, recovery.exact.precision, recovery.soft.precision),
            (&planted, &found, recovery.exact.recall, recovery.soft.recall),
        ] {
            let best = |&a: &u8| others.iter().map(|&b| jaccard(a, b)).fold(0.0, f64::max);
            let len = sets.len().max(1) as f64;
            prop_assert_eq!(exact, sets.intersection(others).count() as f64 / len);
            prop_assert!((soft - sets.iter().map(best).sum::<f64>() / len).abs() < 1e-12);
        }
    }

    #[test]
    fn scores_agree_with_trying_every_set(
        planted in prop::collection::vec(any::<u8>(), 0..6),
        found in prop::collection::vec(0..128_u8, 0..60),
        max_len in 2..6_u32,
    ) {
        // The results do not know item 7, and number the others in their own way.
        let dictionary = Arc::new((0..7).map(|item| item.to_string()).collect());
        let mut results = Patterns::new(Schema::new(Kind::Itemsets, dictionary));
        for &set in &found {
            results.push(Pattern::itemset(&members(set).collect::<Vec<_>>(), 1, 1));
        }
        let labels = |&set: &u8| members(set).map(|item| item.to_string());
        let patterns = Transactions::from_labels(planted.iter().map(labels));
        let truth = Truth::new(&patterns, max_len as usize);
        let score = truth.score(&results);

        let is_true = |set: &u8| planted.iter().any(|pattern| set & pattern == *set);
        let recallable: BTreeSet<u8> =
            (0..=255_u8).filter(|set| (2..=max_len).contains(&set.count_ones()) && is_true(set)).collect();
        let (right, wrong): (Vec<u8>, Vec<u8>) =
            found.iter().filter(|set| set.count_ones() >= 2).partition(|set| is_true(set));
        prop_assert_eq!(truth.itemsets(), recallable.len());
        prop_assert_eq!((score.true_results, score.false_results), (right.len(), wrong.len()));
        if !recallable.is_empty() {
            let recalled = recallable.iter().filter(|set| right.contains(set)).count();
            prop_assert_eq!(score.recall, recalled as f64 / recallable.len() as f64);
        }
    }
}
