//! The target as small whole scores, of which the search seeks high ones.

use cooccur_message::{Explain, Message, listed, message, quoted, setting};
use cooccur_patterns::Stopped;
use cooccur_table::{Categories, Column, RowSet, Table, TableError, Values};

/// A number becomes a score up to this, so that six bit planes sum it.
const TOP_SCORE: u8 = 63;
/// One in so many numbers at each end counts as the next, so that no outlier decides a test.
const TRIMMED: usize = 200;
/// Each value of a target takes a search of its own.
const MOST_VALUES: usize = 50;

/// Why a search for subgroups gave no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum TargetError {
    /// The table has no such column.
    Table(#[from] TableError),
    /// No row has the value.
    NoSuchValue {
        /// The target's column.
        column: String,
        /// What was asked for.
        value: String,
        /// The values that it has.
        values: Vec<String>,
    },
    /// The column has fewer than two values.
    Constant(String),
    /// The column has too many values to search for each.
    TooManyValues(String),
    /// The column has an infinite number, and so no mean.
    Infinite(String),
    /// The search was cancelled, or passed the limit on results.
    Stopped(#[from] Stopped),
}

impl Explain for TargetError {
    fn explain(&self) -> Message {
        match self {
            Self::Table(error) => error.explain(),
            Self::NoSuchValue { column, value, values } => message!(
                "no row has {} in column {}, whose values are {}",
                quoted(value),
                quoted(column),
                listed(values, 8)
            ),
            Self::Constant(column) => message!(
                "column {} has fewer than two values, so nothing goes with it",
                quoted(column)
            )
            .remedy("an empty cell is an unknown outcome, so write \"no\" as a value of its own"),
            Self::TooManyValues(column) => {
                let one = setting("target").text(format_args!("{column}=VALUE"));
                message!("column {} has more than {} values", quoted(column), MOST_VALUES)
                    .remedy(message!("choose one with {}", one))
            }
            Self::Infinite(column) => {
                message!("column {} has an infinite value, so it has no mean", quoted(column))
                    .remedy("empty that cell")
            }
            Self::Stopped(stopped) => stopped.to_string().into(),
        }
    }
}

/// Some rows, and the sum of their scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sums {
    pub rows: u32,
    pub total: u64,
}

/// One thing that conditions may go with: a value, a high mean or a low mean.
pub(super) struct Aim {
    /// The value as a predicate, such as `income=large`. The scores are then 1 and 0.
    pub value: Option<String>,
    pub scores: Vec<u8>,
    pub top_score: u8,
    /// The rows that have each bit of their score set, from the lowest.
    pub planes: Vec<RowSet>,
    pub all: Sums,
    /// The sum of the squared deviations of all scores.
    pub scatter: f64,
}

impl Aim {
    fn new(value: Option<String>, scores: Vec<u8>) -> Self {
        let top_score = if value.is_some() { 1 } else { TOP_SCORE };
        let plane = |bit| RowSet::from_values(&scores, |score| score >> bit & 1 == 1);
        let planes = (0..=top_score.ilog2()).map(plane).collect();
        let mut aim = Self { value, scores, top_score, planes, all: Sums::default(), scatter: 0.0 };
        let everywhere = RowSet::full(aim.scores.len());
        (aim.all, aim.scatter) = (aim.sums(&everywhere), aim.scatter_in(&everywhere));
        aim
    }

    pub(super) fn sums(&self, rows: &RowSet) -> Sums {
        let planes = self.planes.iter().zip(0..);
        let total = planes.map(|(plane, bit)| (plane.count_both(rows) as u64) << bit).sum();
        Sums { rows: rows.count() as u32, total }
    }

    /// The number of `rows` with each score.
    pub(super) fn histogram(&self, rows: &RowSet) -> Vec<u32> {
        let mut counts = vec![0; usize::from(self.top_score) + 1];
        rows.iter().for_each(|row| counts[usize::from(self.scores[row])] += 1);
        counts
    }

