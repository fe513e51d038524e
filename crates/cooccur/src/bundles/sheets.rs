//! Bundles as tables: one row for each bundle, each member or each basket.

use cooccur_bundles::{Bundles, Figures};
use cooccur_message::{message, setting};
use cooccur_output::{Cell, Heading, Sheet};
use cooccur_patterns::{Stopped, Value, ValueType};
use cooccur_transactions::{Dictionary, Item, Rows, Transactions};

use crate::error::require;
use crate::{Context, Error, Result};

type Column = (&'static str, ValueType, fn(&Figures) -> Option<Value<'static>>);

/// The columns beside `items`. One that the bundles have no value for is left out.
const FIGURES: [Column; 7] = [
    ("count", ValueType::Integer, |it| Some(Value::Integer(it.count))),
    ("whole", ValueType::Integer, |it| Some(Value::Integer(it.whole))),
    ("expected", ValueType::Real, |it| Some(Value::Real(it.expected))),
    ("ratio", ValueType::Real, |it| Some(Value::Real(it.ratio()))),
    ("pair_ratio", ValueType::Real, |it| Some(Value::Real(it.pair_ratio))),
    ("customers", ValueType::Integer, |it| it.customers.map(Value::Integer)),
    ("value", ValueType::Real, |it| it.value.map(Value::Real)),
];

fn heading(name: &str, value_type: impl Into<Option<ValueType>>) -> Heading<'_> {
    Heading { name, value_type: value_type.into() }
}

/// Those of `columns` that `bundles` have: one that lists ids is there only beside names.
fn present<'a>(bundles: &Bundles, columns: &[Heading<'a>]) -> Vec<Heading<'a>> {
    let is_ids = |it: &Heading<'_>| it.name == "id" || it.value_type == Some(ValueType::Ids);
    columns.iter().copied().filter(|it| bundles.dictionary().has_names() || !is_ids(it)).collect()
}

/// The position of the row of `rows` that has the value at `place`.
fn owner(rows: &Rows, place: usize) -> usize {
    rows.bounds().partition_point(|&start| start <= place) - 1
}

/// One row for each bundle: `items`, `count`, `whole`, `expected`, `ratio` and `pair_ratio`, and
/// `customers` and `value` if they are known. Here and in the other tables, items with names have their ids too.
#[derive(Debug)]
pub struct BundleSheet<'a> {
    bundles: &'a Bundles,
    figures: Vec<Column>,
}

impl<'a> BundleSheet<'a> {
    /// The table of these bundles.
    pub fn new(bundles: &'a Bundles) -> Self {
        let all =
            || bundles.iter().map(|it| it.figures).chain(bundles.is_empty().then(Figures::default));
        let known = FIGURES.into_iter().filter(|(.., value)| all().all(|it| value(&it).is_some()));
        Self { bundles, figures: known.collect() }
    }
}

impl Sheet for BundleSheet<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let figures = self.figures.iter().map(|&(name, value_type, _)| heading(name, value_type));
        let lists = [heading("items", ValueType::Items), heading("ids", ValueType::Ids)];
        present(self.bundles, &lists).into_iter().chain(figures).collect()
    }

    fn labels(&self) -> Option<&Dictionary> {
        Some(self.bundles.dictionary())
    }

    fn has_ordered_items(&self) -> bool {
        true
    }

    fn rows(&self) -> usize {
        self.bundles.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let bundle = self.bundles.get(row);
        let lists = 1 + usize::from(self.bundles.dictionary().has_names());
        Cell::Value(match column.checked_sub(lists) {
            None if column == 0 => Value::Items(bundle.items),
            None => Value::Ids(bundle.items),
            Some(at) => self.figures[at].2(&bundle.figures).expect("known for every bundle"),
        })
    }
}

/// One row for each item of each bundle: `bundle`, which counts from 1, `item`, and the `count` and
/// the `share` of the bundle's baskets that hold the item.
#[derive(Debug)]
pub struct MemberSheet<'a>(&'a Bundles);

