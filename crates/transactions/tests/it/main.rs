//! Baskets, their dictionary and their index, against brute force.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cooccur_transactions::{Chunk, Dictionary, Factor, Facts, Rows, Transactions};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Labels on both sides of the length that fits a key, some of which share their first bytes.
const LABEL: &str = "(|sevenby)[ab\0é]{0,3}";

fn baskets() -> impl Strategy<Value = Vec<Vec<String>>> {
    vec(prop_oneof![4 => vec(LABEL, 0..8), 1 => vec(LABEL, 0..250)], 0..25)
}

fn as_sets(transactions: &Transactions) -> Vec<BTreeSet<&str>> {
    let label = |&item: &u32| transactions.dictionary().label(item);
    transactions.rows().iter().map(|basket| basket.iter().map(label).collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn baskets_take_their_canonical_form(baskets in baskets()) {
        let transactions = Transactions::from_labels(&baskets);
        let sets: Vec<BTreeSet<&str>> =
            baskets.iter().map(|basket| basket.iter().map(String::as_str).collect()).collect();
        prop_assert_eq!(&as_sets(&transactions), &sets);
        prop_assert!(transactions.rows().iter().all(|basket| basket.is_sorted_by(|a, b| a < b)));

        let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
        sets.iter().flatten().for_each(|label| *counts.entry(label).or_default() += 1);
        let mut ranked = Vec::from_iter(counts);
        ranked.sort_by_key(|&(_, count)| Reverse(count));
        let labels = transactions.dictionary().labels().iter();
        prop_assert!(labels.zip(transactions.item_counts().iter().copied()).eq(ranked));
    }

    #[test]
    fn the_index_finds_the_supporting_baskets(baskets in baskets(), picks in vec(0..12u32, 0..5)) {
        let transactions = Transactions::from_labels(&baskets);
        let dictionary = transactions.dictionary();
        let items: Vec<u32> =
            picks.into_iter().filter(|&item| (item as usize) < dictionary.len()).collect();
        let holds = |basket: &[String]| {
            items.iter().all(|&item| basket.iter().any(|label| label == dictionary.label(item)))
        };
        let expected: Vec<u32> =
            (0..baskets.len() as u32).filter(|&row| holds(&baskets[row as usize])).collect();
        prop_assert_eq!(transactions.count(&items) as usize, expected.len());
        prop_assert!(transactions.holding(&items).iter().eq(expected));
    }

    #[test]
    fn assembling_does_not_depend_on_the_cuts(baskets in baskets(), size in 1..6usize) {
        let (mut dictionaries, mut chunks) = (vec![Dictionary::default(); 3], Vec::new());
        for (part, dictionary) in baskets.chunks(size).zip((0..3).cycle()) {
            let mut rows = Rows::default();
            for basket in part {
                let own = &mut dictionaries[dictionary];
                rows.push(&basket.iter().map(|label| own.intern(label)).collect::<Vec<_>>());
            }
            chunks.push(Chunk { dictionary, rows });
        }
        let whole = Transactions::assemble(&dictionaries, chunks.clone());
        prop_assert_eq!(whole, Transactions::from_labels(&baskets));

        let from_end = |basket| baskets.len() - 1 - basket;
        let place = |basket| (from_end(basket) / size, from_end(basket) % size);
        let reversed = Transactions::assemble_in_order(&dictionaries, chunks, baskets.len(), place);
        prop_assert_eq!(reversed, Transactions::from_labels(baskets.iter().rev()));
    }

    #[test]
    fn filtering_keeps_what_passes(baskets in baskets()) {
        let transactions = Transactions::from_labels(&baskets);
        let is_even = |label: &str| label.len().is_multiple_of(2);
        let filtered = transactions
            .filtered(|row, _| row % 3 > 0, |item| is_even(transactions.dictionary().label(item)));
        let kept: Vec<usize> = (0..baskets.len()).filter(|row| row % 3 > 0).collect();
        let basket = |&row: &usize| baskets[row].iter().filter(|label| is_even(label));
        let expected = Transactions::from_labels(kept.iter().map(basket));
        prop_assert_eq!(filtered.rows(), expected.rows());
        prop_assert_eq!(filtered.dictionary(), expected.dictionary());
        for (row, former) in kept.into_iter().enumerate() {
            prop_assert_eq!(filtered.id(row), (former + 1).to_string());
        }
    }

    #[test]
    fn a_dictionary_numbers_labels_as_they_come(labels in vec(LABEL, 0..200), other in LABEL) {
        let (mut dictionary, mut known) = (Dictionary::default(), Vec::new());
        for label in &labels {
            if !known.contains(label) {
                known.push(label.clone());
            }
            let item = dictionary.intern(label);
            prop_assert_eq!(&known[item as usize], label);
        }
        let expected = known.iter().position(|label| *label == other).map(|item| item as u32);
        for after in ["", ",and more text"] {
            let text = format!("x{other}{after}");
            prop_assert_eq!(dictionary.item_within(&text, 1..1 + other.len()), expected);
        }
    }
}

/// Three baskets of two customers. Each value is ten times its basket's number, plus its item's.
fn sales() -> Transactions {
    let baskets = Transactions::from_labels([vec!["tea", "jam"], vec!["tea"], vec!["oil", "tea"]]);
    let values = (baskets.rows().iter().zip(1..))
        .flat_map(|(basket, number)| basket.iter().map(move |&item| f64::from(10 * number + item)));
    let facts = Facts {
        customers: Some(Factor::from_labels("card", ["ann", "bo", "ann"].map(Some))),
        levels: vec![Factor::from_labels("aisle", [Some("drinks"), Some("spreads"), None])],
        values: Some(values.collect()),
        ..Facts::default()
    };
    baskets.with_facts(facts)
}

#[test]
fn facts_follow_their_baskets_and_items_through_a_filter() {
    let sales = sales();
    let tea = sales.dictionary().item("tea").unwrap();
    let kept = sales.filtered(|row, _| row != 1, |item| item != tea);
    assert_eq!(as_sets(&kept), [BTreeSet::from(["jam"]), BTreeSet::from(["oil"])]);
    let expected = Facts {
        customers: Some(Factor::from_labels("card", [Some("ann"); 2])),
        levels: vec![Factor::from_labels("aisle", [Some("spreads"), None])],
        values: Some(vec![11.0, 32.0]),
        ..Facts::default()
    };
    assert_eq!(kept.facts(), &expected);
}

#[test]
fn items_that_become_one_add_up_their_values() {
    let mut dictionary = Dictionary::default();
    let food = dictionary.intern("food");
    let merged = sales().derived(&[2, 0, 0], &dictionary, |_| Some(food));
    assert_eq!(merged.facts().values, Some(vec![62.0, 21.0, 21.0]));
}

#[test]
fn values_stay_with_their_items_in_refilled_baskets() {
    let twin = Transactions::from_labels([vec!["tea"], vec!["tea", "oil"], vec!["jam", "tea"]]);
    let refilled = sales().refilled(twin);
    assert_eq!(refilled.facts().customers, sales().facts().customers);
    let values = refilled.facts().values.iter().flatten().map(|&value| value as u32 % 10);
    assert!(values.eq(refilled.rows().values().iter().copied()));
}

#[test]
fn the_index_of_very_many_baskets_has_them_all() {
    let baskets = Transactions::from_labels((0..600_000).map(|row| [["a", "b", "c"][row % 3]]));
    let second = baskets.holding(&[baskets.dictionary().item("b").unwrap()]);
    assert!(second.iter().eq((1..600_000).step_by(3)));
}
