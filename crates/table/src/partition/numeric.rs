//! Predicates for a numeric column: its values, intervals or fuzzy sets.

use std::f64::consts::PI;

use cooccur_message::{Message, message};

use super::{Breaks, MOST_PREDICATES, Method, Partition, Parts};
use super::{allow, breaks, crisp, label, levels, plain};
use crate::{Categories, Column, Interval, Values};

pub(super) fn split(numbers: &[f64], settings: &Partition) -> Parts {
    let widen = |(min, max): (f64, f64), &number: &f64| (min.min(number), max.max(number));
    let (min, max) = numbers.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen);
    if !(max - min).is_finite() {
        return Err("has an infinite value or range".into());
    }
    let points = match &settings.breaks {
        Breaks::At(points) if settings.method != Method::Dummy => {
            let mut points = points.clone();
            points.sort_by(f64::total_cmp);
            points
        }
        &Breaks::Count(count) if settings.method != Method::Dummy => {
            breaks::computed(numbers, [min, max], count, settings)?
        }
        _ => return levels::split(&distinct_values(numbers)?, &settings.subsets),
    };
    let windows: Vec<&[f64]> = points.windows(settings.window()).step_by(settings.inc).collect();
    let mut parts: Vec<Column> = if settings.method == Method::Crisp {
        allow(windows.len(), numbers.len() / 4)?;
        windows.iter().map(|window| interval(numbers, window, settings.right)).collect()
    } else {
        allow(windows.len(), size_of_val(numbers))?;
        let corners = |window: &&[f64]| {
            [0, 1, window.len() - 2, window.len() - 1].map(|corner| window[corner])
        };
        let pointed = windows.iter().map(corners).all(|[_, b, c, _]| b == c);
        let set = |corners| fuzzy_set(numbers, corners, pointed, settings.method);
        windows.iter().map(corners).map(set).collect()
    };
    if let Some(labels) = &settings.labels {
        if labels.len() != parts.len() {
            return Err(message!("has only {} intervals for {} labels", parts.len(), labels.len()));
        }
        parts.iter_mut().zip(labels).for_each(|(part, own)| part.name = plain(own));
    }
    Ok(parts)
}

/// The numbers as ordered levels.
fn distinct_values(numbers: &[f64]) -> Result<Categories, Message> {
    let known = numbers.iter().copied().filter(|number| !number.is_nan());
    let values = breaks::few_distinct(known, MOST_PREDICATES);
    allow(values.as_ref().map_or(usize::MAX, Vec::len), numbers.len() / 4)?;
    let values = values.unwrap_or_default();
    let code = |number: &f64| match number.is_nan() {
        true => Categories::MISSING,
        false => values.partition_point(|value| value < number) as u32,
    };
    let codes = numbers.iter().map(code).collect();
    Ok(Categories::new(values.into_iter().map(label::number).collect(), codes, true))
}

fn interval(numbers: &[f64], window: &[f64], right: bool) -> Column {
    let (low, high) = (window[0], window[window.len() - 1]);
    let bounds = [low, high].map(label::number).join(";");
    match right {
        true => crisp(format!("({bounds}]"), Interval::left_open(low, high).rows(numbers)),
        false => crisp(format!("[{bounds})"), Interval::right_open(low, high).rows(numbers)),
    }
}

fn fuzzy_set(numbers: &[f64], [a, b, c, d]: [f64; 4], pointed: bool, method: Method) -> Column {
    let slope = |x: f64, foot: f64, top: f64| match foot.is_infinite() {
        true => 1.0,
        false if foot == top => 0.0,
        false => ((x - foot) / (top - foot)).max(0.0) + 0.0,
    };
    let degree = |&x: &f64| {
        let straight = match x {
            _ if x < b => slope(x, a, b),
            _ if x > c => slope(x, d, c),
            _ => f64::from(!x.is_nan()),
        };
        if method == Method::RaisedCos { (1.0 - (PI * straight).cos()) / 2.0 } else { straight }
    };
    let shown: &[f64] = if pointed { &[a, b, d] } else { &[a, b, c, d] };
    let bounds = Vec::from_iter(shown.iter().copied().map(label::number)).join(";");
    Column::new(format!("({bounds})"), Values::Numeric(numbers.iter().map(degree).collect()))
}
