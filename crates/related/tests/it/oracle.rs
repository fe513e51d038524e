//! The lists against their definitions, worked out for every pair.

use std::collections::BTreeSet;

use cooccur_related::{Control, Item, RelatedSearch, Transactions};
use cooccur_transactions::{Factor, Facts};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Votes are rounded to nine digits.
const TOLERANCE: f64 = 1e-7;

struct Oracle<'a> {
    /// The customer and the items of each basket of two or more.
    voters: Vec<(usize, &'a [Item])>,
    items: Item,
    across: Option<&'a Factor>,
}

impl<'a> Oracle<'a> {
    fn new(sales: &'a Transactions) -> Self {
        let customers = sales.facts().customers.as_ref();
        let customer = |row| customers.map_or(row, |it| it.codes()[row] as usize);
        let all = sales.rows().iter().enumerate().map(|(row, items)| (customer(row), items));
        let voters = all.filter(|(_, items)| items.len() > 1).collect();
        Self {
            voters,
            items: sales.dictionary().len() as Item,
            across: sales.facts().across.as_ref(),
        }
    }

    fn holding(&self, items: &[Item]) -> Vec<(usize, f64)> {
        let found = self.voters.iter().filter(|it| items.iter().all(|item| it.1.contains(item)));
        found.map(|&(customer, basket)| (customer, basket.len() as f64)).collect()
    }

    fn overall(&self, item: Item) -> f64 {
        let votes: f64 = self.holding(&[item]).iter().map(|(_, size)| 1.0 / size).sum();
        votes / self.voters.len().max(1) as f64
    }

    fn share(&self, item: Item, other: Item) -> f64 {
        let both = self.holding(&[item, other]);
        let customers = BTreeSet::from_iter(both.iter().map(|it| it.0)).len().max(1) as f64;
        let votes: f64 = both.iter().map(|(_, size)| 1.0 / (size - 1.0)).sum();
        (votes * (1.0 - 1.0 / customers) + 10.0 * self.overall(other))
            / (self.holding(&[item]).len() as f64 + 10.0)
    }

    /// The share of `other` beside `item`, without the prior, over its share of all other items.
    fn pull(&self, item: Item, other: Item) -> f64 {
        let (voters, overall) = (self.holding(&[item]).len() as f64, self.overall(other));
        let votes = self.share(item, other) * (voters + 10.0) - 10.0 * overall;
        if votes < TOLERANCE { 0.0 } else { votes / voters / overall * (1.0 - self.overall(item)) }
    }

    /// The score of `other` for a cart, and whether no item of the cart draws it.
    fn score(&self, cart: &[Item], other: Item) -> (f64, bool) {
        let overall = self.overall(other);
        let shares = cart.iter().map(|&item| self.share(item, other));
        let drawing = cart.iter().filter(|&&item| self.pull(item, other) > 1.0);
        let above = drawing.map(|&item| self.share(item, other));
        let score = match cart {
            [_] => shares.map(|it| it - it.min(overall) / 2.0).sum(),
            _ => overall + above.clone().map(|it| it * (it / overall).ln()).sum::<f64>() / 2.0,
        };
        (score, above.count() == 0)
    }

    fn check(&self, cart: &[Item], top: usize, list: &[(Item, f64, bool)]) {
        let category = |item: Item| self.across.and_then(|it| it.get(item as usize));
        let is_like = |a, b| a == b || (category(a).is_some() && category(a) == category(b));
        let is_open = |other| !cart.iter().any(|&item| is_like(item, other));
        let others = (0..self.items).filter(|&other| is_open(other));
        let mut scores = Vec::from_iter(others.map(|other| self.score(cart, other).0));
        scores.sort_by(|a, b| b.total_cmp(a));
        scores.truncate(top);
        assert_eq!(BTreeSet::from_iter(list.iter().map(|it| it.0)).len(), scores.len());
        for (&(item, score, fallback), best) in list.iter().zip(scores) {
            let (own, is_fallback) = self.score(cart, item);
            assert!(is_open(item));
            assert!((score - own).abs() < TOLERANCE && (score - best).abs() < TOLERANCE);
            let is_close = |&own: &Item| (self.pull(own, item) - 1.0).abs() < TOLERANCE;
            assert!(fallback == is_fallback || cart.iter().any(is_close));
        }
    }
}

fn labelled(baskets: &[BTreeSet<u8>]) -> Transactions {
    Transactions::from_labels(baskets.iter().map(|basket| basket.iter().map(u8::to_string)))
}

fn sales() -> impl Strategy<Value = Transactions> {
    (vec(btree_set(0..14u8, 0..6), 0..50), 0..9usize, any::<bool>()).prop_map(
        |(baskets, customers, is_across)| {
            let buyers = (0..baskets.len()).map(|row| Some((row * row % customers).to_string()));
            let customers = (customers > 2).then(|| Factor::from_labels("who", buyers));
            let sales = labelled(&baskets);
            let kinds = (0..sales.dictionary().len())
                .map(|it| [Some("a"), Some("a"), None, Some("b"), Some("c")][it % 5]);
            let across = is_across.then(|| Factor::from_labels("category", kinds));
            sales.with_facts(Facts { customers, across, ..Facts::default() })
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_item_has_its_best_companions(sales in sales(), top in 1..16usize) {
        let search = RelatedSearch::new().top(top).check().unwrap();
        let (found, oracle) = (search.mine(&sales, &Control::new()).unwrap(), Oracle::new(&sales));
        for item in 0..oracle.items {
            let list = found.of(item).iter().map(|it| (it.related, it.score, it.fallback));
            oracle.check(&[item], top, &Vec::from_iter(list));
        }
        for companion in found.all() {
            prop_assert_eq!(companion, &found.of(companion.item)[companion.rank as usize - 1]);
            prop_assert_eq!(companion.count, sales.count(&[companion.item, companion.related]));
        }
    }

    #[test]
    fn each_basket_has_its_best_suggestions(
        sales in sales(),
        carts in vec(btree_set(0..16u8, 0..5), 0..8),
        top in 1..16usize,
    ) {
        let search = RelatedSearch::new().top(top).check().unwrap();
        let found = search.suggest(&sales, &labelled(&carts), &Control::new()).unwrap();
        for (at, cart) in carts.iter().enumerate() {
            let known = cart.iter().filter_map(|it| sales.dictionary().item(&it.to_string()));
            let list = found.of(at).iter().map(|it| (it.item, it.score, it.fallback));
            Oracle::new(&sales).check(&Vec::from_iter(known), top, &Vec::from_iter(list));
            let places = found.of(at).iter().map(|it| (it.basket as usize, it.rank as usize));
            prop_assert!(places.eq((1..=found.of(at).len()).map(|rank| (at, rank))));
        }
    }
}
