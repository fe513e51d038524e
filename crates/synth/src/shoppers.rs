//! Baskets with facts, in which items meet for every reason but an association.

use cooccur_patterns::Control;
use cooccur_transactions::{Factor, Facts, Item, Rows, Transactions};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::draw::{Length, Popularity, exponential};
use crate::error::{GenerateError, within};
use crate::stream::{self, Basket, Purpose, Random};
use crate::{Recipe, Sizes};

/// Baskets of unassociated items, with facts that make some of them meet often all the same.
///
/// ```
/// use cooccur_synth::{Control, Shoppers};
///
/// let loyal = Shoppers { customers: 50, ..Shoppers::default() }.generate(1000, 1, &Control::new())?;
/// assert!(loyal.facts().customers.is_some());
/// # Ok::<(), cooccur_synth::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shoppers {
    /// The number of items to choose from, which have Zipf weights.
    pub items: u32,
    /// The mean size that a basket aims for.
    pub basket_size: f64,
    /// The number of customers, or 0 for none. Some come far more often than others.
    pub customers: u32,
    /// The number of items that each customer likes, drawn by their weights.
    pub favourites: u32,
    /// The share of a customer's purchases that are favourites.
    pub loyalty: f64,
    /// The number of stores, which become strata, or 0 for none. Each sells about half of the items.
    pub stores: u32,
    /// The number of further columns, such as a weekday, whose values are random.
    pub columns: u32,
}

impl Default for Shoppers {
    fn default() -> Self {
        Self {
            items: 1000,
            basket_size: 8.0,
            customers: 0,
            favourites: 12,
            loyalty: 0.6,
            stores: 0,
            columns: 0,
        }
    }
}

impl Shoppers {
    /// Checks the parameters and generates `rows` baskets. Some may be empty.
    pub fn generate(
        self,
        rows: u32,
        seed: u64,
        control: &Control,
    ) -> Result<Transactions, GenerateError> {
        let Self { items, basket_size, customers, favourites, loyalty, stores, columns } = self;
        let (zipf, sizes) = (Some(0.8), Sizes::Lognormal);
        let recipe = Recipe { baskets: rows, items, basket_size, zipf, sizes, ..Recipe::default() };
        recipe.check_baskets()?;
        within("customers", customers, 0..=1_000_000)?;
        within("favourites", favourites, 1..=100)?;
        within("loyalty", loyalty, 0.0..=1.0)?;
        within("stores times items", f64::from(stores) * f64::from(items), 0.0..=1e9)?;
        within("columns", columns, 0..=100)?;

        let random = &mut stream::random(seed, Purpose::Patterns, 0);
        let (popularity, sizes) = (Popularity::new(&recipe, random), Length::of_baskets(&recipe));
        let visits = Popularity::of((0..customers.max(1)).map(|_| exponential(random)).collect());
        let mut liked = Rows::default();
        for _ in 0..customers {
            (0..favourites).for_each(|_| liked.push_value(popularity.draw(random)));
            liked.end_row();
        }
        let is_sold: Vec<bool> = (0..stores * items).map(|_| random.random()).collect();
        let mut dictionary = stream::numbered(items);
        let column = |column: u32| -> Vec<Item> {
            let values = 1..=random.random_range(2..=12);
            values.map(|value| dictionary.intern(&format!("column{column}={value}"))).collect()
        };
        let values: Vec<Vec<Item>> = (1..=columns).map(column).collect();

        let (mut all, mut basket) = (Rows::default(), Basket::new(dictionary.len()));
        let (mut who, mut place) = (Vec::new(), Vec::new());
        let any = |items: &[Item], random: &mut Random| *items.choose(random).expect("not empty");
        for _ in 0..rows {
            control.check().map_err(|_| GenerateError::Cancelled)?;
            let (customer, store) = (visits.draw(random), random.random_range(0..stores.max(1)));
            for _ in 0..sizes.draw(random) {
                let item = match customers > 0 && random.random_bool(loyalty) {
                    true => any(&liked[customer as usize], random),
                    false => popularity.draw(random),
                };
                if stores == 0 || is_sold[(store * items + item) as usize] {
                    basket.add(item);
                }
            }
            values.iter().for_each(|values| basket.add(any(values, random)));
            all.push(basket.items());
            basket.clear();
            who.push(customer);
            place.push(store);
        }

        let numbered = |name, numbers: Vec<u32>| {
            Factor::from_labels(name, numbers.iter().map(|number| Some((number + 1).to_string())))
        };
        let baskets = Transactions::from_rows(&dictionary, all);
        let facts = Facts {
            customers: (customers > 0).then(|| numbered("customer", who)),
            strata: Vec::from_iter((stores > 0).then(|| numbered("store", place))),
            columns: (columns > 0).then(|| columns_by_label(&baskets)),
            ..Facts::default()
        };
        Ok(baskets.with_facts(facts))
    }
}

/// The column of each item whose label is `column=value`.
pub(crate) fn columns_by_label(baskets: &Transactions) -> Factor {
    let labels = baskets.dictionary().labels().iter();
    Factor::from_labels("column", labels.map(|label| Some(label.split_once('=')?.0)))
}
