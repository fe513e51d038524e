//! The store against the baskets themselves, on data large enough for each of its layouts.

use super::*;
use crate::tally::Tally;

/// One item in most baskets, some common ones, many rare ones, and now and then a long basket.
fn baskets(rows: u32, rare: u32) -> Transactions {
    Transactions::from_labels((0..rows).map(|n| {
        let common =
            [(n % 16 > 0).then_some(0), Some(1 + n % 7), (n % 3 == 0).then_some(8 + n % 11)];
        let long = (0..if n % 5003 == 0 { 20 + n % 300 } else { 0 }).map(|k| 20 + k);
        let all = common.into_iter().flatten().chain([20 + n % rare]).chain(long);
        all.filter(move |_| n % 97 > 0).map(|item| item.to_string())
    }))
}

fn check(baskets: &Transactions) {
    let store = Store::new(baskets);
    let all = Vec::from_iter(0..store.len() as u32);
    assert!(all.is_sorted_by_key(|&row| store.basket(row).len()));
    let holding = |items: &[Item]| {
        let holds = |&row: &u32| items.iter().all(|item| store.basket(row).contains(item));
        Vec::from_iter(all.iter().copied().filter(holds))
    };
    let (mut narrower, mut tally) = (Narrower::new(&store), Tally::new(&store));
    let (mut rows, mut kept) = (Vec::new(), Vec::new());
    for item in [0, 3, 12, 30, 330, store.items() as Item - 1] {
        store.rows_of(item, &mut rows);
        assert_eq!(rows, holding(&[item]));
        for other in [1, 31, store.items() as Item - 2] {
            narrower.pair(item, other, &mut kept);
            assert_eq!(kept, holding(&[item, other]));
            store.holding(&rows, other, &mut kept);
            assert_eq!(kept, holding(&[item, other]));
        }

        let mut counts = vec![0; store.items()];
        let others = rows.iter().flat_map(|&row| store.basket(row)).filter(|&&it| it != item);
        others.for_each(|&other| counts[other as usize] += 1);
        tally.count(&[item], &rows);
        assert_eq!(tally.total(&[item], &rows), u64::from(counts.iter().sum::<u32>()));
        let counted = tally.drain(1, |_| 1);
        counted.sort_unstable();
        assert!(counted.iter().copied().eq((0..).zip(counts).filter(|it| it.1 > 0)));
    }
}

#[test]
fn every_layout_gives_the_rows_and_counts_of_the_baskets() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (rows, rare) in [(6000, 400), (160_000, 500), (160_000, 70_000)] {
        pool.install(|| check(&baskets(rows, rare)));
    }
}
