//! What the baskets say of the items beside an item.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Factor, Item, Rows, Transactions};
use rayon::prelude::*;

use crate::Companion;
use crate::best::Best;
use crate::lists::Lists;
use crate::tally::Tally;

/// A basket of more items has no vote. It says next to nothing of any one pair, and its pairs would
/// take most of the time.
pub const LARGEST_BASKET: usize = 1000;
/// Beside its own baskets, each item is taken to have so many that follow the overall shares.
const PRIOR_BASKETS: f64 = 10.0;
/// One vote. Votes are whole numbers, so that their sums do not depend on the baskets' order.
const VOTE: u64 = 1 << 31;

/// What is known of an item beside another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meetings {
    votes: u64,
    pub baskets: u32,
    customers: u32,
    last_customer: u32,
}

impl Meetings {
    /// The votes without those of one average customer, since any two items can meet once.
    fn repeated_votes(self) -> f64 {
        let customers = f64::from(self.customers.max(1));
        self.votes as f64 / VOTE as f64 * (customers - 1.0) / customers
    }
}

/// Baskets, ready to be asked about any item.
pub(crate) struct Sales<'a> {
    pub baskets: &'a Transactions,
    pub top: usize,
    by_item: Rows,
    /// For each item, the chance that it is the one drawn from a random voting basket.
    pub overall: Vec<f64>,
    /// For each item, its category, if a list is to leave out the categories of what it is for.
    categories: Option<&'a [u32]>,
    /// The items by that chance, without those that are too far behind in their category.
    pub best_sellers: Vec<Item>,
}

fn has_vote(basket: &[Item]) -> bool {
    (2..=LARGEST_BASKET).contains(&basket.len())
}

impl<'a> Sales<'a> {
    /// For lists of `top` items.
    pub(crate) fn new(baskets: &'a Transactions, top: usize) -> Self {
        let (items, across) = (baskets.dictionary().len(), baskets.facts().across.as_ref());
        let shares = || {
            let (mut votes, mut voters) = (vec![0; items], 0);
            for basket in baskets.rows().iter().filter(|basket| has_vote(basket)) {
                let vote = VOTE / basket.len() as u64;
                basket.iter().for_each(|&item| votes[item as usize] += vote);
                voters += 1;
            }
            let all = (VOTE * voters.max(1)) as f64;
            let overall = Vec::from_iter(votes.iter().map(|&votes| votes as f64 / all));
            let mut best_sellers = Vec::from_iter(0..items as Item);
            best_sellers.par_sort_by_key(|&item| std::cmp::Reverse(votes[item as usize]));
            if let Some(across) = across {
                // Else each list for a huge category would have to pass over all of it.
                let mut places = vec![0; across.labels().len()];
                best_sellers.retain(|&item| {
                    places.get_mut(across.codes()[item as usize] as usize).is_none_or(|place| {
                        *place += 1;
                        *place <= top
                    })
                });
            }
            (overall, best_sellers)
        };
        let (by_item, (overall, best_sellers)) =
            rayon::join(|| baskets.rows().transpose(items), shares);
        Self { baskets, top, by_item, overall, categories: across.map(Factor::codes), best_sellers }
    }

    pub(crate) fn items(&self) -> usize {
        self.overall.len()
    }

    /// The category whose items are not listed for `item`, if there is one.
    pub(crate) fn category(&self, item: Item) -> Option<u32> {
        self.categories.map(|codes| codes[item as usize]).filter(|&code| code != Factor::MISSING)
    }

    fn may_pair(&self, item: Item, other: Item) -> bool {
        item != other && self.category(item).is_none_or(|own| self.category(other) != Some(own))
    }

