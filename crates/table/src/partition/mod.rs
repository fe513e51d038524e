//! Turning columns into crisp or fuzzy predicates.

mod breaks;
mod error;
mod fisher;
mod label;
mod levels;
mod numeric;
mod settings;

use cooccur_message::{Message, listed, message, setting};
use rayon::prelude::*;

pub use error::PartitionError;
use settings::MOST_PREDICATES;
pub use settings::{Breaks, Method, Partition, Style};

use crate::select::plain;
use crate::{Column, RowSet, Table, TableError, TruthValues, Values};

/// The most memory that the predicates of one column may take.
const MOST_BYTES: usize = 1 << 32;

/// The share of the rows from which an interval is said to hold nearly all.
const NEARLY_ALL: f64 = 0.9;
/// The most columns that a note names.
const LISTED: usize = 8;

/// The predicates of a column, each under its label, or what is wrong with the column.
type Parts = Result<Vec<Column>, Message>;

/// How the intervals of a column share its rows.
enum Balance {
    Fair,
    /// Only since it was cut at quantiles.
    Spread,
    /// One of equal width has nearly all.
    Lopsided,
}

impl Partition {
    /// The columns that were not chosen, and then the predicates of those that were.
    ///
    /// A crisp predicate is a Boolean column and a fuzzy one a numeric column. A missing value is
    /// false in all of them but `column=NA`. A constant or empty column gives none.
    pub fn apply(&self, table: &Table) -> Result<Table, PartitionError> {
        self.apply_with_notes(table).map(|(predicates, _)| predicates)
    }

    /// The same, and what a user should know of columns that were skipped, or are skewed.
    pub fn apply_with_notes(&self, table: &Table) -> Result<(Table, Vec<Message>), PartitionError> {
        self.check()?;
        if table.rows() == 0 {
            return Err(PartitionError::NoRows);
        }
        let (columns, chosen) = (table.columns(), table.select(&self.columns)?);
        let stays = |position: &usize| self.keep || chosen.binary_search(position).is_err();
        let mut all: Vec<Column> =
            (0..columns.len()).filter(stays).map(|position| columns[position].clone()).collect();
        let parts: Vec<_> = chosen.par_iter().map(|&at| self.cut(&columns[at].values)).collect();
        let (mut skipped, mut spread, mut lopsided) = (Vec::new(), Vec::new(), Vec::new());
        for (&position, parts) in chosen.iter().zip(parts) {
            let name = &columns[position].name;
            let (parts, balance) =
                parts.map_err(|fault| PartitionError::Column { column: name.clone(), fault })?;
            skipped.extend(parts.is_empty().then_some(name));
            match balance {
                Balance::Fair => {}
                Balance::Spread => spread.push(name),
                Balance::Lopsided => lopsided.push(name),
            }
            let prefixed = |part: Column| Column::new(plain(name) + "=" + &part.name, part.values);
            all.extend(parts.into_iter().map(prefixed));
        }
        if all.is_empty() && !skipped.is_empty() {
            return Err(PartitionError::AllConstant);
        }
        let predicates = Table::new(all).map_err(|error| match error {
            TableError::DuplicateColumn(name) => PartitionError::SameName(name),
            error => error.into(),
        })?;
        let skipped = (!skipped.is_empty())
            .then(|| message!("Skipped as constant or empty: {}", listed(&skipped, LISTED)));
        let spread = (!spread.is_empty()).then(|| {
            let columns = listed(&spread, LISTED);
            message!(
                "Cut at quantiles, as equal widths leave nearly all rows in one interval: {}",
                columns
            )
        });
        let lopsided = (!lopsided.is_empty()).then(|| {
            let columns = listed(&lopsided, LISTED);
            let better = if self.style == Style::Auto { "quantile" } else { "auto" };
            message!("Intervals of equal width leave nearly all rows in one for {}", columns)
                .remedy(message!("{} spreads them", setting("style").text(better)))
        });
        Ok((predicates, [skipped, spread, lopsided].into_iter().flatten().collect()))
    }

    /// The predicates of a column, in the style that suits it if the choice is left open.
    fn cut(&self, values: &Values) -> Result<(Vec<Column>, Balance), Message> {
        let is_open = self.style == Style::Auto;
        let usual = Self { style: if is_open { Style::Equal } else { self.style }, ..self.clone() };
        let parts = usual.split(values)?;
        if !usual.is_lopsided(values, &parts) {
            return Ok((parts, Balance::Fair));
        }
        // Ties may leave too few quantiles for the labels that were given.
        Ok(match is_open.then(|| self.split(values)) {
            Some(Ok(spread)) => (spread, Balance::Spread),
            _ => (parts, Balance::Lopsided),
        })
    }

    fn split(&self, values: &Values) -> Parts {
        let known = values.known();
        let has_na = self.na && known.count() < known.rows();
        let has_bounds = matches!(self.breaks, Breaks::At(_)) && self.method != Method::Dummy;
        let mut parts = match values {
            _ if known.is_empty() => return Ok(Vec::new()),
            Values::Numeric(numbers) if has_bounds => numeric::split(numbers, self)?,
            // One value still tells its rows from those that have none.
            _ if let Some(only) = only_value(values, &known) => {
                match known.count() < known.rows() {
                    true => vec![crisp(plain(&only), known.clone())],
                    false => return Ok(Vec::new()),
                }
            }
            Values::Boolean(truth) => {
                vec![crisp("T", truth.yes().clone()), crisp("F", truth.no().clone())]
            }
            Values::Categorical(categories) => levels::split(categories, &self.subsets)?,
            Values::Numeric(numbers) => numeric::split(numbers, self)?,
        };
        parts.extend(has_na.then(|| crisp("NA", !&known)));
        Ok(parts)
    }

    /// Whether the width of the intervals, and not the data, puts nearly all rows in one.
    fn is_lopsided(&self, values: &Values, parts: &[Column]) -> bool {
        let (Values::Numeric(numbers), &Breaks::Count(count)) = (values, &self.breaks) else {
            return false;
        };
        let known = || numbers.iter().copied().filter(|number| !number.is_nan());
        let intervals = parts.iter().filter(|part| part.name != "NA").flat_map(Column::booleans);
        let largest = intervals.map(|truth| truth.yes().count()).max().unwrap_or(0);
        (self.method, self.style, self.span) == (Method::Crisp, Style::Equal, 1)
            && largest as f64 >= NEARLY_ALL * known().count() as f64
            && breaks::few_distinct(known(), count).is_none()
    }
}

/// The label of the value that all `known` rows have, if they have the same.
fn only_value(values: &Values, known: &RowSet) -> Option<String> {
    let first = known.iter().next()?;
    let is_constant = match values {
        Values::Boolean(truth) => truth.yes().is_empty() || truth.no().is_empty(),
        Values::Numeric(numbers) => known.iter().all(|row| numbers[row] == numbers[first]),
        Values::Categorical(it) => known.iter().all(|row| it.codes()[row] == it.codes()[first]),
    };
    is_constant.then(|| values.take(&[first]).as_categories().get(0).map(Into::into))?
}

fn crisp(label: impl Into<String>, rows: RowSet) -> Column {
    Column::new(label, Values::Boolean(TruthValues::certain(rows)))
}

/// Fails if there is no room for this many predicates of `bytes` each, as with a column of ids.
fn allow(predicates: usize, bytes: usize) -> Result<(), Message> {
    let most = MOST_PREDICATES.min(MOST_BYTES / bytes.max(1));
    if predicates <= most {
        Ok(())
    } else {
        Err(message!("would give more than {} predicates", most))
    }
}
