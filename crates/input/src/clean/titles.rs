//! Rows at the top that would pass for data: titles above baskets, and units below a header.

use cooccur_message::{Choice, listed, setting};

use super::line::{Line, chance_of_new, has_digit, is_number};
use crate::Problem;
use crate::columns::Mark;
use crate::tally::{ENOUGH_ROWS, FEW};

const MOST_TITLES: usize = 5;

/// Stops at what looks like a title above rows without a header, which start at `first_row`.
pub(super) fn check_for_title(lines: &[Line], first_row: u64) -> Result<(), Problem> {
    let comments = lines.iter().take_while(|line| line.is_comment()).count();
    let stands_apart = matches!(lines, [first, second, third, ..]
        if first.values().count() == 1
            && first.values().all(|title| title.contains(' '))
            && second.row > first.row + 1
            && third.row == second.row + 1);
    let titles = comments.max(usize::from(stands_apart)).max(foreign_rows(lines));
    let skip = |line: &Line, effect| {
        Choice::new([setting("skip").number(first_row + line.row as u64)], effect)
    };
    match lines.get(titles) {
        Some(data) if comments > 0 || (titles > 0 && lines[0].is_unseen(&lines[titles..])) => {
            Err(Problem::ambiguous(
                format!("the first row, {}, could be a title", listed(&lines[0].cells, 3)),
                [skip(data, "the data starts below"), skip(&lines[0], "it is a basket")],
            ))
        }
        _ => Ok(()),
    }
}

/// The number of rows at the top that are written unlike all items below them.
fn foreign_rows(lines: &[Line]) -> usize {
    let are_foreign = |&count: &usize| {
        let (titles, body) = lines.split_at(count);
        let items = || body.iter().flat_map(Line::values);
        let words = |cell: &str| cell.split_whitespace().count();
        let has_capitals = |cell: &str| cell.contains(char::is_uppercase);
        let is_foreign = |cell: &str| {
            let (is_lone, is_long) = (titles[0].values().count() == 1, body.len() >= ENOUGH_ROWS);
            let is_wordy = words(cell) > 2 && items().all(|item| words(item) < words(cell));
            let is_capital = has_capitals(cell) && !items().any(has_capitals);
            (is_long && !has_digit(cell) && items().all(is_number))
                || (cell.contains(": ") && !items().any(|item| item.contains(':')))
                || (is_lone && is_capital && (is_long || is_wordy))
                || (is_lone && is_wordy && chance_of_new(body) < FEW)
        };
        titles.iter().all(|title| title.is_unseen(body))
            && [&titles[0], &titles[count - 1]].iter().all(|title| title.values().any(is_foreign))
    };
    (1..=MOST_TITLES.min(lines.len().saturating_sub(3))).rev().find(are_foreign).unwrap_or(0)
}

/// A column in which the first of `lines` has a unit, if it has a word or nothing above every
/// column of numbers, and no value that comes again.
pub(super) fn units(lines: &[Line]) -> Option<usize> {
    let (first, body) = lines.split_first().filter(|(_, body)| body.len() >= 2)?;
    let holds_numbers = |&column: &usize| {
        let values = body.iter().map(|line| line.cell(column));
        let mut values = values.filter(|cell| Mark::of(cell) != Some(Mark::Missing)).peekable();
        values.peek().is_some() && values.all(|cell| Mark::of(cell).is_some())
    };
    let numeric =
        Vec::from_iter((0..first.cells.len().max(body[0].cells.len())).filter(holds_numbers));
    let is_value =
        |&column: &usize| Mark::of(first.cell(column)).is_some_and(|it| it != Mark::Missing);
    let is_unit = |&column: &usize| {
        let cell = first.cell(column);
        Mark::of(cell).is_none() && !has_digit(cell.trim_end_matches(['2', '3']))
    };
    let unit = numeric.iter().copied().find(is_unit)?;
    (!numeric.iter().any(is_value) && first.is_unseen(body)).then_some(unit)
}
