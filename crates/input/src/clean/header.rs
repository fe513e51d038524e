//! Finding the row that names the columns, in baskets, tables and saved rules alike.

use cooccur_message::{Choice, listed, setting};
use cooccur_table::words::is_one_of;
use hashbrown::HashSet;

use super::line::{Line, chance_of_new, has_digit, is_binary, is_number, lines_up, usual_width};
use crate::Problem;
use crate::columns::Mark;
use crate::names::{NameSet, Role, counts_up, stem_and_number};
use crate::tally::{ENOUGH_ROWS, HALF, MOST, NEARLY_ALL, distinct, share};

/// A header is looked for in this many rows.
const TOP: usize = 30;
/// A row of data is unlikely to have only new values if the chance of that is below this.
const UNLIKELY: f64 = 0.01;

/// What the caller knows of the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    Anything,
    /// Each cell is an item.
    Baskets,
    /// A long table or a matrix, which often lack a header.
    Columns,
    /// A table, which rarely does.
    Table,
}

/// What the caller knows of the header.
pub(crate) struct Hints<'a> {
    pub(crate) expected: Expected,
    /// Names that it may have.
    pub(crate) names: Vec<&'a str>,
    /// The names were given by the user, so there is a header even if it lacks them.
    pub(crate) are_given: bool,
}

/// The place of the header among `lines`, of which there is at least one. Titles lie above it.
///
/// `is_placed` says that no title is left, and `exists` whether there is a header, if that is known.
pub(super) fn find(
    lines: &[Line],
    hints: &Hints,
    is_placed: bool,
    exists: Option<bool>,
) -> Result<Option<usize>, Problem> {
    let top = &lines[..lines.len().min(if is_placed { 1 } else { TOP })];
    let may_be_table = hints.expected != Expected::Baskets;
    let start = first_full(top, lines);
    let (line, body) = (&lines[start], &lines[start + 1..]);

    let by_roles = || (0..top.len()).find(|&at| may_be_table && names_a_long_table(lines, at));
    let by_looks = || match () {
        () if is_echoed(&lines[0], &lines[1..]) => Some(0),
        () if heads_an_index(line, body) || is_echoed(line, body) => Some(start),
        () if heads_baskets(line, body) || (may_be_table && heads_a_table(line, body)) => {
            Some(start)
        }
        () => (hints.expected != Expected::Columns && heads_baskets(&lines[0], &lines[1..]))
            .then_some(0),
    };
    let is_certain = exists == Some(true) || (hints.are_given && !hints.names.is_empty());
    let by_order = || is_certain.then_some(if may_be_table { start } else { 0 });
    if let Some(at) =
        with_most_of(&hints.names, top).or_else(by_roles).or_else(by_looks).or_else(by_order)
    {
        return Ok(Some(at));
    }
    let could_be_names = line.is_unseen(body) && !line.values().any(has_digit);
    match hints.expected {
        Expected::Table if !is_like_data(line, body) => Ok(Some(start)),
        Expected::Columns if !could_be_names || line.values().all(is_binary) => Ok(None),
        Expected::Table | Expected::Columns => Err(Problem::ambiguous(
            format!("the row {} could be a header or data", listed(&line.cells, 6)),
            [(true, "it names the columns"), (false, "it is data")]
                .map(|(is, effect)| Choice::new([setting("header").switch(is)], effect)),
        )),
        Expected::Anything | Expected::Baskets => Ok(None),
    }
}

/// The first of the lines that have the most of `names`, if any has one.
fn with_most_of(names: &[&str], lines: &[Line]) -> Option<usize> {
    let names = NameSet::new(names);
    let matches =
        |line: &Line| line.values().filter_map(|it| names.get(it)).collect::<HashSet<_>>().len();
    let best = lines.iter().map(matches).enumerate().rev().max_by_key(|&(_, count)| count);
    best.filter(|&(_, count)| count > 0).map(|(at, _)| at)
}

