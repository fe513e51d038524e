//! The page and the plots, as text and in a browser.

mod browser;
mod page;

use cooccur_patterns::{Counts, Kind, Pattern, Patterns, Schema};
use cooccur_report::Report;
use cooccur_transactions::{Item, Transactions};

/// Rules between two items each, measured on `baskets`.
fn rules(baskets: &Transactions, pairs: impl IntoIterator<Item = [Item; 2]>) -> Patterns {
    let dictionary = baskets.dictionary().clone();
    let mut rules = Patterns::new(Schema::new(Kind::Rules, dictionary));
    for [left, right] in pairs {
        let [both, lhs, rhs] = [&[left, right][..], &[left], &[right]].map(|it| baskets.count(it));
        let counts = Counts { both, lhs, rhs, rows: baskets.len() as u32 };
        rules.push(Pattern { lhs: &[left], rhs: &[right], counts, evidence: None });
    }
    rules
}

fn report<'a>(baskets: &'a Transactions, rules: &'a Patterns) -> Report<'a> {
    Report::new("test", baskets, rules)
}
