//! The distribution of Spearman's rho without ties (Best and Roberts, 1975, algorithm AS 89).

use std::sync::OnceLock;

use super::test::{Tails, normal_tails};

/// Up to this many rows, all rankings are counted.
const MOST_COUNTED: usize = 9;

pub(super) fn tails(rho: f64, n: usize) -> Tails {
    // The sum of the squared differences of ranks, which is even and falls as rho rises.
    let squares = ((n.pow(3) - n) as f64 * (1.0 - rho) / 6.0).round() as usize;
    [split(squares, n)[1], split(squares + 2, n)[0]]
}

/// The chance that the sum of squares is below `bound`, and that it is not.
fn split(bound: usize, n: usize) -> [f64; 2] {
    static COUNTED: [OnceLock<Vec<f64>>; MOST_COUNTED + 1] = [const { OnceLock::new() }; _];
    if bound == 0 || bound > (n.pow(3) - n) / 3 {
        return [f64::from(bound > 0), f64::from(bound == 0)];
    }
    let Some(counted) = COUNTED.get(n) else { return edgeworth(bound as f64, n as f64) };
    let (below, above) = counted.get_or_init(|| rankings_by_squares(n)).split_at(bound);
    let [below, above] = [below, above].map(|counts| counts.iter().sum::<f64>());
    [below, above].map(|count| count / (below + above))
}

fn rankings_by_squares(n: usize) -> Vec<f64> {
    fn place(unused: u32, squares: usize, n: usize, counts: &mut [f64]) {
        let position = n - unused.count_ones() as usize;
        counts[squares] += f64::from(unused == 0);
        for rank in (0..n).filter(|rank| unused >> rank & 1 == 1) {
            place(unused ^ 1 << rank, squares + rank.abs_diff(position).pow(2), n, counts);
        }
    }
    let mut counts = vec![0.0; (n.pow(3) - n) / 3 + 1];
    place((1 << n) - 1, 0, n, &mut counts);
    counts
}

fn edgeworth(bound: f64, n: f64) -> [f64; 2] {
    let b = 1.0 / n;
    let x = (6.0 * (bound - 1.0) * b / (n * n - 1.0) - 1.0) * (n - 1.0).sqrt();
    let by_power_of_square = [
        0.2274 + b * (0.2531 + 0.1745 * b),
        -0.0758 + b * (0.1033 + 0.3932 * b),
        -b * (0.0879 + 0.0151 * b),
        b * (0.0072 - 0.0831 * b),
        b * b * 0.0131,
        -b * b * 4.6e-4,
    ];
    let series = by_power_of_square.iter().rev().fold(0.0, |sum, term| sum * x * x + term);
    let correction = x * b * series * (-x * x / 2.0).exp();
    let [below, above] = normal_tails(x);
    [below - correction, above + correction]
}
