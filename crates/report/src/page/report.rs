//! The page about a set of baskets.

use cooccur_bundles::Bundles;
use cooccur_message::{grouped, two_digits};
use cooccur_patterns::{Column, Patterns};
use cooccur_transactions::Transactions;

use super::about::{About, ChanceCounts, Notes};
use super::cell::Format;
use super::pairs::Comparison;
use super::words::{Words, clipped};
use super::{Kept, Page, Room, bundles, pairs, products, rules};
use crate::ModelFit;

/// Everything that the page about some baskets shows. Nothing is mined or sorted here, and all
/// results must have the dictionary of the baskets.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// The name of the data, such as its file's.
    pub source: &'a str,
    /// The data.
    pub baskets: &'a Transactions,
    /// Whether the baskets are the rows of a table. The page then speaks of rows and values.
    pub is_of_table: bool,
    /// The bundles, if they were sought.
    pub bundles: Option<Kept<'a, Bundles>>,
    /// The money that each bundle's items fetch in its baskets. It is empty if that is unknown.
    pub bundle_sales: &'a [f64],
    /// The rules.
    pub rules: Kept<'a, Patterns>,
    /// Columns of the rules to show beside the usual ones.
    pub rule_columns: &'a [Column],
    /// The pairs that keep apart, if they were sought.
    pub apart: Option<Kept<'a, Patterns>>,
    /// The pairs that differ between groups of baskets, if they were sought.
    pub differences: Option<Comparison<'a>>,
    /// What the page says in words.
    pub notes: Notes<'a>,
    /// How many rules the same search found by chance.
    pub chance: Option<ChanceCounts<'a>>,
    /// The model of item counts, if the rules rely on one.
    pub fit: Option<&'a ModelFit>,
}

impl<'a> Report<'a> {
    /// The page of some rules and their baskets, and nothing else.
    pub fn new(source: &'a str, baskets: &'a Transactions, rules: &'a Patterns) -> Self {
        Self {
            source,
            baskets,
            is_of_table: false,
            bundles: None,
            bundle_sales: &[],
            rules: rules.into(),
            rule_columns: &[],
            apart: None,
            differences: None,
            notes: Notes::default(),
            chance: None,
            fit: None,
        }
    }

    /// One HTML document of at most [`MOST_BYTES`](crate::MOST_BYTES), which needs no network and
    /// no other file.
    pub fn to_html(&self) -> String {
        let (words, mut room) = (self.words(), Room::new(self.baskets.dictionary()));
        let bundles = self.bundles.map(|bundles| bundles::list(self, bundles, &mut room));
        let rules = rules::list(self, &mut room);
        // Without customers, few data have such pairs, and their absence says nothing.
        let apart =
            self.apart.filter(|it| !it.results.is_empty() || self.has_returning_customers());
        let apart = apart.map(|apart| pairs::apart(self, apart, &mut room));
        let differences = self.differences.map(|found| pairs::differences(self, found, &mut room));
        let products = products::list(self, &mut room);

        let mut lists = Vec::from_iter(bundles);
        lists.extend([Some(products), Some(rules), apart, differences].into_iter().flatten());
        // The page opens with the first list, which is to be one of findings.
        if self.bundles.is_none_or(|bundles| bundles.results.is_empty()) {
            let rules = lists.iter().position(|list| list.id == "rules").expect("it was added");
            lists[..=rules].rotate_right(1);
        }
        let page = Page {
            title: words.say("What is bought together"),
            source: clipped(self.source, 200),
            tiles: self.tiles(),
            lists,
            companions: Some(rules::companions(self)),
            about: About::of_baskets(self, &room),
            room,
            words,
        };
        page.to_html()
    }

    pub(super) fn words(&self) -> Words {
        if self.is_of_table { Words::Table } else { Words::Shop }
    }

    pub(super) fn has_returning_customers(&self) -> bool {
        let customers = self.baskets.facts().customers.as_ref();
        customers.is_some_and(|it| it.labels().len() < self.baskets.len())
    }

    fn tiles(&self) -> Vec<(String, String)> {
        let (baskets, facts) = (self.baskets, self.baskets.facts());
        let mean_size = baskets.incidences() as f64 / baskets.len().max(1) as f64;
        // The value of a column, such as a category, repeats the money of the products.
        let is_product =
            |item: u32| facts.columns.as_ref().is_none_or(|it| it.get(item as usize).is_none());
        let sales = facts.values.as_ref().map(|values| {
            let lines = baskets.rows().values().iter().zip(values);
            Format::Whole.show(lines.filter(|line| is_product(*line.0)).map(|line| line.1).sum())
        });
        let (customers, strangers) = facts.customers_and_strangers().unzip();
        let tiles = [
            (Some(grouped(baskets.len())), "baskets"),
            (customers.map(grouped), "customers"),
            (strangers.filter(|&it| it > 0).map(grouped), "baskets without a customer"),
            (Some(grouped(baskets.dictionary().len())), "products"),
            (Some(two_digits(mean_size)), "in an average basket"),
            (sales, "in sales"),
        ];
        let known = |(figure, noun): (Option<_>, _)| Some((figure?, self.words().say(noun)));
        tiles.into_iter().filter_map(known).collect()
    }
}
