//! Giving the columns their names and types.

use cooccur_message::{Choice, Explain, quoted, setting};
use cooccur_table::{
    Categories, Cells, Column, ColumnKind, Select, Table, TruthValues, Typing, Values, number,
    words,
};
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::body::{Body, Content};
use crate::clean::is_binary;
use crate::columns::{Conventions, Type};
use crate::error::Fault;
use crate::{Problem, TableOptions};

/// A column with more different numbers than this is a measurement, and no list of codes.
const MOST_CODES: usize = 12;

pub(super) fn table(body: Body, options: &TableOptions) -> Result<Table, Fault> {
    let (typing, conventions) = typing(&body);
    let is_matrix = is_matrix(&body);
    let Body { names, types, columns, lines, .. } = body;
    let named = |(position, (kind, content)): (usize, (Type, Content))| {
        let is_empty =
            || matches!(&content, Content::Text(cells) if cells.iter().all(str::is_empty));
        Some((own_name(&names, position, is_empty)?, kind, content))
    };
    let columns = Vec::from_iter(types.into_iter().zip(columns).enumerate().filter_map(named));
    let names = Vec::from_iter(columns.iter().map(|(name, ..)| name.as_str()));
    let positions = |select: &Select| select.positions(&names).map_err(|error| error.explain());
    let (used, labels) = (positions(&options.used)?, positions(&Select::of(&options.categorical))?);

    let typed = |(position, (name, kind, content)): (usize, (String, Type, Content))| {
        let cells = match (content, &kind) {
            (Content::Numbers(numbers), Type::Boolean) => {
                let truth = numbers.into_iter().map(|it| (!it.is_nan()).then_some(it > 0.0));
                return (Column::new(name, Values::Boolean(truth.collect())), None, None);
            }
            (Content::Numbers(numbers), _) => {
                return (Column::new(name, Values::Numeric(numbers)), None, None);
            }
            (Content::Text(cells), _) => cells,
        };
        let is_labels =
            labels.contains(&position) || matches!(kind, Type::Labels(_)) || cells.has_codes();
        let values = match &kind {
            Type::Labels(scale) => categories(&cells, scale.as_deref()),
            _ if is_labels => typing.labels(&cells),
            _ => is_matrix
                .then(|| answers(&cells, &typing))
                .flatten()
                .map_or_else(|| typing.infer(&cells), Values::Boolean),
        };
        let is_checked = !is_labels && used.contains(&position);
        let stray = Stray::find(&name, &values, &cells, &lines, &typing).filter(|_| is_checked);
        let may_be_doubted = is_checked
            && values.kind() == ColumnKind::Numeric
            && !conventions.doubted_marks.is_empty()
            && cells.has_marks();
        let doubted = may_be_doubted
            .then(|| cells.iter().zip(&lines).find(|(it, _)| conventions.doubts(it)))
            .flatten();
        let doubted = doubted
            .map(|(cell, &line)| (line, format!("column {} has {}", quoted(&name), quoted(cell))));
        (Column::new(name, composed(values)), stray, doubted)
    };
    let (mut all, mut strays, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
    for (column, stray, doubted) in
        columns.into_par_iter().enumerate().map(typed).collect::<Vec<_>>()
    {
        all.push(column);
        strays.extend(stray);
        doubts.extend(doubted);
    }
    Stray::check(&strays)?;
    if let Some(&(line, _)) = doubts.first() {
        let found = Vec::from_iter(doubts.into_iter().map(|(_, found)| found)).join(", ");
        return Err(Fault::at(line, Conventions::fraction_or_thousands(found.into())));
    }
    Ok(Table::new(all).map_err(|error| error.explain())?)
}

/// How the text of `body` becomes values, by what all its rows show.
pub(super) fn typing(body: &Body) -> (Typing, Conventions) {
    let shown = || {
        body.columns
            .iter()
            .find_map(|it| if let Content::Text(cells) = it { cells.decimal_mark() } else { None })
    };
    let (mut typing, conventions) =
        (Typing::default(), Conventions::new(&body.options, body.separator, shown));
    typing.missing.extend_from_slice(&conventions.missing);
    typing.decimal_mark = conventions.decimal_mark;
    (typing, conventions)
}

/// The name of the column at `position`. A nameless one goes by its position, unless it is empty
/// or is an index.
pub(super) fn own_name(
    names: &[String],
    position: usize,
    is_empty: impl FnOnce() -> bool,
) -> Option<String> {
    // The writers put an apostrophe before what a spreadsheet would compute.
    let is_guarded = |rest: &&str| rest.starts_with(['=', '+', '-', '@', '\'']);
    let is_at_edge = names[..position].iter().all(String::is_empty)
        || names[position..].iter().all(String::is_empty);
    match names[position].strip_prefix('\'').filter(is_guarded).unwrap_or(&names[position]) {
        "" if is_at_edge || is_empty() => None,
        "" => Some((position + 1).to_string()),
        name => Some(name.to_owned()),
    }
}

/// Whether all columns but an id say only yes or no, so that as baskets it would be a matrix.
fn is_matrix(body: &Body) -> bool {
    let mut columns = body.columns.iter().enumerate().filter(|&(at, _)| Some(at) != body.id_column);
    columns.all(|(_, content)| match content {
        Content::Text(cells) => cells.iter().all(is_binary),
        Content::Numbers(numbers) => {
            numbers.iter().all(|&it| it.is_nan() || it == 0.0 || it == 1.0)
        }
    })
}

/// The cells as true and false, if they have one word for yes, and otherwise say no or nothing.
fn answers(cells: &Cells, typing: &Typing) -> Option<TruthValues> {
    let first = cells.iter().find(|cell| !words::is_missing(cell))?;
    words::truth(first)?;
    let yes = cells.iter().find(|cell| words::truth(cell) == Some(true)).unwrap_or_default();
    let answer = |cell: &str| match words::truth(cell) {
        Some(true) => cell.eq_ignore_ascii_case(yes).then_some(Some(true)),
        Some(false) => Some(Some(false)),
        None if cell.is_empty() && words::is_tick(yes) => Some(Some(false)),
        None => (words::is_missing(cell) || typing.is_missing(cell)).then_some(None),
    };
    cells.iter().map(answer).collect()
}

/// Categories that a source has declared, in the order of their `scale` if they have one.
fn categories(cells: &Cells, scale: Option<&[String]>) -> Values {
    let labels = Categories::from_iter(cells.iter().map(|it| Some(it).filter(|it| !it.is_empty())));
    Values::Categorical(scale.and_then(|scale| labels.in_order(scale).ok()).unwrap_or(labels))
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
#[derive(Clone, Debug)]
pub struct Stray {
    column: String,
    cell: String,
    lines_above: u64,
}

impl Stray {
    /// That of the column called `name`, whose `cells` became `values` and have so many `lines` above them.
    pub fn find(
        name: &str,
        values: &Values,
        cells: &Cells,
        lines: &[u64],
        typing: &Typing,
    ) -> Option<Self> {
        let Values::Categorical(categories) = values else { return None };
        let levels = categories.levels();
        let numbers =
            levels.iter().filter(|it| number::parse(it, typing.decimal_mark).is_some()).count();
        let is_measured = numbers > MOST_CODES && numbers >= 4 * (levels.len() - numbers);
        let bad = is_measured.then(|| typing.read_as(ColumnKind::Numeric, cells).err())??;
        Some(Self { column: name.to_owned(), cell: bad.cell, lines_above: lines[bad.row] })
    }

    /// Fails with all of `strays`, if there are any.
    pub fn check(strays: &[Self]) -> Result<(), Fault> {
        let Some(first) = strays.first() else { return Ok(()) };
        let found = |it: &Self| {
            format!("column {} holds numbers, but also {}", quoted(&it.column), quoted(&it.cell))
        };
        let mut cells = Vec::from_iter(strays.iter().map(|stray| &stray.cell));
        cells.sort_unstable();
        cells.dedup();
        let choices = [
            Choice::new([setting("missing").texts(cells)], "such a cell is a missing value"),
            Choice::new(
                [setting("categorical").texts(strays.iter().map(|it| &it.column))],
                "such a column holds labels",
            ),
        ];
        let doubt = Vec::from_iter(strays.iter().map(found)).join("; ");
        Err(Fault::at(first.lines_above, Problem::ambiguous(doubt, choices)))
    }
}
