//! Published figures, and raw exports of real shops.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::{Folder, assert_near, labels, shared};

#[test]
#[ignore = "needs the shared material"]
fn the_figures_of_the_arules_nbminer_manual_are_reproduced() {
    let folder = Folder::copy_of(&shared("data/planted"));
    let fit = folder.row("fit agrawal.csv --baseline arules --trim 0");
    assert_near(&fit["k"], 0.986_290_9, 5e-8);
    assert_near(&fit["mean"], 277.977_7, 5e-5);
    assert_eq!(fit["n"], 719);
    assert_near(&fit["original_test"]["statistic"], 5.778_414, 5e-7);

    let planted = folder.read("agrawal-patterns.csv");
    let mut by_item: HashMap<&str, Vec<Vec<&str>>> = HashMap::new();
    for pattern in planted.lines().map(|line| line.split(',').collect::<Vec<_>>()) {
        pattern.iter().for_each(|item| by_item.entry(item).or_default().push(pattern.clone()));
    }
    let is_false = |row: &&Value| {
        let items = labels(&row["items"]);
        let mut patterns = by_item.get(items[0].as_str()).into_iter().flatten();
        !patterns.any(|pattern| items.iter().all(|item| pattern.contains(&item.as_str())))
    };

    let mine = "mine agrawal.csv --baseline arules --trim 0";
    let itemsets = folder.rows(mine);
    assert_eq!((itemsets.len(), itemsets.iter().filter(is_false).count()), (2603, 0));
    assert_eq!(folder.rows(&format!("{mine} --rules")).len(), 5617);

    let eclat = "eclat agrawal.csv --min-support 0.001 --min-len 2 --max-len 10";
    assert_eq!(folder.rows(eclat).len(), 10_217);
    let wrong = folder.rows(&format!("{eclat} --top 2603")).iter().filter(is_false).count();
    assert!([691, 692].contains(&wrong), "{wrong}");
}

#[test]
#[ignore = "needs the shared material"]
fn each_export_goes_to_a_report_in_one_command() {
    let folder = Folder::copy_of(&shared("data/exports"));
    for (input, wanted) in [
        ("OnlineRetail.csv.gz", ["TEACUP", "the best of each product"]),
        ("BreadBasket_DMS.csv", ["Coffee", "NONE"]),
        ("BreadBasket_DMS.csv --exclude NONE", ["9,465", "94 items"]),
    ] {
        folder.ok(&format!("report {input} -o report.html"));
        let page = folder.read("report.html");
        assert!(page.len() < 6_000_000);
        for wanted in wanted.into_iter().chain(["Bundle 1 ", "Could it be chance?"]) {
            assert!(page.contains(wanted), "{input}: {wanted}");
        }
    }
}
