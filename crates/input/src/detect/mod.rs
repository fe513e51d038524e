//! Working out from the first rows how a source is laid out.
//!
//! Each test looks for positive evidence. Where none has enough, reading stops with the options
//! that settle it, since a wrong guess would give results that look right.

mod context;
mod header;
mod headerless;
mod long;
mod names;
mod table;
mod wide;

use std::ops::RangeInclusive;

pub(super) use table::most_common;
use table::{Column, Given, Line, Table, has_digit, is_number, share};
use wide::Wide;

use super::error::Fault;
use super::input::Origin;
use super::list::List;
use super::margins::{Footer, is_decoration, is_prose};
use super::values::own_decimal_mark;
use super::{Layout, Problem, ReadOptions, Records, Separator};
use cooccur_message::{counted, listed};

const SAMPLE_ROWS: usize = 500;
/// The sample ends with the row that passes this many cells, once it has a few rows.
const SAMPLE_CELLS: usize = 10_000;
const MOST_COLUMNS: usize = 250_000;

/// How to make baskets of the rows. Columns are counted from 0.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) layout: Layout,
    /// No option said which layout it is.
    pub(super) guessed: bool,
    /// The first row of data.
    pub(super) first_row: usize,
    /// The number of rows that are not blank above the header or the data.
    pub(super) titles: usize,
    /// The cells of the header, if there is one.
    pub(super) header: Option<Vec<String>>,
    /// Each column's name, or else its position.
    pub(super) names: Vec<String>,
    /// How many cells a row of a table has.
    pub(super) width: RangeInclusive<usize>,
    /// The columns that name the basket.
    pub(super) key: Vec<usize>,
    /// The columns that give items. With one basket a line, none means all that have no other use.
    pub(super) items: Vec<usize>,
    pub(super) quantity: Option<usize>,
    pub(super) ignored: Vec<usize>,
    /// Columns such as the store and the date, which vary within a basket if the key is incomplete.
    pub(super) context: Vec<usize>,
    /// `NA`, `NULL` and the like are no basket ids.
    pub(super) ids_may_be_missing: bool,
    /// The labels that mark a row of a long table as the sum of its basket.
    pub(super) subtotals: Vec<String>,
    /// The cells hold the names of their columns, so a row like the header is data.
    pub(super) echoes_header: bool,
    /// How to tell remarks below the data, if there can be any.
    pub(super) footer: Option<Footer>,
    pub(super) list: Option<List>,
    pub(super) decimal_mark: char,
    pub(super) notices: Vec<String>,
}

/// The plan for a source that starts with `head`.
pub(super) fn plan(head: &Records, origin: &Origin, options: &ReadOptions) -> Result<Plan, Fault> {
    let hint_rows = usize::from(matches!(origin, Origin::Text { hinted: true, .. }));
    let (is_frame, fimi) = (*origin == Origin::Frame, origin.is_fimi());
    let skip = if is_frame { 0 } else { options.skip.unwrap_or(0).max(hint_rows) };
    let mut lines = sample(head, skip, origin, options)?;
    if !fimi && options.header != Some(false) && header::lacks_corner(&lines[0], &lines[1..]) {
        lines[0].cells.insert(0, "");
    }
    let header = match is_frame {
        true => (lines[0].row == 0).then_some(0),
        false => header::find(&lines, options, fimi)?,
    };
    let footer = header.filter(|_| !is_frame).map(|at| cut_footer(head, &mut lines, at));
    let table = Table::new(header.map(|at| &lines[at]), &lines[header.map_or(0, |at| at + 1)..]);
    let given = Given::new(&table, options)?;

    let mut notices = Vec::new();
    if header.is_none() && options.skip.is_none() && options.header.is_none() {
        headerless::check_for_title(&lines)?;
    }
    let layout = match options.layout {
        Some(layout) => layout,
        None if fimi && header.is_none() && given.key.is_empty() && given.items.is_empty() => {
            if table.columns.len() <= 3 && headerless::check_for_table(&table).is_err() {
                notices.push(DAT_MAY_BE_LONG.to_owned());
            }
            Layout::Baskets
        }
        None => guess(&table, &given, is_frame)?,
    };
    let skipped = (hint_rows..skip).filter(|&row| !head.row(row).is_blank()).count();
    let mut plan = Plan {
        layout,
        guessed: options.layout.is_none(),
        first_row: table.header.map_or(skip, |header| header.row + 1),
        titles: header.unwrap_or(0) + skipped,
        header: table.header.map(|line| line.cells.iter().map(|&name| name.to_owned()).collect()),
        names: table.names(),
        width: width(head, &lines[header.unwrap_or(0)], &table, origin),
        key: given.key.clone(),
        items: given.items.clone(),
        quantity: given.quantity,
        ignored: given.ignored.clone(),
        context: Vec::new(),
        ids_may_be_missing: false,
        subtotals: Vec::new(),
        echoes_header: table.header.is_some_and(|line| header::is_echoed(line, table.lines)),
        footer,
        list: None,
        decimal_mark: '.',
        notices,
    };
    if layout == Layout::Long {
        long::choose(&table, &given, &mut plan)?;
        plan.decimal_mark = decimal_mark(&table, origin);
    } else {
        Wide::new(&table, &given, layout).choose(&given, &mut plan)?;
    }
    if layout == Layout::Baskets && !plan.key.contains(&0) {
        // A remark would look like a basket.
        plan.footer = None;
    }
    plan.list = list(&table, &given, &plan, options.list_separator)?;
    Ok(plan)
}

