//! Other programs run the models that we export.

use std::path::Path;
use std::process::Command;

use cooccur_patterns::Lookup;
use cooccur_transactions::Transactions;

use super::*;

/// Labels that test escaping and the order of code points.
const AWKWARD: [&str; 7] = ["@home", "<a> & \"b\"", "Zest", "crème", "\u{ff21}", "🍐", "007"];
/// Labels that could be taken for the usual PFA delimiter.
const DASHED: [&str; 7] = ["a", "b", "a - b", "a -", "- b", "-", "tab\there"];

/// All rules of up to four of the labels, with counts that vary and often tie.
fn all_rules(labels: [&str; 7]) -> Patterns {
    let subset = |bits: u32| (0..7).filter(move |item| bits >> item & 1 == 1);
    let basket = |seed: u32| subset(seed * seed * 37 % 127).map(|item| labels[item as usize]);
    let baskets = Transactions::from_labels((1..60).map(basket));
    let dictionary = Arc::new(labels.into_iter().collect());
    let mut itemsets = Patterns::new(Schema::new(Kind::Itemsets, dictionary));
    for bits in (1..128_u32).filter(|bits| bits.count_ones() <= 4) {
        itemsets.push(Pattern::itemset(&subset(bits).collect::<Vec<_>>(), 0, 0));
    }
    let rules = itemsets.rules_on(&baskets, 0.1, 2, &Control::new()).unwrap();
    assert!(rules.len() > 300);
    rules
}

/// Runs a script of `tests/peers` on files with these contents, and gives what it prints.
fn run(variable: &str, script: &str, inputs: &[String]) -> String {
    let program = std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set"));
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/peers").join(script));
    for (number, content) in inputs.iter().enumerate() {
        let path = folder.path().join(number.to_string());
        std::fs::write(&path, content).unwrap();
        command.arg(path);
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Titus: set COOCCUR_TITUS_PYTHON to a Python that has it"]
fn titus_agrees_with_our_lookup_on_every_basket() {
    for labels in [AWKWARD, DASHED] {
        let rules = all_rules(labels);
        let lookup = Lookup::new(&rules).unwrap();
        let subset = |bits: u32| (0..7).rev().filter(move |at| bits >> at & 1 == 1);
        let mut baskets: Vec<Vec<&str>> =
            (0..128).map(|bits| subset(bits).map(|at| labels[at]).collect()).collect();
        baskets.extend([vec![labels[1]; 2], vec![labels[1], "unknown"]]);
        let expected = baskets.iter().map(|basket| match lookup.find(basket.iter().copied()) {
            Some(at) => (rules.labels(rules.get(at).rhs), rules.get(at).counts.confidence()),
            None => (Vec::new(), 0.0),
        });
        let inputs = [text(&rules, Format::Pfa), serde_json::to_string(&baskets).unwrap()];
        let answers = run("COOCCUR_TITUS_PYTHON", "score_pfa.py", &inputs);
        let answers: Vec<(Vec<String>, f64)> = serde_json::from_str(&answers).unwrap();
        assert_eq!(answers.len(), baskets.len());
        for ((basket, ours), (items, confidence)) in baskets.iter().zip(expected).zip(&answers) {
            assert_eq!(
                ours,
                (items.iter().map(String::as_str).collect(), *confidence),
                "{basket:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs R with arules and XML: set COOCCUR_RSCRIPT to its Rscript"]
fn arules_reads_the_same_rules_and_measures() {
    for labels in [AWKWARD, DASHED] {
        let rules = all_rules(labels);
        let printed = run("COOCCUR_RSCRIPT", "read_pmml.R", &[text(&rules, Format::Pmml)]);
        assert_eq!(printed.lines().count(), rules.len());
        for (line, rule) in printed.lines().zip(rules.iter()) {
            let cells: Vec<&str> = line.split('|').collect();
            for (cell, side) in cells.iter().zip([rule.lhs, rule.rhs]) {
                let mut theirs: Vec<&str> = cell.split(',').collect();
                theirs.sort_unstable();
                assert_eq!(theirs, rules.labels(side));
            }
            let it = rule.counts;
            let ours =
                [it.support(), it.confidence(), it.lift(), it.leverage(), it.jaccard(), 59.0];
            assert_eq!(cells.len(), 2 + ours.len());
            for (cell, ours) in cells[2..].iter().zip(ours) {
                assert!((cell.parse::<f64>().unwrap() - ours).abs() < 1e-14, "{line}");
            }
        }
    }
}
