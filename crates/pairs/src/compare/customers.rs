//! How much of a difference rests on few customers.
//!
//! A customer can make a pair look strong on one side by repeating it. They can also make it look
//! weak by repeating one item alone, which raises its expected count. So a customer's residual is
//! their count of the pair, less what they add to the side's mean by way of their baskets of either
//! item and of their purchases in all.

use cooccur_transactions::{Factor, Item};

use super::Comparison;
use super::profile::Cell;

/// The parts of a customer's residual on one side: their count of the pair, their leverage on
/// either item's count, and their share of all purchases.
const PARTS: usize = 4;
const PURCHASES: usize = 3;

/// The sums over all customers of the products of their parts on the two sides, from which the
/// variance under any exposure follows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Products([[f64; 2 * PARTS]; 2 * PARTS]);

/// What to multiply a side's parts by.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    pub(super) count: f64,
    /// For the baskets of either item, and for all purchases.
    pub(super) shares: [f64; 3],
}

impl Products {
    /// The sum of the squares of the customers' residuals, which have these `weights` on either side.
    pub(super) fn variance(&self, weights: [Weights; 2]) -> f64 {
        let weights = weights.map(|Weights { count, shares: [a, b, all] }| [count, a, b, all]);
        let weights = weights.as_flattened();
        let weighed = |row: &[f64]| row.iter().zip(weights).map(|(sum, it)| sum * it).sum::<f64>();
        self.0.iter().zip(weights).map(|(row, weight)| weight * weighed(row)).sum()
    }

    fn add(&mut self, parts: [[f64; PARTS]; 2]) {
        let parts = parts.as_flattened();
        for (row, first) in self.0.iter_mut().zip(parts) {
            row.iter_mut().zip(parts).for_each(|(sum, second)| *sum += first * second);
        }
    }
}

/// How many items each customer bought in each group.
pub(super) struct Purchases<'a> {
    customers: &'a Factor,
    /// Each a customer, a group and their purchases there, ascending.
    by_customer: Vec<(u32, u32, f64)>,
    /// For each customer, where theirs start; and the end of all.
    starts: Vec<usize>,
    by_group: Vec<f64>,
    /// For each two groups, the sum over the customers of the product of their purchases there.
    products: Vec<f64>,
}

impl<'a> Purchases<'a> {
    pub(super) fn new(all: &Comparison, customers: &'a Factor) -> Self {
        let chance = all.holders.chance;
        let counts = |basket: &usize| {
            all.of_basket[*basket] != Factor::MISSING && !chance.is_set_aside(*basket)
        };
        let rows = chance.margins().baskets().rows();
        let visit = |at: usize| (customers.codes()[at], all.of_basket[at], rows[at].len() as f64);
        let mut by_customer = Vec::from_iter((0..rows.len()).filter(counts).map(visit));
        by_customer.sort_unstable_by_key(|it| (it.0, it.1));
        by_customer.dedup_by(|next, kept| {
            let is_same = (next.0, next.1) == (kept.0, kept.1);
            kept.2 += if is_same { next.2 } else { 0.0 };
            is_same
        });

        let (mut by_group, mut products) = (vec![0.0; all.groups], vec![0.0; all.groups.pow(2)]);
        for own in by_customer.chunk_by(|a, b| a.0 == b.0) {
            for &(_, group, purchases) in own {
                by_group[group as usize] += purchases;
                let row = &mut products[group as usize * all.groups..];
                own.iter().for_each(|other| row[other.1 as usize] += purchases * other.2);
            }
        }
        let start = |customer| by_customer.partition_point(|it| it.0 < customer);
        let starts = (0..=customers.labels().len() as u32).map(start).collect();
        Self { customers, by_customer, starts, by_group, products }
    }
}

/// One thread's memory for the customers of one pair after another.
pub(super) struct Buyers<'a> {
    all: &'a Comparison<'a>,
    purchases: &'a Purchases<'a>,
    /// For each group, its side if it has one.
    side_of: Vec<Option<usize>>,
    /// For each customer and side, their baskets of the pair and of either item. All zero between
    /// two pairs.
    baskets: Vec<[[u32; 3]; 2]>,
    buyers: Vec<usize>,
}

impl<'a> Buyers<'a> {
    pub(super) fn new(all: &'a Comparison<'a>, purchases: &'a Purchases<'a>) -> Self {
        let baskets = vec![Default::default(); purchases.customers.labels().len()];
        Self { all, purchases, side_of: vec![None; all.groups], baskets, buyers: Vec::new() }
    }

    /// The products of the pair of `items`, which has these `shared` baskets and these `sides`; and
    /// the number of its customers on the first side.
    pub(super) fn of(
        &mut self,
        items: [Item; 2],
        shared: &[u32],
        sides: [&[Cell]; 2],
    ) -> (Products, u32) {
        self.side_of.fill(None);
        for (side, cells) in sides.into_iter().enumerate() {
            cells.iter().for_each(|cell| self.side_of[cell.group as usize] = Some(side));
        }
        let all = self.all;
        self.count(0, shared.iter().copied());
        let of_items = [1, 2].map(|part| self.count(part, all.baskets_of(items[part - 1])));
        let Purchases { by_customer, starts, by_group, products: among_groups, .. } =
            self.purchases;
        let totals =
            sides.map(|it| it.iter().map(|cell| by_group[cell.group as usize]).sum::<f64>());

        let (mut products, mut behind) = (Products::default(), 0);
        for customer in self.buyers.drain(..) {
            let own = std::mem::take(&mut self.baskets[customer]);
            let mut parts = [0, 1].map(|side| {
                // Against the others' baskets, as the jackknife has it: with one customer's share
                // near 1, the side says next to nothing.
                let leverage = |item: usize| {
                    let own = own[side][1 + item];
                    f64::from(own) / f64::from((of_items[item][side] - own).max(1))
                };
                [own[side][0].into(), leverage(0), leverage(1), 0.0]
            });
            for &(_, group, purchases) in &by_customer[starts[customer]..starts[customer + 1]] {
                if let Some(side) = self.side_of[group as usize] {
                    parts[side][PURCHASES] += purchases / totals[side];
                }
            }
            products.add(parts);
            behind += u32::from(own[0][0] > 0);
        }

        // Those who bought neither item have purchases too.
        for [first, second] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            let row = |cell: &Cell| {
                let row = &among_groups[cell.group as usize * all.groups..];
                sides[second].iter().map(|other| row[other.group as usize]).sum::<f64>()
            };
            products.0[first * PARTS + PURCHASES][second * PARTS + PURCHASES] =
                sides[first].iter().map(row).sum::<f64>() / (totals[first] * totals[second]);
        }
        (products, behind)
    }

    /// Adds `baskets` to one `part` of their customers' counts, and returns their number by side.
    fn count(&mut self, part: usize, baskets: impl Iterator<Item = u32>) -> [u32; 2] {
        let mut totals = [0; 2];
        for basket in baskets.map(|it| it as usize) {
            let Some(side) = self.side_of[self.all.of_basket[basket] as usize] else { continue };
            let customer = self.purchases.customers.codes()[basket] as usize;
            let own = &mut self.baskets[customer];
            self.buyers.extend((*own == [[0; 3]; 2]).then_some(customer));
            own[side][part] += 1;
            totals[side] += 1;
        }
        totals
    }
}
