//! `related`.

use serde_json::Value;

use crate::support::Folder;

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
}

#[test]
fn the_evaluation_follows_its_seed_and_refuses_what_it_cannot_do() {
    let folder = Folder::new();
    let tried = folder.rows("related shop.csv --evaluate");
    assert!(tried[3]["hits"].as_u64() > tried[5]["hits"].as_u64());
    assert_ne!(tried, folder.rows("related shop.csv --evaluate --seed 2"));

    folder.run("related shop.csv --evaluate --for shop.csv").exits(2).says("--for or --evaluate");
    folder.run("related shop.csv --seed 2").exits(2).says("--evaluate");
    folder.run("related shop.csv --top 0").exits(2).says("--top must be at least 1");
    folder.run("related shop.csv --max-results 9").exits(1).says("--top");
    folder.write("one.csv", "tea,jam\n");
    folder.run("related one.csv --evaluate").exits(1).says("too little to evaluate");
}
