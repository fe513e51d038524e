//! The product table and money, on the sample grocer.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::support::{Folder, assert_near, labels, name, repository, sorted};

const NAMED: &str = "sales.csv --products products.csv --name-col name";

fn grocer() -> Folder {
    Folder::copy_of(&repository().join("bench-data"))
}

/// The money of each product in each basket.
fn baskets(folder: &Folder) -> Vec<HashMap<String, f64>> {
    let mut baskets: BTreeMap<String, HashMap<String, f64>> = BTreeMap::new();
    for line in folder.read("sales.csv").lines().skip(1) {
        let [basket, .., id, quantity, price] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let money = quantity.parse::<f64>().unwrap() * price.parse::<f64>().unwrap();
        baskets.entry(basket.into()).or_default().insert(id.into(), money);
    }
    baskets.into_values().collect()
}

/// The sample's ids are numbered by category.
fn spans_categories(row: &Value, key: &str) -> bool {
    BTreeSet::from_iter(labels(&row[key]).iter().map(|id| id[..2].to_owned())).len() > 1
}

#[test]
fn names_change_no_result_and_files_are_read_back_by_id() {
    let folder = grocer();
    let [plain, named] =
        ["sales.csv", NAMED].map(|data| folder.rows(&format!("mine {data} --rules")));
    assert!(plain.len() > 50 && plain[0].get("lhs_ids").is_none());
    let ids = |rows: &[Value], keys: [&str; 3]| {
        Vec::from_iter(rows.iter().map(|row| keys.map(|key| row[key].clone())))
    };
    assert_eq!(
        ids(&plain, ["lhs", "rhs", "expected"]),
        ids(&named, ["lhs_ids", "rhs_ids", "expected"])
    );

    let parquet = cfg!(feature = "parquet").then_some("r.parquet");
    for file in ["r.csv", "r.json"].into_iter().chain(parquet) {
        folder.ok(&format!("mine {NAMED} --rules -o {file}"));
        assert_eq!(folder.rows(&format!("rules {file}")), named, "{file}");
        let again = folder.rows(&format!("rules {file} --on sales.csv"));
        assert_eq!(
            ids(&again, ["lhs", "rhs_ids", "count"]),
            ids(&named, ["lhs", "rhs_ids", "count"])
        );
    }
    folder.write("new.csv", "order,product_id\n1,1102\n");
    let offer = folder.row("recommend r.csv new.csv --top 1 --by count");
    assert!(offer["item"] == "tonic" || offer["item"] == "limes", "{offer}");
    assert_eq!((&offer["lhs"], &offer["id"]), (&json!(["gin"]), &offer["rhs_ids"][0]));
    folder.run(&format!("mine {NAMED} -o products.csv")).exits(2).says("overwrite");
    let across = "recommend r.csv sales.csv --products products.csv --across category";
    folder.ok(across).says("--across does not act on rules");
    folder.run("rules r.csv --products products.csv").exits(2).says("--on");
}

#[test]
fn the_value_is_the_sales_times_the_share_beyond_chance() {
    let folder = grocer();
    let baskets = baskets(&folder);
    for (command, needed) in [("mine", None), ("bundles", Some(2))] {
        let line = format!("{command} {NAMED} --price-col price --sort value --min value=300");
        let rows = folder.rows(&line);
        let value = |row: &Value| row["value"].as_f64().unwrap();
        assert!(
            rows.len() > 5
                && rows.iter().rev().map(value).is_sorted()
                && value(&rows[rows.len() - 1]) >= 300.0
        );
        for row in &rows {
            let ids = labels(&row["ids"]);
            let held =
                baskets.iter().map(|it| Vec::from_iter(ids.iter().filter_map(|id| it.get(id))));
            let own = Vec::from_iter(held.filter(|held| held.len() >= needed.unwrap_or(ids.len())));
            let excess = 1.0 - row["expected"].as_f64().unwrap() / own.len() as f64;
            assert_near(&row["value"], own.concat().into_iter().sum::<f64>() * excess, 1e-6);
        }
        folder.ok(&format!("{line} -o saved.csv"));
        let last = folder.row("rules saved.csv --sort value --reverse --top 1");
        assert_eq!(
            (name(&last), value(&last)),
            (name(&rows[rows.len() - 1]), value(&rows[rows.len() - 1]))
        );
        folder.run(&format!("{command} sales.csv --sort value")).exits(2).says("--price-col");
    }
    folder.write("bad.csv", "order,item,price\n1,tea,2\n1,jam,free\n");
    folder
        .run("mine bad.csv --price-col price")
        .exits(1)
        .says("line 3")
        .says("\"free\", which is not a number");
}

