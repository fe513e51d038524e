//! The first rows of a source, seen as columns.

use std::hash::Hash;

use hashbrown::{HashMap, HashSet};

use super::names::{Role, same_name, stem_and_number};
use crate::argument;
use crate::values::{Mark, number};

use crate::{Problem, ReadOptions};

/// A row of the sample that is not blank.
pub(super) struct Line<'a> {
    /// Its place among all rows.
    pub(super) row: usize,
    /// Its cells, up to the last that is not empty.
    pub(super) cells: Vec<&'a str>,
}

impl<'a> Line<'a> {
    pub(super) fn values(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    pub(super) fn has_repeats(&self) -> bool {
        distinct(self.values()) < self.values().count()
    }
}

/// The number of different values.
pub(super) fn distinct<T: Hash + Eq>(values: impl IntoIterator<Item = T>) -> usize {
    values.into_iter().collect::<HashSet<T>>().len()
}

/// The most common value, of several the largest, and its count.
pub(crate) fn most_common(values: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, value))
}

/// The share of `all` that passes `test`; 0 if there is nothing.
pub(super) fn share<T>(all: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> f64 {
    let count = |(passed, seen), one| (passed + u32::from(test(one)), seen + 1);
    let (passed, seen) = all.into_iter().fold((0, 0), count);
    f64::from(passed) / f64::from(seen.max(1))
}

/// Whether the rows line up as a table's do: most end in the same column, or many have gaps.
pub(super) fn lines_up(lines: &[Line]) -> bool {
    let (width, alike) = most_common(lines.iter().map(|line| line.cells.len())).unwrap_or((0, 0));
    let gapped =
        share(lines, |line| line.cells.iter().skip_while(|c| c.is_empty()).any(|c| c.is_empty()));
    (width >= 2 && 10 * alike >= 7 * lines.len()) || gapped >= 0.2
}

/// Whether most values recur in some columns and never in the others, as categories do.
pub(super) fn keeps_to_columns(lines: &[Line]) -> bool {
    let width =
        most_common(lines.iter().map(|line| line.cells.len())).map_or(0, |(width, _)| width);
    let mut places: HashMap<&str, (usize, HashSet<usize>)> = HashMap::new();
    for line in lines {
        for (column, cell) in line.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let (count, columns) = places.entry(cell).or_default();
            *count += 1;
            columns.insert(column);
        }
    }
    let is_tied = |cell: &str| match (places[cell].0, places[cell].1.len()) {
        (count, 1) => count >= 2,
        (count, columns) => columns < width && count >= 4 * columns,
    };
    lines_up(lines) && share(lines.iter().flat_map(Line::values), is_tied) >= 0.7
}

pub(super) fn is_number(cell: &str) -> bool {
    number(cell, '.').is_some()
}

pub(super) fn has_digit(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `cell` says no more than yes or no.
pub(super) fn is_binary(cell: &str) -> bool {
    number(cell, '.').map_or_else(|| Mark::of(cell).is_some(), |value| value == 0.0 || value == 1.0)
}

pub(super) struct Column<'a> {
    pub(super) index: usize,
    /// Empty if it has none.
    pub(super) name: &'a str,
    pub(super) role: Option<Role>,
    /// Its cells that are not empty.
    pub(super) values: Vec<&'a str>,
    pub(super) distinct: usize,
}

impl Column<'_> {
    pub(super) fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        share(&self.values, |value| test(value))
    }

    pub(super) fn is_unique(&self) -> bool {
        self.distinct == self.values.len()
    }

    /// Whether equal values lie together, as the rows of an order do in an export.
    pub(super) fn is_grouped(&self) -> bool {
        !self.is_unique() && self.values.chunk_by(|a, b| a == b).count() == self.distinct
    }

    /// Whether it numbers the rows, as 7, 8, 9, 10 or T1, T2, T3, T4.
    pub(super) fn counts_up(&self) -> bool {
        self.values.len() >= 4 && counts_up(&self.values)
    }

    /// Whether it could be the index that R and pandas write before a table's own columns.
    pub(super) fn is_index(&self) -> bool {
        (self.name.is_empty() || self.is_named_index()) && !self.values.is_empty()
    }

    /// Whether it has a name that pandas gives to an index, wherever that stands.
    pub(super) fn is_named_index(&self) -> bool {
        ["Unnamed: 0", "__index_level_"].iter().any(|start| self.name.starts_with(start))
    }

    /// How an option names it.
    pub(super) fn argument(&self) -> String {
        argument(self.name).unwrap_or_else(|| (self.index + 1).to_string())
    }
}

/// Whether `texts` are one stem followed by consecutive numbers.
pub(super) fn counts_up(texts: &[&str]) -> bool {
    texts.array_windows().all(|[one, next]| {
        let follower = stem_and_number(one).and_then(|(stem, n)| Some((stem, n.checked_add(1)?)));
        follower.is_some() && follower == stem_and_number(next)
    })
}