/// Removes the remarks below the table whose header is the line at `header`.
fn cut_footer(head: &Records, lines: &mut Vec<Line>, header: usize) -> Footer {
    let first_row = lines[header].row + 1;
    let earliest = Footer { below_codes: true }.start(head, first_row);
    let data = lines[header + 1..].iter().take_while(|line| line.row < earliest);
    let below_codes =
        share(data, |line| has_digit(line.cells[0]) && !is_prose(line.cells[0])) >= 0.9;
    let footer = Footer { below_codes };
    let end = footer.start(head, first_row);
    lines.retain(|line| line.row < end);
    footer
}

/// How many cells a row may have, in a table whose `first` line is its header or its first row.
fn width(head: &Records, first: &Line, table: &Table, origin: &Origin) -> RangeInclusive<usize> {
    match origin.separator() {
        Some(Separator::SPACE) => first.cells.len()..=first.cells.len(),
        Some(_) => first.cells.len()..=head.row(first.row).len().max(first.cells.len()),
        None => 0..=table.columns.len(),
    }
}

const DAT_MAY_BE_LONG: &str = "A .dat file is read as one basket a line, but this one could have \
    one row per item; if so, give --layout long with --basket-col and --item-col.";

/// The first rows from `skip` on that are not blank; at least one.
fn sample<'a>(
    head: &'a Records,
    skip: usize,
    origin: &Origin,
    options: &ReadOptions,
) -> Result<Vec<Line<'a>>, Fault> {
    let squeeze = origin.separator() == Some(Separator::SPACE);
    let is_baskets = options.layout.map_or(origin.is_fimi(), |layout| layout == Layout::Baskets);
    let (mut lines, mut seen) = (Vec::new(), 0);
    for row in skip..head.len() {
        if lines.len() == SAMPLE_ROWS || (seen > SAMPLE_CELLS && lines.len() > 8) {
            break;
        }
        let cells = head.row(row).cells().filter(|cell| !squeeze || !cell.is_empty());
        let mut cells: Vec<&str> = cells.take(MOST_COLUMNS + 1).collect();
        if cells.len() > MOST_COLUMNS && !is_baskets {
            let limit = counted(MOST_COLUMNS as u64, "column");
            let text = format!(
                "a table has at most {limit}; if this row is a basket, give --layout baskets"
            );
            return Err(Fault::at(head.lines_above(row), Problem::Malformed(text)));
        }
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if cells
            .first()
            .is_some_and(|first| lines.is_empty() || !is_decoration(head.row(row), first))
        {
            // The names of a header stay as they are, and it cannot be known yet which row that is.
            let missing = cells
                .iter_mut()
                .filter(|cell| !lines.is_empty() && options.missing.iter().any(|m| m == **cell));
            missing.for_each(|cell| *cell = "");
            seen += cells.len();
            lines.push(Line { row, cells });
        }
    }
    if lines.is_empty() { Err(Problem::NoBaskets(Box::default()).into()) } else { Ok(lines) }
}

