//! What is known of baskets and items, beside which basket holds which item.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Dictionary, Labels};

/// What is known of baskets and items, beside which basket holds which item. Data without such
/// facts pays nothing for them.
///
/// ```
/// use cooccur_transactions::{Factor, Facts, Transactions};
///
/// let customers = Factor::from_labels("household", ["ann", "bo", "ann"].map(Some));
/// let baskets = Transactions::from_labels([["tea"], ["jam"], ["jam"]])
///     .with_facts(Facts { customers: Some(customers), ..Facts::default() });
///
/// let later = baskets.filtered(|row, _| row > 0, |_| true);
/// assert_eq!(later.facts().customers.as_ref().unwrap().get(1), Some("ann"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    /// For each basket, who bought it. None is missing: an anonymous basket is its own customer.
    pub customers: Option<Factor>,
    /// For each basket, its value in each column within whose values chance is judged. Baskets
    /// that agree in all of them, missing values included, form a stratum.
    pub strata: Vec<Factor>,
    /// For each basket, its group in a comparison, such as its store. Chance takes no notice of it.
    pub groups: Option<Factor>,
    /// The money of each item in each basket, in the order of [`Rows::values`](crate::Rows::values).
    pub values: Option<Vec<f64>>,
    /// For each item that is the value of a column, as `weekday=Mon` is, that column. It is missing
    /// for plain items.
    pub columns: Option<Factor>,
    /// For each item, the name to show for it.
    pub names: Option<Factor>,
    /// For each item, its value at each level of a hierarchy, such as its category. If the level is
    /// one of the `columns` too, the item `level=value` is in every basket of the item.
    pub levels: Vec<Factor>,
}

impl Facts {
    /// The facts of some baskets and items, by their former positions. The values are left out.
    pub(crate) fn select(&self, baskets: &[usize], items: &[usize]) -> Self {
        let one = |own: &Option<Factor>, places| own.as_ref().map(|own| own.select(places));
        let all = |own: &[Factor], places| own.iter().map(|own| own.select(places)).collect();
        Self {
            customers: one(&self.customers, baskets),
            strata: all(&self.strata, baskets),
            groups: one(&self.groups, baskets),
            values: None,
            columns: one(&self.columns, items),
            names: one(&self.names, items),
            levels: all(&self.levels, items),
        }
    }

    /// Whether they are the facts of so many baskets, items and incidences.
    pub fn fit(&self, baskets: usize, items: usize, incidences: usize) -> bool {
        let mut of_items = self.columns.iter().chain(&self.names).chain(&self.levels);
        self.customers
            .iter()
            .chain(&self.strata)
            .chain(&self.groups)
            .all(|it| it.codes.len() == baskets)
            && self.customers.iter().all(|it| !it.codes.contains(&Factor::MISSING))
            && of_items.all(|it| it.codes.len() == items)
            && self.values.iter().all(|values| values.len() == incidences)
    }
}

/// A named column of labels, with one for each basket or for each item.
///
/// The labels are numbered in the order in which they first occur, and each one does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factor {
    name: String,
    labels: Arc<Labels>,
    codes: Vec<u32>,
}

impl Factor {
    /// The code of a missing value.
    pub const MISSING: u32 = u32::MAX;

    /// A factor from each basket's or item's label.
    pub fn from_labels<S: AsRef<str>>(
        name: &str,
        labels: impl IntoIterator<Item = Option<S>>,
    ) -> Self {
        let mut seen = Dictionary::default();
        let code = |label: Option<S>| label.map_or(Self::MISSING, |it| seen.intern(it.as_ref()));
        let codes = labels.into_iter().map(code).collect();
        Self { name: name.to_owned(), labels: Arc::new(seen.into_labels()), codes }
    }

    /// A factor from positions in `labels`, which are numbered anew. Any other code is missing.
    pub fn from_codes(name: &str, labels: &Labels, mut codes: Vec<u32>) -> Self {
        let (mut renumbered, mut used) = (vec![Self::MISSING; labels.len()], Labels::default());
        for code in &mut codes {
            *code = renumbered.get_mut(*code as usize).map_or(Self::MISSING, |new| {
                if *new == Self::MISSING {
                    *new = used.len() as u32;
                    used.push(&labels[*code as usize]);
                }
                *new
            });
        }
        Self { name: name.to_owned(), labels: Arc::new(used), codes }
    }

    /// The name of its column.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its different values.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// For each basket or item, a position in the labels, or [`Factor::MISSING`].
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    /// The label of the basket or the item at `place`.
    pub fn get(&self, place: usize) -> Option<&str> {
        let code = self.codes[place];
        (code != Self::MISSING).then(|| &self.labels[code as usize])
    }

    fn select(&self, places: &[usize]) -> Self {
        let codes = places.iter().map(|&place| self.codes[place]).collect();
        Self::from_codes(&self.name, &self.labels, codes)
    }
}
