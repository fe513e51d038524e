//! `mine --avoid` and `compare`.

use crate::support::{Folder, repository, sorted};

fn samples() -> Folder {
    Folder::copy_of(&repository().join("bench-data"))
}

#[test]
fn substitutes_are_judged_within_customers_and_narrowed_as_any_itemsets() {
    let folder = samples();
    let substitutes = ["butter margarine", "cola diet cola"];
    assert_eq!(sorted(folder.found("mine chain.csv --avoid")), substitutes);
    assert!(
        folder.found("mine chain.csv --avoid --no-customer").contains(&"cat food dog food".into())
    );
    assert_eq!(folder.found("mine chain.csv --avoid --with cola"), substitutes[1..]);
    folder.ok("mine chain.csv --avoid --check").says("in shuffled copies 0 / 0 / 0");

    let by_ratio = folder.rows("mine chain.csv --avoid --no-customer --sort ratio");
    assert!(by_ratio.iter().map(|row| row["ratio"].as_f64().unwrap()).is_sorted());
    assert_eq!(by_ratio[0]["count"], 0);
    folder.ok("mine chain.csv --avoid --no-customer -o apart.csv");
    assert_eq!(folder.rows("rules apart.csv").len(), by_ratio.len());
}

#[test]
fn a_renamed_product_is_no_substitute_if_there_are_dates() {
    let folder = samples();
    let rename = |line: &str| match line.split(',').nth(3) {
        Some(date) if date > "2025-07" && line.ends_with(",milk") => format!("{line} 1L\n"),
        _ => format!("{line}\n"),
    };
    folder.write("renamed.csv", String::from_iter(folder.read("chain.csv").lines().map(rename)));
    let run = folder.ok("mine renamed.csv --avoid").says("by selling at different times");
    assert!(run.out.contains("margarine") && !run.out.contains("milk 1L"));
    let run = folder.ok("mine renamed.csv --avoid --ignore-col date").says("Without the dates");
    assert!(run.out.contains("milk 1L"));

    folder.ok("report renamed.csv -o page.html");
    assert!(folder.read("page.html").contains("by selling at different times"));

    folder.write(
        "bad.csv",
        folder.read("renamed.csv").replace("2025-12-", "2025-13-").replace("2025-11-", "?"),
    );
    folder.ok("mine bad.csv --avoid").says("Went without the dates in \"date\"");
}

#[test]
fn avoid_refuses_what_it_cannot_do_and_explains_an_empty_result() {
    let folder = samples();
    for (options, reason) in [
        ("--rules", "leave out --rules"),
        ("--min-len 3", "gives only pairs"),
        ("--baseline pooled", "needs --baseline item"),
        ("--sort value", "have no `value`"),
        ("--target store", "neither --avoid"),
    ] {
        folder.run(&format!("mine chain.csv --avoid {options}")).exits(2).says(reason);
    }
    folder.ok("mine shop.csv --avoid").says("none keeps apart");
    folder.ok("mine chain.csv --avoid --within date").says("--no-customer");
}

#[test]
fn a_store_and_a_season_have_their_pairs_and_mere_sales_are_none() {
    let folder = samples();
    for (by, items, group) in [
        ("store", ["lemons", "salmon"], "harbour"),
        ("date:quarter", ["cream", "strawberries"], "2025-Q3"),
    ] {
        let row = folder.row(&format!("compare chain.csv --by {by}"));
        assert_eq!(crate::support::labels(&row["items"]), items);
        assert_eq!(row["group"], group);
        assert!(
            row["ratio"].as_f64().unwrap() > 3.0 * row["rest_ratio"].as_f64().unwrap(),
            "{row}"
        );

        let groups = folder.rows(&format!("compare chain.csv --by {by} --each-group"));
        let rest: u64 = groups[1..].iter().map(|it| it["count"].as_u64().unwrap()).sum();
        assert!(groups[0]["count"] == row["count"] && row["rest_count"] == rest);
    }
    folder
        .ok("compare chain.csv --by store --check")
        .says("1 pair in the real groups; in shuffled copies 0 / 0 / 0");
    folder.ok("compare chain.csv --by date:quarter").says("compared within \"date:week\"");
    folder.ok("compare chain.csv --by date:weekday").says("none differs between the groups");
    folder.ok("compare chain.csv --by store --without salmon").says("none meets the conditions");
    assert!(
        folder
            .ok("compare chain.csv --by store --columns group,items")
            .out
            .starts_with("group,items\n")
    );
    folder.run("compare chain.csv --by store --sort lift").exits(2).says("no column \"lift\"");
}

#[test]
fn groups_that_cannot_be_compared_get_a_clear_message() {
    let folder = samples();
    folder.run("compare chain.csv").exits(2).says("--by <COLUMN>");
    folder.run("compare chain.csv --by region").exits(1).says("--by region matches none of");
    folder.run("compare chain.csv --by order_id").exits(1).says("has one basket");
    folder.run("compare chain.csv --by date:year").exits(1).says("has only the group \"2025\"");

    let chain = folder.read("chain.csv");
    folder.write("more.csv", format!("{chain}1,c1,kiosk,2025-01-01,milk\n2,c1,,2025-01-01,milk\n"));
    let run =
        folder.ok("compare more.csv --by store").says("1 group of one basket").says("\"kiosk\"");
    assert!(run.says("left out 1 basket without a value").out.contains("salmon"));

    let lines = (0..6000).map(|order| format!("{order},till {},tea\n", order / 2));
    folder.write("tills.csv", format!("order,till,item\n{}", String::from_iter(lines)));
    folder
        .run("compare tills.csv --by till --basket-col order --item-col item")
        .exits(1)
        .says("3,000 groups");
}
