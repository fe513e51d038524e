//! What is known of products: their names and levels, from a table of their own or from the sales.

mod ids;
mod levels;
mod sold;
mod table;

use cooccur_message::{Message, Setting, listed, message, setting};
use cooccur_patterns::Control;
use cooccur_transactions::{Dictionary, Factor, Facts, Transactions};

pub(crate) use self::levels::{check_across, raise};
pub(crate) use self::sold::Describer;
use self::table::ProductTable;
use crate::clean::{Finder, Sample};
use crate::names::{Role, same_name};
use crate::{Problem, ReadError, ReadOptions, Summary};

/// The product table of a reading, if it has one.
#[derive(Default)]
pub(crate) struct Products(Option<ProductTable>);

/// The columns of the sales that describe their items.
#[derive(Default)]
pub(crate) struct Sold {
    /// The items, in the order of the columns' values.
    pub(crate) items: Dictionary,
    pub(crate) columns: Vec<Factor>,
    /// The place of each of [`ReadOptions::product_columns`] that is among them.
    pub(crate) chosen: [Option<usize>; 3],
}

impl Products {
    pub(crate) fn read(options: &ReadOptions, control: &Control) -> Result<Self, ReadError> {
        let table = options.products.as_ref().map(|it| ProductTable::read(it, options, control));
        table.transpose().map(Self)
    }

    /// The `options` that are left for the sales: the table's columns are not sought there.
    pub(crate) fn leave(&self, options: &ReadOptions) -> ReadOptions {
        let mut left = ReadOptions { products: None, ..options.clone() };
        let is_own = |name: &str| self.0.as_ref().is_some_and(|table| table.has(name));
        for column in [&mut left.name_col, &mut left.level, &mut left.across] {
            column.take_if(|name| is_own(name));
        }
        let excluded = options.exclude.iter().filter_map(|it| it.split_once('='));
        left.attributes.extend(excluded.map(|(column, _)| column.trim().to_owned()));
        left.attributes.retain(|name| !is_own(name));
        left
    }

    /// Fails at a column that is `left` for the `sales`, if they lack it too or have no columns.
    pub(crate) fn check(&self, left: &ReadOptions, sales: Option<&Finder>) -> Result<(), Problem> {
        let is_unknown = |name: &&str| sales.is_none_or(|finder| !finder.knows(name));
        let unknown = (left.product_columns().into_iter())
            .find_map(|(option, name)| Some(setting(option).text(name.filter(is_unknown)?)));
        let refusal = match (unknown, &self.0) {
            (Some(unknown), Some(ProductTable { file, names, .. })) => message!(
                "{} is no column of these sales, nor of {}, which has {}",
                unknown,
                file,
                listed(names, 30)
            ),
            (Some(unknown), None) if sales.is_none() => needs_table(unknown),
            (_, None) if left.product_col.is_some() => {
                message!("{} needs {}", setting("product_col"), setting("products"))
            }
            _ => return Ok(()),
        };
        Err(refusal.into())
    }

    /// The column of the sales with the codes of their items, if the table has one of its name.
    pub(crate) fn shared_codes(&self, sales: &Sample) -> Option<usize> {
        let table = self.0.as_ref()?;
        let is_shared = |name: &str| table.names.iter().any(|own| same_name(own, name));
        sales
            .names
            .iter()
            .position(|name| Role::of(name) == Some(Role::ItemCode) && is_shared(name))
    }

    /// Gives the items of `baskets` their names, and every column of the table and of what was
    /// `sold` as a level. The `summary` then has the chosen columns.
    pub(crate) fn describe(
        &self,
        mut baskets: Transactions,
        sold: &Sold,
        summary: &mut Summary,
    ) -> Result<Transactions, Problem> {
        if self.0.is_none() && sold.columns.is_empty() {
            return Ok(baskets);
        }
        let place = |label| sold.items.item(label).map_or(usize::MAX, |item| item as usize);
        let places = Vec::from_iter(baskets.dictionary().labels().iter().map(place));
        let mut columns = Vec::from_iter(sold.columns.iter().map(|it| it.select(&places)));
        let mut chosen = sold.chosen;
        if let Some(table) = &self.0 {
            for (place, own) in chosen.iter_mut().zip(table.chosen) {
                *place = own.map(|own| columns.len() + own).or(*place);
            }
            columns.extend(table.join(&baskets, summary)?);
            summary.product_table = Some(table.file.clone());
        }
        let [names, level, across] = chosen.map(|place| place.map(|at| columns[at].clone()));
        for (option, column) in [("name_col", &names), ("level", &level)] {
            if let Some(empty) = column.as_ref().filter(|it| it.labels().is_empty()) {
                let given = setting(option).text(empty.name());
                return Err(message!("no item has a value in {}", given).into());
            }
        }
        [summary.name_column, summary.level_column, summary.across_column] =
            [&names, &level, &across].map(|it| it.as_ref().map(|it| it.name().to_owned()));

        let mut facts = baskets.take_facts();
        let mined = Vec::from_iter(facts.columns.iter().flat_map(|it| it.labels().iter()));
        if let Some(level) = level.as_ref().filter(|level| mined.contains(&level.name())) {
            let level = setting("level").text(level.name());
            return Err(message!("{} is a column of items already", level)
                .remedy(message!("take it out of {}", setting("item_col")))
                .into());
        }
        // A further column of items keeps its own level, which says what comes with what.
        for column in level.into_iter().chain(columns) {
            let mut taken = facts.levels.iter().map(Factor::name).chain(mined.iter().copied());
            if !taken.any(|name| name == column.name()) {
                facts.levels.push(column);
            }
        }
        Ok(baskets.with_facts(Facts { names, across, ..facts }))
    }
}

/// The refusal of a setting that is `given` a column of products, where the data can have none.
pub(crate) fn needs_table(given: Setting) -> Message {
    message!("{} needs a column beside each sold item", given)
        .remedy(message!("give a table of the items with {}", setting("products")))
}
