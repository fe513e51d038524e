//! What the first rows show of each column.

use hashbrown::HashMap;

use crate::clean::{Line, Sample, has_digit, is_binary, is_date, is_number};
use crate::columns::Mark;
use crate::names::{Role, counts_up, names_index};
use crate::tally::{ENOUGH_ROWS, HALF, NEARLY_ALL, counts, distinct, ratio};

/// A column of categories has no more values than this.
const MOST_CATEGORIES: usize = 30;

/// One column of the first rows. Its shares are those among its values, unless they say otherwise.
pub(super) struct Profile<'a> {
    pub(super) index: usize,
    /// Empty if it has none.
    pub(super) name: &'a str,
    pub(super) role: Option<Role>,
    /// It is the index that R and pandas keep beside a table's own columns.
    pub(super) is_index: bool,
    /// Its cells that are not empty.
    pub(super) values: Vec<&'a str>,
    /// Each different one of them, with its count.
    counts: Vec<(&'a str, usize)>,
    pub(super) distinct: usize,
    /// The share of the rows that have a value.
    pub(super) filled: f64,
    pub(super) digits: f64,
    pub(super) numbers: f64,
    /// Dates, times, and numbers with a decimal mark.
    pub(super) measures: f64,
    /// Yes and no.
    pub(super) binary: f64,
    /// What a matrix can hold, and what is present in one.
    pub(super) marks: f64,
    pub(super) present: f64,
    /// The values that another column has too.
    pub(super) shared: f64,
    /// The number of rows that have the value of the row above and differ from it otherwise.
    pub(super) continued: usize,
    /// 1 if equal values lie together, and near 0 if they are scattered.
    pub(super) together: f64,
}

/// The share of some counted values that pass a test.
fn share_of(counts: &[(&str, usize)], test: impl Fn(&str) -> bool) -> f64 {
    let passing = counts.iter().filter(|(value, _)| test(value)).map(|(_, count)| count).sum();
    ratio(passing, counts.iter().map(|(_, count)| count).sum())
}

impl<'a> Profile<'a> {
    pub(super) fn of_all(sample: &Sample<'a>) -> Vec<Self> {
        let mut values = vec![Vec::new(); sample.names.len()];
        let is_index = |column: usize| {
            let name = sample.names[column];
            let is_corner = sample.header.is_some()
                && name.is_empty()
                && column == 0
                && sample.values(0).next().is_some();
            let is_item = || Role::of(name).is_some_and(Role::names_item);
            is_corner
                || names_index(name)
                || (sample.top.origin.index.contains(&column) && !is_item())
        };
        let indexes = Vec::from_iter((0..values.len()).map(is_index));
        // For each value, its column, or none if it is in several.
        let mut homes: HashMap<&str, Option<usize>> = HashMap::new();
        for line in &sample.lines {
            for (column, &cell) in line.cells.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
                values[column].push(cell);
                if !indexes[column] {
                    homes.entry(cell).or_insert(Some(column)).take_if(|home| *home != column);
                }
            }
        }
        let profile = |(index, values): (usize, Vec<&'a str>)| {
            let name = sample.names[index];
            let counts = Vec::from_iter(counts(values.iter().copied()));
            let of = |test: &dyn Fn(&str) -> bool| share_of(&counts, test);
            let continues = |[above, line]: &&[Line; 2]| {
                above.cell(index) == line.cell(index)
                    && !line.cell(index).is_empty()
                    && above.cells != line.cells
            };
            Self {
                index,
                name,
                role: Role::of(name),
                is_index: indexes[index],
                distinct: counts.len(),
                filled: ratio(values.len(), sample.lines.len()),
                digits: of(&has_digit),
                numbers: of(&is_number),
                measures: of(&|cell| {
                    has_digit(cell)
                        && (is_date(cell) || (cell.contains(['.', ',']) && is_number(cell)))
                }),
                binary: of(&is_binary),
                marks: of(&|cell| Mark::of(cell).is_some()),
                present: of(&|cell| Mark::of(cell) == Some(Mark::Present)),
                shared: of(&|cell| !indexes[index] && homes[cell].is_none()),
                continued: if counts.len() < values.len() {
                    sample.lines.array_windows().filter(continues).count()
                } else {
                    0
                },
                together: ratio(counts.len(), values.chunk_by(PartialEq::eq).count()),
                values,
                counts,
            }
        };
        values.into_iter().enumerate().map(profile).collect()
    }

    pub(super) fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        share_of(&self.counts, test)
    }

    pub(super) fn is_unique(&self) -> bool {
        self.distinct == self.values.len()
    }

    /// Whether it numbers the rows, as 7, 8, 9, 10 or T1, T2, T3, T4.
    pub(super) fn counts_up(&self) -> bool {
        self.values.len() >= 4 && counts_up(&self.values)
    }

    /// How clearly its values come in runs, as the rows of an order do, from 0 to 1.
    pub(super) fn runs(&self) -> f64 {
        if self.distinct < 2 { 0.0 } else { self.together * certainty(self.continued as f64) }
    }

    /// Whether it says no more than yes or no, in more rows than ids could.
    pub(super) fn is_flag(&self) -> bool {
        self.binary == 1.0 && !self.is_unique()
    }

    /// Whether it has few enough values to be a category.
    pub(super) fn has_few_values(&self) -> bool {
        let rows = self.values.len();
        self.distinct <= (rows / 10).clamp(rows.min(ENOUGH_ROWS).div_ceil(2) + 1, MOST_CATEGORIES)
    }

    /// Whether it could belong to a matrix. A stray word in it is then an error.
    pub(super) fn holds_marks(&self) -> bool {
        self.values.is_empty()
            || self.marks >= if self.values.len() < 2 * ENOUGH_ROWS { HALF } else { NEARLY_ALL }
    }

    /// Whether it is like an age or a price, which is there in every row as a product is not.
    pub(super) fn is_always_there(&self) -> bool {
        self.present * self.filled > (1.0 + NEARLY_ALL) / 2.0 && self.binary < 1.0
    }

    /// Whether it gives the number of the values that follow it in each of `lines`.
    pub(super) fn counts_the_rest(&self, lines: &[Line]) -> bool {
        let rest = |line: &Line| {
            line.cells.iter().skip(self.index + 1).filter(|it| !it.is_empty()).count()
        };
        self.distinct >= 2
            && !self.is_unique()
            && lines.iter().all(|it| it.cell(self.index).parse() == Ok(rest(it)))
    }
}

/// From 0 towards 1, halving the doubt with each of so many observations.
pub(super) fn certainty(observations: f64) -> f64 {
    1.0 - HALF.powf(observations.max(0.0))
}

/// The cells in `columns` of the rows that have them all.
pub(super) fn rows<'a, const N: usize>(
    sample: &Sample<'a>,
    columns: [usize; N],
) -> Vec<[&'a str; N]> {
    let cells = |line: &Line<'a>| columns.map(|at| line.cell(at));
    sample.lines.iter().map(cells).filter(|row| !row.contains(&"")).collect()
}

/// Whether two columns tell the same rows apart, as an order and its invoice may.
pub(super) fn group_alike(one: &Profile, other: &Profile) -> bool {
    (one.values.len(), one.distinct) == (other.values.len(), other.distinct)
        && distinct(one.values.iter().zip(&other.values)) == one.distinct
        && !one.is_unique()
}