pub(super) struct Table<'a> {
    pub(super) header: Option<&'a Line<'a>>,
    pub(super) lines: &'a [Line<'a>],
    pub(super) columns: Vec<Column<'a>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(header: Option<&'a Line<'a>>, lines: &'a [Line<'a>]) -> Self {
        let names = header.map_or(&[][..], |header| &header.cells);
        let width = lines.iter().map(|line| line.cells.len()).fold(names.len(), usize::max);
        let mut values = vec![Vec::new(); width];
        for line in lines.iter().filter(|line| line.cells != names) {
            let cells = values.iter_mut().zip(&line.cells).filter(|(_, cell)| !cell.is_empty());
            cells.for_each(|(values, &cell)| values.push(cell));
        }
        let column = |(index, values): (usize, Vec<&'a str>)| {
            let name = names.get(index).copied().unwrap_or_default();
            Column { index, name, role: Role::of(name), distinct: distinct(&values), values }
        };
        Self { header, lines, columns: values.into_iter().enumerate().map(column).collect() }
    }

    /// The column that `option` gives by its `name`, or else by its position from 1.
    pub(super) fn find(&self, option: &'static str, name: &str) -> Result<usize, Problem> {
        let called = |same: fn(&str, &str) -> bool| -> Vec<usize> {
            self.columns.iter().filter(|c| same(c.name, name)).map(|c| c.index).collect()
        };
        let exact = called(|one, other| one == other);
        let matches = if exact.is_empty() { called(same_name) } else { exact };
        let position = name.parse().ok().filter(|at| (1..=self.columns.len()).contains(at));
        match (&matches[..], position) {
            (&[index], _) => Ok(index),
            ([], Some(position)) => Ok(position - 1),
            ([], None) => Err(Problem::NotFound { option, name: name.into(), known: self.names() }),
            (several, _) => Err(Problem::ambiguous(
                format!("several columns have the name given to {option}"),
                several
                    .iter()
                    .take(10)
                    .map(|at| (format!("{option} {}", at + 1), "by its position")),
            )),
        }
    }

    /// Each column's name, or its position from 1 if it has none.
    pub(super) fn names(&self) -> Vec<String> {
        let name = |column: &Column| match column.name {
            "" => (column.index + 1).to_string(),
            name => name.to_owned(),
        };
        self.columns.iter().map(name).collect()
    }

    /// The cells in `columns` of the rows that have them all.
    pub(super) fn rows<const N: usize>(&self, columns: [usize; N]) -> Vec<[&'a str; N]> {
        let is_data = |line: &&Line| self.header.is_none_or(|header| header.cells != line.cells);
        let cells = |line: &Line<'a>| columns.map(|at| line.cells.get(at).copied().unwrap_or(""));
        self.lines.iter().filter(is_data).map(cells).filter(|row| !row.contains(&"")).collect()
    }

    /// The share of the values of `column` that other columns have too.
    pub(super) fn overlap(&self, column: &Column) -> f64 {
        let others = self.columns.iter().filter(|other| other.index != column.index);
        let others: HashSet<&str> = others.flat_map(|other| &other.values).copied().collect();
        column.share(|value| others.contains(value))
    }

    /// The columns that have a name or a value, and that no option has spoken for.
    pub(super) fn free(&self, given: &Given) -> Vec<&Column<'a>> {
        let taken = [&given.key, &given.items, &given.ignored].into_iter().flatten();
        let taken: HashSet<usize> = taken.chain(&given.quantity).copied().collect();
        let in_use = |column: &&Column| !column.name.is_empty() || !column.values.is_empty();
        self.columns.iter().filter(in_use).filter(|c| !taken.contains(&c.index)).collect()
    }
}

/// The columns that the options name.
pub(super) struct Given {
    pub(super) key: Vec<usize>,
    pub(super) items: Vec<usize>,
    pub(super) quantity: Option<usize>,
    pub(super) ignored: Vec<usize>,
}

impl Given {
    pub(super) fn new(table: &Table, options: &ReadOptions) -> Result<Self, Problem> {
        let find = |option, names: &[String]| -> Result<Vec<usize>, Problem> {
            names.iter().map(|name| table.find(option, name)).collect()
        };
        let given = Self {
            key: find("--basket-col", &options.basket_columns)?,
            items: find("--item-col", &options.item_columns)?,
            quantity: find("--quantity-col", options.quantity_column.as_slice())?.pop(),
            ignored: find("--ignore-col", &options.ignored_columns)?,
        };
        match given.items.first().filter(|item| given.key.contains(item)) {
            Some(_) => {
                Err(Problem::Malformed("--basket-col and --item-col name the same column".into()))
            }
            None => Ok(given),
        }
    }
}
