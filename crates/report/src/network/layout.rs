//! Placing the boxes of a small graph so that it can be read.
//!
//! Boxes sit on a grid, which keeps them apart. Simulated annealing then looks for short lines
//! that cross no box and few other lines.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A position or a size, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub x: f64,
    pub y: f64,
}

/// The size of a box.
pub(crate) const BOX: Spot = Spot { x: 132.0, y: 50.0 };

/// The grid's spacing. Two boxes in a row are at least two columns apart.
const CELL: Spot = Spot { x: 100.0, y: 116.0 };
/// Few enough that a phone need not shrink the labels beyond reading.
const COLUMNS: u32 = 5;
const ROWS: u32 = 5;

// What each flaw costs, in units of the squared length of the shortest line.
const OVERLAPPING_BOXES: f64 = 1_000.0;
const LINE_THROUGH_BOX: f64 = 60.0;
const HIDDEN_CAPTION: f64 = 25.0;
const CROSSING: f64 = 8.0;

impl Spot {
    pub(super) fn moved(self, x: f64, y: f64) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    pub(super) fn distance(self, other: Self) -> f64 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }

    pub(super) fn rounded(self) -> Self {
        Self { x: (self.x * 10.0).round() / 10.0, y: (self.y * 10.0).round() / 10.0 }
    }
}

/// The upper left corners of `boxes` boxes, which `lines` join. The least x and y are 0.
pub(super) fn place(boxes: usize, lines: &[[usize; 2]]) -> Vec<Spot> {
    let attempts = (0..4).map(|seed| anneal(boxes, lines, ChaCha8Rng::seed_from_u64(seed)));
    let best = attempts.min_by(|a, b| cost(a, lines).total_cmp(&cost(b, lines)));
    let spots = best.expect("there are attempts");
    let left = spots.iter().map(|spot| spot.x).fold(f64::MAX, f64::min);
    let top = spots.iter().map(|spot| spot.y).fold(f64::MAX, f64::min);
    spots.iter().map(|spot| spot.moved(-left, -top)).collect()
}

fn anneal(boxes: usize, lines: &[[usize; 2]], mut random: ChaCha8Rng) -> Vec<Spot> {
    let cell =
        |column: u32, row: u32| Spot { x: f64::from(column) * CELL.x, y: f64::from(row) * CELL.y };
    let mut spots: Vec<Spot> = (0..boxes as u32).map(|at| cell(at / ROWS * 2, at % ROWS)).collect();
    let mut least = cost(&spots, lines);
    let steps = 150 * boxes * boxes;
    for step in 0..steps {
        let heat = 12.0 * (1.0 - step as f64 / steps as f64).powi(2);
        let moved = random.random_range(0..boxes);
        let target = cell(random.random_range(0..COLUMNS), random.random_range(0..ROWS));
        let mut trial = spots.clone();
        match spots.iter().position(|&spot| spot == target) {
            Some(other) => trial.swap(moved, other),
            None => trial[moved] = target,
        }
        let trial_cost = cost(&trial, lines);
        if trial_cost <= least + heat * random.random::<f64>() {
            (spots, least) = (trial, trial_cost);
        }
    }
    spots
}

fn cost(spots: &[Spot], lines: &[[usize; 2]]) -> f64 {
    let mut cost = 0.0;
    for (at, a) in spots.iter().enumerate() {
        let overlaps = |b: &&Spot| a.y == b.y && (a.x - b.x).abs() < BOX.x;
        cost += OVERLAPPING_BOXES * spots[..at].iter().filter(overlaps).count() as f64;
    }
    for (at, ends) in lines.iter().enumerate() {
        let line = ends.map(|end| spots[end]);
        cost += (line[0].distance(line[1]) / CELL.y).powi(2);
        let others = (0..spots.len()).filter(|other| !ends.contains(other));
        cost += LINE_THROUGH_BOX * others.filter(|&other| hits(line, spots[other])).count() as f64;
        for other in lines[..at].iter().map(|ends| ends.map(|end| spots[end])) {
            if separates(line, other) && separates(other, line) {
                let hidden = middle(line).distance(middle(other)) < 36.0;
                cost += if hidden { HIDDEN_CAPTION } else { CROSSING };
            }
        }
    }
    cost
}

fn middle([a, b]: [Spot; 2]) -> Spot {
    Spot { x: a.x.midpoint(b.x), y: a.y.midpoint(b.y) }
}

/// Positive on one side of the line, negative on the other.
fn side([a, b]: [Spot; 2], spot: Spot) -> f64 {
    (b.x - a.x) * (spot.y - a.y) - (b.y - a.y) * (spot.x - a.x)
}

fn separates(line: [Spot; 2], [a, b]: [Spot; 2]) -> bool {
    side(line, a) * side(line, b) < 0.0
}

/// Whether a line touches, or nearly touches, the box around `centre`.
fn hits(line: [Spot; 2], centre: Spot) -> bool {
    let reach = Spot { x: BOX.x / 2.0 + 6.0, y: BOX.y / 2.0 + 6.0 };
    let (dx, dy) = ((line[1].x - line[0].x).abs(), (line[1].y - line[0].y).abs());
    (middle(line).x - centre.x).abs() < reach.x + dx / 2.0
        && (middle(line).y - centre.y).abs() < reach.y + dy / 2.0
        && side(line, centre).abs() < reach.x * dy + reach.y * dx
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_crosses_a_box_in_stars_wheels_and_cliques() {
        let star: Vec<_> = (1..9).map(|leaf| [0, leaf]).collect();
        let wheel = star.iter().copied().chain((1..7).map(|leaf| [leaf, leaf + 1])).collect();
        let clique = (0..4).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        for (boxes, lines) in [(9, star), (9, wheel), (4, clique), (2, vec![[0, 1]])] {
            let spots = place(boxes, &lines);
            for (at, &spot) in spots.iter().enumerate() {
                let apart = |other: &Spot| other.y != spot.y || (other.x - spot.x).abs() > BOX.x;
                assert!(spots[..at].iter().all(apart), "{spots:?}");
                let mut others = lines.iter().filter(|ends| !ends.contains(&at));
                assert!(!others.any(|ends| hits(ends.map(|end| spots[end]), spot)), "{spots:?}");
            }
        }
    }
}
