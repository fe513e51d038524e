//! The whole test of a pair, with its customers.

use cooccur_chance::Beside;
use cooccur_transactions::{Factor, Item};

use super::customers::{Buyers, Purchases};
use super::differences::Record;
use super::profile::{Cell, Profile};
use super::sides::Standard;
use super::{Comparison, GroupFigures};
use crate::stages::Candidate;

/// What the test leaves of a pair.
pub(super) struct Tested {
    pub(super) merit: f64,
    /// Its precision is not known yet.
    pub(super) record: Record,
}

/// One thread's memory for the candidates of one item after another.
pub(super) struct Tester<'a> {
    all: &'a Comparison<'a>,
    /// If customers are to count, with the fewest of them on the stronger side.
    customers: Option<(Buyers<'a>, u32)>,
    beside: Beside<'a>,
    profile: Profile<'a>,
    /// For each basket, whether it holds the first item. All false between two items.
    holds_first: Vec<bool>,
    /// The baskets of the pair, and their number in each group.
    shared: Vec<u32>,
    counts: Vec<u32>,
}

impl<'a> Tester<'a> {
    pub(super) fn new(all: &'a Comparison<'a>) -> Self {
        Self {
            all,
            customers: None,
            beside: all.holders.chance.beside(),
            profile: all.profile(),
            holds_first: vec![false; all.of_basket.len()],
            shared: Vec::new(),
            counts: vec![0; all.groups],
        }
    }

    /// The same test, but with the evidence counted in customers.
    pub(super) fn by_customers(self, purchases: &'a Purchases<'a>, min_customers: u32) -> Self {
        Self { customers: Some((Buyers::new(self.all, purchases), min_customers)), ..self }
    }

    /// Tests some candidates with the same first item, and gives those that have any merit.
    pub(super) fn run<T>(&mut self, alike: &[Candidate<T>]) -> Vec<Candidate<Tested>> {
        let (all, first) = (self.all, alike[0].items[0]);
        self.beside.turn_to(&[first], all.baskets_of(first));
        all.baskets_of(first).for_each(|basket| self.holds_first[basket as usize] = true);
        let left = alike.iter().filter_map(|candidate| self.test(candidate)).collect();
        all.baskets_of(first).for_each(|basket| self.holds_first[basket as usize] = false);
        left
    }

    fn test<T>(&mut self, pair: &Candidate<T>) -> Option<Candidate<Tested>> {
        let (all, &Candidate { items, is_promising, .. }) = (self.all, pair);
        self.shared.clear();
        self.shared.extend(all.holders.of(items[1]).filter(|&it| self.holds_first[it as usize]));
        self.counts.fill(0);
        self.shared.iter().for_each(|&it| self.counts[all.of_basket[it as usize] as usize] += 1);
        self.profile.turn_to(self.beside.overlaps(items[1]), &self.counts);

        let mut cut = self.profile.best_cut(&Standard::FULL)?;
        if let Some((buyers, min_customers)) = &mut self.customers {
            let (products, behind) =
                buyers.of(items, &self.shared, self.profile.cells.split_at(cut.strong).into());
            let standard = Standard { customers: Some(&products), ..Standard::FULL };
            cut = cut.judged(&standard).filter(|_| behind >= *min_customers)?;
        }
        let figures = Tested { merit: cut.merit(), record: self.record(items) };
        Some(Candidate { items, is_promising, p_value: cut.p_value(), figures })
    }

    /// The figures of the pair that was tested last, with the baskets that are set aside.
    fn record(&mut self, items: [Item; 2]) -> Record {
        let Comparison { holders, of_basket, .. } = self.all;
        let figures = |&Cell { group, side, .. }: &Cell| {
            (group, GroupFigures { count: side.count as u32, expected: side.expected })
        };
        let mut groups = Vec::from_iter(self.profile.cells.iter().map(figures));
        for basket in holders.certain(items) {
            let group = of_basket[basket as usize];
            if group == Factor::MISSING {
                continue;
            }
            let place = groups.iter().position(|it| it.0 == group).unwrap_or_else(|| {
                groups.insert(1, (group, GroupFigures::default()));
                1
            });
            groups[place].1.count += 1;
            groups[place].1.expected += 1.0;
            self.shared.push(basket);
        }
        self.shared.retain(|&basket| of_basket[basket as usize] == groups[0].0);
        let customers = holders.chance.margins().customers_among(&self.shared);
        Record { items, groups, customers, precision: f64::NAN }
    }
}
