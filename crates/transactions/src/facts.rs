//! What is known of baskets and items, beside which basket holds which item.

use serde::{Deserialize, Serialize};

use crate::{Catalogue, Factor};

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
    /// For each basket, a value within which only a comparison judges chance, such as its week if
    /// the groups are quarters.
    pub group_strata: Option<Factor>,
    /// For each basket, the week or other period in which it was sold. Chance takes no notice of
    /// it. All are missing if there were dates that could not be read.
    pub periods: Option<Factor>,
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
    /// For each item, its value at the level of which a result must span two values or more.
    pub across: Option<Factor>,
}

/// How the label of a customer starts who stands for one anonymous basket.
const STRANGER: &str = "(basket ";

impl Facts {
    /// The label of the customer of an anonymous basket, by its position from 0.
    pub fn stranger(basket: usize) -> String {
        format!("{STRANGER}{})", basket + 1)
    }

    /// The number of customers who are known, and that of the [`stranger`](Self::stranger)s.
    pub fn customers_and_strangers(&self) -> Option<(usize, usize)> {
        let labels = self.customers.as_ref()?.labels();
        let strangers = labels.iter().filter(|label| label.starts_with(STRANGER)).count();
        Some((labels.len() - strangers, strangers))
    }

    /// The facts of some baskets and items, by their former positions. The values are left out.
    #[must_use]
    pub fn select(&self, baskets: &[usize], items: &[usize]) -> Self {
        let one = |own: &Option<Factor>, places| own.as_ref().map(|own| own.select(places));
        let all = |own: &[Factor], places| own.iter().map(|own| own.select(places)).collect();
        Self {
            customers: one(&self.customers, baskets),
            strata: all(&self.strata, baskets),
            groups: one(&self.groups, baskets),
            group_strata: one(&self.group_strata, baskets),
            periods: one(&self.periods, baskets),
            values: None,
            columns: one(&self.columns, items),
            names: one(&self.names, items),
            levels: all(&self.levels, items),
            across: one(&self.across, items),
        }
    }

    /// The part that results keep, with their dictionary.
    pub(crate) fn catalogue(&self) -> Catalogue {
        let Self { names, levels, across, .. } = self;
        Catalogue { names: names.clone(), levels: levels.clone(), across: across.clone() }
    }

    /// Whether they are the facts of so many baskets, items and incidences.
    pub fn fit(&self, baskets: usize, items: usize, incidences: usize) -> bool {
        let single = [&self.columns, &self.names, &self.across];
        let mut of_items = single.into_iter().flatten().chain(&self.levels);
        let single = [&self.customers, &self.groups, &self.group_strata, &self.periods];
        let mut of_baskets = single.into_iter().flatten().chain(&self.strata);
        of_baskets.all(|it| it.codes().len() == baskets)
            && self.customers.iter().all(|it| !it.codes().contains(&Factor::MISSING))
            && of_items.all(|it| it.codes().len() == items)
            && self.values.iter().all(|values| values.len() == incidences)
    }
}
