//! Giving the columns of text their names and types.

use cooccur_table::{BadCell, Cells, Column, Kind, Select, Table, Typing, Values, number};
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::rows::Body;
use super::{TableOptions, malformed};
use crate::argument;
use crate::error::Fault;
use crate::{Problem, Separator};
use cooccur_message::quoted;

/// A column with more different numbers than this is a measurement, and no list of codes.
const MOST_CODES: usize = 12;

/// The first columns may have values that are `known` already, which take the place of their cells.
pub(super) fn table(
    names: Vec<String>,
    Body { columns, lines, .. }: Body,
    mut known: Vec<Option<Values>>,
    separator: Option<Separator>,
    options: &TableOptions,
) -> Result<Table, Fault> {
    let columns = named(names, columns);
    let names: Vec<&str> = columns.iter().map(|(name, _)| name.as_str()).collect();
    let positions = |select: &Select| select.positions(&names).map_err(malformed);
    let (used, labels) = (positions(&options.used)?, positions(&Select::of(&options.categorical))?);

    let typing = typing(&columns, separator, options);
    let typed = |(position, ((name, cells), known)): (usize, ((String, Cells), _))| {
        if let Some(values) = known {
            return Ok(Column::new(name, values));
        }
        let is_labels = labels.contains(&position) || cells.iter().any(is_code);
        let values = if is_labels { typing.labels(&cells) } else { typing.infer(&cells) };
        match stray(&values, &cells, &typing).filter(|_| !is_labels && used.contains(&position)) {
            Some(bad) => Err(Fault::at(lines[bad.row], numbers_or_labels(&name, &bad.cell))),
            None => Ok(Column::new(name, composed(values))),
        }
    };
    known.resize(columns.len(), None);
    let columns: Vec<Result<Column, Fault>> =
        columns.into_par_iter().zip(known).enumerate().map(typed).collect();
    Ok(Table::new(columns.into_iter().collect::<Result<_, _>>()?).map_err(malformed)?)
}

pub(super) fn typing(
    columns: &[(String, Cells)],
    separator: Option<Separator>,
    options: &TableOptions,
) -> Typing {
    let mut typing = Typing::default();
    typing.missing.extend_from_slice(&options.missing);
    let shown = || columns.iter().find_map(|(_, cells)| cells.decimal_mark());
    typing.decimal_mark = match options.decimal_comma {
        Some(is_comma) => {
            if is_comma {
                ','
            } else {
                '.'
            }
        }
        // Workbooks and data frames hand their numbers over with a point.
        None if separator.is_none() => '.',
        None => shown().unwrap_or(if separator == Some(Separator::SEMICOLON) { ',' } else { '.' }),
    };
    typing
}

/// The columns with their names. A nameless one goes by its position, unless it is empty or is
/// the index that R and pandas write.
pub(super) fn named(names: Vec<String>, columns: Vec<Cells>) -> Vec<(String, Cells)> {
    let column = |(position, (name, cells)): (usize, (String, Cells))| {
        // The writers put an apostrophe before what a spreadsheet would compute.
        let is_guarded = |rest: &&str| rest.starts_with(['=', '+', '-', '@', '\'']);
        match name.strip_prefix('\'').filter(is_guarded).unwrap_or(&name) {
            "" if position == 0 || cells.iter().all(str::is_empty) => None,
            "" => Some(((position + 1).to_string(), cells)),
            name => Some((name.to_owned(), cells)),
        }
    };
    names.into_iter().zip(columns).enumerate().filter_map(column).collect()
}

/// Whether reading a cell as a number would change it, as with `007` or a card number.
fn is_code(cell: &str) -> bool {
    (cell.len() > 15 || (cell.len() > 1 && cell.starts_with('0')))
        && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// The values with labels that Unicode defines to be the same, such as two forms of `é`, joined.
fn composed(values: Values) -> Values {
    match &values {
        Values::Categorical(labels) if !labels.levels().iter().all(|level| is_nfc(level)) => {
            let levels: Vec<String> = labels.levels().iter().map(|it| it.nfc().collect()).collect();
            Values::Categorical(
                labels.codes().iter().map(|&code| levels.get(code as usize)).collect(),
            )
        }
        _ => values,
    }
}

/// The first cell that keeps a column of measurements from being numeric.
pub(super) fn stray(values: &Values, cells: &Cells, typing: &Typing) -> Option<BadCell> {
    let Values::Categorical(categories) = values else { return None };
    let levels = categories.levels();
    let numbers =
        levels.iter().filter(|it| number::parse(it, typing.decimal_mark).is_some()).count();
    let is_measured = numbers > MOST_CODES && numbers >= 4 * (levels.len() - numbers);
    is_measured.then(|| typing.read_as(Kind::Numeric, cells).err()).flatten()
}

pub(super) fn numbers_or_labels(column: &str, cell: &str) -> Problem {
    let [name, value] = [column, cell].map(|text| argument(text).unwrap_or_else(|| quoted(text)));
    Problem::ambiguous(
        format!("column {} holds numbers, but also {}", quoted(column), quoted(cell)),
        [
            (format!("--missing {value}"), "that cell is a missing value"),
            (format!("--categorical {name}"), "the column holds labels"),
        ],
    )
}
