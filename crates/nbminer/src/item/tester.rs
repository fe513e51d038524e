//! What the tests of pairs and of longer sets have in common.

use cooccur_chance::{Beside, Null};
use cooccur_transactions::Item;

use super::{Tests, misfit};
use crate::judge::{Selection, Verdict};
use crate::store::Narrower;
use crate::tally::Tally;

/// One thread's memory for the tests beside an itemset.
pub(super) struct Tester<'a> {
    tests: &'a Tests<'a>,
    beside: Beside<'a>,
    narrower: Narrower<'a>,
    shared: Vec<u32>,
}

/// The rows of the itemset that is being tested.
pub(super) struct Holders<'t, 'a> {
    pub(super) tests: &'a Tests<'a>,
    itemset: &'t [Item],
    evidence: &'t [u32],
    aside: &'t [u32],
    narrower: &'t mut Narrower<'a>,
    shared: &'t mut Vec<u32>,
}

impl<'a> Tester<'a> {
    pub(super) fn new(tests: &'a Tests<'a>) -> Self {
        Self {
            tests,
            beside: tests.chance.beside(),
            narrower: Narrower::new(tests.store),
            shared: Vec::new(),
        }
    }

    /// Turns to `itemset`, and counts the other items in those of its `rows` that are evidence.
    pub(super) fn turn_to<'t>(
        &'t mut self,
        itemset: &'t [Item],
        rows: &'t [u32],
        tally: &mut Tally<'_>,
    ) -> (&'t mut Beside<'a>, Holders<'t, 'a>) {
        let Self { tests, beside, narrower, shared } = self;
        let (evidence, aside) = tests.store.split_aside(rows);
        tally.count(itemset, evidence);
        tests.turn(beside, itemset, evidence);
        (beside, Holders { tests, itemset, evidence, aside, narrower, shared })
    }
}

impl Holders<'_, '_> {
    /// See [`misfit::p_value`].
    pub(super) fn p_value_by_shares(&mut self, item: Item, count: u32) -> f64 {
        self.tests.store.rows_of(item, self.shared);
        misfit::p_value(self.tests.store, self.evidence, self.shared, count)
    }

    /// Selects an item that has this `p_value` in baskets, if that is within the `limit` in
    /// customers too. The baskets that are set aside then add to its count, as chance expects.
    pub(super) fn confirm(
        &mut self,
        null: &Null<'_>,
        (item, count): (Item, u32),
        mut p_value: f64,
        limit: f64,
    ) -> Option<Selection> {
        let Tests { chance, store, min_customers, .. } = *self.tests;
        let aside = self.aside.iter().copied().filter(|&row| store.holds(row as usize, item));
        let certain = aside.clone().count() as u32;
        let mut customers = 0;
        if let Some(min_customers) = min_customers.filter(|_| p_value <= limit) {
            let margins = chance.margins();
            self.narrower.narrow(self.itemset, self.evidence, item, self.shared);
            let positions = &mut *self.shared;
            positions.iter_mut().for_each(|row| *row = store.position(*row));
            customers = margins.customers_among(positions).filter(|&it| it >= min_customers)?;
            p_value = p_value.max(null.p_value_by_customers(positions, limit));
            if certain > 0 {
                positions.extend(aside.map(|row| store.position(row)));
                customers = margins.customers_among(positions)?;
            }
        }
        let verdict = Verdict { error: p_value, expected: null.expected() + f64::from(certain) };
        (p_value <= limit).then_some(Selection { item, count: count + certain, customers, verdict })
    }
}
