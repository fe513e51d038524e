//! Finding the row that names the columns.

use hashbrown::{HashMap, HashSet};

use super::names::{Role, same_name, stem_and_number};
use super::table::{
    Line, counts_up, distinct, has_digit, is_binary, is_number, keeps_to_columns, lines_up,
    most_common, share,
};
use crate::values::{Mark, is_one_of};
use crate::{Layout, Problem, ReadOptions};
use cooccur_message::listed;

/// A header is looked for in this many rows.
const TOP: usize = 30;

/// The place of the header among `lines`, of which there is at least one. Titles lie above it.
///
/// `fimi` says that the file's name promises baskets.
pub(super) fn find(
    lines: &[Line],
    options: &ReadOptions,
    fimi: bool,
) -> Result<Option<usize>, Problem> {
    match (options.header, options.skip) {
        (Some(false), _) => return Ok(None),
        (Some(true), Some(_)) => return Ok(Some(0)),
        _ => {}
    }
    let top = &lines[..lines.len().min(if options.skip.is_some() { 1 } else { TOP })];
    let wanted = wanted_names(options);
    let is_baskets = options.layout == Some(Layout::Baskets);
    let may_be_table = !is_baskets || !options.basket_columns.is_empty();
    let first_full = first_full(top, lines);
    let (line, body) = (&lines[first_full], &lines[first_full + 1..]);

    let by_names = || (0..top.len()).find(|&at| may_be_table && names_a_long_table(lines, at));
    let by_looks = || match () {
        () if fimi && options.layout.is_none() => None,
        () if is_echoed(&lines[0], &lines[1..]) => Some(0),
        () if heads_an_index(line, body) || is_echoed(line, body) => Some(first_full),
        () if heads_baskets(line, body) || (may_be_table && heads_a_table(line, body)) => {
            Some(first_full)
        }
        () => heads_baskets(&lines[0], &lines[1..]).then_some(0),
    };
    let by_order = || {
        let is_certain = options.header == Some(true) || !wanted.is_empty();
        is_certain.then_some(if is_baskets { 0 } else { first_full })
    };
    match with_most_of(&wanted, top).or_else(by_names).or_else(by_looks).or_else(by_order) {
        Some(at) => Ok(Some(at)),
        None => Ok(is_implied(line, body, options)?.then_some(first_full)),
    }
}

/// Whether `line` is a header though nothing shows it, since the options say that this is a table.
fn is_implied(line: &Line, body: &[Line], options: &ReadOptions) -> Result<bool, Problem> {
    let is_long = options.layout == Some(Layout::Long) || !options.item_columns.is_empty();
    match options.layout {
        Some(Layout::Matrix) if line.values().all(is_binary) => Ok(false),
        Some(Layout::Matrix | Layout::Categorical) if is_unseen(line, body) => Ok(true),
        Some(Layout::Matrix | Layout::Categorical) => Err(header_or_data(line)),
        _ if is_long && is_unseen(line, body) && !line.values().any(has_digit) => {
            Err(header_or_data(line))
        }
        _ => Ok(false),
    }
}

/// The first of the lines that have the most of `names`, if any has one.
fn with_most_of(names: &[&String], lines: &[Line]) -> Option<usize> {
    let matches = |at: usize| {
        names.iter().filter(|name| lines[at].values().any(|cell| same_name(cell, name))).count()
    };
    (0..lines.len()).rev().max_by_key(|&at| matches(at)).filter(|&at| matches(at) > 0)
}

/// The names, as opposed to positions, by which the options give columns.
fn wanted_names(options: &ReadOptions) -> Vec<&String> {
    let ReadOptions { basket_columns, item_columns, quantity_column, ignored_columns, .. } =
        options;
    let all =
        basket_columns.iter().chain(item_columns).chain(quantity_column).chain(ignored_columns);
    all.filter(|name| name.parse::<usize>().is_err()).collect()
}

/// The first line with a value in each usual column but the first, which may be an index.
fn first_full(top: &[Line], lines: &[Line]) -> usize {
    let margin = |line: &Line| line.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = lines.iter().map(margin).min().unwrap_or(0);
    let width =
        most_common(lines.iter().map(|line| line.cells.len())).map_or(0, |(width, _)| width);
    let width = width.max(margin + 2);
    let is_full = |line: &Line| {
        !is_comment(line)
            && line.cells.get(margin + 1..width).is_some_and(|cells| !cells.contains(&""))
    };
    top.iter().position(is_full).unwrap_or(0)
}

