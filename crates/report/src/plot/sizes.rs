//! The histogram of basket sizes.

use plotters::prelude::*;

use super::{MUTED, OBSERVED, axes, chart, svg};
use crate::text::compact;

const MOST_BARS: usize = 30;

/// The share of baskets, the largest, that may share the last bar so as not to flatten the rest.
const TAIL: f64 = 0.02;

/// An SVG histogram of `size_counts`, the number of baskets of each size from 0.
pub(crate) fn basket_sizes(size_counts: &[u32]) -> String {
    let first = size_counts.iter().position(|&baskets| baskets > 0).unwrap_or(0);
    let counts: Vec<f64> = size_counts[first..].iter().copied().map(f64::from).collect();
    let body = without_tail(&counts).max(counts.len().min(MOST_BARS / 2));
    let width = body.div_ceil(MOST_BARS).max(1);
    let (body, tail) = counts.split_at(body.next_multiple_of(width).min(counts.len()));
    let mut bars: Vec<f64> = body.chunks(width).map(|sizes| sizes.iter().sum()).collect();
    let tail_bar = (!tail.is_empty()).then_some(bars.len());
    bars.extend(tail_bar.map(|_| tail.iter().sum::<f64>()));

    svg((530, 360), |area| {
        // Counted back from the last bar, which needs its label most.
        let ticks = (0..bars.len()).rev().step_by(bars.len().div_ceil(11).max(1));
        let positions = (-1..2 * bars.len().max(1) as i32 - 1)
            .with_key_points(ticks.map(|bar| 2 * bar as i32).collect());
        let tallest = bars.iter().copied().fold(5.0, f64::max);
        let mut chart = chart(area).build_cartesian_2d(positions, 0.0..1.05 * tallest)?;
        let x_label = |position: &i32| {
            let bar = *position as usize / 2;
            format!("{}{}", first + bar * width, if Some(bar) == tail_bar { "+" } else { "" })
        };
        let y_label = |baskets: &f64| compact(*baskets);
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().y_labels(6).x_label_formatter(&x_label).y_label_formatter(&y_label);
        let steps = if width > 1 { format!(", in steps of {width}") } else { String::new() };
        axes(&mut mesh, &format!("Different items in a basket{steps}"), "Baskets")?;

        let bars = bars.iter().enumerate().map(|(bar, &baskets)| {
            let colour = if Some(bar) == tail_bar { MUTED } else { OBSERVED };
            let centre = 2 * bar as i32;
            let mut shape =
                Rectangle::new([(centre - 1, 0.0), (centre + 1, baskets)], colour.filled());
            shape.set_margin(0, 0, 1, 1);
            shape
        });
        chart.draw_series(bars).map(drop)
    })
}

/// How many of the sizes it takes to cover all baskets but the tail.
fn without_tail(counts: &[f64]) -> usize {
    let mut room = TAIL * counts.iter().sum::<f64>();
    let in_tail = counts.iter().rev().take_while(|&baskets| {
        room -= baskets;
        room >= 0.0
    });
    counts.len() - in_tail.count()
}
