//! Pairs that keep apart.

use cooccur_pairs::{Control, PairSearch, Stopped, Transactions};
use rand::RngExt;

use super::{any_of, avoiding, baskets, on_threads, with_customers, with_strata};

fn pairs(baskets: &Transactions) -> Vec<String> {
    avoiding(baskets).labelled().map(|pair| pair.lhs.join(" ")).collect()
}

/// Four in ten baskets have one of two colas, and never both. `brand` says which.
fn colas(brand: impl Fn(usize) -> usize) -> Transactions {
    baskets(3000, 2, |row, random| any_of([(["coke", "pepsi"][brand(row) % 2], 0.4)], random))
}

#[test]
fn what_the_same_people_choose_between_are_substitutes() {
    let found = avoiding(&with_customers(colas(|row| row / 50), |row| row % 50));
    let [pair] = &Vec::from_iter(found.labelled())[..] else { panic!("{found}") };
    assert_eq!((&pair.lhs[..], pair.counts.both), (&["coke", "pepsi"][..], 0));
    let evidence = pair.evidence.unwrap();
    assert!(evidence.customers == 50 && (90.0..140.0).contains(&evidence.expected), "{found}");
    assert!(found.is_within_customers);
}

#[test]
fn what_different_people_or_stores_have_are_not() {
    assert_eq!(pairs(&colas(|row| row)), ["coke pepsi"]);
    assert!(pairs(&with_customers(colas(|row| row), |row| row % 50)).is_empty());
    assert!(pairs(&with_strata(colas(|row| row), |row| row % 2)).is_empty());
}

#[test]
fn customers_who_never_come_back_are_no_strata() {
    let found = avoiding(&with_customers(colas(|row| row), |row| row));
    assert_eq!((found.len(), found.is_within_customers), (1, false));
}

#[test]
fn too_few_customers_make_no_result() {
    let few = with_customers(colas(|row| row / 4), |row| row % 4);
    assert!(pairs(&few).is_empty());
    let search = PairSearch::new().min_customers(4).check().unwrap();
    assert_eq!(search.avoiding(&few, &Control::new()).unwrap().len(), 1);
}

#[test]
fn an_item_that_is_bought_alone_avoids_nothing() {
    let shop = baskets(4000, 2, |_, _| Vec::new());
    let labels = |row: &[u32]| Vec::from_iter(row.iter().map(|&it| shop.dictionary().label(it)));
    let all = shop.rows().iter().map(labels).chain(vec![vec!["fuel"]; 2000]);
    assert!(pairs(&Transactions::from_labels(all)).is_empty());
}

#[test]
fn a_stock_taking_is_counted_and_is_no_evidence() {
    let shop = colas(|row| row);
    let labels = |row: &[u32]| Vec::from_iter(row.iter().map(|&it| shop.dictionary().label(it)));
    let rare = Vec::from_iter((100..300).map(|number| number.to_string()));
    let everything = shop.dictionary().labels().iter().chain(rare.iter().map(String::as_str));
    let all = shop.rows().iter().map(labels).chain([everything.collect()]);
    let (plain, found) = (avoiding(&shop), avoiding(&Transactions::from_labels(all)));
    assert_eq!((found.len(), found.set_aside, found.get(0).count()), (1, 1, 1));
    let [before, after] = [&plain, &found].map(|it| it.get(0).evidence.unwrap().expected);
    assert!((after - before - 1.0).abs() < 1e-3, "{before} {after}");
}

#[test]
fn threads_change_nothing_and_the_control_is_obeyed() {
    let data = baskets(6000, 3, |_, random| {
        vec![["a", "b", "c"][random.random_range(0..3)], ["x", "y"][random.random_range(0..2)]]
    });
    let one = on_threads(1, || avoiding(&data));
    assert_eq!((one.len(), &one), (4, &on_threads(5, || avoiding(&data))));

    let search = PairSearch::new().check().unwrap();
    let limited = search.avoiding(&data, &Control::new().max_results(Some(3)));
    assert_eq!(limited, Err(Stopped::TooMany { limit: 3 }));
    let control = Control::new();
    control.cancel();
    assert_eq!(search.avoiding(&data, &control), Err(Stopped::Cancelled));
}

#[test]
fn next_to_no_data_gives_nothing() {
    for rows in [vec![], vec![vec![]], vec![vec!["tea"]; 30], vec![vec!["tea", "jam"]; 30]] {
        let found = avoiding(&Transactions::from_labels(rows));
        assert_eq!((found.len(), found.tested), (0, 0));
    }
}
