//! Baskets as one row for each of their items.

use std::borrow::Cow;

use cooccur_transactions::{Factor, Transactions};

use crate::{Cell, Heading, Sheet};

const OWN_COLUMNS: [&str; 2] = ["basket", "item"];

/// The columns `basket` and `item`, and then the baskets' customers and strata, so that the file
/// can be read back under the same chance.
pub(crate) struct Incidences<'a> {
    baskets: &'a Transactions,
    facts: Vec<&'a Factor>,
}

impl<'a> Incidences<'a> {
    pub(crate) fn new(baskets: &'a Transactions) -> Self {
        let mut facts: Vec<&Factor> = Vec::new();
        for fact in baskets.facts().customers.iter().chain(&baskets.facts().strata) {
            let mut names = OWN_COLUMNS.into_iter().chain(facts.iter().map(|it| it.name()));
            if !names.any(|name| name == fact.name()) {
                facts.push(fact);
            }
        }
        Self { baskets, facts }
    }

    /// Whether one basket a line would lose some of its columns.
    pub(crate) fn has_facts(&self) -> bool {
        !self.facts.is_empty()
    }

    pub(crate) fn text(&self, row: usize, column: usize) -> Cow<'a, str> {
        let rows = self.baskets.rows();
        let basket = || rows.bounds().partition_point(|&at| at <= row) - 1;
        match column {
            0 => self.baskets.id(basket()),
            1 => self.baskets.dictionary().label(rows.values()[row]).into(),
            _ => self.facts[column - OWN_COLUMNS.len()].get(basket()).unwrap_or_default().into(),
        }
    }
}

impl Sheet for Incidences<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let names = OWN_COLUMNS.into_iter().chain(self.facts.iter().map(|it| it.name()));
        names.map(|name| Heading { name, value_type: None }).collect()
    }

    fn rows(&self) -> usize {
        self.baskets.incidences()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        Cell::Text(self.text(row, column))
    }
}
