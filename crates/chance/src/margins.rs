//! What chance keeps of the data.

use std::fmt;

use cooccur_message::{counted, printable};
use cooccur_transactions::{Factor, Item, Transactions};
use hashbrown::HashMap;

use crate::hierarchy::Hierarchy;

/// What chance keeps of some baskets. Everything else about them is left to it.
///
/// | The data has | Chance keeps |
/// |---|---|
/// | Plain items | Each item's count, and each basket's size |
/// | Columns | How many values each basket has in each column; they add nothing to its size |
/// | Strata | Each item's count within each stratum |
/// | Customers | That they buy the same things again |
/// | Items beside their own categories | That they always come together |
///
/// It displays as a list of those that are in force.
///
/// ```
/// use cooccur_chance::Margins;
/// use cooccur_transactions::{Factor, Facts, Transactions};
///
/// let stores = Factor::from_labels("store", ["north", "south", "north"].map(Some));
/// let baskets = Transactions::from_labels([["tea"], ["jam"], ["jam"]])
///     .with_facts(Facts { strata: vec![stores], ..Facts::default() });
/// assert_eq!(Margins::of(&baskets).to_string(), "basket sizes and item counts within store (2 strata)");
/// ```
#[derive(Clone, Debug)]
pub struct Margins<'a> {
    baskets: &'a Transactions,
    /// Baskets that agree in all of these form a stratum.
    columns: Vec<&'a Factor>,
    /// For each basket, its stratum. Empty if there is only one.
    stratum_of: Vec<u32>,
    strata: usize,
    /// For each pool, the number of its items.
    pool_sizes: Vec<u32>,
    /// Whether some customer has two baskets, and the strata do not keep customers apart already.
    merges_customers: bool,
    pub(crate) hierarchy: Hierarchy,
}

impl<'a> Margins<'a> {
    /// The pool of the items that are in no column.
    pub const PLAIN: usize = 0;

    /// Reads them from the baskets' facts.
    pub fn of(baskets: &'a Transactions) -> Self {
        Self::within(baskets, None)
    }

    /// The same as if some `further` columns of the baskets were among their strata.
    pub fn within(
        baskets: &'a Transactions,
        further: impl IntoIterator<Item = &'a Factor>,
    ) -> Self {
        let is_new = |column: &&Factor| !baskets.facts().strata.contains(column);
        let further = further.into_iter().filter(is_new);
        let columns = Vec::from_iter(baskets.facts().strata.iter().chain(further));
        let (mut stratum_of, mut strata) = (Vec::new(), 1);
        for column in &columns {
            stratum_of.resize(baskets.len(), 0);
            let mut numbers: HashMap<(u32, u32), u32> = HashMap::new();
            for (stratum, &value) in stratum_of.iter_mut().zip(column.codes()) {
                let next = numbers.len() as u32;
                *stratum = *numbers.entry((*stratum, value)).or_insert(next);
            }
            strata = numbers.len().max(1);
        }
        let hierarchy = Hierarchy::of(baskets);
        let mut margins = Self {
            baskets,
            columns,
            stratum_of,
            strata,
            pool_sizes: Vec::new(),
            merges_customers: false,
            hierarchy,
        };
        let mut pool_sizes = vec![0; margins.pools()];
        (0..baskets.dictionary().len() as Item)
            .for_each(|item| pool_sizes[margins.pool(item)] += 1);
        margins.pool_sizes = pool_sizes;
        margins.merges_customers = baskets.facts().customers.as_ref().is_some_and(|customers| {
            customers.labels().len() < baskets.len() && !margins.strata_separate(customers)
        });
        margins
    }

    /// Whether no stratum has two customers.
    fn strata_separate(&self, customers: &Factor) -> bool {
        let mut only = vec![None; self.strata];
        let is_the_only = |(basket, &customer): (usize, &u32)| {
            *only[self.stratum(basket)].get_or_insert(customer) == customer
        };
        !self.stratum_of.is_empty() && customers.codes().iter().enumerate().all(is_the_only)
    }

