//! Pairs that keep apart.

use cooccur_pairs::{Control, PairSearch, Stopped, Transactions};
use rand::RngExt;

use super::{any_of, avoiding, baskets, on_threads, with_customers, with_periods, with_strata};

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
fn an_item_that_is_mostly_bought_alone_is_left_out_and_named() {
    // Whoever does buy more with fuel never takes milk.
    let shop = baskets(6000, 2, |row, random| match row % 20 {
        0 => vec!["fuel"],
        _ => any_of([("milk", 0.5)], random),
    });
    let labels = |row: &[u32]| Vec::from_iter(row.iter().map(|&it| shop.dictionary().label(it)));
    let with_trips = |trips: usize| {
        Transactions::from_labels(shop.rows().iter().map(labels).chain(vec![vec!["fuel"]; trips]))
    };
    assert_eq!(pairs(&with_trips(100)), ["fuel milk"]);

    let station = with_trips(2000);
    let found = avoiding(&station);
    assert!(found.is_empty(), "{found}");
    assert_eq!(found.bought_alone, [station.dictionary().item("fuel").unwrap()]);
}

#[test]
fn being_alone_is_no_fault_where_most_baskets_are_small() {
    let kiosk = Transactions::from_labels((0..6000).map(|row| {
        let (drink, snack) = (["coffee", "tea"][row % 2], ["bun", "cake", "pie"][row % 3]);
        [vec![drink], vec![drink], vec![snack], vec![snack], vec![drink, snack]][row % 5].clone()
    }));
    assert!(pairs(&kiosk).contains(&"coffee tea".into()));
    assert!(avoiding(&kiosk).bought_alone.is_empty());
}

/// Fifty customers over forty weeks of 200 baskets. One product is renamed within a week, soup
/// gives way to ice cream, and the two colas are substitutes throughout.
fn changing_range(seed: u64) -> Transactions {
    let data = baskets(8000, seed, |row, random| {
        let (name, warmth) = (if row < 3100 { "old" } else { "new" }, row as f64 / 8000.0);
        let (cola, ice, soup) = (random.random_range(0..2), warmth.powi(2), (1.0 - warmth).powi(2));
        let rates = [(["coke", "pepsi"][cola], 0.3), (name, 0.2), ("ice", ice), ("soup", soup)];
        any_of(rates, random)
    });
    with_customers(data, |row| row % 50)
}

#[test]
fn renamed_and_seasonal_items_are_no_substitutes() {
    for seed in 3..=6 {
        let undated = pairs(&changing_range(seed));
        assert!(undated.contains(&"new old".into()) && undated.contains(&"ice soup".into()));

        let dated = with_periods(changing_range(seed), |row| row / 200);
        assert_eq!(pairs(&dated), ["coke pepsi"]);
        assert_eq!(avoiding(&dated).at_different_times, undated.len() - 1);
    }
}

#[test]
fn times_that_the_strata_keep_are_not_counted_twice() {
    // Each cola has nine tenths of its sales in its own half of the year.
    let data = baskets(8000, 1, |row, random| {
        any_of([(["coke", "pepsi"][(row / 4000 + usize::from(row % 10 == 0)) % 2], 0.6)], random)
    });
    let dated = with_periods(data, |row| row / 200);
    assert_eq!(pairs(&with_strata(dated, |row| row / 4000)), ["coke pepsi"]);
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