#[test]
fn across_keeps_what_spans_categories() {
    let folder = grocer();
    for (search, is_exact) in [
        ("mine --max-len 2", true),
        ("mine", false),
        ("eclat --min-count 40", true),
        ("bundles", true),
    ] {
        let all = folder.rows(&format!("{search} {NAMED}"));
        let spanning = sorted(all.iter().filter(|row| spans_categories(row, "ids")).map(name));
        let found = sorted(folder.found(&format!("{search} {NAMED} --across category")));
        assert!(!found.is_empty() && spanning.len() < all.len(), "{search}");
        assert!(
            found.iter().all(|it| spanning.contains(it)) && (found == spanning || !is_exact),
            "{search}"
        );
    }
}

#[test]
fn conditions_take_patterns_and_columns_of_either_table() {
    let folder = grocer();
    let pairs =
        |conditions: &str| sorted(folder.found(&format!("mine {NAMED} --max-len 2 {conditions}")));
    assert_eq!(pairs("--with g?n --with category=drinks"), ["gin tonic"]);
    assert_eq!(pairs("--only yogurt* --without *peach"), ["yogurt, cherry yogurt, plain"]);
    assert_eq!(pairs("--only department=non-food --without category=*s*"), ["baby wipes nappies"]);
    folder.run(&format!("mine {NAMED} --with category=dary")).says("did you mean \"dairy\"");

    folder.write("own.csv", "order,item,aisle\n1,a*,x\n1,ab,y\n2,ab,y\n2,c,x\n");
    let sets = |conditions: &str| {
        sorted(folder.found(&format!("eclat own.csv --min-count 1 {conditions}")))
    };
    assert_eq!(sets("--only a*"), ["a*"]);
    assert_eq!(sets("--only a?"), ["a*", "a* ab", "ab"]);
    assert_eq!(sets("--only aisle=x"), ["a*", "c"]);
}

#[test]
fn a_level_is_mined_as_a_file_of_its_values_would_be() {
    let folder = grocer();
    let categories = |basket: HashMap<String, f64>| {
        Vec::from_iter(basket.keys().map(|id| &id[..2])).join(",") + "\n"
    };
    folder.write("own.csv", baskets(&folder).into_iter().map(categories).collect::<String>());
    let counts = |data: &str| {
        sorted(
            folder
                .rows(&format!("eclat {data} --min-count 9"))
                .iter()
                .map(|row| row["count"].as_u64()),
        )
    };
    assert_eq!(
        counts("sales.csv --products products.csv --level category"),
        counts("own.csv --layout baskets")
    );
}

#[test]
fn a_shuffled_table_keeps_its_customers_and_strata() {
    let folder = grocer();
    let facts = "--within store --within date:quarter";
    let first_line = |file: &str| {
        folder.ok(&format!("describe {file} {facts}")).err.split_once("): ").unwrap().1.to_owned()
    };
    for file in ["twin.csv", "twin.tsv"] {
        folder.ok(&format!("shuffle sales.csv {facts} -o {file}"));
        assert_eq!(first_line(file), first_line("sales.csv"));
    }
    assert!(folder.read("twin.csv").starts_with("basket,item,household_id,store,date:quarter\n1,"));
    assert!(
        folder.ok("shuffle sales.csv --to table").out.starts_with("basket  item  household_id\n")
    );
}