    /// The baskets that they describe.
    #[inline]
    pub fn baskets(&self) -> &'a Transactions {
        self.baskets
    }

    /// The number of strata, which is at least 1.
    #[inline]
    pub fn strata(&self) -> usize {
        self.strata
    }

    /// The stratum of a basket, numbered from 0.
    #[inline]
    pub fn stratum(&self, basket: usize) -> usize {
        self.stratum_of.get(basket).map_or(0, |&stratum| stratum as usize)
    }

    /// The number of pools. A *pool* is the items that compete for the same places in a basket:
    /// the plain ones, or the values of one column.
    #[inline]
    pub fn pools(&self) -> usize {
        1 + self.baskets.facts().columns.as_ref().map_or(0, |columns| columns.labels().len())
    }

    /// The pool of an item: [`Margins::PLAIN`], or 1 more than the code of its column.
    #[inline]
    pub fn pool(&self, item: Item) -> usize {
        let columns = self.baskets.facts().columns.as_ref();
        match columns.map(|columns| columns.codes()[item as usize]) {
            None | Some(Factor::MISSING) => Self::PLAIN,
            Some(column) => column as usize + 1,
        }
    }

    /// Whether a pool is a column with one value only, so that a blank is its other value. In any
    /// other column a blank is a missing value, which stays where it is.
    pub fn counts_blanks(&self, pool: usize) -> bool {
        pool != Self::PLAIN && self.pool_sizes[pool] == 1
    }

    /// For each basket, its customer, if repeated purchases are to count once.
    ///
    /// They are not if nobody came twice, or if each stratum has one customer only: the counts
    /// within the strata then say what each customer likes.
    #[inline]
    pub fn returning_customers(&self) -> Option<&'a [u32]> {
        let customers = self.baskets.facts().customers.as_ref();
        customers.filter(|_| self.merges_customers).map(Factor::codes)
    }

    /// The items that are in every basket of `item` because they are its categories.
    #[inline]
    pub fn categories(&self, item: Item) -> &[Item] {
        self.hierarchy.categories(item)
    }

    /// Whether two items meet by definition: one is a category of the other, or both are
    /// categories of a third.
    #[inline]
    pub fn are_linked(&self, a: Item, b: Item) -> bool {
        self.hierarchy.links(a, b)
    }

    /// Whether the data is more than a table, in which every item is the value of a column.
    pub fn has_plain_items(&self) -> bool {
        self.pools() == 1 || self.pool_sizes[Self::PLAIN] > 0
    }

    /// Whether there are neither columns nor strata, so that items differ only in their counts.
    #[inline]
    pub fn treat_all_alike(&self) -> bool {
        self.pools() == 1 && self.strata == 1
    }

    /// Whether they are more than item counts and basket sizes.
    pub fn go_beyond_sizes(&self) -> bool {
        !self.treat_all_alike() || self.merges_customers
    }

    /// How many of a basket's places for the pool of `item` are taken once it holds `itemset`.
    #[inline]
    pub(crate) fn places_taken(&self, itemset: &[Item], item: Item) -> u32 {
        match self.pools() {
            1 => itemset.len() as u32,
            _ => self.places_taken_among_pools(itemset, item),
        }
    }

    fn places_taken_among_pools(&self, itemset: &[Item], item: Item) -> u32 {
        let pool = self.pool(item);
        let members = |pool: usize| itemset.iter().filter(|&&it| self.pool(it) == pool).count();
        if self.hierarchy.is_empty() {
            return members(pool) as u32;
        }
        let brought = itemset.iter().flat_map(|&it| self.categories(it));
        let mut brought: Vec<Item> = brought.copied().filter(|&it| self.pool(it) == pool).collect();
        brought.sort_unstable();
        brought.dedup();
        // Each category in the itemset stands for at least one item of its own.
        let bringers = self.categories(item).iter().map(|&it| members(self.pool(it))).max();
        (members(pool) + brought.len() + bringers.unwrap_or(0)) as u32
    }
}

impl fmt::Display for Margins<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (facts, mut kept) = (self.baskets.facts(), Vec::new());
        if self.has_plain_items() {
            kept.push("basket sizes".to_owned());
        }
        let names: Vec<_> = self.columns.iter().map(|column| printable(column.name())).collect();
        kept.push(match self.strata {
            1 => "item counts".into(),
            strata => {
                let strata = cooccur_message::grouped(strata);
                format!("item counts within {} ({strata} strata)", names.join(" × "))
            }
        });
        if self.pools() > 1 {
            kept.push(format!("the values of {} apart", counted(self.pools() - 1, "column")));
        }
        if !self.hierarchy.is_empty() {
            kept.push("each item with its own category".into());
        }
        if let Some((known, strangers)) =
            facts.customers_and_strangers().filter(|_| self.merges_customers)
        {
            let others =
                (strangers > 0).then(|| format!(" ({} without one)", counted(strangers, "basket")));
            kept.push(format!(
                "the habits of {}{}",
                counted(known, "customer"),
                others.unwrap_or_default()
            ));
        }
        match kept.split_last() {
            Some((last, rest)) if !rest.is_empty() => write!(f, "{} and {last}", rest.join(", ")),
            _ => f.write_str(&kept.concat()),
        }
    }
}
