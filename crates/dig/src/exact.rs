//! Conjunctions in double precision, straight from the table.
//!
//! The search itself sums 32-bit degrees. This slower way gives a condition's rows and weights, and
//! settles the few comparisons that are too close for those sums.

use cooccur_bits::DegreeSource;
use cooccur_table::RowSet;

use crate::TNorm;

/// A Łukasiewicz degree this small is the rounding of a zero, as in `0.9 + 0.8 + 0.3 - 2`.
const NOISE: f64 = 1e-14;

/// Joins `predicate` to the `weights` of a condition.
pub(crate) fn and(weights: &mut [f64], predicate: DegreeSource<'_>, t_norm: TNorm) {
    match predicate {
        DegreeSource::Rows(rows) => (!rows).iter().for_each(|row| weights[row] = 0.0),
        DegreeSource::Degrees(degrees) => {
            let pairs = weights.iter_mut().zip(degrees);
            match t_norm {
                TNorm::Goguen => pairs.for_each(|(weight, degree)| *weight *= degree),
                TNorm::Goedel => pairs.for_each(|(weight, degree)| *weight = weight.min(*degree)),
                TNorm::Lukas => pairs.for_each(|(weight, degree)| {
                    let excess = *weight - (1.0 - degree);
                    *weight = if excess > NOISE { excess } else { 0.0 };
                }),
            }
        }
    }
}

/// The sum, taken pairwise so that millions of rows lose no accuracy.
pub(crate) fn sum(weights: &[f64]) -> f64 {
    if weights.len() <= 64 {
        return weights.iter().fold(0.0, |sum, weight| sum + weight);
    }
    let (first, second) = weights.split_at(weights.len() / 2);
    sum(first) + sum(second)
}

/// The rows whose weight is not zero.
pub(crate) fn rows(weights: &[f64]) -> RowSet {
    RowSet::from_values(weights, |&weight| weight > 0.0)
}
