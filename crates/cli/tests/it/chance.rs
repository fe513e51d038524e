//! Customers, strata and columns, in the test, the check and the hold-out.

use crate::support::{Folder, assert_near, name};

/// 3,000 orders of 100 customers in two stores. Gin and tonic go together, one customer buys cat
/// food and litter every time, and only the northern store sells skis and wax.
fn with_orders() -> Folder {
    let mut text = String::from("order_id,customer_id,store,product\n");
    for order in 0..3000 {
        let (customer, is_north) = (order % 100, order % 17 == 0);
        let mut items = vec![format!("a{}", order % 7), format!("b{}", order % 11)];
        let more = [
            (order % 97 == 0, "gin tonic"),
            (customer == 5, "cat litter"),
            (is_north && order / 17 % 3 == 0, "skis"),
            (is_north && order / 17 % 4 < 2, "wax"),
        ];
        items
            .extend(more.iter().filter(|it| it.0).flat_map(|it| it.1.split(' ')).map(String::from));
        let store = if is_north { "north" } else { "south" };
        text.extend(items.iter().map(|item| format!("{order},c{customer},{store},{item}\n")));
    }
    let folder = Folder::empty();
    folder.write("orders.csv", text);
    folder
}

fn finds(folder: &Folder, options: &str, item: &str) -> bool {
    folder.found(&format!("mine orders.csv {options}")).iter().any(|found| found.contains(item))
}

#[test]
fn evidence_is_counted_in_customers_unless_told_otherwise() {
    let folder = with_orders();
    folder.ok("mine orders.csv").says("the habits of 100 customers");
    assert_eq!(folder.row("mine orders.csv --with gin")["customers"], 31);
    assert!(!finds(&folder, "", "litter") && finds(&folder, "--no-customer", "litter"));
    assert!(!finds(&folder, "--min-customers 32", "gin"));
    folder.ok("mine orders.csv --no-customer --min-customers 3").says("has no effect");
    folder.run("mine orders.csv --no-customer --sort customers").exits(2).says("with customers");
}

#[test]
fn a_stores_own_range_is_no_finding_within_stores() {
    let folder = with_orders();
    assert!(finds(&folder, "", "skis") && !finds(&folder, "--within store", "skis"));
    folder
        .ok("mine orders.csv --within store --check")
        .says("within store (2 strata)")
        .says("gives none");

    let twin = folder.rows("shuffle orders.csv --within store");
    let skis: Vec<_> = twin.iter().filter(|row| row["item"] == "skis").collect();
    assert!(skis.len() == 59 && skis.iter().all(|row| row["store"] == "north"));
}

#[test]
fn the_hold_out_passes_real_rules_and_fails_others() {
    let folder = with_orders();
    folder.write("claims.csv", "lhs,rhs\ngin,tonic\ncat,litter\na1,b1\ngin,absent\n");
    folder.ok("rules claims.csv --on orders.csv -o tested.csv").says("1 of 4 holds");
    folder.ok("rules claims.csv --on orders.csv --no-customer").says("2 of 4 hold");
    let held = folder.row("rules tested.csv --min holds=1 --min ratio=10");
    assert_eq!((name(&held), &held["holds"]), ("gin => tonic".into(), &true.into()));
    let mined = folder.row("mine orders.csv --with gin");
    assert_near(&held["expected"], mined["expected"].as_f64().unwrap(), 1e-9);

    folder.ok("shuffle orders.csv -o twin.jsonl");
    folder.ok("rules claims.csv --on twin.jsonl").says("0 of 4 hold");
}

#[test]
fn a_table_has_one_value_a_column_by_chance_too() {
    let row = |n: usize| {
        format!(
            "{},{},{}\n",
            ["gold", "tin"][n % 2],
            ["stays", "goes"][n % 2],
            ["x", "y", "z"][n % 3]
        )
    };
    let folder = Folder::empty();
    folder.write(
        "table.csv",
        "tier,renewal,shop\n".to_owned() + &String::from_iter((0..60).map(row)),
    );
    let gold = folder.row("mine table.csv --layout categorical --with tier=gold");
    assert_near(&gold["expected"], 15.0, 1e-9);
    for row in folder.ok("shuffle table.csv --layout categorical --to csv").out.lines() {
        assert!(
            ["tier=", "renewal=", "shop="].iter().all(|it| row.matches(it).count() == 1),
            "{row}"
        );
    }
}

#[test]
fn anonymous_baskets_are_not_shown_as_customers() {
    let folder = Folder::empty();
    folder.write(
        "s.csv",
        "order,customer,item\n1,ann,tea\n2,ann,jam\n3,bo,tea\n4,,tea\n5,,jam\n6,,jam\n",
    );
    folder.ok("describe s.csv").says("the habits of 2 customers (3 baskets without one)");
    let page = folder.ok("report s.csv -o -").out;
    assert!(page.contains("<dt>customers</dt><dd>2</dd>"));
    assert!(page.contains("<dt>baskets without a customer</dt><dd>3</dd>"));
}
