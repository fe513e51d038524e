//! Choosing `k` of some items, each set with a chance in proportion to the product of its weights.
//!
//! The sum of those products is the elementary symmetric polynomial `e(k)`.

/// Gives `e(k) / e(k - 1)` at each place `k` from 1. Unlike `e(k)`, that cannot overflow.
pub(super) fn ratios(weights: impl Iterator<Item = f64>, ratios: &mut Vec<f64>) {
    ratios.clear();
    ratios.push(f64::INFINITY);
    for weight in weights {
        ratios.push(0.0);
        for k in (1..ratios.len()).rev() {
            ratios[k] = (ratios[k] + weight) / (1.0 + weight / ratios[k - 1]);
        }
    }
}

/// Calls `visit(k, chance)` for each `k` from 1, with the chance that the item of this weight is
/// among `k` chosen ones.
pub(super) fn inclusions(weight: f64, ratios: &[f64], mut visit: impl FnMut(usize, f64)) {
    // The recursion magnifies errors once `weight / ratio` passes 1, so the rest runs backwards.
    let len = ratios.len() - 1;
    let turn = (1..len).find(|&k| weight > ratios[k]).unwrap_or(len);
    let mut chance = 0.0;
    for (k, ratio) in ratios.iter().enumerate().take(turn).skip(1) {
        chance = weight / ratio * (1.0 - chance);
        visit(k, chance);
    }
    chance = 1.0;
    for k in (turn..=len).rev() {
        visit(k, chance);
        chance = 1.0 - chance * ratios[k] / weight;
    }
}
