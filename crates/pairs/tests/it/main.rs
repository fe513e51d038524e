//! Both searches, against brute force and on baskets whose truth is known.

mod avoiding;
mod differing;
mod oracle;

use cooccur_pairs::{
    Avoiding, Control, Differences, Factor, Facts, Groups, PairSearch, Transactions,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// So many baskets with a few of 40 unrelated items each, and what `add` puts into each.
fn baskets(
    len: usize,
    seed: u64,
    mut add: impl FnMut(usize, &mut ChaCha8Rng) -> Vec<&'static str>,
) -> Transactions {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    Transactions::from_labels((0..len).map(|row| {
        let others = (0..random.random_range(1..8)).map(|_| random.random_range(0..40).to_string());
        let mut all = Vec::from_iter(others);
        all.extend(add(row, random).into_iter().map(String::from));
        all
    }))
}

/// Each of the `items`, by its own chance.
fn any_of<const N: usize>(
    items: [(&'static str, f64); N],
    random: &mut ChaCha8Rng,
) -> Vec<&'static str> {
    items.into_iter().filter(|it| random.random_bool(it.1)).map(|it| it.0).collect()
}

fn factor(baskets: &Transactions, value: impl Fn(usize) -> usize) -> Factor {
    Factor::from_labels("column", (0..baskets.len()).map(|row| Some(value(row).to_string())))
}

fn with_customers(baskets: Transactions, customer: impl Fn(usize) -> usize) -> Transactions {
    let facts = Facts { customers: Some(factor(&baskets, customer)), ..baskets.facts().clone() };
    baskets.with_facts(facts)
}

fn with_groups(baskets: Transactions, group: impl Fn(usize) -> usize) -> Transactions {
    let facts = Facts { groups: Some(factor(&baskets, group)), ..baskets.facts().clone() };
    baskets.with_facts(facts)
}

fn with_strata(baskets: Transactions, stratum: impl Fn(usize) -> usize) -> Transactions {
    let facts = Facts { strata: vec![factor(&baskets, stratum)], ..baskets.facts().clone() };
    baskets.with_facts(facts)
}

fn with_periods(baskets: Transactions, period: impl Fn(usize) -> usize) -> Transactions {
    let facts = Facts { periods: Some(factor(&baskets, period)), ..baskets.facts().clone() };
    baskets.with_facts(facts)
}

fn avoiding(baskets: &Transactions) -> Avoiding {
    PairSearch::new().check().unwrap().avoiding(baskets, &Control::new()).unwrap()
}

fn differing(baskets: &Transactions) -> Differences {
    let groups = Groups::of(baskets).unwrap();
    PairSearch::new().check().unwrap().differing(&groups, &Control::new()).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn a_precision_out_of_range_is_refused() {
    for pi in [0.0, 1.0, -1.0, f64::NAN] {
        assert!(PairSearch::new().precision(pi).check().is_err(), "{pi}");
    }
}
