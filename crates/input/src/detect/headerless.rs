//! Checking that rows without a header really are baskets.

use super::header::{chance_of_new, is_comment, is_unseen};
use super::table::{
    Column, Line, Table, distinct, has_digit, is_binary, is_number, keeps_to_columns, lines_up,
    share,
};
use crate::Problem;
use cooccur_message::{listed, quoted};

/// Fewer rows than this may look like a table by chance.
const ENOUGH: usize = 8;

/// Stops at what looks like a title, which would be read as a basket.
pub(super) fn check_for_title(lines: &[Line]) -> Result<(), Problem> {
    let comments = lines.iter().take_while(|line| is_comment(line)).count();
    let stands_apart = matches!(lines, [first, second, third, ..]
        if first.values().count() == 1
            && first.values().all(|title| title.contains(' '))
            && second.row > first.row + 1
            && third.row == second.row + 1);
    let titles = comments.max(usize::from(stands_apart)).max(foreign_rows(lines));
    match lines.get(titles) {
        Some(data) if titles > 0 && is_unseen(&lines[0], &lines[titles..]) => {
            Err(Problem::ambiguous(
                format!("the first row, {}, could be a title", listed(&lines[0].cells, 3)),
                [
                    (format!("--skip {}", data.row), "the data starts below"),
                    (format!("--skip {}", lines[0].row), "it is a basket"),
                ],
            ))
        }
        _ => Ok(()),
    }
}

/// The number of rows at the top that are written unlike all items below them.
fn foreign_rows(lines: &[Line]) -> usize {
    const MOST_TITLES: usize = 5;
    let are_foreign = |&count: &usize| {
        let (titles, body) = lines.split_at(count);
        let items = || body.iter().flat_map(Line::values);
        let words = |cell: &str| cell.split_whitespace().count();
        let most_words = items().map(words).fold(2, usize::max);
        let (is_lone, new_are_rare) = (titles[0].values().count() == 1, chance_of_new(body) < 0.1);
        let has_capitals = |cell: &str| cell.contains(char::is_uppercase);
        let (all_numbers, all_small) = (items().all(is_number), !items().any(has_capitals));
        let has_colons = items().any(|cell| cell.contains(':'));
        let is_foreign = |cell: &str| {
            let is_wordy = words(cell) > most_words;
            let is_capital = all_small && has_capitals(cell);
            (all_numbers && !has_digit(cell) && body.len() >= ENOUGH)
                || (!has_colons && cell.contains(": "))
                || (is_lone && is_wordy && (new_are_rare || is_capital))
                || (is_lone && is_capital && body.len() >= ENOUGH)
        };
        titles.iter().all(|title| is_unseen(title, body))
            && [&titles[0], &titles[count - 1]].iter().all(|title| title.values().any(is_foreign))
    };
    (1..=MOST_TITLES.min(lines.len().saturating_sub(3))).rev().find(are_foreign).unwrap_or(0)
}

/// Stops at what looks like a table, or like baskets with ids.
pub(super) fn check_for_table(table: &Table) -> Result<(), Problem> {
    let (lines, lined_up) = (table.lines, lines_up(table.lines));
    if lines.iter().flat_map(Line::values).all(|cell| cell.contains('=')) {
        // The items of a categorical table, saved as baskets.
        return Ok(());
    }
    let full: Vec<&Column> =
        table.columns.iter().filter(|column| 10 * column.values.len() >= 7 * lines.len()).collect();
    let as_baskets = ("--layout baskets".to_owned(), "each cell is an item");

    if repeats_within_rows(lines, lined_up && full.len() >= 3) {
        return Err(Problem::ambiguous(
            "values repeat within rows, as in a table without a header",
            [
                ("--layout matrix --no-header".to_owned(), "each column is an item"),
                ("--layout categorical --no-header".to_owned(), "each cell gives column=value"),
                ("--layout long --basket-col N --item-col N".to_owned(), "each row is a sold item"),
                as_baskets,
            ],
        ));
    }

    // Ids stand in the first few columns, which bounds the work on wide files.
    let mut suspects = full.iter().take(if lined_up { 12 } else { 1 });
    let key = suspects.find(|column| {
        stands_out(table, column) || (lined_up && full.len() >= 2 && could_be_key(table, column))
    });
    let Some(key) = key else { return Ok(()) };
    let others = || full.iter().filter(|column| column.index != key.index);
    let item = others().find(|column| column.share(is_number) < 0.5).or(others().next());
    let key_option = format!("--basket-col {}", key.index + 1);
    let long = item.map(|item| {
        (
            format!("--layout long {key_option} --item-col {}", item.index + 1),
            "each row is a sold item",
        )
    });
    let with_ids = (format!("--layout baskets {key_option}"), "each row is a basket with its id");
    Err(Problem::ambiguous(
        format!(
            "there is no header, and column {} ({}, …) looks like basket ids rather than items",
            key.index + 1,
            quoted(key.values[0])
        ),
        long.into_iter().chain([with_ids, as_baskets]),
    ))
}

