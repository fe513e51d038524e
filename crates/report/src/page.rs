//! The HTML page.

use std::borrow::Cow;

use askama::Template;
use cooccur_patterns::{Counts, Patterns};
use cooccur_transactions::{Item, Transactions};

use crate::ModelFit;
use crate::network::{self, Group};
use crate::plot::{self, LiftScale};
use crate::rule::Rule;
use crate::text::{self, grouped, percent, printable};

const HIGHLIGHTS: usize = 6;
const TOP_ITEMS: usize = 14;
const ROWS_AT_FIRST: usize = 15;

/// Everything that the page shows. It is presented as given: nothing is mined or sorted here.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// The name of the data, such as its file's.
    pub source: &'a str,
    /// How the data was read and what was dropped, a sentence each.
    pub reading: &'a [String],
    /// The data.
    pub baskets: &'a Transactions,
    /// The rules, best first. The page holds the first [`Report::MOST_RULES`], and says so.
    pub rules: &'a Patterns,
    /// How the rules were found and ordered or why there is none, a sentence each.
    pub method: &'a [String],
    /// What the same search found by chance.
    pub chance: Option<ChanceCounts<'a>>,
    /// The model of item counts, if one fits.
    pub fit: Option<&'a ModelFit>,
    /// What the fit means for the rules, or why there is no fit.
    pub fit_verdict: &'a str,
}

/// The number of results of one search in the real baskets and in shuffled copies.
#[derive(Clone, Copy, Debug)]
pub struct ChanceCounts<'a> {
    /// In the real baskets.
    pub real: u128,
    /// In each copy.
    pub shuffled: &'a [u128],
}

impl<'a> Report<'a> {
    /// The number of rules that a browser searches and sorts without delay.
    pub const MOST_RULES: usize = 5_000;

    /// The page of some rules and their baskets, with no check and no fit.
    pub fn new(source: &'a str, baskets: &'a Transactions, rules: &'a Patterns) -> Self {
        let (reading, method, chance, fit, fit_verdict) = Default::default();
        Self { source, reading, baskets, rules, method, chance, fit, fit_verdict }
    }

    /// One HTML document that needs no network and no other file.
    pub fn to_html(&self) -> String {
        let shown = self.rules.iter().take(Self::MOST_RULES);
        let counts: Vec<Counts> = shown.clone().map(|rule| rule.counts).collect();
        let scale = LiftScale::spanning(&counts);
        let page = Page {
            report: self,
            highlights: self.highlights(),
            groups: network::network(self.rules, Self::MOST_RULES, scale),
            rows: shown.map(|rule| Rule::new(self.rules, rule)).collect(),
            scatter: plot::rule_scatter(&counts, scale),
            sizes: plot::basket_sizes(&self.baskets.size_counts()),
        };
        page.render().expect("rendering into a string cannot fail")
    }

    /// The first rules that share no item, each in its more confident direction.
    fn highlights(&self) -> Vec<Rule> {
        let shown = self.rules.iter().take(Self::MOST_RULES);
        let mut used: Vec<Item> = Vec::new();
        let fresh = shown.clone().filter(|rule| {
            let is_fresh = rule.items().all(|item| !used.contains(&item));
            used.extend(rule.items().filter(|_| is_fresh));
            is_fresh
        });
        let best_direction = fresh.take(HIGHLIGHTS).map(|rule| {
            let mirror = shown.clone().find(|other| (other.lhs, other.rhs) == (rule.rhs, rule.lhs));
            mirror.filter(|mirror| mirror.counts.lhs < rule.counts.lhs).unwrap_or(rule)
        });
        best_direction.map(|rule| Rule::new(self.rules, rule)).collect()
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    report: &'a Report<'a>,
    highlights: Vec<Rule>,
    groups: Vec<Group>,
    rows: Vec<Rule>,
    scatter: String,
    sizes: String,
}

/// One bar of a chart whose labels the browser sets.
struct Bar<'a> {
    label: Cow<'a, str>,
    /// As a share of the longest.
    length: f64,
    value: String,
}

impl Page<'_> {
    fn mean_size(&self) -> String {
        let baskets = self.report.baskets;
        text::two_digits(baskets.incidences() as f64 / baskets.len().max(1) as f64)
    }

    fn top_items(&self) -> Vec<Bar<'_>> {
        let baskets = self.report.baskets;
        let counts = baskets.item_counts();
        let bar = |(label, &count): (_, &u32)| Bar {
            label: printable(label),
            length: f64::from(count) / f64::from(counts[0]),
            value: percent(f64::from(count) / baskets.len() as f64),
        };
        baskets.dictionary().labels().iter().zip(counts).take(TOP_ITEMS).map(bar).collect()
    }
}

impl ChanceCounts<'_> {
    fn mean(&self) -> f64 {
        self.shuffled.iter().map(|&found| found as f64).sum::<f64>()
            / self.shuffled.len().max(1) as f64
    }

    /// The mean as a whole number, which is 0 only if every copy gave none.
    fn typical(&self) -> String {
        match self.mean() {
            mean if mean > 0.0 && mean < 1.0 => "under 1".into(),
            mean => grouped(mean.round() as u128),
        }
    }

    /// The share of the real results that chance would have given too.
    fn share(&self) -> f64 {
        (self.mean() / self.real.max(1) as f64).min(1.0)
    }

    fn bars(&self) -> Vec<Bar<'static>> {
        let most = self.shuffled.iter().fold(self.real.max(1), |most, &found| most.max(found));
        let bar = |label: String, found: u128| Bar {
            label: label.into(),
            length: found as f64 / most as f64,
            value: grouped(found),
        };
        let copies = (1..).zip(self.shuffled);
        let copies = copies.map(|(copy, &found)| bar(format!("Shuffled copy {copy}"), found));
        [bar("Your baskets".into(), self.real)].into_iter().chain(copies).collect()
    }
}
