//! One of the first rows, and the kinds of its cells.

use cooccur_table::number;
use hashbrown::HashSet;

use crate::columns::Mark;
use crate::tally::{FEW, MOST, counts, distinct, most_common, ratio, share};

/// One of the first rows that is not blank.
#[derive(Clone)]
pub(crate) struct Line<'a> {
    /// Its place among all rows.
    pub(crate) row: usize,
    /// Its cells, up to the last that is not empty.
    pub(crate) cells: Vec<&'a str>,
}

impl<'a> Line<'a> {
    pub(crate) fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    pub(crate) fn has_repeats(&self) -> bool {
        distinct(self.values()) < self.values().count()
    }

    /// Whether none of its values turns up again in `body`.
    pub(super) fn is_unseen(&self, body: &[Line]) -> bool {
        let own: HashSet<&str> = self.values().collect();
        !body.iter().flat_map(Line::values).any(|cell| own.contains(cell))
    }

    /// Whether it starts like a comment. `#2 pencil` does not.
    pub(super) fn is_comment(&self) -> bool {
        let first = self.values().next().unwrap_or_default();
        let mark = first.split(' ').next().unwrap_or_default();
        (["#", "%", "//"].contains(&mark) || mark.starts_with("```"))
            && crate::names::Role::of(first).is_none()
    }
}

/// The most common number of cells.
pub(super) fn usual_width(lines: &[Line]) -> usize {
    most_common(lines.iter().map(|line| line.cells.len())).map_or(0, |(width, _)| width)
}

/// Whether the rows line up as a table's do: most end in the same column, or many have gaps.
pub(crate) fn lines_up(lines: &[Line]) -> bool {
    let width = usual_width(lines);
    let has_gap =
        |line: &Line| line.cells.iter().skip_while(|it| it.is_empty()).any(|it| it.is_empty());
    (width >= 2 && share(lines, |line| line.cells.len() == width) >= MOST)
        || share(lines, has_gap) >= 2.0 * FEW
}

/// The chance that one more value would be unlike all in `body`.
pub(super) fn chance_of_new(body: &[Line]) -> f64 {
    let counts = counts(body.iter().flat_map(Line::values));
    // The share of values seen once estimates the chance that a value is new (Good and Turing).
    let once = counts.values().filter(|&&count| count == 1).count();
    ratio(once + 1, counts.values().sum::<usize>() + 2)
}

pub(crate) fn is_number(cell: &str) -> bool {
    number::parse(cell, '.').is_some()
}

pub(crate) fn has_digit(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `cell` says no more than yes or no.
pub(crate) fn is_binary(cell: &str) -> bool {
    number::parse(cell, '.').map_or_else(|| Mark::of(cell).is_some(), |it| it == 0.0 || it == 1.0)
}
