//! The grouping of numbers with the least sum of squares within groups (Fisher, 1958).

use std::ops::Range;

use cooccur_message::{Message, message, setting};

/// The most distinct values times groups, for each of which the search keeps four bytes.
const MOST_CELLS: usize = 1 << 28;

/// The midpoints between the best `groups` runs of `sorted`, which has more distinct values.
///
/// The best start of the last group never moves left as values are added, so each further group
/// costs O(n log n) by divide and conquer, and no sampling is needed.
pub(super) fn breaks(sorted: &[f64], groups: usize) -> Result<Vec<f64>, Message> {
    let (centre, range) = (sorted[sorted.len() / 2], sorted[sorted.len() - 1] - sorted[0]);
    let (mut values, mut prefixes) = (Vec::new(), vec![(0.0, 0.0)]);
    for run in sorted.chunk_by(|a, b| a == b) {
        let ((rows, sum), more) = (prefixes[values.len()], run.len() as f64);
        prefixes.push((rows + more, sum + more * ((run[0] - centre) / range)));
        values.push(run[0]);
    }
    if values.len() * groups > MOST_CELLS {
        let style = setting("style").text("fisher");
        return Err(message!("has too many distinct values for {} groups of {}", groups, style));
    }
    let mut scores: Vec<f64> = (0..=values.len()).map(|end| gain(&prefixes, 0, end)).collect();
    let mut starts = Vec::new();
    for before in 1..groups {
        let best = vec![0.0; scores.len()];
        let mut layer =
            Layer { prefixes: &prefixes, before: &scores, starts: vec![0; best.len()], best };
        layer.solve(before + 1..values.len() + 1, before, values.len() - 1);
        starts.push(layer.starts);
        scores = layer.best;
    }
    let mut end = values.len();
    let mut breaks = Vec::from_iter(starts.iter().rev().map(|starts| {
        end = starts[end] as usize;
        values[end - 1].midpoint(values[end])
    }));
    breaks.reverse();
    Ok(breaks)
}

/// What making one group of the values `start..end` takes off the total sum of squares.
fn gain(prefixes: &[(f64, f64)], start: usize, end: usize) -> f64 {
    let (rows, sum) = (prefixes[end].0 - prefixes[start].0, prefixes[end].1 - prefixes[start].1);
    sum * sum / rows.max(1.0)
}

/// For each number of leading values, the best gain with one more group, and that group's start.
struct Layer<'a> {
    prefixes: &'a [(f64, f64)],
    before: &'a [f64],
    best: Vec<f64>,
    starts: Vec<u32>,
}

impl Layer<'_> {
    fn solve(&mut self, ends: Range<usize>, first_start: usize, last_start: usize) {
        if ends.is_empty() {
            return;
        }
        let end = ends.start.midpoint(ends.end);
        let (mut best, mut best_start) = (f64::NEG_INFINITY, first_start);
        for start in first_start..=last_start.min(end - 1) {
            let score = self.before[start] + gain(self.prefixes, start, end);
            if score > best {
                (best, best_start) = (score, start);
            }
        }
        (self.best[end], self.starts[end]) = (best, best_start as u32);
        self.solve(ends.start..end, first_start, best_start);
        self.solve(end + 1..ends.end, best_start, last_start);
    }
}
