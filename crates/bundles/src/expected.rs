//! How often two or more of some items share a basket by chance.

use cooccur_chance::Chance;
use cooccur_transactions::Item;
use hashbrown::HashMap;

/// What chance gives for some items, on average.
#[derive(Clone, Copy, Default)]
pub(crate) struct Expected {
    /// The baskets with two or more of them.
    pub(crate) baskets: f64,
    /// The sum of the counts of their pairs.
    pub(crate) pairs: f64,
}

/// What is known of the items so far that belong to one pool.
struct Earlier {
    pool: usize,
    /// The chance that one of them is in the basket, and no other item so far.
    one: f64,
    /// The mean number of them in the basket.
    mean: f64,
}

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

    pub(crate) fn of(&self, items: &[Item]) -> Expected {
        if let &[a, b] = items {
            // A pair has one expected count, whichever job reports it.
            let expected = self.chance.test(&[a], b).expected;
            return Expected { baskets: expected, pairs: expected };
        }
        let mut scratch = Vec::new();
        let groups = self.strata_with_two(items).into_iter().flat_map(|it| &self.groups[it]);
        groups.fold(Expected::default(), |sum, &(basket, alike)| {
            let Expected { baskets, pairs } = self.in_basket(basket, items, &mut scratch);
            Expected { baskets: sum.baskets + alike * baskets, pairs: sum.pairs + alike * pairs }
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
    /// They go by pools, since an item that has come has taken one of the basket's places in its own.
    fn in_basket(&self, basket: usize, items: &[Item], earlier: &mut Vec<Earlier>) -> Expected {
        let (mut none, mut expected) = (1.0, Expected::default());
        earlier.clear();
        for &item in items {
            let pool = self.chance.margins().pool(item);
            for Earlier { pool: taken, one, mean } in earlier.iter_mut() {
                let beside = self.chance.probability_beside(basket, item, (*taken == pool).into());
                expected.baskets += *one * beside;
                expected.pairs += *mean * beside;
                *one -= *one * beside;
            }
            let mean = self.chance.probability(basket, item);
            let one = none * mean;
            none -= one;
            match earlier.iter_mut().find(|it| it.pool == pool) {
                Some(known) => (known.one, known.mean) = (known.one + one, known.mean + mean),
                None => earlier.push(Earlier { pool, one, mean }),
            }
        }
        expected
    }
}
