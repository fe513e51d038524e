//! Testing items beside one itemset.

use std::cell::OnceCell;

use cooccur_transactions::Item;

use crate::customers::{self, Visit};
use crate::split::Split;
use crate::{Chance, Null, Outcome};

/// One thread's memory for testing items beside an itemset.
///
/// ```
/// use cooccur_chance::{Chance, Transactions};
///
/// // Nobody buys both kinds of milk.
/// let baskets = Transactions::from_labels((0..300).map(|n| {
///     [["whole", "skim"][n % 2], ["tea", "jam", "ham"][n % 3], ["a", "b", "c", "d", "e"][n % 5]]
/// }));
/// let [whole, skim] = ["whole", "skim"].map(|label| baskets.dictionary().item(label).unwrap());
/// let chance = Chance::of(&baskets);
/// let mut beside = chance.beside();
/// beside.turn_to(&[whole], baskets.holding(&[whole]));
/// assert!(beside.null(skim).p_value_below(0) < 1e-20);
/// ```
#[derive(Debug)]
pub struct Beside<'a> {
    pub(crate) chance: &'a Chance<'a>,
    itemset: Vec<Item>,
    baskets: Vec<u32>,
    /// The same baskets by customer.
    visits: OnceCell<Vec<Visit>>,
    /// For each layout, divided when first needed.
    splits: Vec<Split>,
}

impl<'a> Beside<'a> {
    pub(crate) fn new(chance: &'a Chance<'a>) -> Self {
        let splits = chance.layouts.iter().map(|_| Split::default()).collect();
        Self { chance, itemset: Vec::new(), baskets: Vec::new(), visits: OnceCell::new(), splits }
    }

    /// Turns to `itemset`, which exactly these `baskets` hold.
    pub fn turn_to(&mut self, itemset: &[Item], baskets: impl IntoIterator<Item = u32>) {
        itemset.clone_into(&mut self.itemset);
        self.baskets.clear();
        self.baskets.extend(baskets);
        self.visits.take();
        self.splits.iter_mut().for_each(|split| split.taken = None);
    }

    /// What chance makes of the count of `item` in the itemset's baskets.
    pub fn null(&mut self, item: Item) -> Null<'_> {
        let layout = self.divide(item);
        Null::new(self, &self.splits[layout], item)
    }

    /// Divides the layout of `item`, and returns its number.
    fn divide(&mut self, item: Item) -> usize {
        let (margins, layout) = (self.chance.margins(), self.chance.layout_index(item));
        let taken = margins.places_taken(&self.itemset, item);
        if self.splits[layout].taken != Some(taken) {
            self.splits[layout].divide(self.chance.layout(item), margins, &self.baskets, taken);
        }
        layout
    }

    pub(crate) fn visits(&self, customers: &[u32]) -> &[Visit] {
        self.visits.get_or_init(|| customers::visits(&self.baskets, customers))
    }

    /// [`Chance::test`] in this memory. It is quicker if the itemset is the same as the last time.
    pub fn test(&mut self, itemset: &[Item], item: Item) -> Outcome {
        let (chance, pair) = (self.chance, itemset.first().map(|&it| self.chance.orient(it, item)));
        let (itemset, item) = match &pair {
            Some((first, second)) if itemset.len() == 1 => (std::slice::from_ref(first), *second),
            _ => (itemset, item),
        };
        let baskets = chance.margins().baskets();
        if self.itemset != itemset || itemset.is_empty() {
            self.turn_to(itemset, baskets.holding(itemset));
        }
        let mut shared: Vec<u32> = baskets.holding(&[itemset, &[item]].concat()).iter().collect();
        let (count, customers) = (shared.len() as u32, chance.customers_among(&shared));
        if itemset.iter().any(|&other| other == item || chance.margins().are_linked(other, item)) {
            return Outcome { count, customers, expected: count.into(), p_value: 1.0 };
        }
        shared.retain(|&basket| !chance.is_set_aside(basket as usize));
        let (null, evidence) = (self.null(item), shared.len() as u32);
        let by_customers = null.p_value_by_customers(evidence, chance.customers_among(&shared));
        let p_value = null.p_value(evidence).max(by_customers);
        Outcome {
            count,
            customers,
            expected: null.expected() + f64::from(count - evidence),
            p_value,
        }
    }
}
