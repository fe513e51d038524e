//! Baskets that a program holds as lists of items.

use cooccur_patterns::Control;
use cooccur_transactions::{Item, Labels, Rows, Transactions};

use super::Loaded;
use crate::columns::{Cell, Conventions, Labeller};
use crate::options::check_unused;
use crate::products::{Products, Sold};
use crate::{Layout, Problem, ReadError, ReadOptions, Summary};

/// Baskets whose layout is beyond doubt, such as lists of items or the rows of a sparse matrix.
///
/// `rows` has positions in `labels`. These are cleaned like the cells of a file, but an empty
/// basket is kept. Panics unless there are as many `ids` as rows.
///
/// ```
/// use cooccur_input::{Layout, ReadOptions, baskets_from_rows};
///
/// let labels = ["tea", " tea", "jam", ""].into_iter().collect();
/// let rows = [vec![0, 2], vec![1], vec![3]].into_iter().collect();
/// let loaded = baskets_from_rows("lists", Layout::Baskets, &labels, rows, None, &ReadOptions::default())?;
/// assert_eq!((loaded.transactions.len(), loaded.transactions.item_counts()), (3, &[2, 1][..]));
/// # Ok::<(), cooccur_input::ReadError>(())
/// ```
pub fn baskets_from_rows(
    name: &str,
    layout: Layout,
    labels: &Labels,
    mut rows: Rows,
    ids: Option<Labels>,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let products = Products::read(options, &Control::new())?;
    let load = || {
        products.check(&products.leave(options), None)?;
        super::check_size(rows.len())?;
        check_applies(layout, options)?;
        let mut labeller = Labeller::new(&Conventions::new(&options.file, None, || None), None);
        let items = labels.iter().map(|label| labeller.item(Cell::Text(label)));
        let items: Vec<Option<Item>> = items.collect::<Result<_, _>>()?;
        if labeller.dictionary.len() < labels.len() {
            rows = rows
                .iter()
                .map(|row| row.iter().filter_map(|&label| items[label as usize]))
                .collect();
        }
        let listed = rows.values().len();
        let transactions = Transactions::from_rows(&labeller.dictionary, rows);
        let mut summary = Summary::new(name, layout);
        summary.dropped.repeats = (listed - transactions.incidences()) as u64;
        let transactions = ids.into_iter().fold(transactions, Transactions::with_ids);
        super::finish(transactions, summary, options, &products, &Sold::default())
    };
    load().map_err(|problem| ReadError::new(name, None, problem))
}

/// Fails at a setting that needs columns.
fn check_applies(layout: Layout, options: &ReadOptions) -> Result<(), Problem> {
    const DATA: &str = "lists or a matrix";
    options.file.check_unused(DATA)?;
    let given = [
        ("layout", options.layout.is_some_and(|given| given != layout)),
        ("basket_col", !options.basket_col.is_empty()),
        ("item_col", !options.item_col.is_empty()),
        ("quantity_col", options.quantity_col.is_some()),
        ("customer_col", options.customer_col.is_some()),
        ("within", !options.within.is_empty()),
        ("by", options.by.is_some()),
        ("value_col", options.value_col.is_some()),
        ("price_col", options.price_col.is_some()),
        ("ignore_col", !options.ignore_col.is_empty()),
        ("list_sep", options.list_sep.is_some()),
        ("where", !options.file.r#where.is_empty()),
        ("weight_col", options.file.weight_col.is_some()),
    ];
    check_unused(DATA, given)
}