/// Whether `line` starts like a comment. `#2 pencil` does not.
pub(super) fn is_comment(line: &Line) -> bool {
    ["# ", "```"].iter().any(|mark| line.cells[0].starts_with(mark))
        && Role::of(line.cells[0]).is_none()
}

/// Whether the line at `at` names both a basket and an item, below nothing but titles.
fn names_a_long_table(lines: &[Line], at: usize) -> bool {
    let line = &lines[at];
    let is_title =
        |above: &Line| is_comment(above) || above.values().count() <= line.values().count();
    let roles = || line.values().filter_map(Role::of);
    lines[..at].iter().all(is_title)
        && roles().any(Role::names_basket)
        && roles().any(Role::names_item)
        && !recurs_in_part(line, &lines[at + 1..])
}

/// Whether values of `line` meet again in another row, as items do and names of columns do not.
fn recurs_in_part(line: &Line, body: &[Line]) -> bool {
    let names: HashSet<&str> = line.values().collect();
    let mut others = body.iter().filter(|below| below.cells != line.cells);
    others.any(|below| below.values().filter(|cell| names.contains(cell)).count() >= 2)
}

/// Whether `line` has an empty corner above the numbers of the rows, as pandas and R write it.
fn heads_an_index(line: &Line, body: &[Line]) -> bool {
    let ["", names @ ..] = &line.cells[..] else { return false };
    let is_row = |below: &Line| {
        below.cells[0].parse::<u64>().is_ok() && below.cells.len() <= line.cells.len()
    };
    !body.is_empty()
        && !names.contains(&"")
        && body.iter().all(is_row)
        && has_row_names(body)
        && ((names[0] == "0" && counts_up(names)) || is_unseen(line, body))
}

fn has_row_names(body: &[Line]) -> bool {
    distinct(body.iter().map(|below| below.cells[0])) == body.len()
}

/// Whether `line` names all columns of a matrix but the first, as R's `write.table` has it.
pub(super) fn lacks_corner(line: &Line, body: &[Line]) -> bool {
    let marks = || body.iter().flat_map(|below| &below.cells[1..]);
    !body.is_empty()
        && line.values().count() >= 2
        && body.iter().all(|below| below.cells.len() == line.cells.len() + 1)
        && !line.cells.iter().any(|name| is_binary(name))
        && has_row_names(body)
        && marks().all(|cell| Mark::of(cell).is_some())
        && share(marks(), |cell| is_binary(cell)) >= 0.7
}

/// Whether each cell below `line` is empty or repeats its column's name, but perhaps for an id.
pub(super) fn is_echoed(line: &Line, body: &[Line]) -> bool {
    let has_ids = body.iter().all(|below| !["", line.cells[0]].contains(&below.cells[0]));
    let echoes = |below: &Line| {
        let mut cells = below.cells.iter().enumerate().skip(usize::from(has_ids));
        cells.all(|(at, cell)| cell.is_empty() || line.cells.get(at) == Some(cell))
    };
    !line.cells[1..].contains(&"")
        && body.iter().all(echoes)
        && body.iter().filter(|below| below.cells.contains(&"")).count() >= 2
}

/// Whether `line` is just `Items`, `Transaction` or the like.
fn is_lone_name(line: &Line) -> bool {
    let names_contents = |name: &str| {
        Role::of(name).is_some_and(Role::names_item)
            || is_one_of(name, &["basket", "baskets", "transaction", "transactions"])
    };
    line.values().count() == 1 && line.values().all(names_contents)
}

/// Whether `line` is a header above one basket a line: `Items`, or `Item 1, Item 2, …`.
fn heads_baskets(line: &Line, body: &[Line]) -> bool {
    let is_numbered = || {
        let Some(first) = numbered_from(line) else { return false };
        let stem = |cell| stem_and_number(cell).map(|(stem, _)| stem);
        let cells = body.iter().flat_map(Line::values);
        body.iter().all(|below| below.cells.len() <= line.cells.len())
            && share(cells, |cell| stem(cell) == stem(line.cells[first])) < 0.5
    };
    !body.is_empty() && (is_lone_name(line) || is_numbered()) && is_unseen(line, body)
}

