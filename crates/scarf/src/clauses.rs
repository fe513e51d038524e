//! The clauses that a column gives.

use std::collections::HashSet;
use std::ops::Range;

use cooccur_table::{Categories, Values, number};

use crate::rule::{bound_text, clause_text, is_letter};
use crate::{AttributeError, Clause, Place, ScarfColumn, ValueSets};

const MOST_VALUES_FOR_ALL: usize = 16;

/// Some levels of a column.
#[derive(Clone, Debug)]
pub(crate) enum Levels {
    Span(Range<usize>),
    Bits(u32),
}

impl Levels {
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        let (span, bits) = match *self {
            Self::Span(ref span) => (span.clone(), None),
            Self::Bits(bits) => (0..MOST_VALUES_FOR_ALL, Some(bits)),
        };
        span.filter(move |level| bits.is_none_or(|bits| bits >> level & 1 == 1))
    }
}

/// An attribute, with its column's values.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub place: Place,
    pub values: Categories,
    /// The levels of each of its clauses.
    pub clauses: Vec<Levels>,
    has_letters: bool,
    /// Whether its values are numbers in order, so that a clause is a bound.
    has_bounds: bool,
}

impl Variable {
    pub(crate) fn new(attribute: &ScarfColumn, values: &Values) -> Result<Self, AttributeError> {
        let column = attribute.column.clone();
        let labels = labels(values);
        let values = match &attribute.sets {
            ValueSets::Range(order) => in_range(&column, &labels, order)?,
            ValueSets::Scaled if labels.is_ordered() => labels,
            sets => {
                let mut order = Vec::from_iter(occurring(&labels).map(|at| &labels.levels()[at]));
                order.sort_unstable();
                let size = |label: &String| number::parse(label, '.');
                if *sets == ValueSets::Scaled && order.iter().all(|label| size(label).is_some()) {
                    order.sort_by(|a, b| size(a).partial_cmp(&size(b)).expect("finite numbers"));
                }
                labels.in_order(&order).expect("every value that occurs is listed")
            }
        };

        let (levels, seen) = (values.levels().len(), Vec::from_iter(occurring(&values)));
        let clauses = match (&attribute.sets, seen.as_slice()) {
            (ValueSets::All, _) if levels > MOST_VALUES_FOR_ALL => {
                let most = MOST_VALUES_FOR_ALL;
                return Err(AttributeError::TooManyValues { column, values: levels, most });
            }
            (_, [] | [_]) => Vec::new(),
            (ValueSets::All, _) => (1..(1 << levels) - 1).map(Levels::Bits).collect(),
            (ValueSets::Single, _) => (0..levels).map(|at| Levels::Span(at..at + 1)).collect(),
            (_, &[lowest, .., highest]) => {
                let cuts = lowest + 1..=highest;
                cuts.flat_map(|cut| [0..cut, cut..levels]).map(Levels::Span).collect()
            }
        };
        let has_letters = values.levels().iter().all(|level| is_letter(level));
        let sizes: Option<Vec<f64>> =
            values.levels().iter().map(|it| number::parse(it, '.')).collect();
        let is_range = matches!(attribute.sets, ValueSets::Scaled | ValueSets::Range(_));
        let has_bounds =
            is_range && !has_letters && sizes.is_some_and(|it| it.is_sorted_by(|a, b| a < b));
        Ok(Self { name: column, place: attribute.place, values, clauses, has_letters, has_bounds })
    }

    pub(crate) fn clause(&self, clause: usize) -> Clause {
        Clause { column: self.name.clone(), values: self.labels(clause).map(Into::into).collect() }
    }

    pub(crate) fn text(&self, clause: usize) -> String {
        let levels = self.values.levels();
        match &self.clauses[clause] {
            Levels::Span(span) if self.has_bounds && span.start == 0 => {
                bound_text(&self.name, "<=", &levels[span.end - 1])
            }
            Levels::Span(span) if self.has_bounds => {
                bound_text(&self.name, ">=", &levels[span.start])
            }
            _ => clause_text(&self.name, self.labels(clause), self.has_letters),
        }
    }

    fn labels(&self, clause: usize) -> impl Iterator<Item = &str> {
        self.clauses[clause].iter().map(|level| self.values.levels()[level].as_str())
    }
}

/// The values of a column of any type, as labels.
fn labels(values: &Values) -> Categories {
    match values {
        Values::Categorical(categories) => categories.clone(),
        Values::Boolean(truth) => {
            (0..truth.rows()).map(|row| truth.get(row).map(|value| value.to_string())).collect()
        }
        // Adding zero makes -0 and 0 one label.
        Values::Numeric(numbers) => {
            numbers.iter().map(|x| (!x.is_nan()).then(|| (x + 0.0).to_string())).collect()
        }
    }
}

/// The levels that some row has.
fn occurring(values: &Categories) -> impl Iterator<Item = usize> + use<> {
    let mut occurs = vec![false; values.levels().len()];
    let known = values.codes().iter().filter(|&&code| code != Categories::MISSING);
    known.for_each(|&code| occurs[code as usize] = true);
    (0..occurs.len()).filter(move |&level| occurs[level])
}

fn in_range(
    column: &str,
    labels: &Categories,
    order: &[String],
) -> Result<Categories, AttributeError> {
    let distinct: HashSet<&String> = order.iter().filter(|value| !value.is_empty()).collect();
    if distinct.len() < order.len().max(1) {
        return Err(AttributeError::BadRange(column.into()));
    }
    labels.in_order(order).map_err(|row| {
        let value = labels.get(row).expect("a missing value fits any range").into();
        AttributeError::OutsideRange { column: column.into(), value, row }
    })
}
