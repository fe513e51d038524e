//! `bundles`.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use crate::support::{Folder, labels, name, shared};

/// The items of a row, in its order.
fn items(row: &Value) -> Vec<&str> {
    row["items"].as_array().unwrap().iter().map(|label| label.as_str().unwrap()).collect()
}

#[test]
fn the_shops_errands_come_back_and_the_figures_agree_with_the_baskets() {
    let folder = Folder::new();
    let (bundles, shop) = (folder.rows("bundles shop.csv"), folder.read("shop.csv"));
    assert!(bundles.iter().map(name).any(|it| it == "parmesan spaghetti tomato sauce"));
    let members = folder.rows("bundles shop.csv --members");
    let listed = folder.rows("bundles shop.csv --list-baskets");
    for (number, bundle) in (1..).zip(&bundles) {
        let held = |line: &str| {
            Vec::from_iter(
                items(bundle).into_iter().filter(|it| line.split(',').any(|own| own == *it)),
            )
        };
        let own = Vec::from_iter(shop.lines().map(held).filter(|held| held.len() >= 2));
        assert_eq!(bundle["count"], own.len());
        assert_eq!(bundle["whole"], own.iter().filter(|held| **held == items(bundle)).count());
        assert_eq!(bundle["ratio"], own.len() as f64 / bundle["expected"].as_f64().unwrap());

        let rows = |all: &[Value]| {
            Vec::from_iter(all.iter().filter(|row| row["bundle"] == number).cloned())
        };
        let counts = Vec::from_iter(
            items(bundle).iter().map(|item| own.iter().filter(|held| held.contains(item)).count()),
        );
        assert!(counts.is_sorted_by(|a, b| a >= b));
        assert!(
            rows(&members).iter().map(|row| row["count"].as_u64().unwrap() as usize).eq(counts)
        );
        assert!(
            rows(&listed)
                .iter()
                .map(|row| row["held"].clone())
                .eq(own.into_iter().map(Value::from))
        );
    }
}

#[test]
fn conditions_choose_among_whole_bundles() {
    let folder = Folder::new();
    let all = folder.rows("bundles shop.csv");
    let kept = |passes: &dyn Fn(&Value) -> bool| {
        Vec::from_iter(all.iter().filter(|row| passes(row)).cloned())
    };
    assert_eq!(
        folder.rows("bundles shop.csv --with parmesan"),
        kept(&|row| items(row).contains(&"parmesan"))
    );
    assert_eq!(
        folder.rows("bundles shop.csv --without gin --min-len 3"),
        kept(&|row| items(row).len() >= 3 && !items(row).contains(&"gin"))
    );
    assert_eq!(folder.rows("bundles shop.csv --top 2"), all[..2]);
    folder
        .ok("bundles shop.csv --top 2")
        .says(&format!("Found {} bundles, and kept the first 2", all.len()));
    folder.ok("bundles shop.csv --with parmesn").says("did you mean \"parmesan\"");
    folder.run("bundles shop.csv --max-len 1").exits(2).says("raise --max-len");
    folder.run("bundles shop.csv -o bundles.pmml").exits(2);
}

#[test]
fn bundles_read_back_from_every_format_and_are_measured_again() {
    let folder = Folder::new();
    folder.write("odd.csv", folder.read("shop.csv").replace("parmesan", "\"{a, \"\"b\"\"}\\ é\""));
    let found = folder.rows("bundles odd.csv");
    for file in ["b.csv", "b.tsv", "b.json", "b.jsonl", "b.parquet", "b.csv.gz"] {
        folder.ok(&format!("bundles odd.csv -o {file}"));
        for command in ["bundles", "rules"] {
            assert_eq!(folder.rows(&format!("{command} {file}")), found, "{file}");
            assert_eq!(folder.rows(&format!("{command} {file} --on odd.csv --top 3")), found[..3]);
        }
    }
    folder.ok("bundles b.csv --on shop.csv").says("the baskets lack 1 item of these bundles");
    folder.run("bundles b.csv --members").exits(2).says("--on BASKETS");
    folder.run("bundles b.csv --list-baskets").exits(2).says("--on BASKETS");
    folder.run("bundles b.csv --check").exits(2);
    folder.run("rules b.csv --min-lift 2").exits(2).says("these are bundles");
}