/// The first of `top` that is as wide as the rows and mostly filled, as a title is not.
pub(super) fn first_full(top: &[Line], lines: &[Line]) -> usize {
    let margin = |line: &Line| line.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = lines.iter().map(margin).min().unwrap_or(0);
    let width = usual_width(lines).max(margin + 2);
    let is_full = |line: &Line| {
        // The first cell may be the empty name of an index.
        let named =
            line.cells.get(margin + 1..width).map(|cells| share(cells, |it| !it.is_empty()));
        named.is_some_and(|named| named > HALF) && !line.is_comment()
    };
    top.iter().position(is_full).unwrap_or(0)
}

/// Whether the line at `at` names both a basket and an item, below nothing but titles.
fn names_a_long_table(lines: &[Line], at: usize) -> bool {
    let line = &lines[at];
    let is_title =
        |above: &Line| above.is_comment() || above.values().count() <= line.values().count();
    let roles = || line.values().filter_map(Role::of);
    // Items meet again in other rows, and the names of columns do not.
    let recurs_in_part = || {
        let names: HashSet<&str> = line.values().collect();
        let mut others = lines[at + 1..].iter().filter(|below| below.cells != line.cells);
        others.any(|below| below.values().filter(|cell| names.contains(cell)).count() >= 2)
    };
    roles().any(Role::names_basket)
        && roles().any(Role::names_item)
        && lines[..at].iter().all(is_title)
        && !recurs_in_part()
}

/// Whether `line` has an empty corner above the numbers of the rows, as pandas and R write it.
fn heads_an_index(line: &Line, body: &[Line]) -> bool {
    let ["", names @ ..] = &line.cells[..] else { return false };
    let is_numbered = |below: &Line| below.cells[0].parse::<u64>().is_ok();
    !names.contains(&"")
        && spans(line, body)
        && body.iter().all(is_numbered)
        && has_row_names(body)
        && ((names[0] == "0" && counts_up(names)) || line.is_unseen(body))
}

/// Whether there are rows below `line`, and none is wider.
fn spans(line: &Line, body: &[Line]) -> bool {
    !body.is_empty() && body.iter().all(|below| below.cells.len() <= line.cells.len())
}

fn has_row_names(body: &[Line]) -> bool {
    distinct(body.iter().map(|below| below.cells[0])) == body.len()
}

/// Whether `line` names all columns but the first, as R's `write.table` has it: that one numbers
/// the rows, or names those of a matrix.
pub(super) fn lacks_corner(line: &Line, body: &[Line], hints: &Hints) -> bool {
    let marks = || body.iter().flat_map(|below| &below.cells[1..]);
    let is_matrix = || {
        marks().all(|cell| Mark::of(cell).is_some())
            && share(marks(), |cell| is_binary(cell)) >= MOST
    };
    let is_numbered =
        || (1..).zip(body).all(|(number, below)| below.cells[0].parse() == Ok(number));
    !body.is_empty()
        && line.values().count() >= 2
        && body.iter().all(|below| below.cells.len() == line.cells.len() + 1)
        && !line.cells.iter().any(|name| is_binary(name))
        && has_row_names(body)
        && (is_matrix()
            || (is_numbered()
                && line.is_unseen(body)
                && (body.len() > 2 || !hints.names.is_empty())))
}

/// Whether each cell below `line` is empty or repeats its column's name, but perhaps for an id.
pub(crate) fn is_echoed(line: &Line, body: &[Line]) -> bool {
    let has_ids = body.iter().all(|below| !["", line.cells[0]].contains(&below.cells[0]));
    let echoes = |below: &Line| {
        let mut cells = below.cells.iter().enumerate().skip(usize::from(has_ids));
        cells.all(|(at, cell)| cell.is_empty() || line.cell(at) == *cell)
    };
    !line.cells[1..].contains(&"")
        && body.iter().all(echoes)
        && body.iter().filter(|below| below.cells.contains(&"")).count() >= 2
}

