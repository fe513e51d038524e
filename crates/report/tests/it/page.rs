use cooccur_report::{ChanceCounts, FitClass, FitPoint, ModelFit, Report};
use cooccur_transactions::Transactions;

use crate::{report, rules};

fn shop() -> Transactions {
    Transactions::from_labels([["tea", "milk"], ["tea", "milk"], ["tea", "rum"], ["jam", "bun"]])
}

#[test]
fn a_million_rules_make_a_small_page_that_says_what_it_holds() {
    let baskets = shop();
    let rules = rules(&baskets, [[0, 1]]).select(&vec![0; 1_000_000]);
    let page = report(&baskets, &rules).to_html();
    assert!(page.contains("the top 5,000 of 1,000,000 rules"));
    assert_eq!(page.matches("<tr").count(), 1 + Report::MOST_RULES);
    assert!(page.len() < 2_000_000, "{} bytes", page.len());
}

#[test]
fn a_page_without_rules_says_why_and_still_shows_the_data() {
    let (baskets, why) = (shop(), ["Too few baskets.".to_owned()]);
    let rules = rules(&baskets, []);
    let page = Report { method: &why, ..report(&baskets, &rules) }.to_html();
    for wanted in ["No rule was found", "Too few baskets.", "Basket sizes", ">tea<"] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(!page.contains("<table"));
}

#[test]
fn the_verdict_follows_what_chance_gave() {
    let baskets = shop();
    let rules = rules(&baskets, [[0, 1]]);
    for (shuffled, verdict) in [
        ([0, 0], "no rule at all"),
        ([1, 3], "2% as many rules, so few"),
        ([40, 60], "50% as many rules, so many"),
        ([100, 300], "at least as many rules"),
    ] {
        let chance = Some(ChanceCounts { real: 100, shuffled: &shuffled });
        assert!(Report { chance, ..report(&baskets, &rules) }.to_html().contains(verdict));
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
        let rules = rules(baskets, [[0, 1], [1, 0]]);
        let page = Report { fit: Some(fit), ..report(baskets, &rules) }.to_html() + &fit.to_svg();
        let markup = page.replace("Number.isNaN", "");
        assert!(!markup.contains("NaN") && !markup.contains("\"inf"));
    }
}