fn guess(table: &Table, given: &Given, is_frame: bool) -> Result<Layout, Problem> {
    if given.quantity.is_some()
        || given.items.len() == 1
        || (!given.items.is_empty() && !given.key.is_empty())
    {
        return Ok(Layout::Long);
    }
    let Some(header) = table.header else {
        return match given.key.first() {
            Some(&key) if table.columns[key].is_unique() && !table::lines_up(table.lines) => {
                Ok(Layout::Baskets)
            }
            Some(_) => Ok(Layout::Long),
            None => headerless::check_for_table(table).map(|()| Layout::Baskets),
        };
    };
    let [matrix, baskets, categorical] = [Layout::Matrix, Layout::Baskets, Layout::Categorical]
        .map(|layout| Wide::new(table, given, layout));
    let is_long = long::is_evident(table, given);
    let has_names = table.columns.iter().any(|c| c.role.is_some_and(|role| role.names_item()));
    match () {
        () if matrix.is_evident()
            && (!(is_long && has_names) || (matrix.is_binary() && table.columns.len() > 3)) =>
        {
            Ok(Layout::Matrix)
        }
        () if baskets.is_evident() => {
            // A lone name may be a title, and then says nothing about the rows.
            if header.values().count() == 1 && !is_frame && !table.columns[0].is_index() {
                headerless::check_for_table(table)?;
            }
            Ok(Layout::Baskets)
        }
        () if is_long => Ok(Layout::Long),
        () if categorical.is_evident() => Ok(Layout::Categorical),
        () => {
            let ignore = |column: &&Column| format!(" --ignore-col {}", column.argument());
            let misfits: String = matrix.misfits().iter().map(ignore).collect();
            Err(Problem::ambiguous(
                format!(
                    "this looks like a table with the columns {}, but its layout is not clear",
                    listed(&header.cells, 12)
                ),
                [
                    ("--layout long --basket-col NAME --item-col NAME", "each row is a sold item"),
                    (&format!("--layout matrix{misfits}"), "each column is an item"),
                    ("--layout categorical", "each cell gives the item column=value"),
                    ("--layout baskets --header", "each cell below the first row is an item"),
                    ("--layout baskets", "each cell is an item, in the first row too"),
                ],
            ))
        }
    }
}

/// How the item cells list several items, if they do.
fn list(
    table: &Table,
    given: &Given,
    plan: &Plan,
    separator: Option<Separator>,
) -> Result<Option<List>, Problem> {
    let free = table.free(given);
    let cells: Vec<_> = free
        .iter()
        .filter(|c| !plan.key.contains(&c.index) && !plan.ignored.contains(&c.index))
        .collect();
    match (separator, plan.layout, &cells[..]) {
        (_, Layout::Matrix | Layout::Categorical, _) | (Some(Separator::NONE), ..) => Ok(None),
        (Some(separator), ..) => Ok(Some(List::Joined(separator))),
        (None, Layout::Long, _) => {
            let alone = plan.key.iter().any(|&key| table.columns[key].is_unique());
            long::list_in(&table.columns[plan.items[0]], alone)
        }
        (None, Layout::Baskets, [only]) => long::list_in(only, true),
        (None, Layout::Baskets, _) => Ok(None),
    }
}

/// The decimal mark that the numbers of the sample show, or else the usual one for the separator.
fn decimal_mark(table: &Table, origin: &Origin) -> char {
    let numbers = table.lines.iter().flat_map(Line::values).filter(|cell| is_number(cell));
    let votes: isize =
        numbers.filter_map(own_decimal_mark).map(|mark| if mark == ',' { 1 } else { -1 }).sum();
    let is_continental = origin.separator() == Some(Separator::SEMICOLON);
    if votes > 0 || (votes == 0 && is_continental) { ',' } else { '.' }
}