#[test]
fn bundles_can_be_typed_by_hand() {
    let folder = Folder::new();
    folder.write("mine.csv", "items\n\"{tent, stove, fuel}\"\n");
    let row = folder.row("bundles mine.csv --on camping.csv");
    assert_eq!(
        (items(&row), &row["count"], &row["whole"]),
        (vec!["tent", "stove", "fuel"], &4.into(), &2.into())
    );

    folder.write("one.csv", "items\n\"{tent, stove}\"\n{tent}\n");
    folder
        .run("bundles one.csv --on camping.csv")
        .exits(1)
        .says("line 3")
        .says("two or more items");
    folder.run("bundles shop.csv --on camping.csv").exits(1);
    folder.write("edited.csv", "items,count,whole,expected\n\"{a,b}\",1.5,1,0.2\n");
    folder.run("bundles edited.csv").exits(1).says("not a count");
}

#[test]
fn shuffled_baskets_give_none_and_say_why() {
    let folder = Folder::new();
    folder
        .ok("bundles shop.csv --check")
        .says("bundles in the real baskets; in shuffled copies 0 / 0 / 0");
    folder.ok("shuffle shop.csv -o shuffled.csv");
    for file in ["none.csv", "none.json", "none.jsonl", "none.parquet"] {
        folder.ok(&format!("bundles shuffled.csv -o {file}")).says("no bundle found");
        assert!(folder.rows(&format!("bundles {file} --on shop.csv")).is_empty());
    }
}

#[test]
fn customers_are_counted_and_one_of_them_makes_no_bundle() {
    let folder = Folder::new();
    let mut lines = String::from("order_id,customer_id,product\n");
    for (order, basket) in folder.read("shop.csv").lines().enumerate() {
        let habit = ["oysters", "caviar", "truffle"].into_iter().filter(|_| order % 50 == 0);
        lines.extend(
            basket.split(',').chain(habit).map(|item| format!("{order},c{},{item}\n", order % 50)),
        );
    }
    folder.write("lines.csv", lines);
    let habit = "caviar oysters truffle".to_owned();
    assert!(folder.found("bundles lines.csv --no-customer").contains(&habit));
    let found = folder.rows("bundles lines.csv");
    assert!(found.len() > 5 && !found.iter().map(name).any(|it| it == habit));
    assert!(found.iter().all(|row| (5..=50).contains(&row["customers"].as_u64().unwrap())));
}

#[test]
#[ignore = "needs the shared material"]
fn the_public_planted_patterns_come_back_whole() {
    let folder = Folder::copy_of(&shared("data/planted"));
    for (data, end, least_f1, least_precision) in
        [("agrawal", "", 0.78, 0.97), ("long", ".gz", 0.8, 0.97), ("skewed", ".gz", 0.74, 0.9)]
    {
        let source = cooccur::read::Source::new(folder.path(&format!("{data}-patterns.csv{end}")));
        let planted = std::io::read_to_string(source.bytes().unwrap()).unwrap();
        let found = folder.rows(&format!("bundles {data}.csv{end}"));
        let scores = cooccur::synth::Recovery::of(
            planted.lines().map(|it| it.split(',')),
            found.iter().map(items),
        );
        assert!(
            scores.exact.f1() >= least_f1 && scores.exact.precision >= least_precision,
            "{data}: {scores}"
        );
    }
}

#[test]
#[ignore = "needs the shared material"]
fn few_bundles_hold_the_strongest_pairs_of_online_retail_and_little_else() {
    let folder = Folder::empty();
    let file = shared("data/baskets/online_retail.dat.gz");
    let bundles = folder.rows(&format!("bundles {}", file.display()));
    let pairs = Vec::from_iter(
        folder.rows(&format!("mine {} --max-len 2", file.display())).iter().map(name),
    );
    let inside = |bundles: &[Value]| {
        let mut all = BTreeSet::new();
        for labels in bundles.iter().map(|row| labels(&row["items"])) {
            all.extend(
                (0..labels.len())
                    .flat_map(|b| (0..b).map(move |a| (a, b)))
                    .map(|(a, b)| format!("{} {}", labels[a], labels[b])),
            );
        }
        all
    };
    let (first, all, significant) =
        (inside(&bundles[..200]), inside(&bundles), HashSet::<&String>::from_iter(&pairs));
    assert!(bundles.len() <= 1500);
    assert!(pairs[..1000].iter().filter(|pair| first.contains(*pair)).count() >= 900);
    assert!(10 * all.iter().filter(|pair| significant.contains(pair)).count() >= 9 * all.len());
}
