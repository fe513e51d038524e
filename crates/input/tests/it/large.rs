//! Files of many blocks, on any number of threads, against a plain reading.

use std::collections::BTreeMap;

use cooccur_input::Loaded;
use cooccur_transactions::Transactions;

use super::{csv, ids, labels, lines, scatter};

/// Reads `text` on one thread and on three, which must agree.
fn read_on_any_threads(text: &str) -> Loaded {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| csv(text).unwrap())
    });
    assert!(one.transactions == three.transactions);
    assert_eq!(one.summary, three.summary);
    one
}

#[test]
fn blocks_are_never_cut_inside_quotes() {
    // Each label, and how it is written. Some start or end with what ends a cell or a row.
    let spellings = [
        ("tea", "tea"),
        ("a label of some length", " a label of some length"),
        ("9\" nail", "9\" nail"),
        ("x\ny,", "\"x\ny,\""),
        ("\"\n\"", "\"\"\"\n\"\"\""),
        ("p\r\n\nq", " \"p\r\n\nq\n\""),
        (",\"\",", "\",\"\"\"\",\""),
    ];
    for (kinds, end) in [(2, "\r\n"), (2, "\r"), (7, "\n"), (7, "\r\n")] {
        let basket =
            |n| (0..1 + scatter(n, 5)).map(move |at| spellings[scatter(7 * n + at, kinds)]);
        let row = |n| basket(n).map(|(_, written)| written).collect::<Vec<_>>().join(",") + end;
        let loaded = read_on_any_threads(&(0..30_000).map(row).collect::<String>());
        let expected = (0..30_000).map(|n| basket(n).map(|(label, _)| label));
        assert!(loaded.transactions == Transactions::from_labels(expected));
        assert_eq!(loaded.summary.dropped.blank_rows, 0);
    }
}

#[test]
fn unsorted_rows_are_gathered_in_the_order_of_first_mention() {
    let sale = |n| {
        let order = scatter(n, 9000);
        let id =
            if order.is_multiple_of(2) { order.to_string() } else { format!("a-long-id-{order}") };
        (id, format!("p{}", scatter(n + 1, 1 + order / 10)), scatter(n + 2, 7) as i32 - 2)
    };
    let row = |(id, item, halves)| format!("{id},{item},{}", f64::from(halves) / 2.0);
    let loaded =
        read_on_any_threads(&format!("order,item,qty\n{}", lines(60_000, |n| row(sale(n)))));

    let mut orders: BTreeMap<String, (usize, BTreeMap<String, i32>)> = BTreeMap::new();
    for (n, (id, item, halves)) in (0..60_000).map(sale).enumerate() {
        *orders.entry(id).or_insert((n, BTreeMap::new())).1.entry(item).or_default() += halves;
    }
    let mut orders = Vec::from_iter(orders);
    orders.iter_mut().for_each(|(_, (_, sums))| sums.retain(|_, sum| *sum > 0));
    orders.retain(|(_, (_, sums))| !sums.is_empty());
    orders.sort_by_key(|(_, (first, _))| *first);
    assert!(ids(&loaded).iter().eq(orders.iter().map(|(id, _)| id)));
    let same = |(found, (_, (_, sums))): (&Vec<&str>, &(_, (_, BTreeMap<String, _>)))| {
        sums.keys().eq(found)
    };
    assert!(labels(&loaded).iter().zip(&orders).all(same));
}

#[test]
fn a_matrix_keeps_its_order_and_ids() {
    let rows = lines(40_000, |n| format!("r{n},{},{}", n % 2, n % 3));
    let loaded = read_on_any_threads(&format!("id,odd,rest\n{rows}"));
    let basket = |n| [("odd", n % 2), ("rest", n % 3)].into_iter().filter(|c| c.1 > 0).map(|c| c.0);
    let ids = (0..40_000).map(|n| format!("r{n}")).collect();
    assert!(
        loaded.transactions == Transactions::from_labels((0..40_000).map(basket)).with_ids(ids)
    );
}
