//! Variables as the search sees them: each value is a numbered bin.

use std::ops::Range;

use cooccur_table::{Categories, Column, Interval, Predicate, RowSet, TruthValues, Values};

use crate::Literal;
use crate::query::negate_if;

/// The bins that a literal chooses.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Choice {
    True,
    /// From the first up to, and without, the second.
    Between(u32, u32),
    /// In ascending order.
    Among(Vec<u32>),
}

impl Choice {
    pub(super) fn between(bins: &Range<usize>) -> Self {
        Self::Between(bins.start as u32, bins.end as u32)
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Between(a, a_end), Self::Between(b, b_end)) => a < b_end && b < a_end,
            (Self::Among(a), Self::Among(b)) => a.iter().any(|bin| b.contains(bin)),
            _ => true,
        }
    }
}

/// A literal in terms of bins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term {
    pub variable: usize,
    pub negated: bool,
    pub choice: Choice,
}

pub(super) enum Domain<'a> {
    Boolean(&'a TruthValues),
    /// The distinct numbers, in ascending order.
    Numeric(Vec<f64>),
    Categorical(&'a [String]),
}

pub(super) struct Variable<'a> {
    /// Its position in its table.
    pub number: usize,
    pub domain: Domain<'a>,
    /// Each row's bin, where missing values have the one after the last. A Boolean has none.
    pub bins: Vec<u32>,
    pub known: RowSet,
    pub is_complete: bool,
    /// The values that a literal's `negated` may have.
    pub signs: &'static [bool],
}

impl<'a> Variable<'a> {
    pub(super) fn new(number: usize, column: &'a Column, may_negate: bool) -> Self {
        let (domain, bins) = match &column.values {
            Values::Boolean(truth) => (Domain::Boolean(truth), Vec::new()),
            Values::Numeric(numbers) => rank(numbers),
            Values::Categorical(categories) => by_label(categories),
        };
        let known = column.values.known();
        let signs: &[bool] = if may_negate { &[false, true] } else { &[false] };
        Self { number, domain, bins, is_complete: known.count() == known.rows(), known, signs }
    }

    /// The number of bins, without the one for missing values.
    pub(super) fn len(&self) -> usize {
        match &self.domain {
            Domain::Boolean(_) => 1,
            Domain::Numeric(values) => values.len(),
            Domain::Categorical(labels) => labels.len(),
        }
    }

    /// The cost of naming one of its bins.
    pub(super) fn ln_len(&self) -> f64 {
        (self.len().max(1) as f64).ln()
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.domain, Domain::Numeric(_))
    }

    /// The number of rows in each bin.
    pub(super) fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.len() + 1];
        self.bins.iter().for_each(|&bin| sizes[bin as usize] += 1);
        sizes.truncate(self.len());
        sizes
    }

    pub(super) fn term(&self, choice: Choice, negated: bool) -> Term {
        Term { variable: self.number, negated, choice }
    }

    pub(super) fn truth(&self, term: &Term) -> TruthValues {
        let holds = match (&term.choice, &self.domain) {
            (_, Domain::Boolean(truth)) => truth.yes().clone(),
            (&Choice::Between(start, end), _) => {
                RowSet::from_values(&self.bins, |bin| bin.wrapping_sub(start) < end - start)
            }
            (Choice::Among(bins), _) if bins.len() == 1 => {
                let only = bins[0];
                RowSet::from_values(&self.bins, |&bin| bin == only)
            }
            (Choice::Among(bins), _) => {
                RowSet::from_values(&self.bins, |bin| bins.binary_search(bin).is_ok())
            }
            (Choice::True, _) => unreachable!("only a Boolean is true"),
        };
        negate_if(term.negated, TruthValues::new(&holds, &self.known))
    }

    /// Bounds are values that occur, and one at the variable's extreme is left out.
    pub(super) fn literal(&self, term: &Term) -> Literal {
        let predicate = match (&term.choice, &self.domain) {
            (&Choice::Between(start, end), Domain::Numeric(values)) => {
                let (start, end) = (start as usize, end as usize);
                let is_last = end == values.len();
                // A query can only spell finite bounds.
                let low = if start == 0 { f64::NEG_INFINITY } else { values[start].min(f64::MAX) };
                let high = if is_last { f64::INFINITY } else { values[end - 1].max(f64::MIN) };
                let low = if start == 0 && is_last { values[0].max(f64::MIN) } else { low };
                Predicate::Within(Interval::closed(low, high))
            }
            (Choice::Among(bins), Domain::Categorical(labels)) => {
                let mut chosen =
                    Vec::from_iter(bins.iter().map(|&bin| labels[bin as usize].clone()));
                chosen.sort_unstable();
                Predicate::OneOf(chosen)
            }
            _ => Predicate::True,
        };
        Literal { variable: self.number, predicate, negated: term.negated }
    }
}

fn rank(numbers: &[f64]) -> (Domain<'static>, Vec<u32>) {
    // Adding zero makes -0 and 0 one value.
    let known = numbers.iter().map(|number| number + 0.0).zip(0..).filter(|(it, _)| !it.is_nan());
    let mut sorted: Vec<(f64, u32)> = known.collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let runs = sorted.chunk_by(|a, b| a.0 == b.0);
    let values: Vec<f64> = runs.clone().map(|run| run[0].0).collect();
    let mut bins = vec![values.len() as u32; numbers.len()];
    for (bin, run) in (0..).zip(runs) {
        run.iter().for_each(|&(_, row)| bins[row as usize] = bin);
    }
    (Domain::Numeric(values), bins)
}

fn by_label(categories: &Categories) -> (Domain<'_>, Vec<u32>) {
    let missing = categories.levels().len() as u32;
    let bins = categories.codes().iter().map(|&code| code.min(missing)).collect();
    (Domain::Categorical(categories.levels()), bins)
}
