//! Small files in the shapes that users bring, against the values that come with them.

use crate::support::{Folder, assert_near, name, shared};

fn case(name: &str) -> Folder {
    Folder::copy_of(&shared("input-cases").join(name))
}

#[test]
#[ignore = "needs the shared material"]
fn every_shape_is_read_right() {
    // The case, its input, the baskets and items, and the count and lift of one rule.
    #[rustfmt::skip]
    let cases = [
        ("01-ragged-trailing-commas", "baskets.csv", [5, 4], "oatcake => fig", 2, 5.0 / 4.0),
        ("02-long-unsorted-extra-columns", "orders.csv", [4, 3], "kettle => mug", 2, 8.0 / 9.0),
        ("04-onehot-quantities", "matrix.csv", [5, 3], "cider => plum", 2, 5.0 / 3.0),
        ("05-onehot-mixed-nan", "matrix.csv", [6, 3], "miso => lentil", 3, 3.0 / 2.0),
        ("07-categorical-shared-values", "table.csv --layout categorical", [5, 6], "gears=7 => saddle=black", 2, 5.0 / 3.0),
        ("08-excel-bom-semicolon", "export.csv", [3, 3], "Tee; lose => Rübensirup", 2, 1.0),
        ("08-excel-bom-semicolon", "export-sep-line.csv", [3, 3], "Tee; lose => Rübensirup", 2, 1.0),
        ("09-encodings", "utf8.csv", [3, 3], "piñón => crème sablée", 2, 1.0),
        ("09-encodings", "utf16le.txt", [3, 3], "piñón => crème sablée", 2, 1.0),
        ("09-encodings", "cp1252.csv --encoding cp1252", [3, 3], "piñón => crème sablée", 2, 1.0),
        ("10-list-in-a-cell", "joined.csv", [4, 4], "peg => rope", 2, 4.0 / 3.0),
        ("10-list-in-a-cell", "json.csv", [4, 4], "peg => rope", 2, 4.0 / 3.0),
        ("10-list-in-a-cell", "python-repr.csv", [4, 4], "peg => rope", 2, 4.0 / 3.0),
        ("12-item-called-na", "samples.csv", [4, 6], "K => NA", 2, 4.0 / 3.0),
        ("13-quoted-items", "baskets.csv", [5, 8], "baker's twine => beans, dried", 2, 5.0 / 3.0),
        ("14-returns-negative-quantity", "sales.csv --exclude SHIPPING", [4, 2], "lamp => shade", 2, 8.0 / 9.0),
    ];
    for (folder, input, sizes, rule, count, lift) in cases {
        let folder = case(folder);
        let read = folder.row(&format!("describe {input}"));
        assert_eq!([&read["baskets"], &read["items"]], sizes, "{input}");
        folder.ok(&format!("eclat {input} --min-count 1 --rules -o saved-rules.csv"));
        let rules = folder.rows("rules saved-rules.csv");
        let found = rules.iter().find(|row| name(row) == rule).unwrap_or_else(|| panic!("{rule}"));
        assert_eq!(found["count"], count, "{rule}");
        assert_near(&found["lift"], lift, 1e-12);
    }
}

#[test]
#[ignore = "needs the shared material"]
fn broken_files_are_refused_with_their_line() {
    let run = case("05-onehot-mixed-nan").run("describe bad.csv").exits(1);
    run.says("line 3").says("miso").says("maybe");
    case("09-encodings").run("describe cp1252.csv").exits(1).says("line 2").says("--encoding");
    case("13-quoted-items").run("describe unclosed.csv").exits(1).says("line 2");
    case("24-nothing-frequent").run("eclat empty.csv --top 1").exits(1).says("no baskets");
}