    /// The best companions of each item that is `wanted`, and none of the others.
    pub(crate) fn companions(
        &self,
        wanted: impl Fn(usize) -> bool + Send + Sync,
        control: &Control,
    ) -> Result<Lists<Companion>, Stopped> {
        let scratch = || (Beside::new(self), Best::new(self.top));
        Lists::make("ranking companions", self.items(), control, scratch, |item, it, list| {
            let (beside, best) = it;
            if !wanted(item) {
                return;
            }
            let item = item as Item;
            beside.look_at(item);
            beside.repeated().for_each(|other| best.offer(other, beside.score(other)));
            // The rest have only their part of the prior, in which the best-sellers lead.
            let leaders = self.best_sellers.iter().filter(|&&other| self.may_pair(item, other));
            for &other in leaders.take(self.top).filter(|&&other| !beside.is_repeated(other)) {
                best.offer(other, beside.score(other));
            }
            list.extend((1..).zip(best.drain()).map(|(rank, it)| Companion {
                item,
                rank,
                related: it.item,
                score: it.score,
                count: beside.met.get(it.item).baskets,
                fallback: !beside.is_drawn(it.item),
            }));
        })
    }
}

/// The other items in the baskets of one item. Its memory follows the items, and serves for each.
pub(crate) struct Beside<'a> {
    sales: &'a Sales<'a>,
    item: Item,
    /// The customer and the position of each basket that votes.
    voters: Vec<(u32, u32)>,
    met: Tally<Meetings>,
}

impl<'a> Beside<'a> {
    pub(crate) fn new(sales: &'a Sales<'a>) -> Self {
        Self { sales, item: 0, voters: Vec::new(), met: Tally::new(sales.items()) }
    }

    /// Counts the baskets of `item`. Each divides one vote among its other items.
    pub(crate) fn look_at(&mut self, item: Item) {
        let Sales { baskets, by_item, .. } = self.sales;
        let (rows, customers) = (baskets.rows(), baskets.facts().customers.as_ref());
        let voter = |&row: &u32| (customers.map_or(row, |it| it.codes()[row as usize]), row);
        let voting = by_item[item as usize].iter().filter(|&&row| has_vote(&rows[row as usize]));
        self.item = item;
        self.voters.clear();
        self.voters.extend(voting.map(voter));
        self.voters.sort_unstable();

        self.met.clear();
        for &(customer, row) in &self.voters {
            let basket = &rows[row as usize];
            let vote = VOTE / (basket.len() as u64 - 1);
            self.met.update(basket.iter().map(|&other| (other, ())), |met, ()| {
                let is_first = met.baskets == 0;
                met.votes += vote;
                met.baskets += 1;
                met.customers += u32::from(is_first | (met.last_customer != customer));
                met.last_customer = customer;
                is_first
            });
        }
    }

    /// The other items that it met.
    pub(crate) fn others(&self) -> impl Iterator<Item = (Item, Meetings)> {
        self.met.iter().filter(|&(other, _)| other != self.item)
    }

    /// The items that may be listed for it, and that two or more customers bought with it.
    pub(crate) fn repeated(&self) -> impl Iterator<Item = Item> {
        let all = self.met.iter().map(|(other, _)| other);
        all.filter(|&other| self.is_repeated(other) && self.sales.may_pair(self.item, other))
    }

    fn is_repeated(&self, other: Item) -> bool {
        self.met.get(other).customers > 1
    }

    /// The estimated chance that `other` is the one drawn from the rest of one of its baskets.
    pub(crate) fn share(&self, other: Item) -> f64 {
        let prior = PRIOR_BASKETS * self.sales.overall[other as usize];
        (self.met.get(other).repeated_votes() + prior) / (self.voters.len() as f64 + PRIOR_BASKETS)
    }

    /// Its share, of which the part that it has anywhere counts half. Else the best-seller of a
    /// small shop would head every list, for next to no more hits.
    fn score(&self, other: Item) -> f64 {
        let share = self.share(other);
        share - share.min(self.sales.overall[other as usize]) / 2.0
    }

    /// Whether `other` has a greater share beside it than among all other items overall. The rest of
    /// a best-seller's baskets lacks that best-seller, which alone raises every share there.
    pub(crate) fn is_drawn(&self, other: Item) -> bool {
        let [own, overall] = [self.item, other].map(|it| self.sales.overall[it as usize]);
        self.met.get(other).repeated_votes() * (1.0 - own) > overall * self.voters.len() as f64
    }
}
