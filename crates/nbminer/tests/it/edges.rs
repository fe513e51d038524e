use cooccur_nbminer::{Baseline, Mined, NbSearch, NbSearchError, Untestable};
use cooccur_nbmodel::Pooled;
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Transactions;

fn mine(baskets: impl IntoIterator<Item = Vec<String>>) -> Mined {
    let baskets = Transactions::from_labels(baskets);
    NbSearch::new().check().unwrap().mine(&baskets, &Control::new()).unwrap()
}

fn basket(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// Two independent items each, and one of twenty planted triples in every fifth basket.
fn planted() -> impl Iterator<Item = Vec<String>> {
    (0..3000).map(|n| match (n % 5, n / 5 % 20) {
        (0, triple) => basket(&format!("a{} b{} x{triple} y{triple} z{triple}", n % 7, n % 11)),
        _ => basket(&format!("a{} b{}", n % 7, n % 11)),
    })
}

fn itemsets(mined: &Mined) -> Vec<String> {
    let labels = mined.patterns.iter().map(|it| mined.patterns.labels(it.lhs).join(" "));
    let mut labels: Vec<String> = labels.collect();
    labels.sort_unstable();
    labels
}

#[test]
fn data_that_cannot_be_tested_says_why() {
    let why = |texts: &[&str], times: usize| {
        let mined = mine(texts.repeat(times).into_iter().map(basket));
        assert!(mined.patterns.is_empty());
        mined.untestable.unwrap()
    };
    assert_eq!(why(&[], 1), Untestable::NoPairs);
    assert_eq!(why(&["", "a", "b", "c"], 500), Untestable::NoPairs);
    assert_eq!(why(&["a b", "a", "b"], 500), Untestable::TooNarrow { items: 2 });
    assert_eq!(why(&["a b c d e f"], 500), Untestable::TooNarrow { items: 6 });
    assert_eq!(why(&["a b", "c d", "e f", "g"], 2), Untestable::TooSmall { baskets: 8 });
}

#[test]
fn independent_data_is_testable_and_silent() {
    let mined = mine((0..3000).map(|n| basket(&format!("a{} b{} c{}", n % 7, n % 11, n % 13))));
    assert_eq!((mined.patterns.len(), mined.untestable), (0, None));
}

#[test]
fn an_item_in_every_basket_is_associated_with_nothing() {
    let with_bag = mine(planted().map(|items| [items, basket("bag")].concat()));
    assert_eq!(itemsets(&with_bag).len(), 20 * 4);
    assert_eq!(itemsets(&with_bag), itemsets(&mine(planted())));
}

#[test]
fn a_basket_of_everything_only_adds_to_the_counts() {
    let (plain, swept) = (mine(planted()), mine(planted().chain([planted().flatten().collect()])));
    assert_eq!((plain.set_aside, swept.set_aside), (0, 1));
    assert_eq!(itemsets(&plain), itemsets(&swept));
    assert!(swept.patterns.iter().all(|pattern| pattern.count() == 31));
}

#[test]
fn a_repeated_order_of_many_items_is_refused_before_its_subsets_are_searched() {
    let with_order = |items: usize, max_len: usize| {
        let order = Vec::from_iter((0..items).map(|item| format!("o{item}")));
        let primes = (101..212).filter(|n| (2..15).all(|divisor| n % divisor > 0));
        let others =
            (0..10_000).map(|n| Vec::from_iter(primes.clone().map(|p| format!("{p}-{}", n % p))));
        let baskets = Transactions::from_labels(others.chain(vec![order; 40]));
        let (search, control) = (NbSearch::new().max_len(max_len).check().unwrap(), Control::new());
        let found = search.mine(&baskets, &control).map(|it| it.patterns.len());
        (found, control.progress().total)
    };
    let (refused, last_level) = with_order(190, 5);
    assert_eq!(refused, Err(Stopped::TooMany { limit: Control::DEFAULT_MAX_RESULTS }));
    assert!(last_level < 190 * 189 / 2, "only a sample was extended");
    assert_eq!(with_order(66, 3).0, Ok(66 * 65 / 2 + 66 * 65 * 64 / 6));
}

#[test]
fn the_limit_is_exact_and_cancelling_stops() {
    let baskets = Transactions::from_labels(planted());
    for (search, results) in [(NbSearch::new(), 20 * 4), (NbSearch::new().rules(), 20 * 9)] {
        let search = search.check().unwrap();
        let found = |control: Control| search.mine(&baskets, &control).map(|it| it.patterns.len());
        assert_eq!(found(Control::new().max_results(Some(results))), Ok(results as usize));
        let limit = results - 1;
        assert_eq!(found(Control::new().max_results(Some(limit))), Err(Stopped::TooMany { limit }));
        let cancelled = Control::new();
        cancelled.cancel();
        assert_eq!(found(cancelled), Err(Stopped::Cancelled));
    }
}

#[test]
fn absurd_models_give_all_or_nothing() {
    let baskets = Transactions::from_labels(planted());
    let found = |k: f64, a: f64| {
        let search = NbSearch::new().baseline(Baseline::Pooled(Pooled::new(k, a, 80).unwrap()));
        search.max_len(2).check().unwrap().mine(&baskets, &Control::new()).unwrap().patterns.len()
    };
    assert_eq!([found(1.0, 1e300), found(1e12, 1.0)], [0, 0]);
    let every_pair = 7 * 11 + 60 * (7 + 11) + 60;
    assert_eq!([found(1.0, 1e-300), found(1e-12, 1.0)], [every_pair; 2]);
}

#[test]
fn settings_out_of_range_are_refused() {
    for bad in [f64::NAN, -0.1, 1.5, f64::INFINITY] {
        assert!(matches!(NbSearch::new().precision(bad).check(), Err(NbSearchError::Precision(_))));
        assert!(matches!(NbSearch::new().theta(bad).check(), Err(NbSearchError::Theta(_))));
    }
    assert_eq!(NbSearch::new().precision(1.0).check(), Err(NbSearchError::Precision(1.0)));
    assert_eq!(NbSearch::new().min_len(6).check(), Err(NbSearchError::Lengths { min: 6, max: 5 }));
    assert_eq!(NbSearch::new().max_len(5000).check(), Err(NbSearchError::TooLong(5000)));
}
