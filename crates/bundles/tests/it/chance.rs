use cooccur_bundles::{Control, Transactions};
use cooccur_synth::shuffle;
use cooccur_transactions::{Factor, Facts};

use crate::{add_most, generate, mine, noise, sets, sets_in};

fn factor(rows: usize, value: impl Fn(usize) -> usize) -> Factor {
    Factor::from_labels("column", (0..rows).map(|row| Some(value(row).to_string())))
}

#[test]
fn shuffled_baskets_have_no_bundles() {
    for recipe in
        [r#"{"baskets": 5000}"#, r#"{"baskets": 5000, "model": "kits", "sizes": "lognormal"}"#]
    {
        let baskets = generate(recipe).baskets;
        for seed in 1..=3 {
            assert!(mine(&shuffle(&baskets, seed, &Control::new()).unwrap()).is_empty());
        }
    }
}

#[test]
fn one_households_habit_is_no_bundle_and_adds_no_member() {
    let mut baskets = noise(6000);
    (0..6000).step_by(37).for_each(|row| add_most("a b c", row, &mut baskets));
    (3..6000).step_by(100).for_each(|row| add_most("p q r", row, &mut baskets));
    (2..6000).step_by(100).for_each(|row| add_most("a b c d", row, &mut baskets));
    let baskets = Transactions::from_labels(baskets);
    assert_eq!(sets_in(&baskets), sets(["a b c d", "p q r"]));

    let facts = Facts { customers: Some(factor(6000, |row| row % 100)), ..Facts::default() };
    assert_eq!(sets_in(&baskets.with_facts(facts)), sets(["a b c"]));
}

#[test]
fn a_stores_own_range_is_no_bundle_within_stores() {
    let mut baskets = noise(6000);
    (1..6000).step_by(37).for_each(|row| add_most("a b c", row, &mut baskets));
    (0..6000).step_by(10).for_each(|row| add_most("p q r", row, &mut baskets));
    let baskets = Transactions::from_labels(baskets);
    assert_eq!(sets_in(&baskets), sets(["a b c", "p q r"]));

    let facts = Facts { strata: vec![factor(6000, |row| row % 10)], ..Facts::default() };
    assert_eq!(sets_in(&baskets.with_facts(facts)), sets(["a b c"]));
}
