//! How many baskets hold two or more of some items by chance.

use cooccur_chance::Chance;
use cooccur_transactions::Item;
use hashbrown::HashMap;

/// The baskets in groups that chance treats alike.
pub(crate) struct Expectation<'a> {
    chance: &'a Chance<'a>,
    /// For each stratum, one basket of each group and the number of its baskets.
    groups: Vec<Vec<(usize, f64)>>,
}

impl<'a> Expectation<'a> {
    pub(crate) fn new(chance: &'a Chance<'a>) -> Self {
        let margins = chance.margins();
        let mut groups = vec![Vec::new(); margins.strata()];
        let (mut places, mut key) = (HashMap::<Vec<u64>, usize>::new(), Vec::new());
        for basket in 0..margins.baskets().len() {
            let stratum = margins.stratum(basket);
            key.clear();
            key.push(stratum as u64);
            key.extend(
                (0..margins.pools()).map(|pool| chance.basket_weight(basket, pool).to_bits()),
            );
            // The contents of a basket that is set aside are given, so it is like no other.
            key.extend(chance.is_set_aside(basket).then_some(basket as u64));
            let own = &mut groups[stratum];
            let place = *places.entry_ref(&key[..]).or_insert_with(|| {
                own.push((basket, 0.0));
                own.len() - 1
            });
            own[place].1 += 1.0;
        }
        Self { chance, groups }
    }

    /// The mean number of baskets with two or more of `items`.
    pub(crate) fn of(&self, items: &[Item]) -> f64 {
        if let &[a, b] = items {
            // A pair has one expected count, whichever job reports it.
            return self.chance.test(&[a], b).expected;
        }
        let mut scratch = Vec::new();
        let groups = self.strata_with_two(items).into_iter().flat_map(|it| &self.groups[it]);
        groups.fold(0.0, |sum, &(basket, alike)| {
            sum + alike * self.in_basket(basket, items, &mut scratch)
        })
    }

    /// The strata in which two or more of `items` occur. Chance brings them together in no other.
    fn strata_with_two(&self, items: &[Item]) -> Vec<usize> {
        let margins = self.chance.margins();
        if margins.strata() == 1 {
            return vec![0];
        }
        let mut visits: Vec<(usize, Item)> = Vec::new();
        for &item in items {
            let holding = margins.baskets().index().of(item);
            visits.extend(holding.iter().map(|basket| (margins.stratum(basket as usize), item)));
        }
        visits.sort_unstable();
        visits.dedup();
        visits.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= 2).map(|it| it[0].0).collect()
    }

    /// Goes through the items, with the chances that none, one or more of them have come so far.
    /// `one` is by the pool of that item, since it has taken one of the basket's places there.
    fn in_basket(&self, basket: usize, items: &[Item], one: &mut Vec<(usize, f64)>) -> f64 {
        let (mut none, mut more) = (1.0, 0.0);
        one.clear();
        for &item in items {
            let pool = self.chance.margins().pool(item);
            for (taken, one) in one.iter_mut() {
                let second =
                    *one * self.chance.probability_beside(basket, item, (*taken == pool).into());
                *one -= second;
                more += second;
            }
            let first = none * self.chance.probability(basket, item);
            none -= first;
            match one.iter_mut().find(|it| it.0 == pool) {
                Some(known) => known.1 += first,
                None => one.push((pool, first)),
            }
        }
        more
    }
}
