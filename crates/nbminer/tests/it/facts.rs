//! Customers, columns and categories.

use cooccur_nbminer::{Caveat, Control, Factor, Facts, Mined, NbSearch, Transactions, Untestable};

fn mine(search: NbSearch, baskets: &Transactions) -> Mined {
    search.check().unwrap().mine(baskets, &Control::new()).unwrap()
}

fn names(mined: &Mined) -> Vec<String> {
    mined.labelled().map(|it| it.lhs.join(" ")).collect()
}

/// Three independent items, and what `more` adds.
fn baskets(len: usize, more: impl Fn(usize) -> String) -> Transactions {
    let rows = (0..len).map(|n| format!("a{} b{} c{} {}", n % 7, n % 11, n % 13, more(n)));
    Transactions::from_labels(Vec::from_iter(rows).iter().map(|row| row.split_whitespace()))
}

fn bought_by(baskets: &Transactions, customer: impl Fn(usize) -> usize) -> Transactions {
    let labels = (0..baskets.len()).map(|n| Some(customer(n).to_string()));
    let customers = Some(Factor::from_labels("customer", labels));
    baskets.clone().with_facts(Facts { customers, ..Facts::default() })
}

#[test]
fn a_result_needs_enough_customers_and_says_how_many() {
    let plain = baskets(6000, |n| match (n % 300, n % 97) {
        (0..4, _) => "cat litter".into(),
        (_, 0) => "gin tonic".into(),
        _ => String::new(),
    });
    assert_eq!(names(&mine(NbSearch::new(), &plain)), ["cat litter", "gin tonic"]);

    let known = bought_by(&plain, |n| n % 300);
    let found = mine(NbSearch::new(), &known);
    assert_eq!(names(&found), ["gin tonic"]);
    assert!(found.schema().has_customers);
    assert_eq!(found.get(0).evidence.unwrap().customers, found.get(0).count());
    let fewer = mine(NbSearch::new().min_customers(4).precision(0.5), &known);
    assert!(fewer.labelled().all(|it| it.evidence.unwrap().customers >= 4));

    let nobody = mine(NbSearch::new(), &bought_by(&plain, |n| n % 3));
    assert_eq!(
        (nobody.len(), nobody.untestable),
        (0, Some(Untestable::FewCustomers { customers: 3 }))
    );
}

#[test]
fn regulars_who_have_tried_everything_still_show_a_pair() {
    let cafe = baskets(12_000, |n| {
        ["coffee croissant", "tea", "juice", "coffee croissant", "soup"][n % 5].into()
    });
    assert_eq!(names(&mine(NbSearch::new(), &bought_by(&cafe, |n| n / 100))), ["coffee croissant"]);
}

#[test]
fn no_result_joins_an_item_with_its_own_category() {
    let kind = |item: &str| match item {
        "gin" | "rum" => Some("spirits"),
        "tonic" => Some("mixers"),
        _ => None,
    };
    let data = baskets(3000, |n| match n % 97 {
        0 => "gin tonic kind=spirits kind=mixers".into(),
        1 => "rum kind=spirits".into(),
        _ => String::new(),
    });
    let labels = || data.dictionary().labels().iter();
    let columns =
        Some(Factor::from_labels("column", labels().map(|it| it.contains('=').then_some("kind"))));
    let levels = vec![Factor::from_labels("kind", labels().map(kind))];
    let found = mine(
        NbSearch::new(),
        &data.clone().with_facts(Facts { columns, levels, ..Facts::default() }),
    );
    assert!(names(&found).contains(&"gin tonic".to_owned()));
    for itemset in found.labelled() {
        let mut own = itemset.lhs.iter().filter_map(|item| kind(item));
        assert!(!own.any(|own| itemset.lhs.contains(&&*format!("kind={own}"))), "{itemset}");
    }
}

#[test]
fn results_that_rest_on_a_standing_order_say_so() {
    let rows = (0..3000).map(|n| match n % 200 {
        0 => "p q r s t u".to_owned(),
        _ => format!("a{} b{} c{}", n % 7, n % 11, n % 13),
    });
    let repeated = Transactions::from_labels(Vec::from_iter(rows).iter().map(|row| row.split(' ')));
    assert_eq!(
        mine(NbSearch::new(), &repeated).caveat,
        Some(Caveat::RepeatedBaskets { share: 1.0 })
    );

    let varied = mine(
        NbSearch::new(),
        &baskets(3000, |n| if n % 97 == 0 { "gin tonic" } else { "" }.into()),
    );
    assert_eq!((varied.len(), varied.caveat), (1, None));
}