#[test]
#[ignore = "needs the shared material"]
fn every_search_has_its_number_of_results() {
    let (pruned, pasta) =
        ("--min-count 2 --rules --min-confidence 0.5", "--min-count 1 --rules --rhs pasta");
    let cases: [(_, _, &[(_, usize)]); 6] = [
        (
            "15-support-at-threshold",
            "--min-support",
            &[("0.07", 7), ("0.071", 4), ("0.28", 4), ("0.29", 1), ("0.65", 1), ("0.66", 0)],
        ),
        (
            "19-redundant-and-mirror-rules",
            pruned,
            &[("", 8), ("--drop-redundant", 6), ("--one-per-itemset", 4)],
        ),
        ("20-rules-from-maximal", "--min-count 2", &[("", 9), ("--closed", 5), ("--maximal", 2)]),
        (
            "21-lhs-rhs-filters",
            pasta,
            &[
                ("", 6),
                ("--lhs-only basil --lhs-only tomato", 3),
                ("--lhs-any basil --lhs-any tomato", 5),
                ("--lhs basil --lhs tomato", 1),
                ("--lhs-only basil", 1),
                ("--lhs basil", 3),
            ],
        ),
        (
            "23-two-giant-baskets",
            "--min-count 2",
            &[("--closed", 2), ("--maximal", 2), ("--max-len 2", 823), ("--max-basket-size 20", 3)],
        ),
        (
            "24-nothing-frequent",
            "--min-support",
            &[("0.5", 0), ("0.4", 1), ("0.4 --rules", 0), ("0.2", 8), ("0.2 --rules", 4)],
        ),
    ];
    for (folder, common, searches) in cases {
        for (options, results) in searches {
            let rows = case(folder).rows(&format!("eclat baskets.csv {common} {options}"));
            assert_eq!(rows.len(), *results, "{folder} {options}");
        }
    }
}

#[test]
#[ignore = "needs the shared material"]
fn refusals_and_empty_results_are_explained() {
    let giants = case("23-two-giant-baskets");
    let run = giants.run("eclat baskets.csv --min-count 2").exits(1);
    run.says("incomplete").says("2 baskets of 40 items").says("--max-basket-size");
    assert_eq!(giants.ok("eclat baskets.csv --min-count 2 --count").out, "1099511627778\n");
    let nothing = case("24-nothing-frequent").ok("eclat baskets.csv --min-support 0.5");
    nothing.says("support 0.4").says("support 0.2");
    case("21-lhs-rhs-filters").ok("eclat baskets.csv --top 9 --rules --lhs basel").says("basel");
}

#[test]
#[ignore = "needs the shared material"]
fn measures_survive_division_by_zero_and_maximal_itemsets() {
    let folder = case("17-division-by-zero");
    let pear = "--min-count 1 --rules --max-len 2 --lhs pear --sort conviction";
    let rules = folder.rows(&format!("eclat baskets.csv {pear}"));
    assert_eq!(rules.iter().map(name).collect::<Vec<_>>(), ["pear => walnut", "pear => bag"]);
    assert!(rules[0]["conviction"] == "Infinity" && rules[1]["conviction"].is_null());
    folder.write("typed.csv", "lhs,rhs\npear,leek\n");
    let typed = folder.row("rules typed.csv --on baskets.csv --all-columns");
    assert_near(&typed["conviction"], 0.6, 1e-12);

    let maximal = "eclat baskets.csv --min-count 2 --maximal --rules --lhs wax";
    assert_near(&case("20-rules-from-maximal").row(maximal)["lift"], 1.5, 1e-12);
}

#[test]
#[ignore = "needs the shared material"]
fn recommendations_ignore_unseen_items() {
    let folder = case("22-recommend-unseen-items");
    folder.ok("eclat train.csv --min-count 2 --rules --min-confidence 0.5 -o rules.csv");
    let rows = folder.rows("recommend rules.csv new.csv");
    let offers = rows.iter().map(|row| ["basket", "item"].map(|key| row[key].as_str().unwrap()));
    let wanted = [["1", "paint"], ["1", "tape"], ["2", "tape"], ["4", "brush"], ["4", "paint"]];
    assert_eq!(offers.collect::<Vec<_>>(), wanted);
}
