//! Placing breaks, and rounding them for people to read.

use cooccur_message::{Message, message};
use rayon::prelude::*;

use super::{Method, Partition, Style, fisher};

/// The share of the narrowest interval by which rounding may move a break.
const SLACK: f64 = 0.02;

/// The breaks for `count` predicates, between minus and plus infinity. [`Style::Auto`] gives those
/// of a skewed column.
///
/// Ties in the data can leave fewer crisp intervals than were asked for.
pub(super) fn computed(
    numbers: &[f64],
    range: [f64; 2],
    count: usize,
    settings: &Partition,
) -> Result<Vec<f64>, Message> {
    let steps = settings.steps(count);
    let inner = if settings.method == Method::Crisp {
        let inner = inner_breaks(numbers, range, steps, settings)?;
        if inner.len() + 1 < steps && (settings.span, settings.inc) != (1, 1) {
            return Err(message!("has too few distinct values for {} elementary intervals", steps));
        }
        inner
    } else {
        rounded(&Vec::from_iter(evenly(range, steps - 1)), range)
    };
    Ok([f64::NEG_INFINITY].into_iter().chain(inner).chain([f64::INFINITY]).collect())
}

/// The ends of `intervals` equal parts of the range.
fn evenly([min, max]: [f64; 2], intervals: usize) -> impl Iterator<Item = f64> {
    let step = (max - min) / intervals as f64;
    (0..intervals).map(move |index| min + index as f64 * step).chain([max])
}

fn inner_breaks(
    numbers: &[f64],
    range: [f64; 2],
    intervals: usize,
    settings: &Partition,
) -> Result<Vec<f64>, Message> {
    let known = numbers.iter().copied().filter(|number| !number.is_nan());
    let sorted = || {
        let mut sorted: Vec<f64> = known.clone().collect();
        sorted.par_sort_unstable_by(f64::total_cmp);
        sorted
    };
    let mut exact = match (few_distinct(known.clone(), intervals), settings.style) {
        (Some(values), _) => {
            values.array_windows().map(|&[below, above]| below.midpoint(above)).collect()
        }
        (_, Style::Auto) => return Ok(around_ties(&sorted(), range, intervals, settings.right)),
        (_, Style::Equal) => evenly(range, intervals).take(intervals).skip(1).collect(),
        (_, Style::Quantile) => quantiles(&sorted(), intervals),
        (_, Style::Fisher) => fisher::breaks(&sorted(), intervals)?,
    };
    exact.dedup();
    Ok(rounded(&exact, range))
}

/// Quantiles that leave no interval empty. Those that fall on a common value go to its two sides,
/// and are not rounded, which could carry all its rows across.
fn around_ties(sorted: &[f64], range: [f64; 2], intervals: usize, right: bool) -> Vec<f64> {
    let exact = quantiles(sorted, intervals);
    let (rounded, mut breaks) = (rounded(&exact, range), Vec::new());
    for equal in Vec::from_iter(exact.into_iter().zip(rounded)).chunk_by(|a, b| a.0 == b.0) {
        let (value, rounded) = equal[0];
        let start = sorted.partition_point(|&it| it < value);
        let end = sorted.partition_point(|&it| it <= value);
        if end - start < 2.max((SLACK * sorted.len() as f64) as usize) {
            breaks.push(rounded);
            continue;
        }
        let (below, above) = (sorted[..start].last().copied(), sorted.get(end).copied());
        let sides =
            if right { [above.map(|_| value), below] } else { [below.map(|_| value), above] };
        breaks.extend(sides.into_iter().flatten().take(equal.len()));
    }
    breaks.sort_by(f64::total_cmp);
    breaks.dedup();
    breaks
}

/// The distinct values in order, unless there are more than `most`.
pub(super) fn few_distinct(numbers: impl Iterator<Item = f64>, most: usize) -> Option<Vec<f64>> {
    let mut values: Vec<f64> = Vec::new();
    for number in numbers {
        let at = values.partition_point(|&value| value < number);
        if values.get(at) != Some(&number) {
            if values.len() == most {
                return None;
            }
            values.insert(at, number);
        }
    }
    Some(values)
}

/// Linearly interpolated, which is Hyndman and Fan's type 7.
fn quantiles(sorted: &[f64], intervals: usize) -> Vec<f64> {
    let quantile = |index: usize| {
        let place = index * (sorted.len() - 1);
        let (at, share) = (place / intervals, (place % intervals) as f64 / intervals as f64);
        let (below, above) = (sorted[at], sorted[at + 1]);
        if below == above { below } else { (1.0 - share) * below + share * above }
    };
    (1..intervals).map(quantile).collect()
}

fn rounded(exact: &[f64], [min, max]: [f64; 2]) -> Vec<f64> {
    let ends = [&[min], exact, &[max]].concat();
    let widths = ends.array_windows().map(|[low, high]| high - low).filter(|&width| width > 0.0);
    let slack = SLACK * widths.fold(f64::INFINITY, f64::min);
    // What should be zero may have come out as 1e-17.
    let round = |point: f64, digits| match point.abs() <= 1e-12 * slack {
        true => 0.0,
        false => significant(point, digits),
    };
    let is_near = |&digits: &i32| exact.iter().all(|&at| (round(at, digits) - at).abs() <= slack);
    match (3..=15).find(is_near) {
        Some(digits) => exact.iter().map(|&point| round(point, digits)).collect(),
        None => exact.to_vec(),
    }
}

/// Rounds as R's `signif` does, so that the labels are the same.
fn significant(value: f64, digits: i32) -> f64 {
    let shift = digits - 1 - value.abs().log10().floor() as i32;
    let whole = match shift > 0 {
        true => value * 10_f64.powi(shift),
        false => value / 10_f64.powi(-shift),
    };
    // Parsing gives the nearest number even where the power of ten is not exact.
    format!("{}e{}", whole.round_ties_even(), -shift).parse().unwrap_or(value)
}
