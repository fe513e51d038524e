use cooccur_patterns::{Counts, Pattern};
use cooccur_report::{
    Bundles, ChanceCounts, Comparison, DifferingPair, FitClass, FitPoint, Kept, MOST_BYTES,
    ModelFit, Notes, OutcomeGroup, OutcomeReport, Report,
};
use cooccur_transactions::Transactions;

use crate::rules;

fn shop() -> Transactions {
    Transactions::from_labels([["tea", "milk"], ["tea", "milk"], ["tea", "rum"], ["jam", "bun"]])
}

#[test]
fn a_million_rules_make_a_small_page_that_says_what_it_holds() {
    let baskets = shop();
    let rules = rules(&baskets, [["tea", "milk"]]).select(&vec![0; 1_000_000]);
    let kept = Kept { found: Some(2_000_000), ..Kept::from(&rules) };
    let page = Report { rules: kept, ..Report::new("", &baskets, &rules) }.to_html();
    assert!(page.contains("limited to the first 1,000,000 of 2,000,000 rules"));
    assert!(page.contains("of 1,000,000 rules: the first 5,000, and the best of each product"));
    assert!(page.len() < MOST_BYTES, "{} bytes", page.len());
}

#[test]
fn no_number_of_findings_and_no_length_of_text_makes_a_page_too_large() {
    for (items, filler) in [(150_000, String::new()), (9_000, "<".repeat(700))] {
        let labels = Vec::from_iter((0..items).map(|item| format!("{filler}{item}")));
        let baskets = Transactions::from_labels(labels.chunks(2));
        let pairs = Vec::from_iter((0..items).step_by(2).map(|item| [item, item + 1]));
        let (mut rules, mut bundles) =
            (rules(&baskets, []), Bundles::new(baskets.dictionary().clone()));
        let counts = Counts { both: 1, lhs: 1, rhs: 1, rows: items };
        for pair in &pairs {
            rules.push(Pattern { lhs: &pair[..1], rhs: &pair[1..], counts, evidence: None });
            bundles.push(pair, &[1, 1], Default::default());
        }
        let long = vec!["\"".repeat(100_000); 50];
        let notes = Notes { conditions: &long, warnings: &long, method: &long, reading: &long };
        let differing = |&items| DifferingPair {
            items,
            group: &long[0][..99],
            count: 1,
            ratio: 2.0,
            rest_ratio: 1.0,
            weakest: ("South", 0.5),
        };
        let differences = Vec::from_iter(pairs.iter().rev().map(differing));
        let report = Report {
            bundles: Some((&bundles).into()),
            differences: Some(Comparison { by: &long[0], pairs: differences[..].into() }),
            chance: Some(ChanceCounts { real: 1, shuffled: &[1; 100_000] }),
            notes,
            ..Report::new(&long[0], &baskets, &rules)
        };
        let page = report.to_html();
        assert!(page.len() < MOST_BYTES, "{} bytes", page.len());
        assert_eq!(page.matches("To stay small, this page holds").count(), 4);

        let group = |parts: &[String]| OutcomeGroup {
            parts: parts.into(),
            value: None,
            rows: 1,
            level: 1e300,
            rest_level: -1.0,
        };
        let groups = Vec::from_iter(labels.chunks(3).map(group));
        let (target, conditions) = (long[0].as_str(), groups[..].into());
        let page =
            OutcomeReport { source: target, target, rows: 9, conditions, notes, chance: None };
        assert!(page.to_html().len() < MOST_BYTES);
    }
}

#[test]
fn a_page_without_rules_says_why_and_still_shows_the_data() {
    let (baskets, why) = (shop(), ["Too few baskets.".to_owned()]);
    let none = rules(&baskets, []);
    let report = Report {
        rules: Kept { why_none: &why, ..Kept::from(&none) },
        ..Report::new("", &baskets, &none)
    };
    for wanted in ["No rule was found.", "Too few baskets.", "products in a basket", ">tea<"] {
        assert!(report.to_html().contains(wanted), "{wanted}");
    }
    let notes = Notes { conditions: &why, ..Notes::default() };
    assert!(
        Report { notes, ..report }.to_html().contains("No rule was found under the conditions")
    );
}

#[test]
fn the_page_of_a_table_speaks_of_rows_and_leaves_labels_alone() {
    let baskets = Transactions::from_labels([["product=basket", "age=old"]]);
    let rules = rules(&baskets, [["product=basket", "age=old"]]);
    let page = Report { is_of_table: true, ..Report::new("", &baskets, &rules) }.to_html();
    assert!(page.contains("Rows with") && page.contains(">product=basket<"));
    assert!(!page.contains("Baskets"));
}

#[test]
fn the_verdict_follows_what_chance_gave() {
    let baskets = shop();
    let rules = rules(&baskets, [["tea", "milk"]]);
    // A doubt also stands at the top of the page.
    for (shuffled, verdict, times) in [
        ([0, 0], "no rule at all", 1),
        ([1, 3], "2% as many rules, so few", 1),
        ([40, 60], "50% as many rules, so many", 2),
        ([100, 300], "at least as many rules", 2),
    ] {
        let chance = Some(ChanceCounts { real: 100, shuffled: &shuffled });
        let page = Report { chance, ..Report::new("", &baskets, &rules) }.to_html();
        assert_eq!(page.matches(verdict).count(), times, "{verdict}");
    }
}

#[test]
fn degenerate_data_draws_no_undefined_coordinate() {
    let point = FitPoint { count: 1, observed: 1.0, model: 0.5 };
    let class = FitClass { from: 1, observed: 0, expected: 0.0 };
    let fits = [ModelFit::default(), ModelFit { points: vec![point], classes: vec![class] }];
    let one_basket = Transactions::from_labels([["tea", "milk"]]);
    let never_together = Transactions::from_labels([vec!["tea"], vec!["milk"], vec![]]);
    for (baskets, fit) in [one_basket, never_together].iter().zip(&fits) {
        let rules = rules(baskets, [["tea", "milk"], ["milk", "tea"]]);
        let page = Report { fit: Some(fit), ..Report::new("", baskets, &rules) }.to_html();
        let markup = page + &fit.to_svg();
        assert!(!markup.contains("NaN") && !markup.contains("\"inf"));
    }
}
