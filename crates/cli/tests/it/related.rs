//! `related`.

use serde_json::Value;

use crate::support::{Folder, repository};

fn column<'a>(rows: &'a [Value], name: &str) -> Vec<&'a Value> {
    rows.iter().map(|row| &row[name]).collect()
}

#[test]
fn each_item_has_a_list_and_a_basket_of_one_item_has_the_same() {
    let folder = Folder::new();
    let all = folder.rows("related shop.csv");
    assert_eq!(all.len(), 5 * 114);
    let own = Vec::from_iter(all.into_iter().filter(|row| row["item"] == "gin"));
    assert_eq!(own[0]["related"], "tonic");
    let has_both =
        |line: &&str| ["gin", "tonic"].iter().all(|it| line.split(',').any(|own| own == *it));
    assert_eq!(own[0]["count"], folder.read("shop.csv").lines().filter(has_both).count());

    folder.write("carts.csv", "gin,anvil\n");
    let offered = folder.rows("related shop.csv --for carts.csv");
    assert_eq!(column(&offered, "item"), column(&own, "related"));
    assert_eq!(column(&offered, "score"), column(&own, "score"));
}

#[test]
fn unknown_baskets_get_marked_best_sellers_and_a_warning() {
    let folder = Folder::new();
    folder.write("carts.csv", "GIN,TONIC\n");
    folder.ok("related shop.csv --for carts.csv").says("spell the items alike");
    let offered = folder.rows("related shop.csv --for carts.csv --top 2");
    assert_eq!(column(&offered, "fallback"), [true, true]);
}

#[test]
fn options_that_choose_among_the_sales_leave_the_carts_alone() {
    let folder = Folder::empty();
    let orders = (0..40).flat_map(|order| {
        let (year, other) = if order < 30 { (2025, "jam") } else { (2026, "rum") };
        ["tea", other].map(|item| format!("{order},{item},{year}\n"))
    });
    folder.write("sales.csv", format!("ref,what,year\n{}", String::from_iter(orders)));
    folder.write("carts.csv", "ref,what\nA,tea\n");
    let line = "related sales.csv --basket-col ref --item-col what --for carts.csv --top 1";
    assert_eq!(folder.row(line)["item"], "jam");
    let later = folder.row(&format!("{line} --where year=2026"));
    assert_eq!([&later["basket"], &later["item"]], ["A", "rum"]);

    folder.write("carts.csv", "tea,anvil\n");
    assert_eq!(folder.row(line)["item"], "jam");
}

#[test]
fn a_product_table_gives_names_levels_and_other_categories() {
    let folder = Folder::copy_of(&repository().join("bench-data"));
    let line = "related sales.csv --products products.csv --top 1";
    let gin = |options: &str| {
        let all = folder.rows(&format!("{line} --name-col name {options}"));
        all.into_iter().find(|row| row["item"] == "gin").unwrap()
    };
    assert_eq!([&gin("")["id"], &gin("")["related"]], ["1102", "limes"]);
    let departments = folder.read("products.csv");
    let other = gin("--across department")["related_id"].as_str().unwrap().to_owned();
    assert!(departments.lines().any(|it| it.starts_with(&other) && !it.ends_with(",grocery")));

    folder.write("carts.csv", "1102,1101\n");
    let offers = folder.rows(
        "related sales.csv --products products.csv --level category --for carts.csv --top 99",
    );
    let categories = column(&offers, "item");
    assert!(categories.contains(&&"dairy".into()) && !categories.contains(&&"alcohol".into()));
}
