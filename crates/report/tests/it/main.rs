//! The page and the plots, as text and in a browser.

mod browser;
mod page;

use cooccur_bundles::Figures;
use cooccur_patterns::{Counts, Evidence, Kind, Pattern, Patterns, Schema};
use cooccur_report::{
    Bundles, ChanceCounts, Comparison, DifferingPair, Notes, OutcomeGroup, OutcomeReport, Report,
    Transactions,
};

/// Rules between two items each, measured on `baskets`.
fn rules<'a>(baskets: &Transactions, pairs: impl IntoIterator<Item = [&'a str; 2]>) -> Patterns {
    let dictionary = baskets.dictionary();
    let mut rules = Patterns::new(Schema::new(Kind::Rules, dictionary.clone()));
    for [left, right] in pairs.into_iter().map(|pair| pair.map(|it| dictionary.item(it).unwrap())) {
        let [both, lhs, rhs] = [&[left, right][..], &[left], &[right]].map(|it| baskets.count(it));
        let counts = Counts { both, lhs, rhs, rows: baskets.len() as u32 };
        rules.push(Pattern { lhs: &[left], rhs: &[right], counts, evidence: None });
    }
    rules
}

/// A page with every part. Item `n` is with crème in `n` baskets, for each `n` up to 120.
fn shop_page() -> String {
    let numbered = Vec::from_iter((1..=120).map(|n| format!("item {n}")));
    let with_cream = numbered.iter().map(|item| [item.as_str(), "Crème"]);
    let mut sales = Vec::from_iter(with_cream.clone().zip(1..));
    let few = [["crisps", "beer"], ["beer", "crisps"], ["peanuts", "beer"], ["ham", "bread"]];
    let few = [&few[..], &[["shampoo", "soap"], ["smoked ham", "bread"]]].concat();
    sales.extend(few.iter().copied().zip([3, 3, 2, 4, 5, 1]));
    sales.extend([(["beer", "soap"], 2), (["crisps", "soap"], 2)]);
    let baskets = Transactions::from_labels(sales.iter().flat_map(|&(pair, n)| vec![pair; n]));
    let dictionary = baskets.dictionary();
    let item = |label| dictionary.item(label).unwrap();

    let mut bundles = Bundles::new(dictionary.clone());
    let figures = Figures { count: 8, expected: 2.0, ..Figures::default() };
    bundles.push(&["beer", "crisps", "peanuts"].map(item), &[8, 6, 2], figures);
    let figures = Figures { count: 5, expected: 5.0, pair_ratio: 2.5, ..Figures::default() };
    bundles.push(&["bread", "ham", "smoked ham"].map(item), &[5, 4, 1], figures);

    let pair = ["beer", "ham"].map(item);
    let schema = Schema { has_evidence: true, ..Schema::new(Kind::Itemsets, dictionary.clone()) };
    let mut apart = Patterns::new(schema);
    let evidence = Some(Evidence { expected: 12.4, ..Evidence::default() });
    apart.push(Pattern { evidence, ..Pattern::itemset(&pair, 0, baskets.len() as u32) });
    let pairs = [DifferingPair {
        items: pair,
        group: "North",
        count: 6,
        ratio: 1234.5,
        rest_ratio: f64::NAN,
        weakest: ("South", 0.5),
    }];

    let (rules, note) = (rules(&baskets, few.into_iter().chain(with_cream)), ["A note.".into()]);
    let report = Report {
        bundles: Some((&bundles).into()),
        bundle_sales: &[20.0, 99.0],
        apart: Some((&apart).into()),
        differences: Some(Comparison { by: "store", pairs: pairs[..].into() }),
        notes: Notes { conditions: &note, warnings: &note, method: &note, reading: &note },
        chance: Some(ChanceCounts { real: 126, shuffled: &[0, 1] }),
        ..Report::new("shop", &baskets, &rules)
    };
    report.to_html()
}

/// The page of two groups, the first of which has this `part`.
fn outcome_page(part: &str) -> String {
    let condition = |parts: &[&str], level| OutcomeGroup {
        parts: parts.iter().copied().map(Into::into).collect(),
        value: Some("renews is y".into()),
        rows: 40,
        level,
        rest_level: 0.3,
    };
    let conditions =
        [condition(&["age is over 55", part], 0.9), condition(&["job is unknown"], 0.6)];
    let (conditions, notes) = (conditions[..].into(), Notes::default());
    OutcomeReport { source: part, target: part, rows: 200, conditions, notes, chance: None }
        .to_html()
}
