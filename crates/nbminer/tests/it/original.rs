//! Against the results of the R package arulesNBMiner.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use cooccur_input::{self as read, ReadOptions, Source};
use cooccur_nbminer::{Baseline, NbSearch};
use cooccur_nbmodel::{NbFit, Scale, Trim};
use cooccur_patterns::Control;
use sha2::{Digest, Sha256};

fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED is set")).join(path)
}

/// Runs one row of the table of cases, and gives each result's line with its precision, sorted.
fn run(case: &[&str]) -> Vec<(String, f64)> {
    let &[data, scale, trim, pi, theta, max_len, target, ..] = case else { panic!("{case:?}") };
    let places = [format!("planted/{data}.csv"), format!("baskets/{data}.csv.gz")];
    let path = places.map(|place| shared("data").join(place)).into_iter().find(|it| it.exists());
    let path = path.unwrap_or_else(|| shared(&format!("data/baskets/{data}.dat.gz")));
    let control = Control::new();
    let loaded = read::baskets(&Source::new(path), &ReadOptions::default(), &control).unwrap();
    let baskets = loaded.transactions;

    let fit = NbFit::new().trim(Trim::Share(trim.parse().unwrap())).check().unwrap();
    let model = fit.fit(baskets.item_counts()).unwrap().model;
    let scale = if scale == "arules" { Scale::Arules } else { Scale::Paper };
    let search = NbSearch::new()
        .baseline(Baseline::Pooled(model.pooled(scale)))
        .precision(pi.parse().unwrap())
        .theta(theta.parse().unwrap())
        .max_len(max_len.parse().unwrap());
    let search = if target == "rules" { search.rules() } else { search };
    let patterns = search.check().unwrap().mine(&baskets, &control).unwrap().patterns;

    let mut lines: Vec<(String, f64)> = (patterns.iter())
        .map(|pattern| {
            let sides = [pattern.lhs, pattern.rhs].map(|side| patterns.labels(side).join(","));
            (sides.join("\t").trim_end().to_owned(), pattern.evidence.unwrap().precision)
        })
        .collect();
    lines.sort_by(|a, b| a.0.cmp(&b.0));
    lines
}

#[test]
#[ignore = "needs the shared material"]
fn every_case_has_the_same_results() {
    let cases = fs::read_to_string(shared("reference/nb/cases.tsv")).unwrap();
    assert_eq!(cases.lines().count(), 1 + 16);
    for line in cases.lines().skip(1) {
        let case: Vec<&str> = line.split('\t').collect();
        let results = run(&case);
        let text: String = results.iter().flat_map(|(line, _)| [line, "\n"]).collect();
        let digest: String =
            Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!([results.len().to_string(), digest], case[11..], "{line}");
    }
}

#[test]
#[ignore = "needs the shared material"]
fn rules_have_the_same_precisions() {
    let theirs = fs::read_to_string(shared("reference/nb/agrawal-arules-rules.tsv")).unwrap();
    let theirs: HashMap<&str, &str> =
        theirs.lines().filter_map(|it| it.rsplit_once('\t')).collect();
    let ours = run(&["agrawal", "arules", "0", "0.99", "0.5", "5", "rules"]);
    assert_eq!(ours.len(), theirs.len());
    for (rule, precision) in ours {
        let original: f64 = theirs[&*rule].parse().unwrap();
        assert!((precision - original).abs() < 1e-8, "{rule}: {precision} against {original}");
    }
}