impl<'a> MemberSheet<'a> {
    /// Fails for bundles that were read from a file, and not measured since.
    pub fn new(bundles: &'a Bundles) -> Result<Self> {
        let reason = message!("saved bundles do not have the shares of their members")
            .remedy(message!("measure them, with {}", setting("on").placeholder("BASKETS")));
        require(bundles.iter().all(|it| !it.member_counts.is_empty()), reason)
            .map(|()| Self(bundles))
    }
}

impl Sheet for MemberSheet<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let [bundle, count] = ["bundle", "count"].map(|name| heading(name, ValueType::Integer));
        let [item, id] = ["item", "id"].map(|name| heading(name, None));
        present(self.0, &[bundle, item, id, count, heading("share", ValueType::Real)])
    }

    fn rows(&self) -> usize {
        self.0.items().values().len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let bundle = owner(self.0.items(), row);
        let member = self.0.get(bundle).members().nth(row - self.0.items().bounds()[bundle]);
        let member = member.expect("the shares are known");
        match column + usize::from(column > 1 && !self.0.dictionary().has_names()) {
            0 => Cell::Value(Value::Integer(bundle as u32 + 1)),
            1 => Cell::Text(member.shown.into()),
            2 => Cell::Text(member.label.into()),
            3 => Cell::Value(Value::Integer(member.count)),
            _ => Cell::Value(Value::Real(member.share)),
        }
    }
}

/// One row for each basket of each bundle: the `basket`'s id, `bundle`, which counts from 1, the
/// bundle's `items`, and those of them that are `held` by the basket.
#[derive(Debug)]
pub struct BasketSheet<'a> {
    bundles: &'a Bundles,
    baskets: &'a Transactions,
    found: Rows,
    /// For each value of `found`.
    held: Rows,
}

impl<'a> BasketSheet<'a> {
    /// Finds the bundles' baskets among these, whose items are matched by label.
    pub fn new(bundles: &'a Bundles, baskets: &'a Transactions, context: &Context) -> Result<Self> {
        let found = bundles.baskets_in(baskets, context.control()).map_err(|stopped| match stopped {
            Stopped::TooMany { limit } => {
                let advice = message!(
                    "Each basket of each bundle is a result: choose fewer bundles, as with {} or {}.",
                    setting("top").unless_given("a shorter list"),
                    setting("with_all").unless_given("more required items"),
                );
                Error::TooMany { limit, advice }
            }
            other => other.into(),
        })?;
        let mut held = Rows::default();
        for (bundle, rows) in bundles.iter().zip(found.iter()) {
            let theirs = bundle.labels().into_iter().map(|label| baskets.dictionary().item(label));
            let members: Vec<(Item, Item)> = bundle
                .items
                .iter()
                .zip(theirs)
                .filter_map(|(&ours, theirs)| Some((ours, theirs?)))
                .collect();
            for &row in rows {
                let present =
                    members.iter().filter(|it| baskets.place_of(row as usize, it.1).is_some());
                present.for_each(|it| held.push_value(it.0));
                held.end_row();
            }
        }
        Ok(Self { bundles, baskets, found, held })
    }
}

impl Sheet for BasketSheet<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let [items, held] = ["items", "held"].map(|name| heading(name, ValueType::Items));
        let [ids, held_ids] = ["ids", "held_ids"].map(|name| heading(name, ValueType::Ids));
        let (basket, bundle) = (heading("basket", None), heading("bundle", ValueType::Integer));
        present(self.bundles, &[basket, bundle, items, held, ids, held_ids])
    }

    fn labels(&self) -> Option<&Dictionary> {
        Some(self.bundles.dictionary())
    }

    fn has_ordered_items(&self) -> bool {
        true
    }

    fn rows(&self) -> usize {
        self.held.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        match column {
            0 => Cell::Text(self.baskets.id(self.found.values()[row] as usize)),
            1 => Cell::Value(Value::Integer(owner(&self.found, row) as u32 + 1)),
            2 => Cell::Value(Value::Items(&self.bundles.items()[owner(&self.found, row)])),
            3 => Cell::Value(Value::Items(&self.held[row])),
            4 => Cell::Value(Value::Ids(&self.bundles.items()[owner(&self.found, row)])),
            _ => Cell::Value(Value::Ids(&self.held[row])),
        }
    }
}