/// Whether a few values fill the rows over and over, as in a matrix or a table of categories.
fn repeats_within_rows(lines: &[Line], is_wide_table: bool) -> bool {
    let cells = || lines.iter().flat_map(Line::values);
    if cells().all(is_binary) {
        return lines.len() >= 2 && lines.iter().any(Line::has_repeats);
    }
    let is_crowded =
        || 5 * distinct(cells()) <= cells().count() && share(lines, Line::has_repeats) >= 0.5;
    // Items keep to their places too, in baskets that are sorted or that come over and over.
    let has_categories = || {
        let is_sorted = |line: &Line| {
            line.values().is_sorted() || line.values().map(|c| (c.len(), c)).is_sorted()
        };
        lines.iter().any(Line::has_repeats)
            && keeps_to_columns(lines)
            && !lines.iter().all(is_sorted)
            && distinct(lines.iter().map(|line| &line.cells))
                >= distinct(cells()).min(lines.len() / 2)
    };
    is_wide_table && lines.len() >= ENOUGH && (is_crowded() || has_categories())
}

/// Whether `column` numbers the rows, or holds codes of a kind that another column does not.
fn stands_out(table: &Table, column: &Column) -> bool {
    let others =
        || table.columns.iter().filter(|c| c.index != column.index && !c.values.is_empty());
    let varies = |other: &Column| other.distinct >= 2 && !other.counts_up();
    if column.values.len() < 3 || column.distinct < 2 || !others().any(varies) {
        return false;
    }
    let letters = |cell: &str| cell.replace(|c: char| c.is_ascii_digit(), "");
    let kind = letters(column.values[column.values.len() / 2]);
    let of_kind = |cell: &str| has_digit(cell) && letters(cell) == kind;
    let differs = |test: &dyn Fn(&str) -> bool| {
        let is_plain = |other: &Column| {
            2 * other.values.len() >= column.values.len() && other.share(test) < 0.2
        };
        column.share(test) >= 0.75 && others().any(is_plain)
    };
    let is_long_enough = column.values.len() >= ENOUGH;
    (is_long_enough && column.counts_up() && !others().any(Column::counts_up))
        || ((differs(&of_kind) || differs(&has_digit)) && table.overlap(column) < 0.1)
}

/// Whether `column` could name the baskets of a table in which all cells are of one kind.
fn could_be_key(table: &Table, column: &Column) -> bool {
    let (lines, rows) = (table.lines, table.lines.len());
    let narrow = table.columns.len() <= 3;
    // A dense data set has a few values to a column, and a long table has many baskets.
    let varied = column.distinct >= if narrow { 2 } else { (rows / 50).max(3) };
    let distinct_rows = distinct(lines.iter().map(|line| &line.cells));
    if !varied || rows < 4 || 2 * distinct_rows <= rows {
        return false;
    }
    let (overlap, grouped, enough) = (table.overlap(column), column.is_grouped(), rows >= ENOUGH);
    let apart = overlap == 0.0;
    // In a few rows, only the plainest form counts: the key comes first, and no row comes twice.
    let in_runs = grouped && (enough || (narrow && column.index == 0 && distinct_rows == rows));
    let mut others = table.columns.iter().filter(|other| other.index != column.index);
    let repeats = |other: &Column| other.distinct >= 2 && 2 * other.distinct < other.values.len();

    if !lines.iter().flat_map(Line::values).all(is_number) {
        let by_order =
            in_runs && column.distinct >= 3 && (enough || !others.clone().any(Column::is_unique));
        let two_kinds = table.columns.len() == 2 && 4 * column.distinct <= 3 * rows;
        let many_of_few =
            4 * column.distinct >= rows && column.distinct >= ENOUGH && others.any(repeats);
        return apart && (by_order || (enough && (two_kinds || many_of_few)));
    }
    // Programs that write baskets of numbers sort each of them.
    let sorted = lines.iter().all(ascends);
    match (narrow, enough) {
        (true, true) => apart || !sorted || (in_runs && column.distinct >= ENOUGH),
        (true, false) => in_runs && (apart || !sorted),
        (false, _) => enough && !sorted && (in_runs || (overlap < 0.1 && others.any(repeats))),
    }
}

fn ascends(line: &Line) -> bool {
    let numbers = line.values().map(|cell| cell.parse::<u64>().ok());
    numbers.is_sorted_by(|one, next| one.is_some() && one < next)
}