/// Whether `line` is a header above one basket a line: `Items`, or `Item 1, Item 2, …`.
fn heads_baskets(line: &Line, body: &[Line]) -> bool {
    let names_contents = |name: &str| {
        Role::of(name).is_some_and(Role::names_item)
            || is_one_of(name, &["basket", "baskets", "transaction", "transactions"])
    };
    let is_lone_name = line.values().count() == 1 && line.values().all(names_contents);
    let is_numbered = |first: usize| {
        let stem = |cell| stem_and_number(cell).map(|(stem, _)| stem);
        let cells = body.iter().flat_map(Line::values);
        spans(line, body) && share(cells, |cell| stem(cell) == stem(line.cells[first])) < HALF
    };
    !body.is_empty()
        && (is_lone_name || numbered_from(line).is_some_and(is_numbered))
        && line.is_unseen(body)
}

/// Where the numbered columns start, if `line` ends with two or more, counted from 0 or 1.
pub(crate) fn numbered_from(line: &Line) -> Option<usize> {
    let starts = |cell: &&str| stem_and_number(cell).is_some_and(|(_, number)| number <= 1);
    let first = line.cells.iter().position(starts)?;
    (line.cells.len() - first >= 2 && counts_up(&line.cells[first..])).then_some(first)
}

/// Whether `line` is unlike the rows below it, as the header of a table is.
fn heads_a_table(line: &Line, body: &[Line]) -> bool {
    if body.is_empty() {
        // An export that found no rows.
        return line.cells.len() >= 3
            && line.values().next().and_then(Role::of).is_some_and(Role::names_basket);
    }
    let (names, lined_up) = (line.values().count(), lines_up(body));
    let below = |column: usize| {
        body.iter().map(move |below| below.cell(column)).filter(|it| !it.is_empty())
    };
    let has_repeats = body.iter().any(Line::has_repeats);
    let over_marks = || {
        let below_units = &body[usize::from(body.len() > 2)..];
        let is_mark =
            |cell: &str| is_binary(cell) && (cell.len() > 1 || has_digit(cell) || has_repeats);
        (share(line.values(), is_binary) <= HALF || (names > 2 && counts_up(&line.cells)))
            && share(below_units.iter().flat_map(|below| below.values().skip(1)), is_mark)
                >= NEARLY_ALL
            && (has_repeats || !line.values().any(is_number))
    };
    let over_numbers = || {
        let differs = |(column, &name): (usize, &&str)| {
            let in_kind = |is: fn(&str) -> bool| !is(name) && share(below(column), is) > MOST;
            !name.is_empty() && (in_kind(is_number) || (body.len() >= 3 && in_kind(has_digit)))
        };
        share(line.values(), is_number) < HALF && line.cells.iter().enumerate().any(differs)
    };
    // A column may be called after one of its values, or another column's.
    let seen: HashSet<&str> = body.iter().flat_map(Line::values).collect();
    let new = line.values().filter(|name| !seen.contains(name)).count();
    let is_surprising = 2 * new > line.cells.len()
        && body.len() >= 3
        && chance_of_new(body).powi(new as i32) < UNLIKELY;
    let has_role = line.values().filter_map(Role::of).any(|role| role <= Role::Quantity);
    let has_marks =
        || has_repeats && (0..line.cells.len()).any(|at| share(below(at), is_binary) == 1.0);
    let fits = names >= 2 && spans(line, body);
    match new == names {
        _ if fits && over_marks() => true,
        true if lined_up => {
            has_role || is_surprising || has_marks() || (names >= 2 && over_numbers())
        }
        true => fits && body.len() >= 2 && over_numbers(),
        false => {
            lined_up && ((body.len() > ENOUGH_ROWS && over_numbers()) || (fits && is_surprising))
        }
    }
}

/// Whether `line` names no column of numbers, and has a number or mostly values that come again.
fn is_like_data(line: &Line, body: &[Line]) -> bool {
    let below = |column: usize| {
        body.iter().filter(|it| it.cells != line.cells).map(move |it| it.cell(column))
    };
    let named = || line.cells.iter().copied().enumerate().filter(|(_, cell)| !cell.is_empty());
    let recurs = |(column, cell): (usize, &str)| below(column).any(|it| it == cell);
    let names_numbers = |(column, cell)| {
        !is_number(cell) && !recurs((column, cell)) && below(column).any(is_number)
    };
    !named().any(names_numbers) && (line.values().any(is_number) || share(named(), recurs) > HALF)
}