/// Where the numbered columns start, if `line` ends with two or more, counted from 0 or 1.
pub(super) fn numbered_from(line: &Line) -> Option<usize> {
    let starts = |cell: &&str| stem_and_number(cell).is_some_and(|(_, number)| number <= 1);
    let first = line.cells.iter().position(starts)?;
    (line.cells.len() - first >= 2 && counts_up(&line.cells[first..])).then_some(first)
}

/// Whether `line` is unlike the rows below it, as the header of a table is.
fn heads_a_table(line: &Line, body: &[Line]) -> bool {
    if body.is_empty() {
        // An export that found no rows.
        let role = line.values().next().and_then(Role::of);
        return line.cells.len() >= 3 && role.is_some_and(Role::names_basket);
    }
    let body_cells = || body.iter().flat_map(|below| below.values().skip(1));
    let over_marks = line.values().count() >= 2
        && (share(line.values(), is_binary) <= 0.5
            || (line.cells.len() > 2 && counts_up(&line.cells)))
        && share(body_cells(), |cell| is_binary(cell) && !is_letter(cell)) >= 0.9
        && body.iter().all(|below| below.cells.len() <= line.cells.len())
        && (body.iter().any(Line::has_repeats) || !line.values().any(is_number));
    if over_marks {
        return true;
    }
    let below = |column: usize| {
        body.iter().filter_map(move |below| below.cells.get(column).filter(|cell| !cell.is_empty()))
    };
    let differs_in_kind = |(column, &name): (usize, &&str)| {
        let mostly =
            |kind: fn(&str) -> bool| !kind(name) && share(below(column), |c| kind(c)) >= 0.8;
        !name.is_empty() && (mostly(is_number) || (body.len() >= 3 && mostly(has_digit)))
    };
    let speaks = |role: Role| role <= Role::Quantity;
    let over_numbers = || {
        share(line.values(), is_number) < 0.5 && line.cells.iter().enumerate().any(differs_in_kind)
    };
    let fits = || body.len() >= 2 && body.iter().all(|below| below.cells.len() <= line.cells.len());
    let lined_up = lines_up(body);
    if is_unseen(line, body) {
        let has_role = || line.values().filter_map(Role::of).any(speaks);
        let is_marked = |column| share(below(column), |cell| is_binary(cell)) == 1.0;
        let has_marks =
            || body.iter().any(Line::has_repeats) && (0..line.cells.len()).any(is_marked);
        (lined_up && (has_role() || has_marks() || are_surprising(line.values().count(), body)))
            || ((lined_up || fits()) && line.values().count() >= 2 && over_numbers())
    } else {
        // A column may be called after one of its values, or another column's.
        let is_mostly_new = || {
            let seen: HashSet<&str> = body.iter().flat_map(Line::values).collect();
            let new = line.values().filter(|name| !seen.contains(name)).count();
            2 * new > line.cells.len() && are_surprising(new, body)
        };
        (lined_up && body.len() >= 10 && over_numbers())
            || (fits() && keeps_to_columns(body) && is_mostly_new())
    }
}

fn is_letter(cell: &str) -> bool {
    cell.len() == 1 && !has_digit(cell)
}

/// Whether no value of `line` turns up again.
pub(super) fn is_unseen(line: &Line, body: &[Line]) -> bool {
    let names: HashSet<&str> = line.values().collect();
    !body.iter().flat_map(Line::values).any(|cell| names.contains(cell))
}

/// Whether a row with this many `new` values, which never turn up again, would be rare in `body`.
fn are_surprising(new: usize, body: &[Line]) -> bool {
    body.len() >= 3 && chance_of_new(body).powf(new as f64) < 0.01
}

/// The chance that one more value would be unlike all in `body`.
pub(super) fn chance_of_new(body: &[Line]) -> f64 {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    body.iter().flat_map(Line::values).for_each(|cell| *counts.entry(cell).or_default() += 1);
    // The share of values seen once estimates the chance that a value is new (Good and Turing).
    let once = counts.values().filter(|&&count| count == 1).count();
    (once + 1) as f64 / (counts.values().sum::<usize>() + 2) as f64
}

fn header_or_data(line: &Line) -> Problem {
    Problem::ambiguous(
        format!("the row {} could be a header", listed(&line.cells, 6)),
        [("--header", "it names the columns"), ("--no-header", "it is data")],
    )
}
