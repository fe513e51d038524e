//! Saved sets of items whose order matters, such as bundles, with columns of numbers.

use cooccur_message::{Message, message, quoted};
use cooccur_patterns::Control;
use cooccur_table::number;
use cooccur_transactions::{Dictionary, Rows};

use super::list;
use super::names::Names;
use crate::columns::Cell;
use crate::{FileOptions, OpenTable, Problem, ReadError, Source, TextTable};

/// The column `items` of a table, and some others.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SavedSets {
    /// The labels of the items.
    pub dictionary: Dictionary,
    /// Two or more different items for each row, in the order of the file.
    pub sets: Rows,
    /// Each column of counts that was asked for, if the table has it.
    pub counts: Vec<Option<Vec<u32>>>,
    /// The same of other numbers.
    pub reals: Vec<Option<Vec<f64>>>,
}

fn open<'a>(
    source: &'a Source,
    encoding: Option<&str>,
    names: &[&'a str],
) -> Result<OpenTable<'a>, ReadError> {
    let options = FileOptions {
        encoding: encoding.map(Into::into),
        header: Some(true),
        ..FileOptions::default()
    };
    OpenTable::new(source, &options, names)
}

fn position(names: &[String], wanted: &str) -> Option<usize> {
    names.iter().position(|name| name.eq_ignore_ascii_case(wanted))
}

/// Whether `source` can be read again, and is a table with all these columns.
pub fn has_columns(source: &Source, wanted: &[&str]) -> bool {
    let names = || open(source, None, wanted)?.names();
    source.paths().all(|path| path.is_file())
        && names().is_ok_and(|names| wanted.iter().all(|wanted| position(&names, wanted).is_some()))
}

/// Reads the column `items` of a table in any format, and these columns of numbers. Beside a column
/// `ids`, it only gives the names.
pub fn read_sets(
    source: &Source,
    encoding: Option<&str>,
    counts: &[&str],
    reals: &[&str],
    control: &Control,
) -> Result<SavedSets, ReadError> {
    let table = open(source, encoding, &["items", "ids"])?;
    if table.first_rows().filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty())).count()
        <= 1
    {
        // An empty result has a header at most.
        let is_empty = table
            .names()
            .map_or(true, |names| position(&names, "items").is_some() || names.is_empty());
        if is_empty {
            return Ok(SavedSets::default());
        }
    }
    let table = table.read(control)?;
    let refusal = |row: Option<usize>, reason: Message| {
        ReadError::new(source, row.map(|row| table.lines[row] + 1), Problem::malformed(reason))
    };
    let [ids, shown] = ["ids", "items"].map(|name| position(&table.names, name));
    let items = ids.or(shown).ok_or_else(|| {
        refusal(
            None,
            message!("there is no column `items`")
                .remedy("give saved bundles, or a table with that column"),
        )
    })?;

    let mut saved = SavedSets::default();
    for (row, cell) in table.columns[items].iter().enumerate() {
        let mut set = Vec::new();
        list::parse(cell, |label| set.push(saved.dictionary.intern(label)))
            .map_err(|reason| refusal(Some(row), message!("{} {}", quoted(cell), reason)))?;
        saved.sets.push(&set);
        set.sort_unstable();
        if set.len() < 2 || set.windows(2).any(|two| two[0] == two[1]) {
            return Err(refusal(
                Some(row),
                message!("{} must list two or more items, each once", quoted(cell)),
            ));
        }
    }
    if let Some(shown) = ids.and(shown) {
        let mut names = Names::default();
        let rows = saved.sets.iter().zip(table.columns[shown].iter());
        rows.for_each(|(items, cell)| names.note(items, Cell::Text(cell)));
        saved.dictionary = names.given_to(saved.dictionary, true);
    }
    let at_row = |(row, reason)| refusal(Some(row), reason);
    let whole = |number: f64| Some(number as u32).filter(|&whole| f64::from(whole) == number);
    for name in counts {
        saved.counts.push(numbers(&table, name, "a count", whole).map_err(at_row)?);
    }
    for name in reals {
        saved.reals.push(numbers(&table, name, "a number", Some).map_err(at_row)?);
    }
    Ok(saved)
}

/// The column called `name`, if there is one. Fails with the row of a cell that is not `what`.
fn numbers<T>(
    table: &TextTable,
    name: &str,
    what: &str,
    convert: impl Fn(f64) -> Option<T>,
) -> Result<Option<Vec<T>>, (usize, Message)> {
    let number = |(row, cell): (usize, &str)| {
        let number = number::parse(cell, table.typing.decimal_mark).and_then(&convert);
        number
            .ok_or_else(|| (row, message!("`{}` is {}, which is not {}", name, quoted(cell), what)))
    };
    position(&table.names, name)
        .map(|at| table.columns[at].iter().enumerate().map(number).collect())
        .transpose()
}
