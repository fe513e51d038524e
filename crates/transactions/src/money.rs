//! What items that come together are worth.

use crate::{Item, RoaringBitmap, Transactions};

impl Transactions {
    /// What `items` are worth in the `baskets` at these positions, if the money is known: their
    /// sales there, times the share of those baskets that exceeds the `expected` number.
    ///
    /// An item that only describes its basket, as `weekday=Mon` does, has no sales.
    ///
    /// ```
    /// use cooccur_transactions::{Facts, Transactions};
    ///
    /// let baskets = Transactions::from_labels([["gin", "tonic"], ["gin", "tonic"]])
    ///     .with_facts(Facts { values: Some(vec![20.0, 2.0, 17.0, 1.0]), ..Facts::default() });
    /// assert_eq!(baskets.value_of(&[0, 1], &baskets.holding(&[0, 1]), 0.5), Some(30.0));
    /// ```
    pub fn value_of(&self, items: &[Item], baskets: &RoaringBitmap, expected: f64) -> Option<f64> {
        let values = self.facts().values.as_ref()?;
        let count = baskets.len() as f64;
        if count <= expected {
            return Some(0.0);
        }
        let goods = Vec::from_iter(items.iter().copied().filter(|&item| self.is_sold(item)));
        let places = |row: u32| goods.iter().filter_map(move |&it| self.place_of(row as usize, it));
        let sales = baskets.iter().flat_map(places).fold(0.0, |sum, place| sum + values[place]);
        Some(sales * (1.0 - expected / count))
    }

    /// Whether `item` is a product, or a category of products.
    fn is_sold(&self, item: Item) -> bool {
        let facts = self.facts();
        let column = facts.columns.as_ref().and_then(|columns| columns.get(item as usize));
        column.is_none_or(|column| facts.levels.iter().any(|level| level.name() == column))
    }
}
