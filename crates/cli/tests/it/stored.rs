//! Files that version 0.1.0 wrote, from the samples in `bench-data`, open whole.

use serde_json::Value;

use crate::support::{Folder, name, repository};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.add_files(&repository().join("crates/cli/tests/fixtures/0.1.0"), "");
    folder
}

#[test]
fn rules_keep_every_value_in_each_format() {
    let folder = folder();
    let stored: Vec<Value> = serde_json::from_str(&folder.read("rules.json")).unwrap();
    assert_eq!(stored.len(), 3);
    let parquet = cfg!(feature = "parquet").then_some("parquet");
    for format in ["csv", "csv.gz", "tsv", "json", "jsonl"].into_iter().chain(parquet) {
        let read = folder.rows(&format!("rules rules.{format}"));
        assert!(read.iter().map(name).eq(stored.iter().map(name)), "{format}");
        for (read, stored) in read.iter().zip(&stored) {
            let mut numbers = stored.as_object().unwrap().iter().filter(|it| it.1.is_number());
            assert!(numbers.all(|(key, value)| read[key] == *value), "{format}: {read}");
        }
    }
}

#[test]
fn itemsets_and_fuzzy_rules_are_written_again_as_they_were() {
    let folder = folder();
    for file in ["itemsets.csv", "fuzzy-rules.csv"] {
        assert_eq!(folder.ok(&format!("rules {file}")).out, folder.read(file));
    }
}

#[test]
fn a_model_finds_what_it_found() {
    assert_eq!(folder().ok("mine shop.csv --model model.json --count").out, "199\n");
}
