//! Baskets from what a program holds in memory: a data frame, or lists of items.

use std::ops::Range;

use cooccur_patterns::Control;
use cooccur_table::Values;
use cooccur_transactions::{Dictionary, Item, Labels, Rows, Transactions};

use super::input::Input;
use super::records::trim;
use super::{Layout, Loaded, Problem, ReadError, ReadOptions, Records, Summary, build};

/// Named columns of equal length, which several threads can read at once.
///
/// Any frame can be read as text. A column that has a type can offer a shorter way too.
pub trait Frame: Sync {
    /// The names of the columns. A first column without a name is the index.
    fn names(&self) -> &[String];

    /// The number of rows.
    fn rows(&self) -> usize;

    /// Appends some rows, with one cell for each of `columns`. A missing value is an empty cell,
    /// and so is every cell of a column that is `None`.
    fn push_rows(&self, rows: Range<usize>, columns: &[Option<usize>], records: &mut Records);

    /// The marks of some columns, if they all hold Booleans or numbers.
    fn marks(&self, _columns: &[usize]) -> Option<Vec<Marks>> {
        None
    }

    /// The values of a column, if it knows them to be Booleans, numbers or categories.
    fn values(&self, _column: usize) -> Option<Values> {
        None
    }
}

/// A column of a [`Frame`], as an item of a matrix.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The rows whose value is true or above zero.
    pub present: Vec<u32>,
    /// The number of rows without a value.
    pub missing: usize,
}

/// Reads baskets from a data frame, just as from a file.
///
/// `name` stands for the frame in messages, where the column names count as line 1.
pub fn baskets_from_frame(
    name: &str,
    frame: &dyn Frame,
    options: &ReadOptions,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let refuse = |problem| ReadError::new(name, None, problem);
    check_size(frame.rows()).map_err(refuse)?;
    check_unused("a data frame", for_files(options)).map_err(refuse)?;
    super::load(name, Input::from_memory(frame), options, control).map_err(|it| it.in_file(name))
}

/// Baskets whose layout is beyond doubt, such as lists of items or the rows of a sparse matrix.
///
/// `rows` has positions in `labels`. These are cleaned like the cells of a file, but an empty
/// basket is kept. Panics unless there are as many `ids` as rows.
///
/// ```
/// use cooccur_input::{self as read, Layout, ReadOptions};
///
/// let labels = ["tea", " tea", "jam", ""].into_iter().collect();
/// let rows = [vec![0, 2], vec![1], vec![3]].into_iter().collect();
/// let options = ReadOptions::default();
/// let loaded = read::baskets_from_rows("lists", Layout::Baskets, &labels, rows, None, &options)?;
/// assert_eq!((loaded.transactions.len(), loaded.transactions.item_counts()), (3, &[2, 1][..]));
/// # Ok::<(), read::ReadError>(())
/// ```
pub fn baskets_from_rows(
    name: &str,
    layout: Layout,
    labels: &Labels,
    rows: Rows,
    ids: Option<Labels>,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let load = || {
        check_size(rows.len())?;
        let for_tables = [
            (options.layout.is_some_and(|given| given != layout), "another --layout"),
            (!options.basket_columns.is_empty(), "--basket-col"),
            (!options.item_columns.is_empty(), "--item-col"),
            (options.quantity_column.is_some(), "--quantity-col"),
            (!options.ignored_columns.is_empty(), "--ignore-col"),
            (options.list_separator.is_some(), "--list-sep"),
        ];
        check_unused("lists or a matrix", for_tables.into_iter().chain(for_files(options)))?;

        let (dictionary, rows) = cleaned(labels, rows, &options.missing)?;
        let listed = rows.values().len();
        let transactions = Transactions::from_rows(&dictionary, rows);
        let mut summary = Summary::new(name, layout);
        summary.dropped.repeats = (listed - transactions.incidences()) as u64;
        super::finish(ids.into_iter().fold(transactions, Transactions::with_ids), summary, options)
    };
    load().map_err(|problem| ReadError::new(name, None, problem))
}

/// The rows with trimmed labels, and without the items that are empty or declared missing.
fn cleaned(labels: &Labels, rows: Rows, missing: &[String]) -> Result<(Dictionary, Rows), Problem> {
    let mut dictionary = Dictionary::default();
    let item = |label| {
        let label = build::checked(trim(label))?;
        let is_item = !label.is_empty() && !missing.iter().any(|missing| missing == label);
        Ok(is_item.then(|| dictionary.intern(label)))
    };
    let items: Vec<Option<Item>> = labels.iter().map(item).collect::<Result<_, Problem>>()?;
    if dictionary.len() == labels.len() {
        return Ok((dictionary, rows));
    }
    let rows = rows.iter().map(|row| row.iter().filter_map(|&label| items[label as usize]));
    Ok((dictionary, rows.collect()))
}

fn check_size(rows: usize) -> Result<(), Problem> {
    match rows < u32::MAX as usize {
        true => Ok(()),
        false => Err(Problem::Malformed("there are 2^32 rows or more; split the data".into())),
    }
}

/// The options that only a file can use, each with whether it is given.
fn for_files(options: &ReadOptions) -> [(bool, &'static str); 5] {
    [
        (options.separator.is_some(), "--sep"),
        (options.encoding.is_some(), "--encoding"),
        (options.header == Some(false), "--no-header"),
        (options.skip.is_some(), "--skip"),
        (options.sheet.is_some(), "--sheet"),
    ]
}

pub(crate) fn check_unused(
    data: &str,
    options: impl IntoIterator<Item = (bool, &'static str)>,
) -> Result<(), Problem> {
    options.into_iter().find(|&(is_given, _)| is_given).map_or(Ok(()), |(_, option)| {
        Err(Problem::Malformed(format!("{option} does not apply to {data}")))
    })
}
