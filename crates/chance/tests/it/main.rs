//! The model against cases that can be worked out by hand.

use cooccur_chance::{Chance, Item, Margins, Outcome, Transactions};
use cooccur_transactions::{Factor, Facts};

fn baskets(rows: impl IntoIterator<Item = String>) -> Transactions {
    let rows: Vec<String> = rows.into_iter().collect();
    Transactions::from_labels(rows.iter().map(|row| row.split_whitespace()))
}

fn item(baskets: &Transactions, label: &str) -> Item {
    baskets.dictionary().item(label).unwrap()
}

fn test(baskets: &Transactions, a: &str, b: &str) -> Outcome {
    Chance::of(baskets).test(&[item(baskets, a)], item(baskets, b))
}

fn of_baskets(name: &str, len: usize, value: impl Fn(usize) -> usize) -> Factor {
    Factor::from_labels(name, (0..len).map(|row| Some(value(row).to_string())))
}

/// Declares each item such as `a=1` a value of its column.
fn with_columns(baskets: Transactions) -> Transactions {
    let columns = baskets.dictionary().labels().iter().map(|it| Some(it.split_once('=')?.0));
    let columns = Some(Factor::from_labels("column", columns));
    let facts = Facts { columns, ..baskets.facts().clone() };
    baskets.with_facts(facts)
}

/// Up to four items that have nothing to do with each other.
fn filler(row: usize) -> String {
    let all = [("a", 7), ("b", 11), ("c", 13), ("d", 17)];
    all[..=row % 19 % 4].iter().map(|(name, period)| format!("{name}{} ", row % period)).collect()
}

#[test]
fn the_probabilities_keep_the_margins() {
    let plain =
        with_columns(baskets((0..900).map(|row| format!("{} day={}", filler(row), row % 5))));
    let facts =
        Facts { strata: vec![of_baskets("store", 900, |row| row % 3)], ..plain.facts().clone() };
    let (stratified, items) =
        (plain.clone().with_facts(facts), 0..plain.item_counts().len() as Item);
    let chance = Chance::of(&stratified);
    for (item, store) in items.clone().flat_map(|item| (0..3).map(move |store| (item, store))) {
        let rows = (store..900).step_by(3);
        let count = rows.clone().filter(|&row| plain.rows()[row].contains(&item)).count();
        let expected: f64 = rows.map(|row| chance.probability(row, item)).sum();
        assert!((expected - count as f64).abs() < 0.01, "{expected} for {count}");
    }
    let chance = Chance::of(&plain);
    for (row, held) in plain.rows().iter().enumerate() {
        let size: f64 = items.clone().map(|item| chance.probability(row, item)).sum();
        assert!((size - held.len() as f64).abs() < 0.01, "{size} for {held:?}");
    }
}

#[test]
fn in_a_table_the_test_is_fishers_on_the_known_rows() {
    let cells = [("x=1 y=1", 8), ("x=1 y=2", 2), ("x=2 y=1", 4), ("x=2 y=2", 16), ("", 30)];
    let rows = cells.iter().flat_map(|&(row, times)| vec![format!("{row} z=1"); times]);
    let outcome = test(&with_columns(baskets(rows)), "x=1", "y=1");
    assert_eq!((outcome.count, outcome.customers), (8, None));
    assert!((outcome.expected - 4.0).abs() < 1e-9);
    let ways = 45.0 * 4845.0 + 10.0 * 1140.0 + 190.0;
    assert!((outcome.p_value - ways / 86_493_225.0).abs() < 1e-12);
}

#[test]
fn a_pair_has_one_outcome() {
    let data = baskets((0..900).map(filler));
    assert_eq!(test(&data, "a1", "d1"), test(&data, "d1", "a1"));
}

#[test]
fn a_stores_own_range_is_no_association_within_stores() {
    let own = |row: usize| {
        let sells = |label, period| {
            if row.is_multiple_of(10) && (row / 10).is_multiple_of(period) { label } else { "" }
        };
        format!("{} {} {}", filler(row), sells("skis", 2), sells("wax", 3))
    };
    let data = baskets((0..3000).map(own));
    assert!(test(&data, "skis", "wax").p_value < 1e-15);
    let strata = vec![of_baskets("store", 3000, |row| row % 10)];
    assert!(
        test(&data.with_facts(Facts { strata, ..Facts::default() }), "skis", "wax").p_value > 0.1
    );
}

#[test]
fn one_customers_habit_counts_once() {
    let data = baskets((0..2000).map(|row| match (row % 100, row % 41, row % 43) {
        (0, ..) => "gin tonic".into(),
        (_, 0, _) => filler(row) + "gin",
        (_, _, 0) => filler(row) + "tonic",
        _ => filler(row),
    }));
    let by = |customer: fn(usize) -> usize| {
        let customers = Some(of_baskets("who", 2000, customer));
        test(&data.clone().with_facts(Facts { customers, ..Facts::default() }), "gin", "tonic")
    };
    let (one, twenty) = (by(|row| row % 100), by(|row| row / 100));
    assert_eq!((one.count, one.customers, twenty.customers), (20, Some(1), Some(20)));
    assert!(one.p_value > 0.1 && twenty.p_value < 1e-9, "{one:?} {twenty:?}");
}

#[test]
fn an_item_and_its_own_category_are_no_finding() {
    let rows = (0..100).map(|row| ["honey kind=spread", "tea kind=drink"][row % 2].to_owned());
    let data = with_columns(baskets(rows));
    let kinds = data.dictionary().labels().iter().map(|label| match label {
        "honey" => Some("spread"),
        "tea" => Some("drink"),
        _ => None,
    });
    let levels = vec![Factor::from_labels("kind", kinds)];
    let data = data.clone().with_facts(Facts { levels, ..data.facts().clone() });
    let outcome = test(&data, "honey", "kind=spread");
    assert_eq!((outcome.count, outcome.expected, outcome.p_value), (50, 50.0, 1.0));
    assert!(Margins::of(&data).to_string().ends_with("each item with its own category"));
}

#[test]
fn a_basket_that_dwarfs_the_others_is_taken_as_given() {
    let everything: String = (0..400).map(|n| format!("a{n} b{n} ")).collect();
    let (plain, odd) =
        (baskets((0..900).map(filler)), baskets((0..900).map(filler).chain([everything])));
    let (before, after) = (test(&plain, "a1", "b1"), test(&odd, "a1", "b1"));
    assert_eq!(after.count, before.count + 1);
    assert!((after.expected - before.expected - 1.0).abs() < 1e-6);
    assert!((after.p_value - before.p_value).abs() < 1e-6);
    assert_eq!(Chance::of(&odd).probability(900, item(&odd, "a399")), 1.0);
}

#[test]
fn data_without_freedom_is_no_surprise() {
    Chance::of(&baskets([]));
    for rows in [&["a b"][..], &["a b", ""], &["a b c", "a b", "a"], &["a", "b"]] {
        let outcome = test(&baskets(rows.repeat(50).into_iter().map(String::from)), "a", "b");
        assert!(outcome.p_value > 0.4 && outcome.expected.is_finite(), "{rows:?}: {outcome:?}");
    }
}