    /// The sum of the squared deviations of the scores of some `rows` from their mean.
    pub(super) fn scatter_in(&self, rows: &RowSet) -> f64 {
        let Sums { rows: count, total } = self.sums(rows);
        let squares: u64 = rows.iter().map(|row| u64::from(self.scores[row]).pow(2)).sum();
        squares as f64 - (total as f64).powi(2) / f64::from(count.max(1))
    }
}

/// The target of a search.
pub(super) struct Outcome {
    pub column: usize,
    /// The rows of the table whose outcome is known. All else is numbered by position in these.
    pub rows: Vec<usize>,
    /// Its values, if the search is for means.
    pub numbers: Option<Vec<f64>>,
    pub aims: Vec<Aim>,
}

impl Outcome {
    pub(super) fn new(target: &str, table: &Table) -> Result<Self, TargetError> {
        let (column, wanted) = table.column_and_value(target)?;
        let Column { name, values } = &table.columns()[column];
        let rows = Vec::from_iter(values.known().iter());
        let values = values.take(&rows);
        let categories = values.as_categories();
        let sizes = categories.sizes();
        let codes = Vec::from_iter((0..sizes.len()).filter(|&code| sizes[code] > 0));
        if codes.len() < 2 {
            return Err(TargetError::Constant(name.clone()));
        }
        let of_value = |code: usize| {
            let scores = categories.codes().iter().map(|&it| u8::from(it as usize == code));
            Aim::new(Some(format!("{name}={}", categories.levels()[code])), scores.collect())
        };
        let (aims, numbers) = match (wanted, values) {
            (Some(value), values) => {
                let code = code_of(value, &values, &categories).filter(|&code| sizes[code] > 0);
                let code = code.ok_or_else(|| TargetError::NoSuchValue {
                    column: name.clone(),
                    value: value.into(),
                    values: codes.iter().map(|&code| categories.levels()[code].clone()).collect(),
                })?;
                (vec![of_value(code)], None)
            }
            (None, Values::Numeric(numbers)) if codes.len() > 2 => {
                let high = scores(&numbers).ok_or_else(|| TargetError::Infinite(name.clone()))?;
                let low = high.iter().map(|score| TOP_SCORE - score).collect();
                (vec![Aim::new(None, high), Aim::new(None, low)], Some(numbers))
            }
            _ if codes.len() > MOST_VALUES => return Err(TargetError::TooManyValues(name.clone())),
            _ => (codes.into_iter().map(of_value).collect(), None),
        };
        Ok(Self { column, rows, numbers, aims })
    }

    /// The aims that one walk serves. Where there are two, each is the opposite of the other.
    pub(super) fn searches(&self) -> impl Iterator<Item = &[Aim]> {
        self.aims.chunks(if self.aims.len() == 2 { 2 } else { 1 })
    }
}

/// The level that the user means by `value`: as written, or else in any letter case.
fn code_of(value: &str, values: &Values, categories: &Categories) -> Option<usize> {
    let label = values.label_for(value);
    let levels = || categories.levels().iter();
    let mut alike = (0..).zip(levels()).filter(|(_, it)| it.to_lowercase() == label.to_lowercase());
    let only = alike.next().filter(|_| alike.next().is_none()).map(|(code, _)| code);
    levels().position(|level| *level == label).or(only)
}

/// Equal steps between the trimmed ends, or `None` if a number is infinite.
fn scores(numbers: &[f64]) -> Option<Vec<u8>> {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let ends = |trimmed: usize| [sorted[trimmed], sorted[sorted.len() - 1 - trimmed]];
    let [low, high] = match ends(sorted.len() / TRIMMED) {
        [low, high] if low < high => [low, high],
        _ => ends(0),
    };
    // Halves keep the widest range finite. The cast saturates, which trims the low end.
    let share = |number: f64| (number / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0);
    let score = |&number: &f64| (share(number).min(1.0) * f64::from(TOP_SCORE)).round() as u8;
    ends(0).iter().all(|end| end.is_finite()).then(|| numbers.iter().map(score).collect())
}
