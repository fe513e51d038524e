//! `rules` and `recommend`.

use crate::support::{Folder, assert_near, name, sorted};

fn with_rules() -> Folder {
    let folder = Folder::new();
    folder.ok("eclat camping.csv --rules --min-count 2 --min-confidence 0.5 -o rules.csv");
    folder
}

#[test]
fn saved_rules_convert_without_loss() {
    let folder = Folder::new();
    let mined = folder.ok("mine shop.csv --rules").out;
    let parquet = cfg!(feature = "parquet").then_some("r.parquet");
    for file in ["r.csv", "r.tsv", "r.json", "r.jsonl.gz"].into_iter().chain(parquet) {
        folder.ok(&format!("mine shop.csv --rules -o {file}"));
        assert_eq!(folder.ok(&format!("rules {file}")).out, mined, "{file}");
    }
}

#[test]
fn rules_export_as_scoring_models() {
    let folder = with_rules();
    folder.ok("rules rules.csv -o model.pmml");
    assert_eq!(folder.read("model.pmml").matches("<AssociationRule ").count(), 8);
    let pfa = folder.ok("rules rules.csv --to pfa").says("each left side").out;
    assert!(serde_json::from_str::<serde_json::Value>(&pfa).unwrap()["action"].is_array());
}

#[test]
fn rules_are_measured_on_later_data_before_they_are_narrowed() {
    let folder = with_rules();
    folder.write("later.csv", "stove,fuel\nstove\nstove\nstove,rope\nrope\n");
    let line = "rules rules.csv --on later.csv --min-count 1";
    folder.ok(line).says("\"tent\"");
    let rule = folder.row(&format!("{line} --lhs stove"));
    assert_eq!((name(&rule), &rule["count"]), ("stove => fuel".into(), &1.into()));
    assert_near(&rule["lift"], 1.25, 1e-12);
    assert_eq!(folder.row(&format!("{line} --lhs stove --list-baskets"))["basket"], "1");
}

#[test]
fn saved_itemsets_split_into_rules() {
    let folder = Folder::new();
    folder.ok("eclat camping.csv --min-count 2 -o sets.csv");
    let split = folder.found("rules sets.csv --on camping.csv --rules --max-rhs 2");
    let mined = folder.found("eclat camping.csv --min-count 2 --rules --max-rhs 2");
    assert_eq!((split.len(), sorted(split)), (12, sorted(mined)));
    folder.run("recommend sets.csv camping.csv").exits(2).says("needs rules");
}

#[test]
fn each_basket_gets_its_best_items_and_the_rule_behind_each() {
    let folder = with_rules();
    folder.write("new.csv", "stove,ladder\nladder\nfuel,tent\n");
    let offers = |options: &str| -> Vec<String> {
        let rows = folder.rows(&format!("recommend rules.csv new.csv {options}"));
        let offer =
            |row: &serde_json::Value| format!("{} {}: {}", row["basket"], row["item"], name(row));
        rows.iter().map(|row| offer(row).replace('"', "")).collect()
    };
    let [first, second, third] =
        ["1 fuel: stove => fuel", "1 tent: stove => tent", "3 stove: fuel tent => stove"];
    assert_eq!(offers(""), [first, second, third]);
    assert_eq!(offers("--top 1"), [first, third]);
    assert_eq!(offers("--exact"), [third]);

    folder.write("other.csv", "Stove,Tent\nFuel\n");
    folder.ok("recommend rules.csv other.csv").says("spell the items alike");
}
