//! The columns that the settings name.

use cooccur_message::{message, setting};

use crate::clean::dates::DatePart;
use crate::clean::{Expected, Field, Finder, Hints};
use crate::{Layout, Problem, ReadOptions};

/// The columns that the settings name, counted from 0.
pub(crate) struct Given {
    pub(crate) key: Vec<usize>,
    pub(crate) items: Vec<usize>,
    pub(crate) quantity: Option<usize>,
    pub(crate) weight: Option<usize>,
    pub(crate) customer: Option<usize>,
    pub(crate) strata: Vec<Field>,
    pub(crate) groups: Option<Field>,
    pub(crate) value: Option<usize>,
    pub(crate) price: Option<usize>,
    pub(crate) ignored: Vec<usize>,
    /// Those of [`ReadOptions::product_columns`].
    pub(crate) describing: [Option<usize>; 3],
    pub(crate) attributes: Vec<usize>,
}

impl Given {
    /// What the settings tell about the header.
    pub(crate) fn hints(options: &ReadOptions) -> Hints<'_> {
        let lists = [&options.basket_col, &options.item_col, &options.ignore_col];
        let singles = [
            &options.quantity_col,
            &options.customer_col,
            &options.value_col,
            &options.price_col,
            &options.file.weight_col,
            &options.name_col,
            &options.level,
            &options.across,
        ];
        let names = lists.into_iter().flatten().chain(singles.into_iter().flatten());
        let expected = match options.layout {
            Some(Layout::Baskets) if options.basket_col.is_empty() => Expected::Baskets,
            Some(Layout::Long | Layout::Matrix) => Expected::Columns,
            Some(Layout::Categorical) => Expected::Table,
            None if !options.item_col.is_empty() => Expected::Columns,
            _ => Expected::Anything,
        };
        let names =
            names.map(String::as_str).filter(|name| name.parse::<usize>().is_err()).collect();
        Hints { expected, names, are_given: true }
    }

    /// The columns that `finder` finds. They mean nothing unless it finishes well.
    pub(crate) fn new(finder: &mut Finder, options: &ReadOptions) -> Self {
        let [key, items, ignored] = [
            ("basket_col", &options.basket_col),
            ("item_col", &options.item_col),
            ("ignore_col", &options.ignore_col),
        ]
        .map(|(option, names)| finder.columns(option, names));
        let [quantity, weight, customer, value, price] = [
            ("quantity_col", &options.quantity_col),
            ("weight_col", &options.file.weight_col),
            ("customer_col", &options.customer_col),
            ("value_col", &options.value_col),
            ("price_col", &options.price_col),
        ]
        .map(|(option, name)| name.as_ref().map(|name| finder.column(option, name)));
        let strata = options.within.iter().map(|name| finder.field("within", name)).collect();
        let groups = options.by.as_ref().map(|name| finder.field("by", name));
        let describing = (options.product_columns())
            .map(|(option, name)| name.map(|name| finder.column(option, name)));
        let attributes = options.attributes.iter().filter_map(|name| finder.called(name)).collect();
        Self {
            key,
            items,
            quantity,
            weight,
            customer,
            strata,
            groups,
            value,
            price,
            ignored,
            describing,
            attributes,
        }
    }

    /// Fails at settings that contradict each other.
    pub(crate) fn check(&self, options: &ReadOptions) -> Result<(), Problem> {
        let is_wide = options.layout.is_some_and(|layout| layout != Layout::Long);
        let long = || setting("layout").text(Layout::Long);
        let clash = match () {
            () if self.items.first().is_some_and(|item| self.key.contains(item)) => {
                message!(
                    "{} and {} name the same column",
                    setting("basket_col"),
                    setting("item_col")
                )
            }
            () if self.value.is_some() && self.price.is_some() => {
                message!("give {} or {}, not both", setting("value_col"), setting("price_col"))
            }
            () if self.customer.is_some() && options.no_customer => {
                message!(
                    "give {} or {}, not both",
                    setting("customer_col"),
                    setting("no_customer").switch(true)
                )
            }
            () if is_wide && self.quantity.is_some() => {
                message!("{} needs {}", setting("quantity_col"), long())
            }
            () if is_wide && self.value.is_some() => {
                message!("{} needs {}", setting("value_col"), long())
            }
            () if is_wide && self.price.is_some() => {
                message!("{} needs {}", setting("price_col"), long())
            }
            () => return Ok(()),
        };
        Err(clash.into())
    }

    /// The groups, if they are stretches of time to be judged within shorter ones. They are not if
    /// the settings give strata of the same dates.
    pub(crate) fn stretches(&self) -> Option<&Field> {
        self.groups.as_ref().filter(|groups| {
            groups.part.is_some_and(|part| DatePart::STRETCHES.contains(&part))
                && self.strata.iter().all(|it| it.column != groups.column)
        })
    }

    /// Whether they fit only a long table.
    pub(super) fn imply_long(&self) -> bool {
        self.quantity.or(self.value).or(self.price).is_some()
            || (!self.items.is_empty() && !self.key.is_empty())
    }

    /// Whether a setting has spoken for `column`, other than as a fact of the baskets.
    pub(crate) fn takes(&self, column: usize) -> bool {
        [&self.key, &self.items, &self.ignored].iter().any(|columns| columns.contains(&column))
            || [self.quantity, self.weight, self.value, self.price].contains(&Some(column))
            || self.describing.contains(&Some(column))
    }

    /// Whether `column` is named as a fact of the baskets, and so gives no items.
    pub(super) fn is_fact(&self, column: usize) -> bool {
        let mut fields = self.strata.iter().chain(&self.groups);
        self.customer == Some(column) || fields.any(|field| field.column == column)
    }
}
